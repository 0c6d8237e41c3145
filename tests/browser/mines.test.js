import assert from "node:assert/strict";
import { doubleClick } from "./browsers.js";
import { cells, eventually, isInSight, scenario, shows } from "./support.js";

/** @param {(line: string) => string} promet */
const stored = (promet) =>
  promet("mines history --db ../runs.db --json").split("\n").filter(Boolean).map(JSON.parse);
const twin = (promet, options) =>
  JSON.parse(promet(`mines run ${options} --level hunt --db ../twin.db --json`));

scenario(
  "the sensor robot shows its deductions, and its run is stored and replayed",
  {},
  async (bench) => {
    const { page, tab, press, labelled, promet } = bench;
    const run = twin(promet, "--size 10 --mines 12 --seed 3 --robot sensor");
    const marked = (style) =>
      page
        .locator(".field-of-mines .cell")
        .evaluateAll(
          (all, style) =>
            all.flatMap((cell, at) =>
              cell.matches(style) ? [`${Math.floor(at / 10) + 1},${(at % 10) + 1}`] : [],
            ),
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
    const times = stored(promet)[0].explosions.map(({ cell, moves }) => [
      cell.join(", "),
      String(moves),
    ]);
    assert.deepEqual(
      (await cells(labelled("Time per mine"))).map((row) => row.slice(1, 3)),
      times,
    );

    await page.reload();
    await labelled("Speed").selectOption("Fast");
    await press("Replay run 1");
    await shows(
      page.locator(".message"),
      new RegExp(`Cleared in ${run.moves} moves. That was run 1`),
    );
    assert.equal(stored(promet).length, 1);
  },
);

scenario("a person drives with the arrow keys, and is told no mine early", {}, async (bench) => {
  const { page, retype, tab, press, labelled, promet, answer, menu } = bench;
  const moves = await bench.watch("mines/(start|move)");
  await tab("Minefield");
  await retype("Size", "4");
  await retype("Mines", "3");
  await labelled("Level").selectOption("standard");
  await labelled("Player").selectOption("person");
  await press("Start");
  await shows(page.locator(".message"), "Drive with the arrow keys.");
  for (const role of ["rowheader", "columnheader"]) {
    assert.deepEqual(await labelled("Field").getByRole(role).allTextContents(), [
      "1",
      "2",
      "3",
      "4",
    ]);
  }
  for (const name of ["Date and time", "Time"]) {
    const before = await labelled(name).textContent();
    await eventually(async () => (await labelled(name).textContent()) !== before, true);
  }
  await shows(
    labelled("Date and time"),
    new RegExp(`${new Date().getFullYear()}, \\d\\d:\\d\\d:\\d\\d`),
  );
  await page.keyboard.press("ArrowUp");
  await shows(bench.failure, /leaves the field/);
  await page.keyboard.press("ArrowRight");
  await shows(labelled("Moves"), "1");
  assert.equal(await bench.failure.count(), 0);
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
  const during = (await moves()).map(({ reply }) => reply).filter((frame) => frame && !frame.end);
  assert.equal(during.length, 15);
  for (const frame of during) {
    assert.equal(frame.cells.replaceAll(".", "").length, frame.route.length);
    assert.ok(!JSON.stringify(frame).includes(run.seed));
  }
});

scenario(
  "the other robots play, and the chart compares all three",
  {},
  async ({ page, retype, tab, press, labelled, promet }) => {
    await tab("Minefield");
    await labelled("Speed").selectOption("At once");
    await retype("Size", "20");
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
    await retype("Size", "6");
    await retype("Fields", "5");
    await press("Compare");
    const { robots } = JSON.parse(
      promet("mines compare --size 6 --mines 12 --level hunt --seed 1 --fields 5 --json"),
    );
    await eventually(
      () => page.locator(".bar-row").allTextContents(),
      robots.map(({ robot, mean }) => robot + mean.toFixed(1)),
    );
    const widths = await page
      .locator(".mean")
      .evaluateAll((bars) => bars.map((bar) => bar.getBoundingClientRect().width));
    assert.ok(Math.abs(widths[2] / widths[0] - robots[2].mean / robots[0].mean) < 0.01);
    const [zero, tick] = [page.locator(".mean").first(), page.locator(".tick").last()];
    const [start, end] = [await zero.boundingBox(), await tick.boundingBox()];
    const movesPerPixel = Number(await tick.textContent()) / (end.x + end.width / 2 - start.x);
    assert.ok(Math.abs(widths[0] * movesPerPixel - robots[0].mean) < 0.5, "the scale is true");
    await shows(page.locator("figcaption"), /is the mean of the shortest routes/);
    assert.ok(await isInSight(page.locator(".chart")));
  },
);

scenario("a double click starts one game, and a game under way is guarded", {}, async (bench) => {
  const { page, tab, press, button, labelled, promet, answer, declineReload } = bench;
  await tab("Minefield");
  await shows(page.locator(".rules"), /^Goal: explode every mine.*The sensor robot reads/);
  await labelled("Player").selectOption("sweep");
  await shows(page.locator(".rules"), /The sweep robot is blind/);
  await labelled("Speed").selectOption("At once");
  await doubleClick(button("Start"));
  await shows(page.locator(".message"), /Stored as run/);

  await labelled("Speed").selectOption("Slow");
  await press("Start");
  await shows(page.locator(".message"), /is at work/);
  await press("Pause");
  assert.equal(stored(promet).length, 1);
  await declineReload();
  await press("Replay run 1");
  await answer("Unfinished game", "Cancel");
  assert.ok(await page.locator(".replay").isHidden());
  await press("Replay run 1");
  await answer("Unfinished game", "Abandon it");
  await shows(page.locator(".replay"), "Replay of run 1");
  await eventually(() => isInSight(page.locator(".replay")), true);
});

scenario("the history has pages, and a damaged run hides no other", {}, async (bench) => {
  const { page, tab, press, button, labelled, storeRuns } = bench;
  const ids = async () => (await cells(labelled("Runs"))).map(([id]) => Number(id));
  storeRuns(250, { sql: "UPDATE runs SET player = 'nobody' WHERE id BETWEEN 240 AND 249;" });
  await tab("Minefield");
  await shows(labelled("Runs shown"), "1 to 100 of 250 runs, latest first");
  assert.deepEqual(
    await ids(),
    Array.from({ length: 100 }, (_, index) => 250 - index),
  );
  assert.match((await cells(labelled("Runs")))[1][1], /^Damaged: /);
  await button("Replay run 250").press("ArrowDown");
  assert.equal(await page.locator(":focus").getAttribute("aria-label"), "Replay run 239");
  assert.equal(await labelled("Runs").locator("button[tabindex='0']").count(), 1);

  await doubleClick(button("Older"));
  await shows(labelled("Runs shown"), "201 to 250 of 250 runs, latest first");
  assert.equal((await ids()).at(-1), 1);
  await press("Newer");
  await shows(labelled("Runs shown"), /^101 to 200/);
});

scenario("a game played at once is shown under way if its end is slow", {}, async (bench) => {
  const { page, tab, press, labelled, hold } = bench;
  await tab("Minefield");
  await labelled("Speed").selectOption("At once");
  const moves = await hold("mines/move");
  await press("Start");
  await shows(page.locator(".message"), /is at work/);
  await moves.release();
  await shows(page.locator(".message"), /Stored as run 1/);
  await shows(labelled("Runs shown"), "1 run");
});

scenario("the board keeps its size while a game starts", {}, async (bench) => {
  const { page, tab, press, labelled, button, hold } = bench;
  await tab("Minefield");
  await labelled("Speed").selectOption("At once");
  await press("Start");
  await press("Replay run 1");
  await shows(page.locator(".message"), /That was run 1/);
  await page.setViewportSize({ width: 1000, height: 625 });
  const sizes = await page.locator(".arena .table-top").evaluateHandle((top) => {
    const sizes = new Set();
    new ResizeObserver(() => sizes.add(`${top.offsetWidth} ${top.offsetHeight}`)).observe(top);
    return sizes;
  });
  const count = () => sizes.evaluate(({ size }) => size);
  await eventually(count, 1);
  const starting = await hold("mines/start");
  await press("Start");
  await button("Cancel").hover();
  assert.equal(await count(), 1);
  await starting.release();
});
