import assert from "node:assert/strict";
import { scenario, shows } from "./support.js";

scenario(
  "stepping, rooks, pins and the count",
  {},
  async ({ page, retype, tab, press, labelled, promet }) => {
    const placement = page.locator(".placement");
    await tab("Queens");
    await shows(labelled("Solution"), "1 of 92");
    await shows(placement, "1 5 8 6 3 7 2 4");
    await labelled("Column 1, row 1: queen").click();
    await shows(labelled("Count"), "4");
    await press("Unpin all");
    await retype("Size N", "3");
    await shows(labelled("Solution"), "Impossible");
    await press("All rooks");
    await shows(labelled("Count"), "6");
    await press("All queens");
    await retype("Size N", "5");
    await labelled("Column 1: queen").click();
    for (const key of ["ArrowRight", "Enter", "ArrowDown", "ArrowDown", "Space"])
      await page.keyboard.press(key);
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
  },
);

scenario(
  "a long count can be cancelled, and has a time limit",
  {},
  async ({ page, watch, retype, tab, press, labelled }) => {
    await tab("Queens");
    await retype("Size N", "20");
    await shows(page.locator(".placement"), /^(\d+ ){19}\d+$/);
    const counts = await watch("queens/count");
    await press("Count them");
    await press("Next");
    await shows(labelled("Solution"), "2");

    await press("Cancel");
    assert.equal((await counts())[0].aborted, true);
    await labelled("Time limit").selectOption("1 s");
    await press("Count them");
    await shows(page.getByRole("alert"), "Counting failed. The time limit ran out");
  },
);

scenario("typing N loses no rook or pin, and leaves no false answer", {}, async (bench) => {
  const { page, retype, tab, press, labelled, menu, answer, declineReload } = bench;
  await tab("Queens");
  await retype("Size N", "36");
  await shows(page.locator(".placement"), "N must be a whole number from 1 to 35.");
  for (const name of ["Solution", "Count"]) await shows(labelled(name), "–");

  await retype("Size N", "8");
  await labelled("Column 6: queen").click();
  await labelled("Column 4, row 7").click();
  await retype("Size N", "10");
  await labelled("Column 10: queen").waitFor();
  await labelled("Column 6: rook").waitFor();
  await labelled("Column 4, row 7: queen, pinned").waitFor();
  await press("Unpin all");
  await press("Undo");
  await labelled("Column 4, row 7: queen, pinned").waitFor();
  await declineReload();
  await menu("File", "Exit");
  await answer("Rooks and pins", "Cancel");
});

scenario("every press of Next counts, however slow the search", {}, async (bench) => {
  const { page, tab, button, labelled, hold, promet } = bench;
  await tab("Queens");
  await shows(labelled("Solution"), "1 of 92");
  const searches = await hold("queens/next");
  await button("Next").click({ clickCount: 3 });
  await button("Next").click({ clickCount: 2 });
  await searches.release();
  await shows(labelled("Solution"), "6 of 92");
  await shows(page.locator(".placement"), promet("queens 8 --all").split("\n")[5]);
});
