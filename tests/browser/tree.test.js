import assert from "node:assert/strict";
import fs from "node:fs";
import { doubleClick } from "./browsers.js";
import { eventually, scenario, shows } from "./support.js";

scenario(
  "create, rename, permit and delete",
  { "deep/er/x": "", "<img src=x>": "kept" },
  async (bench) => {
    const { page, menu, press, labelled, read, at, item, answer } = bench;
    const listed = await bench.watch("files/list");
    const name = async (label, text) => {
      await labelled(label).fill(text);
      await page.keyboard.press("Enter");
    };
    await menu("Dialogs", "Tree");
    await item("deep").click();
    await item("er").waitFor();
    assert.deepEqual(
      (await listed()).map(({ request }) => request.path),
      ["", "deep"],
    );
    await press("New folder");
    await name("Name", "año 1");
    await item("año 1").waitFor();
    await press("New file");
    await name("Name", "100%25.txt");
    await item("100%25.txt").waitFor();
    assert.equal(read("deep/año 1/100%25.txt"), "");

    fs.chmodSync(at("<img src=x>"), 0o644);
    await item("<img src=x>").click();
    await page.keyboard.press("F2");
    await name("New name", "deep");
    await shows(page.getByRole("alert"), "“deep” already exists");
    await name("New name", "plain");
    await item("plain").waitFor();
    await press("Permissions");
    await labelled("Owner Execute").check();
    await labelled("Others Read").uncheck();
    await press("Apply");
    await shows(item("plain"), /rwxr-----/);
    assert.deepEqual([read("plain"), fs.statSync(at("plain")).mode & 0o777], ["kept", 0o740]);

    await item("deep").click();
    await press("Delete");
    await answer("Delete", "Cancel");
    assert.ok(fs.existsSync(at("deep/er/x")));
    await press("Delete");
    await answer("Delete", "Delete");
    await item("deep").waitFor({ state: "detached" });
    assert.deepEqual(fs.readdirSync(at("")), ["plain"]);
  },
);

scenario(
  "the open script follows a rename, and outlives a deletion",
  { "d/a.maze": "#" },
  async (bench) => {
    const { page, menu, press, labelled, read, item, answer } = bench;
    await menu("File", "Open");
    await item("d").click();
    await doubleClick(item("a.maze"));
    await eventually(() => page.title(), "a.maze – promet");
    await menu("Dialogs", "Tree");
    await item("d").click();
    await press("Rename");
    await labelled("New name").fill("e");
    await press("Rename");
    await item("e").waitFor();
    await press("Close");
    await labelled("Script").fill("# two");
    await menu("File", "Save");
    await eventually(() => read("e/a.maze"), "# two");
    await menu("Dialogs", "Tree");
    await item("e").click();
    await press("Delete");
    await answer("Delete", "Delete");
    await eventually(() => page.title(), "• a.maze – promet");
  },
);

scenario(
  "a delete selects nothing, and Refresh reads every open folder",
  { "d/a": "", "d/b": "", ...Object.fromEntries([..."mnopqrstuv"].map((name) => [name, ""])) },
  async (bench) => {
    const { page, menu, press, button, at, item } = bench;
    await menu("Dialogs", "Tree");
    await item("d").click();
    await item("a").click();
    await page.keyboard.press("Delete");
    await bench.dialog("Delete").waitFor();
    await doubleClick(button("Delete"));
    await item("a").waitFor({ state: "detached" });
    await page.keyboard.press("Delete");
    assert.equal(await page.getByRole("treeitem", { selected: true }).count(), 0);
    assert.equal(await page.locator("dialog").count(), 1);
    assert.ok(await button("Delete").isDisabled());

    fs.renameSync(at("d/b"), at("d/c"));
    await press("Refresh");
    await item("c").waitFor();
    assert.equal(await item("b").count(), 0);
  },
);

scenario(
  "a folder that was only partly deleted is reported, and shown as it is",
  { "d/kept/sub/x.maze": "#", "d/kept/sub/y": "" },
  async ({ page, menu, press, at, item, answer }) => {
    await menu("Dialogs", "Tree");
    for (const name of ["d", "kept", "sub"]) await item(name).click();
    await item("y").waitFor();
    // `sub` can be emptied, but not removed.
    fs.chmodSync(at("d/kept"), 0o555);
    await item("Served folder").press("Home");
    await page.keyboard.press("ArrowDown");
    await press("Delete");
    await answer("Delete", "Delete");
    await shows(page.getByRole("alert"), /“d” was only partly deleted \(2 of its 4 .*denied/);
    assert.deepEqual(await page.locator(".tree bdi").allTextContents(), [
      "Served folder",
      "d",
      "kept",
      "sub",
    ]);
    await press("Delete");
    await answer("Delete", "Delete");
    await shows(page.getByRole("alert"), /could not be deleted, and nothing in it was/);
  },
  { unprivileged: true },
);

scenario(
  "the course follows a rename, even across a reload",
  { "a.maze": "", "course.toml": "version = 1" },
  async ({ page, open, menu, press, labelled, item, answer }) => {
    await open("a.maze");
    await open("course.toml");
    await menu("Dialogs", "Tree");
    await item("course.toml").click();
    await press("Rename");
    await labelled("New name").fill("spring.toml");
    await answer("Rename", "Rename");
    await item("spring.toml").waitFor();
    await answer("Tree", "Close");
    await shows(labelled("Syntax"), /spring.toml/);
    await page.reload();
    await shows(labelled("Syntax"), /spring.toml/);
  },
);
