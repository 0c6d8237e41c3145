// Saving what the library writes. Each download is a job of its own, so it ends no other work.

import { button, h } from "../shared/dom.js";
import { download } from "../shared/download.js";
import { Job } from "../shared/job.js";

/** @typedef {{script: string, ask?: {kind: string}}} Scene */

const KINDS = {
  certificate: { label: "Certificate", extension: "cert" },
  analysis: { label: "Certificate", extension: "cert", suffix: "-analysis" },
  cnf: { label: "CNF", extension: "cnf" },
  svg: { label: "SVG", extension: "svg" },
  script: { label: "Script", extension: "maze" },
};

export class Downloads {
  /** Shows the downloads that are being prepared. */
  element = h("div");
  /** @type {Job[]} */
  #jobs = [];
  #fileName;

  /** @param {() => string} fileName The script's, after which the downloads are named. */
  constructor(fileName) {
    this.#fileName = fileName;
  }

  /**
   * @param {string} label @param {(keyof typeof KINDS)[]} kinds
   * @param {(kind: keyof typeof KINDS) => Scene} scene @param {string} [style]
   */
  buttons(label, kinds, scene, style) {
    const buttons = kinds.map((kind) =>
      button(KINDS[kind].label, () => this.#prepare(kind, scene(kind)), { class: style }),
    );
    const attributes = { class: "group", role: "group", "aria-label": label };
    return h("div", attributes, h("span", { class: "muted" }, label), ...buttons);
  }

  /** Clears away what ended earlier. */
  tidy() {
    this.#jobs = this.#jobs.filter((job) => job.running);
    this.element.replaceChildren(...this.#jobs.map((job) => job.element));
  }

  /** @param {keyof typeof KINDS} what @param {Scene} scene */
  async #prepare(what, scene) {
    const stem = this.#fileName().replace(/\.[^.]*$/, "") + (scene.ask ? `-${scene.ask.kind}` : "");
    const job = new Job();
    this.#jobs.push(job);
    const prepared = job.run(`Preparing the ${what}`, "maze/export", { scene, what });
    this.tidy();
    const text = await prepared;
    if (text === undefined) return;
    const kind = { suffix: "", ...KINDS[what] };
    const extension = what === "script" && text.startsWith("{") ? "json" : kind.extension;
    download(`${stem}${kind.suffix}.${extension}`, text);
  }
}
