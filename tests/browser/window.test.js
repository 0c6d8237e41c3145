import assert from "node:assert/strict";
import { eventually, isInSight, scenario, shows } from "./support.js";

scenario("the address names the view, for reload and Back", {}, async ({ page, tab }) => {
  const current = page.getByRole("tab", { selected: true });
  await tab("Queens");
  await tab("Minefield");
  await page.reload();
  await shows(current, "Minefield");
  for (const name of ["Queens", "Maze"]) {
    await page.evaluate(() => history.back());
    await shows(current, name);
    assert.ok(await page.getByRole("tabpanel", { name }).isVisible());
  }
});

scenario(
  "the boards and their buttons fit a low window",
  {},
  async ({ page, retype, tab, button, labelled }) => {
    await tab("Queens");
    await shows(labelled("Count"), "92");
    for (const part of [labelled("Board"), labelled("Count"), button("Next")])
      assert.ok(await isInSight(part));
    await tab("Minefield");
    await retype("Size", "20");
    for (const part of [labelled("Field"), page.locator(".key"), button("Start")])
      assert.ok(await isInSight(part));
    const [start, speed] = await Promise.all(
      [button("Start"), labelled("Speed")].map((part) => part.boundingBox()),
    );
    assert.ok(speed.y < start.y + start.height, "the speed takes no room from the times");
  },
);

scenario("in a low window the drawing has its card's full height", {}, async (bench) => {
  const { page, button, labelled } = bench;
  const [card, bar, drawing] = await Promise.all(
    [".picture", ".picture .bar", ".canvas"].map((part) => page.locator(part).boundingBox()),
  );
  assert.ok(bar.height + drawing.height > card.height - 4);
  for (const part of [labelled("Model 3: closed"), button("Undo flips"), page.locator(".caption")])
    assert.ok(await isInSight(part));
});

const LONG_NAMES = Array.from(
  { length: 200 },
  (_, number) => `Francisco Javier;de la Rúa ${number};+34 600 111 222;100\n`,
).join("");
scenario(
  "a narrow Table cuts no value short, and its keys still find their row",
  { "clients.txt": LONG_NAMES },
  async ({ page, menu, button }) => {
    await menu("Dialogs", "Table");
    await page.setViewportSize({ width: 390, height: 700 });
    await page.locator(".clients").press("End");
    await eventually(() => isInSight(button("Delete Francisco Javier de la Rúa 199")), true);
    const cut = await page
      .locator(".clients td")
      .evaluateAll((cells) => cells.filter((cell) => cell.scrollWidth > cell.clientWidth).length);
    assert.equal(cut, 0);
  },
);

scenario(
  "nothing sticks out of a narrow window",
  { "clients.txt": "Ana Sá 1 2" },
  async (bench) => {
    const { page, tab, menu, dialog } = bench;
    const overflow = (element) =>
      element.evaluate((element) => element.scrollWidth - element.clientWidth);
    await page.setViewportSize({ width: 360, height: 700 });
    for (const name of ["Queens", "Minefield", "Maze"]) {
      await tab(name);
      for (const part of ["html", `#${name}`])
        assert.equal(await overflow(page.locator(part)), 0, name);
    }
    for (const name of ["Table", "Tree"]) {
      await menu("Dialogs", name);
      assert.equal(await overflow(dialog(name)), 0, name);
      await page.keyboard.press("Escape");
      await dialog(name).waitFor({ state: "detached" });
    }
  },
);

scenario("a narrow window shows answers, models, help and counts whole", {}, async (bench) => {
  const { page, press, button, labelled, tab } = bench;
  await page.setViewportSize({ width: 375, height: 667 });
  await press("Hack");
  await eventually(() => isInSight(page.getByText("For this answer")), true);
  await shows(labelled("Flipped models"), "Flipped: 2 3");
  await page.locator(".models").scrollIntoViewIfNeeded();
  for (const part of [labelled("Model 1: closed"), labelled("Model 3: open"), button("Undo flips")])
    assert.ok(await isInSight(part));

  await press("Help");
  assert.ok((await page.getByText("A maze of 2 rooms").boundingBox()).width > 280);
  await press("Close");
  await tab("Queens");
  const top = async (name) => (await labelled(name).boundingBox()).y;
  assert.ok((await top("Count")) < (await top("Size N")));
});

for (const [theme, ink] of Object.entries({
  light: "rgb(31, 38, 48)",
  dark: "rgb(232, 235, 240)",
})) {
  const inkOf = (page) =>
    page
      .locator(".canvas .pm-fill-ink")
      .first()
      .evaluate((shape) => getComputedStyle(shape).fill);
  scenario(`the ${theme} theme is followed`, {}, ({ page }) => eventually(() => inkOf(page), ink), {
    dark: theme === "dark",
  });
}
