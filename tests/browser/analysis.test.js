import assert from "node:assert/strict";
import fs from "node:fs";
import { eventually, rooms, scenario, shows } from "./support.js";

/** Room 1 needs model 1, and then either of rooms 2 and 3 leads out. */
const FORK = "maze 3 3\n1 1 2 2 3\n2 2 2 0 0\n3 3 2 0 0\n";

scenario("the best hacks are stepped through, and the reason is lit", {}, async (bench) => {
  const { page, script, press, labelled, at, promet, download } = bench;
  await script.fill(`${FORK}config 0 0 0\nhack`);
  await press("Analyse");
  await shows(labelled("Best hacks"), /1 of 2Flip models 1, 2Every one flips model 1\.$/);
  await shows(page.locator(".answer"), /Certificate confirmed/);
  await eventually(() => rooms(page, "on-route"), [1, 2]);
  await press("Next hack");
  await eventually(() => rooms(page, "on-route"), [1, 3]);
  await shows(labelled("Seal"), /^None is needed/);

  await press("Light up rooms 1, 2, 3");
  await eventually(() => rooms(page, "marked"), [1, 2, 3]);
  await eventually(() => rooms(page, "blocked"), [1, 2, 3]);
  await labelled("Model 2: closed").click();
  await eventually(() => rooms(page, "blocked"), [1, 3]);
  assert.deepEqual(await rooms(page, "marked"), [1, 2, 3], "a flip keeps the analysis");

  const marks = async () => {
    const { bytes } = await download(() => press("SVG"));
    return String(bytes).match(/<g class="pm-room[^"]* pm-why/g)?.length ?? 0;
  };
  assert.equal(await marks(), 3, "the drawing is downloaded as it is lit");

  for (const name of ["Script", "Certificate"]) {
    const file = await download(() => labelled("For this analysis").getByText(name).click());
    fs.writeFileSync(at(file.name), file.bytes);
  }
  assert.match(promet("audit vault-hack.maze vault-hack-analysis.cert"), /1 2\n.*1 3\n/s);
  await press("Check");
  await eventually(() => rooms(page, "marked"), []);
  assert.equal(await marks(), 0);
});

scenario("the seal is tried, and what cannot be done is said", {}, async (bench) => {
  const { page, script, press, labelled } = bench;
  await script.fill(`${FORK.replace("1 1 2 2 3", "1 1 1 2 3")}config 0 1 1`);
  await press("Analyse");
  await shows(labelled("Best hacks"), "No flip is needed.");
  await shows(labelled("Seal"), /Flipping models 2, 3 leaves no way out/);
  await press("Try the seal");
  await eventually(() => rooms(page, "blocked"), [2, 3]);
  await press("Check");
  await shows(labelled("Answer"), "trapped");
  await shows(page.locator(".answer li").first(), /^with your flips, /);

  await script.fill(`${FORK}config 0 0 0\nhack 1`);
  await press("Analyse");
  await shows(labelled("Best hacks"), /^None: no flips within the limit/);
  await page.getByText("Light up").click();
  const { bytes } = await bench.download(() => press("SVG"));
  assert.match(String(bytes), /Every hack of at most 1 flip/);
  await script.fill("tree 1  1 1 0 0\nconfig 0");
  await press("Analyse");
  await shows(labelled("Seal"), /whatever is flipped, a way out stays open/);
});

/** A hack that would have to seat a pigeon more than there are holes, which takes very long. */
function pigeons(holes) {
  const model = (pigeon, hole) => pigeon * holes + hole + 1;
  const upTo = (count) => Array.from({ length: count }, (_, index) => index);
  const clauses = upTo(holes + 1).flatMap((pigeon) => [
    upTo(holes).map((hole) => model(pigeon, hole)),
    ...upTo(pigeon).flatMap((other) =>
      upTo(holes).map((hole) => [-model(pigeon, hole), -model(other, hole)]),
    ),
  ]);
  const lines = clauses.map((clause) => `${clause.join(" ")} 0\n`);
  return `p cnf ${model(holes, holes - 1)} ${clauses.length}\n${lines.join("")}`;
}

scenario("what runs out of time is unknown", { "hard.cnf": pigeons(14) }, async (bench) => {
  const { page, open, press, labelled, answer, dialog, failure } = bench;
  await open("hard.cnf");
  await answer("Import", "Import");
  await dialog("Import").waitFor({ state: "detached" });
  await shows(labelled("Task"), "1: hack any");
  await labelled("Time limit").selectOption("1 s");
  await press("Analyse");
  for (const part of ["Best hacks", "Why"]) await shows(labelled(part), /^Unknown: the time limit/);
  await shows(labelled("Best hacks"), /It takes at least \d+ flips?\.$/);
  assert.doesNotMatch(await page.locator(".answer").textContent(), /Certificate confirmed/);
  await labelled("For this analysis").getByText("Certificate").click();
  await shows(failure, /The time limit ran out/);
});
