// Choosing a file to open, or a place to save one.

import { call } from "../shared/api.js";
import { form, showError } from "../shared/dialog.js";
import { field, h, textInput } from "../shared/dom.js";
import { Browser } from "./browser.js";

async function browse() {
  const browser = new Browser(showError);
  browser.onActivate = () => browser.element.closest("form")?.requestSubmit();
  await browser.load(browser.root);
  return browser;
}

/** @param {string} title */
export async function chooseAndRead(title) {
  const browser = await browse();
  const read = async () => {
    const { entry } = browser.selected;
    if (entry.kind === "folder") throw new Error("Choose a file.");
    return { entry, ...(await call("files/read", { path: entry.path })) };
  };
  const chosen = form(title, [browser.element], "Open", read, "medium");
  browser.focus();
  return chosen;
}

/** Saves `text` as a new file; a name that is taken is refused. @param {string} name @param {string} text */
export async function chooseAndSave(name, text) {
  const browser = await browse();
  const input = textInput({ value: name, required: true, autofocus: true });
  const hint = h("p", { class: "muted" }, "Choose a folder and a new name.");
  const save = () => call("files/save-new", { parent: browser.folder.entry.path, name: input.value.trim(), text });
  const saved = form("Save as", [hint, browser.element, field("File name", input)], "Save", save, "medium");
  input.select();
  return saved;
}
