// A text that is being edited, and the file that it came from.

import { CONFLICT, Refusal, call } from "../shared/api.js";
import { ask } from "../shared/dialog.js";
import { notify } from "../shared/status.js";
import { chooseAndSave } from "./choose.js";

/** @typedef {import("../shared/api.js").Entry} Entry */

export class OpenFile {
  name = "";
  /** Where it lies, once it is on disk. @type {{path: string, version: string} | undefined} */
  source;
  /** The text that can be had again without saving; `undefined` if its file is gone. @type {string | undefined} */
  #kept = "";
  /** @type {Promise<unknown>} */
  #saving = Promise.resolve();
  #text;
  #onChange;
  #report;

  /**
   * @param {() => string} text Gives the text as it is now.
   * @param {() => void} onChange Called when the name or the saved text changes.
   * @param {(message: string) => void} [report]
   */
  constructor(text, onChange, report = notify) {
    this.#text = text;
    this.#onChange = onChange;
    this.#report = report;
  }

  get changed() {
    return this.#text() !== this.#kept;
  }

  /** Takes the present text as unchanged. @param {string} name @param {OpenFile["source"]} [source] */
  begin(name, source) {
    this.#keep(name, source, this.#text());
  }

  /** @returns {Promise<boolean>} Whether it was saved. */
  save() {
    // A second save must wait for the version that the first one makes.
    const saved = this.#saving.then(() => this.#saveInPlace());
    this.#saving = saved.catch(() => {});
    return saved;
  }

  async #saveInPlace() {
    if (!this.source) return this.saveAs();
    const text = this.#text();
    try {
      return this.#saved(await call("files/save", { ...this.source, text }), text);
    } catch (error) {
      if (!(error instanceof Refusal) || error.status !== CONFLICT) throw error;
      const advice = `${error.message}. You can keep your version under another name.`;
      return Boolean(await ask("The file has changed", advice, [["Save as", "primary"]])) && this.saveAs();
    }
  }

  async saveAs() {
    const text = this.#text();
    const saved = await chooseAndSave(this.name, text);
    return saved !== undefined && this.#saved(saved, text);
  }

  /** @param {import("../shared/api.js").Saved} saved @param {string} text */
  #saved({ entry, version, converted }, text) {
    this.#keep(entry.name, { path: entry.path, version }, text);
    this.#report(`Saved ${entry.name}${converted ? " as UTF-8, since its old encoding could not hold it all" : ""}.`);
    return true;
  }

  /** Offers to save any changes. @returns Whether to go on. */
  async mayDiscard() {
    // The reply to a save under way would bind whatever is opened next to this file.
    await this.#saving;
    if (!this.changed) return true;
    const choice = await ask("Unsaved changes", `Save the changes to ${this.name}?`, [
      ["Discard", "danger"],
      ["Save", "primary"],
    ]);
    return choice === "Save" ? this.save() : choice === "Discard";
  }

  /** Follows a rename or a deletion of the file, or of a folder above it. @param {Entry} old @param {Entry} [now] */
  moved(old, now) {
    if (!this.source || !`${this.source.path}/`.startsWith(`${old.path}/`)) return;
    if (!now) return this.#keep(this.name, undefined, undefined);
    const rest = this.source.path.slice(old.path.length);
    this.#keep(rest ? this.name : now.name, { ...this.source, path: now.path + rest }, this.#kept);
  }

  /** @param {string} name @param {OpenFile["source"]} source @param {string | undefined} text */
  #keep(name, source, text) {
    [this.name, this.source, this.#kept] = [name, source, text];
    this.#onChange();
  }
}
