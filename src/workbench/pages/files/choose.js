// Choosing a file to open, or a place to save one.

import { Failure } from "../shared/action.js";
import { call } from "../shared/api.js";
import { form } from "../shared/dialog.js";
import { field, h, textInput } from "../shared/dom.js";
import { Browser } from "./browser.js";

/** @typedef {import("./document.js").Named} Named */

/**
 * @param {Named} entry @param {AbortSignal} [signal]
 * @returns {Promise<import("./document.js").Opened>}
 */
export async function readText(entry, signal) {
  return { entry, ...(await call("files/read", { path: entry.path }, signal)) };
}

/**
 * Asks for a file until `read` accepts one.
 * @template T
 * @param {string} title @param {(entry: Named, signal: AbortSignal) => Promise<T>} read
 */
export async function chooseAndRead(title, read) {
  const browser = new Browser();
  await browser.load(browser.root);
  browser.onActivate = () => browser.element.closest("form")?.requestSubmit();
  /** @param {AbortSignal} signal */
  const submit = async (signal) => {
    const entry = browser.selected?.entry;
    if (!entry || entry.kind === "folder") throw new Failure("Choose a file.");
    return read(entry, signal);
  };
  const chosen = form(title, [browser.element], "Open", submit, { size: "medium" });
  browser.focus();
  return chosen;
}

/**
 * `name`, with a number if the chosen folder holds it already.
 * @param {string} name @param {Browser} browser
 */
function freeName(name, browser) {
  const taken = new Set(browser.folder.children?.map(({ entry }) => entry.name));
  let free = name;
  for (let number = 2; taken.has(free); number++)
    free = name.replace(/(?=\.[^.]*$)|$/, `-${number}`);
  return free;
}

/**
 * Asks for a folder and a name until `save` accepts them.
 * @template T
 * @param {Named} file It starts in the folder of this one.
 * @param {(place: {parent: string, name: string}) => Promise<T>} save
 */
export async function chooseAndSave({ name, path }, save) {
  const browser = new Browser();
  await browser.approach(path);
  const input = textInput({ value: freeName(name, browser), required: true, autofocus: true });
  const hint = h("p", { class: "muted" }, "Choose a folder and a new name.");
  const fields = [hint, browser.element, field("File name", input)];
  const submit = () => save({ parent: browser.folder.entry.path, name: input.value.trim() });
  const saved = form("Save as", fields, "Save", submit, { size: "medium", writes: true });
  browser.scrollToCursor();
  input.select();
  return saved;
}
