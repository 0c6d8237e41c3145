// A text that is being edited, and the file that it came from.

import { Failure, titled, turns } from "../shared/action.js";
import { NOT_FOUND, UNANSWERED, UNSPELLABLE, call, isRefusal } from "../shared/api.js";
import { ask } from "../shared/dialog.js";
import { download } from "../shared/download.js";
import { notify } from "../shared/status.js";
import { chooseAndSave } from "./choose.js";

/**
 * @typedef {import("../shared/api.js").Entry} Entry
 * @typedef {import("../shared/api.js").Spelling} Spelling
 * @typedef {import("../shared/api.js").FileState} FileState
 * @typedef {import("../shared/api.js").Saved & {spelling: Spelling}} Saved
 * @typedef {{path: string, name: string}} Named
 * @typedef {{entry: Named, text: string} & FileState} Opened
 * @typedef {"changed on disk" | "gone"} Fate What another program has done to a file.
 * @typedef {object} Holder Whatever shows the text.
 * @property {() => string} text Gives the text as it is now.
 * @property {() => void} onChange Called when the name or the state changes.
 * @property {(message: string) => void} [report]
 * @property {() => boolean} [isCsv] Whether a spreadsheet is likely to read the file.
 */

/** @type {Spelling} */
const PLAIN = { charset: "ASCII", newline: "Lf" };
/** Excel takes such a file for UTF-8 only if it has the byte-order mark. */
export const CSV_NAME = /\.csv$/i;

/**
 * Where `file` is after a rename of `old`, which may be a folder above it.
 * @param {Named} file @param {Entry} old @param {Entry} now @returns {Named}
 */
export function afterMove(file, old, now) {
  if (file.path === old.path) return now;
  if (!file.path.startsWith(`${old.path}/`)) return file;
  return { name: file.name, path: now.path + file.path.slice(old.path.length) };
}

/** It is also the `Work` that guards the text. */
export class OpenFile {
  name = "";
  spelling = PLAIN;
  /** Where it lies, once on disk. @type {{path: string, version: string} | undefined} */
  source;
  #writable = true;
  /** @type {Fate | undefined} */
  #fate;
  /** The text as it was last opened or saved, or can be had again. @type {string | undefined} */
  #kept = "";
  /** The last save under way. @type {{text: string, done: Promise<boolean>} | undefined} */
  #saving;
  /** Saves follow one another, since each needs the version that the last one made. */
  #inTurn = turns();
  #holder;

  /** @param {Holder} holder */
  constructor(holder) {
    this.#holder = { report: notify, isCsv: () => false, ...holder };
  }

  get atRisk() {
    const text = this.#holder.text();
    return this.#fate ? text !== "" : text !== this.#kept;
  }

  get revision() {
    return `${this.#fate} ${this.#holder.text()}`;
  }

  /** Its file, if it has one. @returns {Named | undefined} */
  get named() {
    return this.source && { path: this.source.path, name: this.name };
  }

  /** What to show after the name. */
  get state() {
    const states = [this.atRisk && "unsaved", this.#fate, !this.#writable && "read-only"];
    return states.map((state) => (state ? ` · ${state}` : "")).join("");
  }

  /** Takes the present text as that of a file. @param {{entry: Named} & FileState} opened */
  beginWith(opened) {
    this.#bind(opened, this.#holder.text());
  }

  /**
   * Takes the present text as one that has no file yet.
   * @param {string} name @param {boolean} [isWork] Whether it would take effort to get it again.
   */
  beginWithout(name, isWork = false) {
    this.name = name;
    this.spelling = PLAIN;
    this.source = this.#fate = undefined;
    this.#writable = true;
    this.#kept = isWork ? undefined : this.#holder.text();
    this.#holder.onChange();
  }

  /** @returns {Promise<boolean>} Whether it was saved, rather than cancelled. */
  save() {
    if (this.#saving?.text === this.#holder.text()) return this.#saving.done;
    return this.#saveBy((text) =>
      this.source && this.#fate !== "gone"
        ? this.#write("files/save", { ...this.source, name: this.name, text })
        : this.#writeNew(text),
    );
  }

  /** @returns {Promise<boolean>} */
  saveAs() {
    return this.#saveBy((text) => this.#writeNew(text));
  }

  /** @param {(text: string) => Promise<Saved | undefined>} write */
  #saveBy(write) {
    const text = this.#holder.text();
    const save = async () => {
      const saved = await write(text);
      if (!saved) return false;
      const { charset } = saved.spelling;
      const change = this.source && charset !== this.spelling.charset ? `, now in ${charset}` : "";
      this.#bind({ ...saved, writable: true }, text);
      this.#holder.report(`Saved ${this.name}${change}.`);
      return true;
    };
    const done = titled("Not saved", this.#inTurn(save), {
      Download: () => this.#download(),
      "Save as": () => this.saveAs(),
    }).finally(() => {
      if (this.#saving?.done === done) this.#saving = undefined;
    });
    this.#saving = { text, done };
    return done;
  }

  #download() {
    download(this.name, (CSV_NAME.test(this.name) ? "\ufeff" : "") + this.#holder.text());
  }

  /** @param {string} text */
  #writeNew(text) {
    const file = this.named ?? { name: this.name, path: "" };
    return chooseAndSave(file, (place) => this.#write("files/save-new", { ...place, text }));
  }

  /**
   * Writes in the file's own encoding or, if that cannot hold the text, in another.
   * @param {"files/save" | "files/save-new"} route @param {{name: string, text: string}} request
   * @returns {Promise<Saved | undefined>}
   */
  async #write(route, request, spelling = this.spelling) {
    try {
      return { ...(await call(route, { ...request, spelling })), spelling };
    } catch (error) {
      if (!isRefusal(error, UNSPELLABLE)) throw error;
      const charset = await this.#otherCharset(request.name, spelling.charset, error.message);
      return charset ? this.#write(route, request, { ...spelling, charset }) : undefined;
    }
  }

  /** @param {string} name @param {string} charset @param {string} reason Why it will not do. */
  async #otherCharset(name, charset, reason) {
    const isNamedCsv = CSV_NAME.test(name);
    const utf8 = isNamedCsv ? "UTF-8 with BOM" : "UTF-8";
    const isAscii = charset === "ASCII";
    // ASCII is UTF-8 too. Only whatever else reads a spreadsheet's file may expect Latin-1.
    if (isAscii && !(this.source && (isNamedCsv || this.#holder.isCsv()))) return utf8;
    /** @type {[string, "primary"?][]} */
    const choices = [["Save as UTF-8", "primary"]];
    if (isAscii) choices.unshift(["Save as Latin-1"]);
    const text = `${this.name} cannot keep its encoding. ${reason}.`;
    const choice = await ask("Change of encoding", text, choices);
    return choice && (choice.endsWith("UTF-8") ? utf8 : "Latin-1");
  }

  /** Offers to save what would be lost. @returns {Promise<boolean>} Whether to go on. */
  async mayDiscard() {
    // The reply to a save under way would bind whatever is opened next to this file.
    await this.#inTurn(() => {});
    await this.recheck();
    if (!this.atRisk) return true;
    const save = this.#obstacle ? "Save as" : "Save";
    const choice = await ask("Unsaved changes", this.#question(), [
      ["Discard", "danger"],
      [save, "primary"],
    ]);
    if (choice !== save) return choice === "Discard";
    // More may be typed while the save is on its way.
    return (await (save === "Save" ? this.save() : this.saveAs())) && this.mayDiscard();
  }

  /** Why a save to its file is bound to be refused, if it is. */
  get #obstacle() {
    if (this.#fate === "changed on disk") return "has changed on disk";
    return this.#writable ? undefined : "is read-only";
  }

  #question() {
    if (this.#obstacle) {
      return `${this.name} ${this.#obstacle}. Save the text here under another name?`;
    }
    const isOnDisk = !this.#fate && this.#kept !== undefined;
    return isOnDisk ? `Save the changes to ${this.name}?` : `${this.name} is not on disk. Save it?`;
  }

  /** Looks whether the file is still as it was. If it is not, the text here is the only copy. */
  async recheck() {
    const { source } = this;
    if (!source || this.#saving) return;
    const { fate, writable = true } = await this.#look(source);
    const isNews = fate !== this.#fate || writable !== this.#writable;
    if (!isNews || this.source !== source || this.#saving) return;
    this.#fate = fate;
    this.#writable = writable;
    this.#holder.onChange();
  }

  /**
   * @param {{path: string, version: string}} source
   * @returns {Promise<{fate?: Fate, writable?: boolean}>}
   */
  async #look({ path, version }) {
    try {
      const now = await call("files/state", { path });
      return now.version === version ? { writable: now.writable } : { fate: "changed on disk" };
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      if (isRefusal(error, UNANSWERED)) return { fate: this.#fate, writable: this.#writable };
      // What can no longer be read is no copy either.
      return { fate: isRefusal(error, NOT_FOUND) ? "gone" : "changed on disk" };
    }
  }

  /** @param {Entry} old @param {Entry} now */
  followMove(old, now) {
    if (!this.source) return;
    const { path, name } = afterMove({ path: this.source.path, name: this.name }, old, now);
    this.name = name;
    this.source = { ...this.source, path };
    this.#holder.onChange();
  }

  /** @param {{entry: Named} & FileState} file @param {string} kept */
  #bind({ entry, version, spelling, writable }, kept) {
    this.name = entry.name;
    this.spelling = spelling;
    this.source = { path: entry.path, version };
    this.#writable = writable;
    this.#fate = undefined;
    this.#kept = kept;
    this.#holder.onChange();
  }
}
