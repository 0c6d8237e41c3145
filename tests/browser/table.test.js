import assert from "node:assert/strict";
import fs from "node:fs";
import { doubleClick } from "./browsers.js";
import { cells, eventually, isInSight, scenario, shows } from "./support.js";

const CLIENTS =
  "# list\r\nZoe  Adams\t+44020 9\r\nÉmile Zola 0033 100\r\n" +
  "<b>half a line\r\n\r\nFay Évans 0001 25\r\n";

const FORMS = {
  "UTF-8": (text) => Buffer.from(text),
  "Latin-1": (text) => Buffer.from(text, "latin1"),
  "UTF-16": (text) => Buffer.from(`\ufeff${text}`, "utf16le"),
};
for (const [form, encode] of Object.entries(FORMS)) {
  scenario(`a ${form} file loses nothing`, { "clients.txt": encode(CLIENTS) }, async (bench) => {
    const { page, menu, press, labelled, read } = bench;
    await menu("Dialogs", "Table");
    await shows(
      page.locator(".misfits"),
      /1 line not understood.*Line 4: <b>half a line.*found 3 values/,
    );
    await bench.addClient(["Mary Ann", 'de "la" Peña', "+00 12", "30"]);
    await press("Delete Émile Zola");
    await shows(page.locator("dialog .file-name"), "clients.txt 3 clients · unsaved");
    await press("Save");
    const kept = CLIENTS.replace("Émile Zola 0033 100\r\n", "");
    const saved = `${kept}"Mary Ann" "de ""la"" Peña" "+00 12" 30\r\n`;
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

scenario(
  "sorting, correcting, and what is not saved",
  { "clients.txt": CLIENTS },
  async (bench) => {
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
    await bench.addClient(["Al", "Bo", "1", "old"]);
    await shows(page.getByRole("alert"), "Expected an age from 0 to 150, found “old”");
    await press("Correct");
    await labelled("Line").fill("<b>Half Line 007 50");
    await page.keyboard.press("Escape");
    await answer("Unfinished correction", "Cancel");
    await press("Apply");
    await eventually(async () => (await cells(labelled("Clients")))[1][0], "<b>Half");
    fs.writeFileSync(at("clients.txt"), "theirs");
    await page.keyboard.press("Control+s");
    await shows(bench.failure, /^Not saved. .*has changed on disk/);
    await page.keyboard.press("Escape");
    await answer("Unfinished client", "Discard");
    await dialog("Unsaved changes").waitFor();
    await page.keyboard.press("Escape");
    await page.keyboard.press("Escape");
    await answer("Unfinished client", "Discard");
    await answer("Unsaved changes", "Discard");
    await dialog("Table").waitFor({ state: "detached" });
    assert.equal(read("clients.txt"), "theirs");
  },
);

const MANY = Array.from({ length: 20_000 }, (_, number) => `N${number} S 0${number} 1\n`).join("");
scenario(
  "a new file, and a long one that is one stop for Tab",
  { "many.txt": `${MANY}Odd One` },
  async (bench) => {
    const { page, menu, press, button, labelled, read, answer, item, addClient } = bench;
    const heading = page.locator("dialog .file-name");
    await menu("Dialogs", "Table");
    await addClient(["Ana", "Sá", "+0", "1"]);
    await shows(heading, /1 client /);
    await press("Open another file");
    await answer("Unsaved changes", "Save");
    await answer("Save as", "Save");
    await doubleClick(item("many.txt"));
    await shows(heading, "many.txt 20,000 clients");
    assert.equal(read("clients.txt"), "Ana Sá +0 1\n");

    await button("Age").press("Tab");
    await page.keyboard.press("Tab");
    assert.ok(await labelled("Name").evaluate((field) => field === document.activeElement));
    await addClient(["Last", "One", "1", "2"]);
    await eventually(() => isInSight(button("Delete Last One")), true);
    assert.ok((await cells(labelled("Clients"))).length < 100, "only the rows in view exist");
    await page.locator(".clients").focus();
    for (const key of ["Home", "PageDown", "ArrowDown", "Delete"]) await page.keyboard.press(key);
    await shows(page.locator("dialog .notice"), "Deleted N11 S.");
    await page.locator(".clients").evaluate((list) => list.scrollTo(0, list.scrollHeight / 2));
    await eventually(() => isInSight(button("Delete N10003 S")), true);

    await press("Correct");
    await labelled("Line").fill("Odd One 3 4");
    await press("Apply");
    await eventually(() => isInSight(button("Delete Odd One")), true);
    await shows(heading, /20,001 clients/);
    await press("Undo");
    await shows(page.locator(".misfits"), /Line 20000: Odd One/);
  },
);

const THREE = "Ana\tSá\t1\t2\nLuis\tGil\t3\t4\nEva\tPaz\t5\t6\n";
scenario(
  "a double click deletes one row, and Undo brings it back",
  { "clients.txt": THREE },
  async (bench) => {
    const { page, menu, press, button, labelled, read, addClient } = bench;
    const names = async () => (await cells(labelled("Clients"))).map(([name]) => name);
    await menu("Dialogs", "Table");
    await doubleClick(button("Delete Ana Sá"));
    assert.deepEqual(await names(), ["Luis", "Eva"]);
    await press("Name");
    await addClient(["Juan José", "de Haro", "7", "8"]);
    await eventually(names, ["Eva", "Juan José", "Luis"]);
    await press("Save");
    await eventually(
      () => read("clients.txt"),
      `${THREE.slice(THREE.indexOf("Luis"))}Juan José\tde Haro\t7\t8\n`,
    );
    await press("Undo");
    await page.keyboard.press("Control+z");
    assert.deepEqual(await names(), ["Ana", "Eva", "Luis"]);
    await press("Save");
    await eventually(() => read("clients.txt"), THREE);
    await press("Redo");
    await shows(page.locator("dialog .notice"), "Took out Ana Sá.");
    await labelled("Name").press("Control+z");
    assert.deepEqual(await names(), ["Eva", "Luis"], "in a field, the keys undo only typing");
  },
);

scenario(
  "a row with an empty cell is reported, not misread",
  { "clients.txt": `${THREE}Ana María\t\t600111222\t41` },
  async ({ page, menu }) => {
    await menu("Dialogs", "Table");
    await shows(page.locator(".misfits"), /Line 4: .*the surname is empty/);
    await shows(page.locator("dialog .file-name"), "clients.txt 3 clients");
  },
);

scenario(
  "a read-only file is no dead end",
  { "clients.txt": Buffer.from(THREE, "latin1") },
  async (bench) => {
    const { page, menu, press, labelled, read, at, answer, addClient } = bench;
    const heading = page.locator("dialog .file-name");
    fs.chmodSync(at("clients.txt"), 0o466);
    await menu("Dialogs", "Table");
    await shows(heading, "clients.txt 3 clients · read-only");
    await press("Delete Eva Paz");
    await press("Save");
    await shows(bench.failure, /“clients.txt” is read-only/);
    await page.locator(".failure").getByText("Save as").click();
    assert.equal(await labelled("File name").inputValue(), "clients-2.txt");
    await labelled("File name").fill("mine.txt");
    await answer("Save as", "Save");
    await shows(heading, "mine.txt 2 clients");
    assert.equal(read("clients.txt", "latin1"), THREE);
    assert.equal(read("mine.txt", "latin1"), THREE.slice(0, THREE.indexOf("Eva")));

    await press("New");
    await shows(heading, "untitled.txt 0 clients · new file");
    await labelled("Separator").selectOption("semicolons");
    await addClient(["Al", "Bo", "1", "2"]);
    await shows(heading, /1 client /);
    await press("Save as");
    await answer("Save as", "Save");
    await eventually(() => read("untitled.txt"), "Al;Bo;1;2\n");
  },
);

scenario(
  "Table follows a rename, and falls back on clients.txt",
  { "clients.txt": THREE, "other.txt": "Al Bo 1 2" },
  async (bench) => {
    const { page, menu, press, labelled, at, item, answer } = bench;
    const heading = page.locator("dialog .file-name");
    await menu("Dialogs", "Table");
    await press("Open another file");
    await doubleClick(item("other.txt"));
    await shows(heading, "other.txt 1 client");
    await answer("Table", "Close");
    await menu("Dialogs", "Tree");
    await item("other.txt").click();
    await press("Rename");
    await labelled("New name").fill("renamed.txt");
    await answer("Rename", "Rename");
    await item("renamed.txt").waitFor();
    await answer("Tree", "Close");
    await menu("Dialogs", "Table");
    await shows(heading, "renamed.txt 1 client");
    await answer("Table", "Close");
    fs.rmSync(at("renamed.txt"));
    await menu("Dialogs", "Table");
    await shows(heading, "clients.txt 3 clients");
    await shows(page.getByRole("alert"), "“renamed.txt” does not exist");
  },
);

scenario(
  "clients whose file was overwritten are unsaved work",
  { "clients.txt": THREE },
  async ({ page, menu, press, at, dialog }) => {
    await menu("Dialogs", "Table");
    await shows(page.locator("dialog .file-name"), "clients.txt 3 clients");
    fs.writeFileSync(at("clients.txt"), "");
    await press("Close");
    await shows(dialog("Unsaved changes"), /clients.txt has changed on disk/);
  },
);

scenario(
  "a heading that is corrected orders the columns, and no row passes for a comment",
  {
    "clients.txt": "Apellido, Nombre, Contacto, Edad\nApellido, Nombre, 600111222, 41\n#2, A, 1, 2",
  },
  async ({ page, menu, press, labelled }) => {
    const misfits = page.locator(".misfits");
    const correct = async (line) => {
      await press("Correct");
      await labelled("Line").fill(line);
      await press("Apply");
    };
    const names = async () => (await cells(labelled("Clients"))).map((row) => row.slice(0, 2));
    await menu("Dialogs", "Table");
    await shows(misfits, /^3 lines.*has no separate column called phone/);
    const placeholder = (grid) => getComputedStyle(grid, "::after").content;
    assert.match(await page.locator(".clients").evaluate(placeholder), /No line could be read/);
    await correct("Apellido, Nombre, Teléfono móvil, Edad");
    await eventually(names, [["Nombre", "Apellido"]]);
    await shows(misfits, /^1 line.*it starts with “#”/);
    await correct('"#2", A, 1, 2');
    await eventually(async () => (await names())[1], ["A", "#2"]);
    await press("Undo");
    await press("Undo");
    await shows(misfits, /^3 lines/);
  },
);

scenario(
  "three cells between tabs are read as four only with a warning",
  { "clients.txt": "Ana María\t600111222\t41\n" },
  async ({ page, menu, press, labelled, dialog }) => {
    const misfits = page.locator(".misfits");
    await menu("Dialogs", "Table");
    await shows(misfits, /^1 line read by a guess.*“María” for the surname; a column may be/);
    await press("Correct");
    await shows(dialog("Correct the line"), /a column may be missing/);
    await labelled("Line").evaluate((input) => input.setSelectionRange(9, 9));
    await press("Insert a tab");
    await page.keyboard.type("Gil");
    await press("Apply");
    await shows(misfits, "");
    assert.deepEqual((await cells(labelled("Clients")))[0].slice(0, 2), ["Ana María", "Gil"]);
  },
);

const SOME = "a;b;600111222;1\n".repeat(300);
scenario(
  "a line far down a long file is corrected under its own heading",
  { "clients.txt": `${SOME}Last;First;Fax;Age\nGil;Luis;1\nName;Surname;Phone;Age\n${SOME}` },
  async ({ page, menu, press, labelled, failure }) => {
    await menu("Dialogs", "Table");
    await page.locator(".misfits button").last().click();
    await labelled("Line").fill("Gil;Luis;1;2");
    await press("Apply");
    await shows(failure, /Still not understood.*which column is which/);
  },
);

scenario(
  "what comes into a sorted table takes its place, in either direction",
  { "clients.txt": "Zoe a 1 1\nálvaro b 1 1\nOdd\nBea c 1 1\nÉmile d 1 1\nBea e 1 1\n" },
  async ({ menu, press, labelled, addClient }) => {
    const order = async () => (await cells(labelled("Clients"))).map((row) => row[1]).join("");
    await menu("Dialogs", "Table");
    await press("Name");
    await addClient(["Bea", "f", "1", "1"]);
    await eventually(order, "bcefda");
    await press("Name");
    await press("Correct");
    await labelled("Line").fill("Carl g 1 1");
    await press("Apply");
    await eventually(order, "adgcefb");
    await addClient(["Aba", "h", "1", "1"]);
    await eventually(order, "adgcefbh");
  },
);
