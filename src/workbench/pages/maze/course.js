// The syntax that the script is read in: promet's own, or that of a course file.

import { chooseAndRead, readText } from "../files/choose.js";
import { afterMove } from "../files/document.js";
import { call } from "../shared/api.js";
import { button, counted, fill, h } from "../shared/dom.js";

/**
 * @typedef {import("../shared/api.js").Entry} Entry
 * @typedef {import("../files/document.js").Named} Named
 * @typedef {{file: Named, text: string, words: string}} Rules `words` gives them in brief.
 */

/**
 * @param {Named} entry @param {AbortSignal} [signal]
 * @returns {Promise<Rules>}
 */
export async function readCourse(entry, signal) {
  const { text } = await readText(entry, signal);
  const { limit, persists } = await call("maze/course", { script: "", course: text }, signal);
  const words = `hacks of up to ${counted(limit, "flip")}${persists ? ", which persist" : ""}`;
  return { file: entry, text, words };
}

export class Course {
  /** Those of the course file, if one is in use. @type {Rules | undefined} */
  rules;
  #words = h("output", { class: "file-name muted", "aria-label": "Syntax" });
  #remove = button("Remove", () => this.use(), { class: "link" });
  element = h(
    "div",
    { class: "tools syntax" },
    this.#words,
    this.#remove,
    button("Use a course file", () => this.#choose(), { class: "link" }),
  );
  #onChange;

  /** @param {() => void} onChange Called when the user chooses or removes a course. */
  constructor(onChange) {
    this.#onChange = onChange;
    this.clear();
  }

  /** @param {Rules} [rules] */
  use(rules) {
    this.#show(rules);
    this.#onChange();
  }

  clear() {
    this.#show();
  }

  /** @param {Entry} old @param {Entry} now */
  followMove(old, now) {
    if (this.rules) this.#show({ ...this.rules, file: afterMove(this.rules.file, old, now) });
  }

  async #choose() {
    const rules = await chooseAndRead("Open a course file", readCourse);
    if (rules) this.use(rules);
  }

  /** @param {Rules} [rules] */
  #show(rules) {
    const words = rules ? `${rules.file.name}, with ${rules.words}` : "promet's own";
    this.rules = rules;
    this.#remove.hidden = !rules;
    this.#words.title = words;
    fill(this.#words, ["Syntax: ", h("bdi", {}, words)]);
  }
}
