import assert from "node:assert/strict";
import fs from "node:fs";
import { doubleClick } from "./browsers.js";
import { eventually, isInSight, scenario, shows } from "./support.js";

const SCRIPT = "tree 1\n1 1 0 0\nconfig 1\ncheck\n";

scenario(
  "New, Save and Open, with a prompt before work is lost",
  { "sub/old.maze": SCRIPT },
  async (bench) => {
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
    await item("sub").click();
    await doubleClick(item("old.maze"));
    await answer("Unsaved changes", "Save");
    await eventually(() => script.inputValue(), SCRIPT);
    assert.deepEqual([read("sub/new.maze"), await status.textContent()], ["# more\n", "Open"]);

    await script.fill("# lost\n");
    await bench.declineReload();
    await menu("File", "New");
    await answer("Unsaved changes", "Discard");
    await eventually(() => script.inputValue(), "");
    assert.equal(read("sub/old.maze"), SCRIPT);
  },
);

scenario(
  "by keyboard alone, a file that changed on disk is saved beside it",
  { "a.maze": SCRIPT },
  async (bench) => {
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
    await shows(bench.failure, /^Not saved. .*has changed on disk/);
    await keys("F10", "ArrowUp", "ArrowUp", "Enter");
    await dialog("Save as").waitFor();
    await keys("b", "Enter");
    await eventually(() => read("b"), `${SCRIPT}#1`);
    assert.equal(read("a.maze"), "theirs");
  },
);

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
  "a save that fails says why, and offers other ways",
  { "a.maze": SCRIPT },
  async (bench) => {
    const {
      page,
      script,
      open,
      menu,
      labelled,
      press,
      answer,
      failure,
      read,
      at,
      download,
      stopServer,
    } = bench;
    await open("a.maze");
    fs.chmodSync(at("a.maze"), 0o444);
    await script.fill("# mine");
    await page.keyboard.press("Control+s");
    await shows(failure, /“a.maze” is read-only/);
    await press("Save as");
    await labelled("File name").fill("b.maze");
    await answer("Save as", "Save");
    await eventually(() => page.title(), "b.maze – promet");
    assert.deepEqual([read("a.maze"), read("b.maze")], [SCRIPT, "# mine"]);

    // Each of these letters takes three bytes. A hidden text is spared the browser's slow layout.
    await script.evaluate((text) => {
      text.hidden = true;
      text.value = "#" + "€".repeat(1_400_000);
    });
    await menu("File", "Save");
    await shows(failure, /over the workbench's limit of 4 MiB/);

    await script.evaluate((text) => {
      text.value = "";
      text.hidden = false;
    });
    await script.fill("# rescued");
    await stopServer();
    await menu("File", "Save");
    await shows(failure, /The server does not answer/);
    const { name, bytes } = await download(() => press("Download"));
    assert.deepEqual([name, String(bytes), read("b.maze")], ["b.maze", "# rescued", "# mine"]);
  },
);

scenario(
  "Ctrl+S works with Caps Lock and in other alphabets",
  { "a.maze": "", "clients.txt": "A B 1 2\nC D 3 4\n" },
  async (bench) => {
    const { page, script, open, menu, press, read } = bench;
    const save = (key) =>
      page.locator(":focus").dispatchEvent("keydown", { key, code: "KeyS", ctrlKey: true });
    await open("a.maze");
    for (const key of ["S", "ы"]) {
      await script.fill(`# ${key}`);
      await save(key);
      await eventually(() => read("a.maze"), `# ${key}`);
    }
    await menu("Dialogs", "Table");
    await press("Delete A B");
    await save("S");
    await eventually(() => read("clients.txt"), "C D 3 4\n");
  },
);

scenario(
  "a script whose file is gone, or that was generated, is unsaved work",
  { "a.maze": SCRIPT },
  async (bench) => {
    const { page, open, menu, press, answer, dialog, read, at, declineReload } = bench;
    await open("a.maze");
    fs.rmSync(at("a.maze"));
    await menu("File", "New");
    await shows(dialog("Unsaved changes"), /a.maze is not on disk/);
    await answer("Unsaved changes", "Save");
    await answer("Save as", "Save");
    await eventually(() => page.title(), "untitled.maze – promet");
    assert.equal(read("a.maze"), SCRIPT);

    await press("Generate");
    await answer("Generate a maze", "Generate");
    await eventually(() => page.title(), "• tree-1.maze – promet");
    await declineReload();
    await press("Examples");
    await answer("Unsaved changes", "Cancel");
  },
);

scenario(
  "a script whose file was overwritten is unsaved work, until the file is back",
  { "a.maze": SCRIPT },
  async (bench) => {
    const { page, open, menu, labelled, answer, dialog, read, at, declineReload } = bench;
    await open("a.maze");
    for (const other of ["# theirs", "\0 no text"]) {
      fs.writeFileSync(at("a.maze"), other);
      await eventually(() => page.title(), "• a.maze – promet");
      await declineReload();
      fs.writeFileSync(at("a.maze"), SCRIPT);
      await eventually(() => page.title(), "a.maze – promet");
    }
    fs.writeFileSync(at("a.maze"), "# theirs");
    await menu("File", "New");
    await shows(dialog("Unsaved changes"), /a.maze has changed on disk/);
    await answer("Unsaved changes", "Save as");
    await labelled("File name").fill("b.maze");
    await answer("Save as", "Save");
    await eventually(() => page.title(), "untitled.maze – promet");
    assert.deepEqual([read("a.maze"), read("b.maze")], ["# theirs", SCRIPT]);
  },
);

scenario(
  "Open asks only about a script that it would replace, and reads what the answer saved",
  { "a.maze": SCRIPT, "course.toml": "version = 1" },
  async ({ page, script, open, labelled, answer, read }) => {
    await open("a.maze");
    await script.fill("# mine");
    await open("course.toml");
    await shows(labelled("Syntax"), /course.toml/);
    assert.equal(await page.title(), "• a.maze – promet");

    await open("a.maze");
    await answer("Unsaved changes", "Save");
    await shows(page.locator("footer .notice"), "Opened a.maze.");
    assert.deepEqual([read("a.maze"), await script.inputValue()], ["# mine", "# mine"]);
  },
);

scenario(
  "the question about a file that has become read-only offers Save as",
  { "a.maze": SCRIPT },
  async ({ page, script, open, menu, answer, dialog, read, at }) => {
    await open("a.maze");
    await script.fill("# mine");
    fs.chmodSync(at("a.maze"), 0o444);
    await menu("File", "New");
    await shows(dialog("Unsaved changes"), /a.maze is read-only/);
    await answer("Unsaved changes", "Save as");
    await answer("Save as", "Save");
    await eventually(() => page.title(), "untitled.maze – promet");
    assert.deepEqual([read("a.maze"), read("a-2.maze")], [SCRIPT, "# mine"]);
  },
);

scenario(
  "a save in a read-only folder blames the folder",
  { "a.maze": SCRIPT },
  async ({ script, open, menu, press, answer, failure, at }) => {
    await open("a.maze");
    await script.fill("# mine");
    fs.chmodSync(at(""), 0o555);
    await menu("File", "Save");
    await shows(failure, "Not saved. The folder of “a.maze” is read-only");
    await press("Save as");
    await answer("Save as", "Save");
    await shows(failure, "The folder of “a-2.maze” is read-only");
  },
  { unprivileged: true },
);

scenario("the status bar says Saved only while it is so", { "a.maze": SCRIPT }, async (bench) => {
  const { page, script, open, menu } = bench;
  const notice = page.locator("footer .notice");
  await open("a.maze");
  await script.fill("# one");
  await menu("File", "Save");
  await shows(notice, "Saved a.maze.");
  await script.fill("# two");
  await shows(notice, "");
});

const NEIGHBOURS = Object.fromEntries(Array.from({ length: 30 }, (_, at) => [`${at}/x`, ""]));
scenario(
  "Save as starts in the open file's folder, or the nearest that is left",
  { ...NEIGHBOURS, "año/deep/a.maze": SCRIPT, "año/deep/a-2.maze": "" },
  async ({ page, menu, item, labelled, answer, read, at }) => {
    await menu("File", "Open");
    for (const folder of ["año", "deep"]) await item(folder).click();
    await doubleClick(item("a.maze"));
    await eventually(() => page.title(), "a.maze – promet");
    await menu("File", "Save as");
    assert.equal(await labelled("File name").inputValue(), "a-3.maze");
    assert.ok(await isInSight(item("deep")));
    await answer("Save as", "Save");
    await eventually(() => page.title(), "a-3.maze – promet");
    assert.equal(read("año/deep/a-3.maze"), SCRIPT);

    fs.rmSync(at("año/deep"), { recursive: true });
    await menu("File", "Save as");
    await answer("Save as", "Save");
    await eventually(() => read("año/a-3.maze"), SCRIPT);
  },
);
