import assert from "node:assert/strict";
import { cells, eventually, scenario, shows } from "./support.js";

scenario("queens: stepping, rooks, pins and the count", {}, async ({ page, tab, press, labelled, promet }) => {
  const placement = page.locator(".placement");
  await tab("Queens");
  await shows(labelled("Solution"), "1 of 92");
  await shows(placement, "1 5 8 6 3 7 2 4");
  await labelled("Column 1, row 1: queen").click();
  await shows(labelled("Count"), "4");
  await press("Unpin all");
  await labelled("Size N").fill("3");
  await shows(labelled("Solution"), "Impossible");
  await press("All rooks");
  await shows(labelled("Count"), "6");
  await press("All queens");
  await labelled("Size N").fill("5");
  await labelled("Column 1: queen").click();
  for (const key of ["ArrowRight", "Enter", "ArrowDown", "ArrowDown", "Space"]) await page.keyboard.press(key);
  await labelled("Column 2, row 2: rook, pinned").waitFor();
  const all = promet("queens 5 --rooks 1,2 --all")
    .trim()
    .split("\n")
    .filter((rows) => rows[2] === "2");
  assert.ok(all.length > 1);
  for (const [index, rows] of all.entries()) {
    if (index > 0) await press("Next");
    await shows(labelled("Solution"), `${index + 1} of ${all.length}`);
    await shows(placement, rows);
    await labelled(`Column 5, row ${rows[8]}: queen`).waitFor();
  }
  assert.ok(await page.getByRole("button", { name: "Next" }).isDisabled());
  await press("Previous");
  await shows(placement, all.at(-2));
});

scenario("a long count can be cancelled, and has a time limit", {}, async ({ page, tab, press, labelled }) => {
  await tab("Queens");
  await labelled("Size N").fill("20");
  await shows(page.locator(".placement"), /^(\d+ ){19}\d+$/);
  await press("Count them");
  await press("Next");
  await shows(labelled("Solution"), "2");
  const dropped = page.waitForEvent("requestfailed");
  await press("Cancel");
  assert.match((await dropped).url(), /queens\/count/);
  await labelled("Time limit").selectOption("1 s");
  await press("Count them");
  await shows(page.getByRole("alert"), "The time limit ran out");
});

/** @param {(line: string) => string} promet */
const stored = (promet) => promet("mines history --db ../runs.db --json").split("\n").filter(Boolean).map(JSON.parse);
const twin = (promet, options) => JSON.parse(promet(`mines run ${options} --level hunt --db ../twin.db --json`));

scenario("the sensor robot shows its deductions, and its run is stored and replayed", {}, async (bench) => {
  const { page, tab, press, labelled, promet } = bench;
  const run = twin(promet, "--size 10 --mines 12 --seed 3 --robot sensor");
  const marked = (style) =>
    page
      .locator(".field-of-mines .cell")
      .evaluateAll(
        (all, style) =>
          all.flatMap((cell, at) => (cell.matches(style) ? [`${Math.floor(at / 10) + 1},${(at % 10) + 1}`] : [])),
        style,
      );
  const mines = run.mines.map(String);
  await tab("Minefield");
  await labelled("Seed").fill("3");
  await labelled("Speed").selectOption("Slow");
  await press("Start");
  await press("Step");
  const deduced = { suspect: 0, clear: 0 };
  while (!deduced.suspect || !deduced.clear) {
    const moves = Number(await labelled("Moves").textContent());
    await press("Step");
    await eventually(async () => Number(await labelled("Moves").textContent()) > moves, true);
    for (const style of ["suspect", "clear"]) {
      const found = await marked(`.${style}`);
      assert.ok(found.every((cell) => mines.includes(cell) === (style === "suspect")));
      deduced[style] += found.length;
    }
  }
  assert.deepEqual(stored(promet), []);
  await labelled("Speed").selectOption("At once");
  await press("Resume");
  await shows(page.locator(".message"), /Stored as run 1. The seed was 3\./);
  await shows(labelled("Score"), "240");
  assert.deepEqual(await marked(".exploded"), mines);
  assert.deepEqual(
    stored(promet).map(({ route }) => route),
    [run.route],
  );
  const times = stored(promet)[0].explosions.map(({ cell, moves }) => [cell.join(", "), String(moves)]);
  assert.deepEqual(
    (await cells(labelled("Time per mine"))).map((row) => row.slice(1, 3)),
    times,
  );

  await page.reload();
  await tab("Minefield");
  await labelled("Speed").selectOption("Fast");
  await press("Replay run 1");
  await shows(page.locator(".message"), new RegExp(`Cleared in ${run.moves} moves. That was run 1`));
  assert.equal(stored(promet).length, 1);
});

scenario("a person drives with the arrow keys, and is told no mine early", {}, async (bench) => {
  const { page, tab, press, labelled, promet, answer, menu } = bench;
  const frames = [];
  page.on("response", (reply) => /mines\/(start|move)/.test(reply.url()) && reply.ok() && frames.push(reply.json()));
  await tab("Minefield");
  await labelled("Size").fill("4");
  await labelled("Mines").first().fill("3");
  await labelled("Level").selectOption("standard");
  await labelled("Player").selectOption("person");
  await press("Start");
  await shows(page.locator(".message"), "Drive with the arrow keys.");
  for (const role of ["rowheader", "columnheader"]) {
    assert.deepEqual(await labelled("Field").getByRole(role).allTextContents(), ["1", "2", "3", "4"]);
  }
  for (const name of ["Date and time", "Time"]) {
    const before = await labelled(name).textContent();
    await eventually(async () => (await labelled(name).textContent()) !== before, true);
  }
  await shows(labelled("Date and time"), new RegExp(`${new Date().getFullYear()}, \\d\\d:\\d\\d:\\d\\d`));
  await page.keyboard.press("ArrowUp");
  await shows(page.locator(".message"), /leaves the field/);
  await press("Right");
  await shows(labelled("Moves"), "1");
  await menu("File", "Exit");
  await answer("Unfinished game", "Cancel");
  await labelled("Field").focus();
  const keys = { R: "ArrowRight", L: "ArrowLeft", D: "ArrowDown" };
  for (const letter of "RRDLLLDRRRDLLL") await page.keyboard.press(keys[letter]);
  await shows(page.locator(".message"), /Cleared in 15 moves/);
  const [run] = stored(promet);
  assert.deepEqual([run.robot, run.score, run.moves], ["person", 60, 15]);
  await eventually(
    async () => (await cells(labelled("Runs")))[0].slice(2, 8),
    ["person", "standard", "4", "3", "60", "15"],
  );
  const during = (await Promise.all(frames)).filter((frame) => !frame.end);
  assert.equal(during.length, 15);
  for (const frame of during) {
    assert.equal(frame.cells.replaceAll(".", "").length, frame.route.length);
    assert.ok(!JSON.stringify(frame).includes(run.seed));
  }
});

scenario(
  "the other robots play, and the chart compares all three",
  {},
  async ({ page, tab, press, labelled, promet }) => {
    await tab("Minefield");
    await labelled("Speed").selectOption("At once");
    await labelled("Size").fill("20");
    for (const [index, robot] of ["sweep", "optimal"].entries()) {
      await labelled("Player").selectOption(robot);
      await press("Start");
      await shows(page.locator(".message"), new RegExp(`Stored as run ${index + 1}`));
    }
    assert.deepEqual(
      stored(promet)
        .map(({ robot, size }) => `${robot} ${size}`)
        .sort(),
      ["optimal 20", "sweep 20"],
    );
    await labelled("Size").fill("6");
    await labelled("Fields").fill("5");
    await press("Compare");
    const { robots } = JSON.parse(promet("mines compare --size 6 --mines 12 --level hunt --seed 1 --fields 5 --json"));
    await eventually(
      () => page.locator(".bar-row").allTextContents(),
      robots.map(({ robot, mean }) => robot + mean.toFixed(1)),
    );
    const widths = await page
      .locator(".mean")
      .evaluateAll((bars) => bars.map((bar) => bar.getBoundingClientRect().width));
    assert.ok(Math.abs(widths[2] / widths[0] - robots[2].mean / robots[0].mean) < 0.01);
    const [chart, view] = [await page.locator(".chart").boundingBox(), page.viewportSize()];
    assert.ok(chart.y >= 0 && chart.y + chart.height <= view.height, "the chart is scrolled into view");
  },
);
