// Every failure is shown in the one banner, and every fault of the page itself fails a test.

import assert from "node:assert/strict";
import fs from "node:fs";
import { eventually, isInSight, scenario, shows } from "./support.js";

scenario("whatever fails says so in the same place, and keeps the keys", {}, async (bench) => {
  const { page, script, tab, press, menu, labelled, failure, stopServer } = bench;
  await tab("Minefield");
  await labelled("Player").selectOption("person");
  await press("Start");
  await shows(page.locator(".message"), "Drive with the arrow keys.");
  await tab("Maze");
  await stopServer();

  /** @param {string} title @param {() => Promise<unknown>} action */
  const fails = async (title, action) => {
    await action();
    await shows(failure, new RegExp(`^${title}The server does not answer`));
    assert.ok(await isInSight(failure));
    await press("Dismiss");
    assert.equal(await failure.count(), 0);
  };
  await fails("Solving failed. ", () => press("Check"));
  await fails("Preparing the svg failed. ", () => press("SVG"));
  await fails("", () => menu("Dialogs", "Tree"));
  await fails("No history. ", () => tab("Minefield"));
  await fails("", () => press("Right"));
  await fails("Playing failed. ", () => press("Compare"));
  await fails("(Searching|Counting) failed. ", () => tab("Queens"));
  await fails("", () => menu("Dialogs", "Table"));
  await press("Close");
  await tab("Maze");
  await fails("Drawing failed. ", async () => {
    await script.fill("# one");
    await failure.waitFor();
    await page.keyboard.type(" two");
    assert.equal(await script.inputValue(), "# one two");
    await page.waitForEvent("requestfailed");
  });

  await page.keyboard.press("Control+s");
  await shows(failure, /^Not saved. The server does not answer/);
  await script.fill("# three");
  await page.locator(".stale").waitFor();
  await page.waitForEvent("requestfailed");
  await shows(failure, /^Not saved/);
});

scenario(
  "a failure is in sight in a dialog that is taller than the window",
  { "clients.txt": "Ana Sá 1 2\n" },
  async ({ page, menu, dialog, failure, at }) => {
    await page.setViewportSize({ width: 390, height: 400 });
    await menu("Dialogs", "Table");
    await shows(dialog("Table"), /1 client/);
    fs.chmodSync(at("clients.txt"), 0o444);
    await page.keyboard.press("Control+s");
    await shows(failure, /^Not saved/);
    assert.ok(await isInSight(failure));
  },
);

scenario("a finished game that cannot be stored is kept until it can", {}, async (bench) => {
  const { page, retype, tab, press, labelled, failure, at, declineReload } = bench;
  await tab("Minefield");
  await retype("Size", "4");
  await labelled("Speed").selectOption("At once");
  const moves = await bench.hold("mines/move");
  await press("Start");
  await moves.reached();
  fs.writeFileSync(at("../runs.db"), "someone's notes");
  await moves.release();
  await shows(failure, /^Not stored. .*not a promet database/);
  await declineReload();
  fs.rmSync(at("../runs.db"));
  await press("Store again");
  await shows(page.locator(".message"), /Stored as run 1/);
  assert.equal(await failure.count(), 0);
});

scenario("a fault of the page reaches both the user and these tests", {}, async (bench) => {
  const { page, press, failure, faults } = bench;
  /** @param {RegExp} fault */
  const caught = async (fault) => {
    await eventually(() => faults.join(), fault);
    faults.length = 0;
  };
  await page.evaluate(() => {
    window.URL.createObjectURL = () => null.missing;
  });
  await press("SVG");
  await shows(failure, /^A bug in promet. .*TypeError/);
  await caught(/TypeError/);

  await page.evaluate(async () => {
    const { turns } = await import("/shared/action.js");
    turns()(() => Promise.reject(new Error("nobody waits for this")));
  });
  await caught(/nobody waits for this/);

  await page.evaluate(() => document.body.setAttribute("style", "color: red"));
  await caught(/style-src/);
});
