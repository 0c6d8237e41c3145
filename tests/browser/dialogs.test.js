import assert from "node:assert/strict";
import fs from "node:fs";
import { cells, eventually, scenario, shows } from "./support.js";

const CLIENTS = "# list\r\nZoe  Adams\t+44020 9\r\nÉmile Zola 0033 100\r\n<b>half a line\r\n\r\nFay Évans 0001 25\r\n";

/** @param {(name: string) => import("playwright-core").Locator} labelled @param {string[]} values */
async function add(labelled, values) {
  for (const [index, name] of ["Name", "Surname", "Phone", "Age"].entries()) await labelled(name).fill(values[index]);
  await labelled("Age").press("Enter");
}

const FORMS = {
  "UTF-8": (text) => Buffer.from(text),
  "Latin-1": (text) => Buffer.from(text, "latin1"),
  "UTF-16": (text) => Buffer.from(`\ufeff${text}`, "utf16le"),
};
for (const [form, encode] of Object.entries(FORMS)) {
  scenario(`Table: a ${form} file loses nothing`, { "clients.txt": encode(CLIENTS) }, async (bench) => {
    const { page, menu, press, labelled, read } = bench;
    await menu("Dialogs", "Table");
    await shows(page.locator(".misfits"), /1 line not understood.*Line 4: <b>half a line.*found 3 values/);
    await add(labelled, ["Mary Ann", 'de "la" Peña', "+00 12", "30"]);
    await press("Delete Émile Zola");
    await shows(page.locator("dialog .file-name"), "clients.txt 3 clients · unsaved");
    await press("Save");
    const saved = `${CLIENTS.replace("Émile Zola 0033 100\r\n", "")}"Mary Ann" "de ""la"" Peña" "+00 12" 30\r\n`;
    await shows(page.locator("dialog .notice"), "Saved clients.txt.");
    assert.deepEqual(read("clients.txt", null), encode(saved));
    await press("Close");
    await menu("Dialogs", "Table");
    await eventually(
      async () => (await cells(labelled("Clients")))[2],
      ["Mary Ann", 'de "la" Peña', "+00 12", "30", "Delete"],
    );
  });
}

scenario("Table: sorting, correcting, and what is not saved", { "clients.txt": CLIENTS }, async (bench) => {
  const { page, menu, press, labelled, read, at, answer, dialog } = bench;
  await menu("Dialogs", "Table");
  await shows(page.locator("footer output"), "Table");
  assert.ok(await dialog("Table").evaluate((element) => element.matches(":modal")));
  for (const [index, [name, values]] of Object.entries({
    Name: ["Émile", "Fay", "Zoe"],
    Surname: ["Adams", "Évans", "Zola"],
    Phone: ["+44020", "0001", "0033"],
    Age: ["9", "25", "100"],
  }).entries()) {
    for (const order of [values, values.toReversed()]) {
      await press(name);
      assert.deepEqual(
        (await cells(labelled("Clients"))).map((row) => row[index]),
        order,
      );
    }
  }
  await add(labelled, ["Al", "Bo", "1", "old"]);
  await shows(page.getByRole("alert"), "Expected an age from 0 to 150, found “old”");
  await press("Correct");
  await labelled("Line").fill("<b>Half Line 007 50");
  await page.keyboard.press("Escape");
  await answer("Unfinished correction", "Cancel");
  await press("Apply");
  await eventually(async () => (await cells(labelled("Clients")))[1][0], "<b>Half");
  fs.writeFileSync(at("clients.txt"), "theirs");
  await page.keyboard.press("Control+s");
  await answer("The file has changed", "Cancel");
  await page.keyboard.press("Escape");
  await answer("Unfinished client", "Discard");
  await dialog("Unsaved changes").waitFor();
  for (let count = 0; count < 4; count++) await page.keyboard.press("Escape");
  await answer("Unsaved changes", "Discard");
  await dialog("Table").waitFor({ state: "detached" });
  assert.equal(read("clients.txt"), "theirs");
});

const MANY = Array.from({ length: 700 }, (_, number) => `N${number} S 0${number} 1\n`).join("");
scenario("Table: a new file, and a long one that scrolls", { "many.txt": MANY }, async (bench) => {
  const { page, menu, press, labelled, read, answer, item } = bench;
  await menu("Dialogs", "Table");
  await add(labelled, ["Ana", "Sá", "+0", "1"]);
  await shows(page.locator("dialog .file-name"), /1 client /);
  await press("Open another file");
  await answer("Unsaved changes", "Save");
  await answer("Save as", "Save");
  await item("many.txt").dblclick();
  await shows(page.locator("dialog .file-name"), "many.txt 700 clients");
  assert.equal(read("clients.txt"), "Ana Sá +0 1\n");
  await page.locator(".clients").hover();
  await eventually(() => page.mouse.wheel(0, 100_000).then(() => page.locator(".clients tbody tr").count()), 700);
});

scenario("Tree: create, rename, permit and delete", { "deep/er/x": "", "<img src=x>": "kept" }, async (bench) => {
  const { page, menu, press, labelled, read, at, item, answer } = bench;
  const listed = [];
  page.on("request", (request) => request.url().includes("files/list") && listed.push(request.postDataJSON().path));
  const name = async (label, text) => {
    await labelled(label).fill(text);
    await page.keyboard.press("Enter");
  };
  await menu("Dialogs", "Tree");
  await item("deep").click();
  await item("er").waitFor();
  assert.deepEqual(listed, ["", "deep"]);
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
});

scenario("Tree: the open script follows a rename, and outlives a deletion", { "d/a.maze": "#" }, async (bench) => {
  const { page, menu, press, labelled, read, item, answer } = bench;
  await menu("File", "Open");
  await item("d").click();
  await item("a.maze").dblclick();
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
});
