// Table keeps a file's encoding, or says that it cannot.

import assert from "node:assert/strict";
import fs from "node:fs";
import { doubleClick } from "./browsers.js";
import { eventually, scenario, shows } from "./support.js";

const THREE = "Ana\tSá\t1\t2\nLuis\tGil\t3\t4\nEva\tPaz\t5\t6\n";

scenario(
  "no change of encoding goes unnoticed",
  { "clients.txt": Buffer.from(THREE, "latin1") },
  async (bench) => {
    const { page, menu, press, read, at, answer, dialog, addClient } = bench;
    await menu("Dialogs", "Table");
    await shows(page.locator(".format"), "Separated by tabs, in Latin-1.");
    await addClient(["Łucja", "Bo", "1", "2"]);
    await shows(page.locator("dialog .file-name"), /4 clients/);
    await press("Close");
    await answer("Unsaved changes", "Save");
    await shows(dialog("Change of encoding"), /Latin-1 cannot hold “Ł”/);
    await answer("Change of encoding", "Cancel");
    assert.equal(read("clients.txt", "latin1"), THREE);
    await press("Save");
    await answer("Change of encoding", "Save as UTF-8");
    await shows(page.locator(".format"), "Separated by tabs, in UTF-8.");
    assert.equal(read("clients.txt"), `${THREE}Łucja\tBo\t1\t2\n`);

    fs.writeFileSync(at("clients.txt"), `\ufeff${read("clients.txt")}`, "utf16le");
    await press("Save");
    await shows(bench.failure, /has changed on disk/);
  },
);

const ASCII = "Ana;Gil;1;2\r\n";
scenario(
  "a plain ASCII file that gains an accent",
  { "a.csv": ASCII, "b.csv": ASCII, "c.txt": "Ana Gil 1 2\n" },
  async (bench) => {
    const { page, menu, press, read, item, answer, addClient } = bench;
    const addAndSave = async (name) => {
      await press("Open another file");
      await doubleClick(item(name));
      await shows(page.locator(".format"), /in ASCII\.$/);
      await addClient(["José", "Paz", "3", "4"]);
      await shows(page.locator("dialog .file-name"), /2 clients/);
      await press("Save");
    };
    const notice = page.locator("dialog .notice");
    await menu("Dialogs", "Table");
    await addAndSave("a.csv");
    await answer("Change of encoding", "Save as UTF-8");
    await shows(notice, "Saved a.csv, now in UTF-8 with BOM.");
    assert.equal(read("a.csv"), `\ufeff${ASCII}José;Paz;3;4\r\n`);
    await addAndSave("b.csv");
    await answer("Change of encoding", "Save as Latin-1");
    await shows(notice, "Saved b.csv, now in Latin-1.");
    assert.equal(read("b.csv", "latin1"), `${ASCII}José;Paz;3;4\r\n`);
    await addAndSave("c.txt");
    await shows(notice, "Saved c.txt, now in UTF-8.");
    assert.equal(read("c.txt"), "Ana Gil 1 2\nJosé Paz 3 4\n");
  },
);

scenario(
  "a file in two encodings, and one in a code page of MS-DOS",
  {
    "clients.txt": Buffer.concat([Buffer.from(THREE), Buffer.from(THREE, "latin1")]),
    "dos.csv": Buffer.from("Ana;N\xa3\xa4ez;1;2\r\n", "latin1"),
  },
  async ({ page, menu, press, read, item, answer, dialog }) => {
    await menu("Dialogs", "Table");
    await press("Save");
    await shows(dialog("Change of encoding"), /It mixes UTF-8 with Latin-1/);
    await answer("Change of encoding", "Save as UTF-8");
    await eventually(() => read("clients.txt"), THREE + THREE);
    await press("Open another file");
    await doubleClick(item("dos.csv"));
    await shows(page.locator(".misfits"), /^“N£¤ez” looks garbled.*MS-DOS/);
  },
);
