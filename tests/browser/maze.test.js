import assert from "node:assert/strict";
import fs from "node:fs";
import { doubleClick } from "./browsers.js";
import { cells, eventually, isInSight, rooms, scenario, shows } from "./support.js";

const VAULT = fs.readFileSync(new URL("../../examples/vault.maze", import.meta.url), "utf8");

/** @param {import("playwright-core").Page} page @param {number} number */
const room = (page, number) => page.locator(`.canvas [data-room="${number}"]`);
/** Where each room is on the screen. @param {import("playwright-core").Page} page */
const places = (page) =>
  page
    .locator(".canvas .pm-room")
    .evaluateAll((all) => all.map((room) => room.getScreenCTM()).map(({ a, e, f }) => [a, e, f]));

scenario(
  "a flip changes rooms and route, and moves nothing",
  {},
  async ({ page, press, labelled }) => {
    assert.deepEqual(await rooms(page, "blocked"), [2, 3, 7]);
    const before = await places(page);
    await room(page, 3).click();
    await eventually(() => rooms(page, "blocked"), [2, 7]);
    await labelled("Model 2: open").press("ArrowRight");
    await page.keyboard.press("Enter");
    await eventually(() => rooms(page, "on-route"), [1, 3, 4, 5, 7]);
    assert.deepEqual(await rooms(page, "blocked"), [2, 6]);
    assert.deepEqual(await places(page), before);
    await press("Check");
    await shows(labelled("Answer"), "exit 5");
    await press("Undo flips");
    await press("Check");
    await shows(labelled("Answer"), "trapped");
    assert.equal(await labelled("Script").inputValue(), VAULT);
  },
);

scenario("the drawing pans and zooms by mouse and by keyboard", {}, async ({ page, press }) => {
  const first = async () => (await places(page))[0].map((value) => Math.round(value * 100) / 100);
  const [[scale, x, y], box] = [await first(), await room(page, 3).boundingBox()];
  await page.mouse.move(box.x + 10, box.y + 10);
  await page.mouse.down();
  await page.mouse.move(box.x + 60, box.y + 40, { steps: 2 });
  await page.mouse.up();
  await page.keyboard.press("ArrowRight");
  assert.deepEqual([(await first())[1] - x, (await first())[2] - y].map(Math.round), [50 - 60, 30]);
  await page.mouse.wheel(0, -300);
  await eventually(async () => (await first())[0] > scale, true);
  await press("Fit");
  assert.deepEqual(await first(), [scale, x, y]);
  await page.locator(".canvas").press("-");
  assert.ok((await first())[0] < scale);
  assert.deepEqual(await rooms(page, "flipped"), [], "a drag is not a click");
});

scenario(
  "a hack obeys its limit, and is explained and confirmed",
  {},
  async ({ page, press, labelled }) => {
    await press("Hack");
    await shows(labelled("Answer"), "flip 2 2 3");
    await shows(
      page.locator(".answer"),
      /Certificate confirmed.*model 3 becomes open: opens room 7; closes room 6/,
    );
    await eventually(() => rooms(page, "on-route"), [1, 3, 4, 5, 7]);
    await labelled("Task").selectOption("3: hack 1");
    await labelled("Limit").press("Enter");
    await shows(labelled("Answer"), "impossible");
    await labelled("Limit").fill("Any");
    await press("Hack");
    await shows(page.locator(".result"), "hack any →flip 2 2 3");
  },
);

scenario("an error is marked where it stands", {}, async ({ page, press, labelled }) => {
  await labelled("Script").fill("maze 2 1\n1 1 2 2 2\n2\t1 seven 0 0\n");
  await shows(page.locator(".fault-message"), /^Line 3, column 5: expected a room type/);
  await shows(page.locator(".fault mark"), "seven");
  const [mark, text] = [
    await page.locator(".fault").boundingBox(),
    await labelled("Script").boundingBox(),
  ];
  assert.equal(Math.floor((mark.y - text.y) / mark.height), 2);
  await press("Line 3, column 5");
  await page.keyboard.type("1");
  await shows(page.locator(".caption"), /once the script has a maze and a config/);
  await page.keyboard.press("Control+End");
  await page.keyboard.type("config 1");
  await eventually(() => rooms(page, "on-route"), [1, 2]);
  assert.ok(await page.locator(".fault").isHidden());
});

scenario(
  "downloads pass the command line's checks",
  { "v.maze": VAULT },
  async ({ page, press, labelled, at, read, promet, download: fetched }) => {
    const download = async (group, name) => {
      const file = await fetched(() => labelled(group).getByRole("button", { name }).click());
      fs.writeFileSync(at(file.name), file.bytes);
    };
    await labelled("Task").selectOption("2: hack");
    await press("Hack");
    await eventually(() => rooms(page, "on-route"), [1, 3, 4, 5, 7]);
    for (const name of ["Certificate", "CNF", "SVG"]) await download("Download", name);
    assert.equal(promet("audit v.maze vault.cert"), "trapped\nflip 2 2 3\nimpossible\n");
    assert.equal(read("vault.cnf"), promet("encode v.maze --task 2"));
    assert.match(read("vault.svg"), /^<svg .*The route visits 5 rooms/s);
    await press("Check");
    await shows(labelled("Answer"), "exit 5");
    for (const name of ["Script", "Certificate"]) await download("For this answer", name);
    assert.equal(promet("audit vault-check.maze vault-check.cert"), "exit 5\n");
  },
);

scenario(
  "pasted answers are judged, and the wrong ones come first",
  {},
  async ({ page, press, labelled }) => {
    await press("Judge answers");
    await labelled("Answers").fill("trapped\nflip 1 1\n");
    await press("Judge");
    await shows(page.locator(".verdicts strong"), "1 of 3 answers correct");
    const verdicts = await cells(page.locator(".verdicts"));
    assert.deepEqual(
      verdicts.map((row) => row[2].split(" ")[0]),
      ["no-escape", "missing", "correct"],
    );
  },
);

scenario(
  "examples and the generator give a start",
  {},
  async ({ page, retype, press, labelled, promet }) => {
    await press("Examples");
    await page.getByRole("button", { name: "manor.json" }).click();
    await shows(page.locator(".canvas"), /library/);
    await press("Generate");
    await labelled("Shape").selectOption("cyclic");
    await retype("Models", "1");
    await press("Generate");
    await shows(page.getByRole("alert"), "This outcome needs at least 2 models");
    await retype("Models", "5");
    await labelled("Seed").fill("18446744073709551615");
    await press("Generate");
    const script = promet(
      "generate --shape cyclic --rooms 12 --models 5 --outcome 2 --seed 18446744073709551615",
    );
    await eventually(() => labelled("Script").inputValue(), script);
  },
);

scenario("room names stay text", {}, async ({ page, press, labelled }) => {
  const rooms = [{ id: "<img src=x>", model: 1, type: 1, doors: ["exit"] }];
  await labelled("Script").fill(JSON.stringify({ models: 1, config: ["open"], rooms }));
  await shows(page.locator(".canvas"), /<img src=x>/);
  await press("Check");
  await shows(page.locator(".answer li"), "route: <img src=x> → exit");
  assert.equal(await page.locator("main img").count(), 0);
});

scenario("Limit follows the script", {}, async ({ page, script, press, labelled }) => {
  const limit = () => labelled("Limit").inputValue();
  const three = "tree 3  1 2  2 2  3 2 0 0  3 2 0 0  2 2  3 2 0 0  3 2 0 0\nconfig 0 0 0\ncheck\n";
  await script.fill(`${three}hack 3`);
  await press("Hack");
  await shows(labelled("Answer"), "flip 3 1 2 3");
  assert.equal(await limit(), "3");
  await labelled("Limit").fill("1");
  await script.fill(`${three}hack 3\ncheck`);
  await shows(labelled("Task"), /3: check/);
  assert.equal(await limit(), "1", "what was typed stays while the script's limit does");
  await script.fill(`${three}hack ANY`);
  await eventually(limit, "any");
  await press("Help");
  await shows(page.locator(".help"), /type 3when its model is closed.*hack any/s);
});

scenario("flips end with their maze, and can always be undone", {}, async (bench) => {
  const { page, script, press, button, labelled } = bench;
  await labelled("Model 2: closed").click();
  await shows(labelled("Flipped models"), "Flipped: 2");
  await script.fill(`${VAULT}check # The same maze.`);
  await shows(labelled("Task"), /4: check/);
  assert.deepEqual(await rooms(page, "flipped"), [3]);

  await script.fill(`tree 300  2 2 0 0\nconfig ${"0 ".repeat(300)}`);
  await press("Check");
  await shows(labelled("Answer"), "trapped");
  assert.ok(await button("Undo flips").isDisabled());
  await labelled("Model 150: closed").click();
  await shows(labelled("Flipped models"), "Flipped: 150");
  assert.ok(await isInSight(button("Undo flips")));
});

scenario("a flip moves no model's switch, nor Undo flips", {}, async (bench) => {
  const { page, script, labelled, hold } = bench;
  const boxes = () =>
    page
      .locator(".models button")
      .evaluateAll((all) => all.map((one) => [one.offsetLeft, one.offsetTop, one.offsetWidth]));
  await script.fill(`tree 14  1 1 0 0\nconfig ${"1 ".repeat(14)}`);
  await labelled("Model 14: open").waitFor();
  const before = await boxes();
  const drawing = await hold("maze/draw");
  await labelled("Model 11: open").click();
  await page.locator(".jobs").getByText("Cancel").click({ trial: true });
  assert.deepEqual(await boxes(), before);
  await drawing.release();
  await labelled("Model 11: closed").waitFor();
  assert.deepEqual(await boxes(), before);
});

scenario("the link to an error in JSON selects the value", {}, async ({ page, script }) => {
  const selected = () =>
    script.evaluate((text) => text.value.slice(text.selectionStart, text.selectionEnd));
  for (const [room, value] of [
    ['{"id":"😀 a","model":1,"doors":[],"type":7}', "7"],
    ['{"id":"😀 a","model":1,"type":1,"doors":["no such"]}', '"no such"'],
    ['{"id":1,\n"doors":[]}', '{"id":1,\n"doors":[]}'],
  ]) {
    await script.fill(`{"models":1,"config":[0],"rooms":[${room}]}`);
    await shows(page.locator(".fault mark"), value.split("\n")[0]);
    await page.locator(".fault-message button").click();
    assert.equal(await selected(), value);
  }
});

scenario("the gutter is right after a paste", {}, async ({ page, script }) => {
  await script.fill("# line\n".repeat(99) + "# last");
  await script.press("Control+a");
  await script.press("Control+c");
  // The second paste ends at the very place where the first did.
  for (let count = 0; count < 2; count++) {
    await script.press("Control+a");
    await script.press("Control+v");
    await page.evaluate(() => new Promise(requestAnimationFrame));
    await shows(page.locator(".gutter"), /\n99\n100$/);
  }
});

scenario(
  "a download or a flip ends no hack, and a double click asks for one",
  {},
  async (bench) => {
    const { press, button, labelled, hold, download } = bench;
    const solving = await hold("maze/solve");
    const solves = await bench.watch("maze/solve");
    await doubleClick(button("Hack"));
    assert.equal((await download(() => press("SVG"))).name, "vault.svg");
    await labelled("Model 1: closed").click();
    await solving.release();
    await shows(labelled("Answer"), "flip 2 2 3");
    assert.equal((await solves()).length, 1);
  },
);

const PROBLEMS = {
  "f.cnf": "c a formula\np cnf 3 2\n1 2 0\n-1 3 0\n",
  "sets.txt": "p hs 4 3\n1 2\n2 3\n4\n",
  "cover.txt": "2 3\n1 1 1\n2 1 3\n2 2 3\n",
  "roads.edges": "b a toll\nb c ferry\n",
  "roads.dot": "digraph { a -> b [label=2]; b -> c; a -> c [label=3] }",
};
scenario("other problems are opened as mazes", PROBLEMS, async (bench) => {
  const { page, open, press, labelled, item, answer, read } = bench;
  const hack = async (wanted) => {
    await answer("Import", "Import");
    await bench.dialog("Import").waitFor({ state: "detached" });
    await press("Hack");
    await shows(page.locator(".result"), `hack any →${wanted}`);
  };
  const importing = async (name) => {
    await press("Import");
    await answer("Unsaved changes", "Discard");
    await doubleClick(item(name));
  };
  await open("f.cnf");
  await hack("flip 1 2");
  assert.equal(await page.title(), "• f.maze – promet");
  assert.equal(read("f.cnf"), PROBLEMS["f.cnf"]);
  await importing("sets.txt");
  await hack("flip 2 2 4");

  await importing("cover.txt");
  await answer("Import", "Import");
  await shows(page.getByRole("alert"), /^Line 1, column 1: expected/);
  await labelled("Format").selectOption("orlib");
  await hack("flip 1 3");

  await importing("roads.dot");
  await labelled("Source node").fill("a");
  await labelled("Target node").fill("c");
  await hack("flip 1 2");
  await importing("roads.edges");
  await labelled("Source node").fill("a");
  await labelled("Target node").fill("c");
  await labelled("Undirected").check();
  await hack("flip 2 1 2");
  await labelled("Model 2, ferry: open").waitFor();
});

const COURSE = {
  "course.toml": `version = 1
    limit = 3
    hack-persists = true
    input = { maze = "MAZE {models} {rooms}", room = "({model} {type} {left} {right})", exit = "X" }
    output = { exit = "Out in {rooms}", one-flip = "Switch {models}" }`,
  "bad.toml": "version = 1\nlimt = 3",
  "lesson.in": "MAZE 2 (1 1 (2 2 X X) (2 2 X X))\nconfig 0 0\nhack\ncheck\n",
};
scenario("a script is read in a course's syntax, where hacks persist", COURSE, async (bench) => {
  const { page, open, press, labelled, answer, at, promet, download } = bench;
  await bench.menu("File", "Open");
  await doubleClick(bench.item("bad.toml"));
  await shows(page.getByRole("alert"), /^Line 2, column 1: /);
  await answer("Open", "Cancel");
  await open("lesson.in");
  await shows(page.locator(".fault-message"), /^Line 1/);
  await press("Use a course file");
  await doubleClick(bench.item("course.toml"));
  await shows(
    labelled("Syntax"),
    "Syntax: course.toml, with hacks of up to 3 flips, which persist",
  );
  await page.reload();
  await shows(labelled("Syntax"), /course.toml/);
  assert.equal(await page.title(), "lesson.in – promet");
  await press("Help");
  await shows(page.locator(".help"), /MAZE {models} {rooms}/);
  await press("Close");
  await press("Hack");
  await shows(page.locator(".result"), "hack 3 →Switch 2");
  await labelled("Task").selectOption("2: check");
  await press("Check");
  await shows(page.locator(".result"), "check →Out in 2");

  const { bytes } = await download(() => labelled("Download").getByText("Certificate").click());
  fs.writeFileSync(at("lesson.cert"), bytes);
  assert.equal(promet("audit lesson.in lesson.cert --course course.toml"), "Switch 2\nOut in 2\n");
  await press("Judge answers");
  await labelled("Answers").fill("Switch 2\nOut in 3");
  await press("Judge");
  await shows(page.locator(".verdicts strong"), "1 of 2 answers correct");
  await press("Close");
  await press("Examples");
  await page.getByRole("button", { name: "tree.maze" }).click();
  await shows(labelled("Syntax"), "Syntax: promet's own");
  await shows(page.locator("footer .notice"), /course.toml is no longer in use/);
});

scenario("no model can be flipped while the script has an error", {}, async (bench) => {
  const { page, script, labelled } = bench;
  const isInert = () => page.locator(".models").evaluate((models) => models.inert);
  const sound = await script.inputValue();
  await script.fill(`oops\n${sound}`);
  await eventually(isInert, true);
  await script.fill(sound);
  await labelled("Model 2: closed").click();
  await shows(labelled("Flipped models"), "Flipped: 2");
});
