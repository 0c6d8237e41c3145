// The maze view: the script beside its drawing.

import { chooseAndRead, readText } from "../files/choose.js";
import { OpenFile } from "../files/document.js";
import { button, fill, h } from "../shared/dom.js";
import { notify } from "../shared/status.js";
import { guard, replacement } from "../shared/work.js";
import { Course, readCourse } from "./course.js";
import { Downloads } from "./downloads.js";
import { Editor } from "./editor.js";
import { showHelp } from "./help.js";
import { formatOf, importFrom } from "./import.js";
import { Picture } from "./picture.js";
import { Questions } from "./questions.js";
import { chooseExample, generate } from "./starters.js";

/**
 * @typedef {import("../shared/api.js").Entry} Entry
 * @typedef {import("../shared/api.js").Example} Example
 */

async function chooseAndImport() {
  const opened = await chooseAndRead("Open a problem to import", readText);
  return opened && importFrom(opened);
}

export class MazeView {
  #editor = new Editor(() => this.#edited());
  #name = h("span", { class: "file-name" });
  file = new OpenFile({ text: () => this.#editor.value, onChange: () => this.#showName() });
  #course = new Course(() => this.#startOver());
  #downloads = new Downloads(() => this.file.name);
  /** @type {Picture} */
  #picture = new Picture(() => this.#source(), this.#downloads, {
    onFault: (fault) => this.#editor.mark(fault),
    onDrawn: (picture) => this.#questions.follow(picture),
    onFlip: () => this.#questions.flipped(),
    onTask: () => this.#questions.reset(),
  });
  /** @type {Questions} */
  #questions = new Questions(this.#picture, this.#downloads);

  /** @param {Example[]} examples */
  constructor(examples) {
    const bar = h(
      "div",
      { class: "tools bar" },
      this.#name,
      button("Examples", () => this.#replace(() => chooseExample(examples), false)),
      button("Generate", () => this.#replace(generate, true)),
      button("Import", () => this.#replace(chooseAndImport, true), {
        title: "Another problem as a maze",
      }),
    );
    const help = () => showHelp(this.#course.rules?.text);
    const purpose = "How to write a script and read the drawing";
    this.#course.element.append(button("Help", help, { class: "link", title: purpose }));
    const script = h(
      "div",
      { class: "card script" },
      bar,
      this.#course.element,
      this.#editor.element,
      this.#questions.element,
    );
    this.element = h("div", { class: "maze" }, script, this.#picture.element);
    guard(this.file);
    this.#load(examples[0].text);
    this.file.beginWithout(examples[0].name);
  }

  /** Opens the files that this tab had open before a reload, and notes those for the next. */
  async resume() {
    // Each launch has an address of its own, and perhaps another folder.
    const key = location.search;
    const { script, course } = JSON.parse(sessionStorage.getItem(key) ?? "{}");
    addEventListener("pagehide", () => {
      const files = { script: this.file.named, course: this.#course.rules?.file };
      sessionStorage.setItem(key, JSON.stringify(files));
    });
    if (!script) return;
    this.#open(await readText(script));
    if (course) this.#course.use(await readCourse(course));
  }

  /** Follows a rename of the script's file or the course's. @param {Entry} old @param {Entry} now */
  followMove(old, now) {
    this.file.followMove(old, now);
    this.#course.followMove(old, now);
  }

  async startNew() {
    if (!(await this.file.mayDiscard())) return;
    this.#load("");
    this.file.beginWithout("untitled.maze");
    this.#editor.focus();
  }

  /** A course file is put to use, and leaves the script alone. So the file is chosen first. */
  async open() {
    const picked = await chooseAndRead("Open", async (entry, signal) =>
      /\.toml$/i.test(entry.name) ? readCourse(entry, signal) : readText(entry, signal),
    );
    if (!picked) return;
    if (!("entry" in picked)) return this.#course.use(picked);
    const chosen = await replacement([this.file], () => this.#scriptIn(picked.entry));
    if (!chosen || !("entry" in chosen)) return this.#begin(chosen, true);
    this.#open(chosen);
  }

  /** @param {import("../files/document.js").Opened} opened */
  #open(opened) {
    this.#load(opened.text);
    this.file.beginWith(opened);
    notify(`Opened ${opened.entry.name}.`);
  }

  /**
   * A script's file, or the script of another problem.
   * @param {import("../files/document.js").Named} entry
   */
  async #scriptIn(entry) {
    // It is read again, since the question about unsaved work may have saved to this very file.
    const opened = await readText(entry);
    // A course's words may be anything, even those that start another format.
    const isProblem = formatOf(opened, Boolean(this.#course.rules));
    return isProblem ? importFrom(opened) : opened;
  }

  /** @param {() => Promise<Example | undefined>} choose @param {boolean} isWork */
  async #replace(choose, isWork) {
    this.#begin(await replacement([this.file], choose), isWork);
  }

  /**
   * Starts on a script that promet wrote, and so is in its own syntax.
   * @param {Example | undefined} chosen @param {boolean} isWork
   */
  #begin(chosen, isWork) {
    if (!chosen) return;
    const course = this.#course.rules?.file.name;
    this.#course.clear();
    this.#load(chosen.text);
    this.file.beginWithout(chosen.name, isWork);
    if (course) notify(`This script is in promet's own syntax, so ${course} is no longer in use.`);
  }

  /** @param {string} text */
  #load(text) {
    this.#editor.value = text;
    this.#startOver();
  }

  #source() {
    return { script: this.#editor.value, course: this.#course.rules?.text };
  }

  #startOver() {
    this.#questions.reset();
    this.#downloads.tidy();
    this.#picture.startOver();
  }

  #showName() {
    const { name, source, atRisk } = this.file;
    const state = this.file.state || (source ? "" : " · no file yet");
    fill(this.#name, [h("bdi", {}, name), h("span", { class: "muted" }, state)]);
    this.#name.title = name + state;
    const before = document.title;
    document.title = `${atRisk ? "• " : ""}${name} – promet`;
    // "Saved" must not stand beside a text that no longer is.
    if (document.title !== before) notify("");
  }

  #edited() {
    this.#showName();
    this.#questions.doubt();
    this.#picture.drawSoon();
  }
}
