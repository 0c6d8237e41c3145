import assert from "node:assert/strict";
import fs from "node:fs";
import { eventually, scenario, shows } from "./support.js";

const SCRIPT = "tree 1\n1 1 0 0\nconfig 1\ncheck\n";

scenario("New, Save and Open, with a prompt before work is lost", { "sub/old.maze": SCRIPT }, async (bench) => {
  const { page, menu, press, labelled, answer, item, read } = bench;
  const [script, status] = [page.locator(".sheet textarea"), page.locator("footer output")];
  await menu("File", "New");
  await shows(status, "New");
  await eventually(() => script.inputValue(), "");
  await script.fill("# mine\n");
  await menu("File", "New");
  await answer("Unsaved changes", "Cancel");
  await menu("File", "Save");
  await item("sub").click();
  await labelled("File name").fill("old.maze");
  await press("Save");
  await shows(page.getByRole("alert"), "“sub/old.maze” already exists");
  await labelled("File name").fill("new.maze");
  await press("Save");
  await eventually(() => page.title(), "new.maze – promet");
  assert.deepEqual(
    [read("sub/new.maze"), read("sub/old.maze"), await status.textContent()],
    ["# mine\n", SCRIPT, "Save"],
  );

  await script.fill("# more\n");
  await menu("File", "Open");
  await answer("Unsaved changes", "Save");
  await item("sub").click();
  await item("old.maze").dblclick();
  await eventually(() => script.inputValue(), SCRIPT);
  assert.deepEqual([read("sub/new.maze"), await status.textContent()], ["# more\n", "Open"]);

  await script.fill("# lost\n");
  const prompted = page.waitForEvent("dialog");
  await page.evaluate(() => void setTimeout(() => location.reload()));
  assert.equal((await prompted).type(), "beforeunload");
  await (await prompted).dismiss();
  await menu("File", "New");
  await answer("Unsaved changes", "Discard");
  await eventually(() => script.inputValue(), "");
  assert.equal(read("sub/old.maze"), SCRIPT);
});

scenario("by keyboard alone, a file that changed on disk is saved beside it", { "a.maze": SCRIPT }, async (bench) => {
  const { page, labelled, dialog, read, at } = bench;
  const keys = async (...all) => {
    for (const key of all) await page.keyboard.press(key);
  };
  await labelled("Script").focus();
  await keys("F10", "ArrowRight", "Escape", "F10", "ArrowDown", "Enter");
  await dialog("Open").waitFor();
  await keys("ArrowDown", "Enter");
  await eventually(() => page.title(), "a.maze – promet");
  await keys("Control+End", "#", "Control+s");
  await eventually(() => read("a.maze"), `${SCRIPT}#`);
  await eventually(() => page.title(), "a.maze – promet");
  fs.writeFileSync(at("a.maze"), "theirs");
  await keys("1", "Control+s");
  await dialog("The file has changed").waitFor();
  await keys("Tab", "Enter");
  await dialog("Save as").waitFor();
  await keys("b", "Enter");
  await eventually(() => read("b"), `${SCRIPT}#1`);
  assert.equal(read("a.maze"), "theirs");
});

scenario(
  "Exit asks about unsaved work, and then stops the server",
  {},
  async ({ page, menu, labelled, answer, exited }) => {
    await labelled("Script").fill("# mine");
    await menu("File", "Exit");
    await answer("Unsaved changes", "Cancel");
    await shows(labelled("Last menu item"), "Exit");
    await menu("File", "Exit");
    await answer("Unsaved changes", "Discard");
    await shows(page.locator("h1"), "The workbench has stopped");
    assert.deepEqual(await exited, [0, null]);
  },
);

scenario(
  "nothing sticks out of a narrow window, and the theme is followed",
  { "clients.txt": "Ana Sá 1 2" },
  async (bench) => {
    const { page, tab, menu, dialog } = bench;
    const overflow = (element) => element.evaluate((element) => element.scrollWidth - element.clientWidth);
    await page.setViewportSize({ width: 360, height: 700 });
    for (const name of ["Queens", "Minefield", "Maze"]) {
      await tab(name);
      for (const part of ["html", "main"]) assert.equal(await overflow(page.locator(part)), 0, name);
    }
    for (const name of ["Table", "Tree"]) {
      await menu("Dialogs", name);
      assert.equal(await overflow(dialog(name)), 0, name);
      await page.keyboard.press("Escape");
    }
    const ink = () =>
      page
        .locator(".canvas .pm-fill-ink")
        .first()
        .evaluate((shape) => getComputedStyle(shape).fill);
    assert.equal(await ink(), "rgb(31, 38, 48)");
    await page.emulateMedia({ colorScheme: "dark" });
    await eventually(ink, "rgb(232, 235, 240)");
  },
);

scenario("a slow save never binds the next text to its file", { "a.maze": SCRIPT }, async (bench) => {
  const { page, menu, item, read } = bench;
  const script = page.locator(".sheet textarea");
  await menu("File", "Open");
  await item("a.maze").dblclick();
  await eventually(() => script.inputValue(), SCRIPT);
  let release;
  const held = new Promise((resolve) => (release = resolve));
  await page.route("**/do/files/save*", (route) => held.then(() => route.continue()));
  await script.fill("# saved\n");
  await menu("File", "Save");
  await menu("File", "New");
  release();
  await eventually(() => script.inputValue(), "");
  assert.equal(read("a.maze"), "# saved\n");
  assert.doesNotMatch(await page.title(), /a\.maze/);
});
