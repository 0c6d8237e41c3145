// The maze view: the script beside its drawing.

import { chooseAndRead } from "../files/choose.js";
import { OpenFile } from "../files/document.js";
import { call, describe } from "../shared/api.js";
import { button, field, fill, h, select, textInput } from "../shared/dom.js";
import { Job } from "../shared/job.js";
import { notify } from "../shared/status.js";
import { answerCard, downloads, offer } from "./answer.js";
import { Editor } from "./editor.js";
import { showJudge } from "./judge.js";
import { Models } from "./models.js";
import { chooseExample, generate } from "./starters.js";
import { Viewport } from "./viewport.js";

/** @typedef {{kind: "check"} | {kind: "hack", limit: number | null}} Ask */

/** Milliseconds without a keystroke before the script is drawn again. */
const TYPING_PAUSE = 150;

export class MazeView {
  #editor = new Editor(() => this.#edited());
  #viewport = new Viewport((model) => this.#flip(model));
  #name = h("span", { class: "file-name" });
  file = new OpenFile(
    () => this.#editor.value,
    () => this.#showName(),
  );
  #task = select([]);
  #limit = textInput({
    value: "2",
    class: "short",
    required: true,
    pattern: "\\s*(\\d{1,9}|any)\\s*",
    title: "A number of flips, or any",
  });
  #rooms = select([
    ["64", "64"],
    ["250", "250"],
    ["1000", "1,000"],
  ]);
  #models = new Models(
    (model) => this.#flip(model),
    (model) => this.#viewport.highlight(model),
  );
  #answer = h("div", { class: "answer-text", "aria-live": "polite" });
  #job = new Job();
  /** @type {Set<number>} */
  #flips = new Set();
  #drawing = new AbortController();
  #timer = 0;

  /** @param {import("../shared/api.js").Example[]} examples */
  constructor(examples) {
    const hack = () => {
      const limit = this.#limit.value.trim();
      return (
        this.#limit.reportValidity() && this.#solve({ kind: "hack", limit: limit === "any" ? null : Number(limit) })
      );
    };
    this.#limit.addEventListener("keydown", ({ key }) => key === "Enter" && hack());
    this.#rooms.addEventListener("change", () => this.#draw(false));
    this.#task.addEventListener("change", () => {
      const words = this.#task.selectedOptions[0].text.split(" ");
      if (words[1] === "hack") this.#limit.value = words[2] ?? "2";
      this.#restart();
    });

    const starters = [
      button("Examples", () => this.#replace(() => chooseExample(examples))),
      button("Generate", () => this.#replace(generate)),
    ];
    const questions = h(
      "div",
      { class: "tools" },
      button("Check", () => this.#solve({ kind: "check" }), {
        class: "primary",
        title: "Can one get out, with your flips?",
      }),
      button("Hack", hack, { class: "primary", title: "Which fewest flips of the script's configuration open a way?" }),
      field("Limit", this.#limit),
      button("Judge answers", () => showJudge(this.#editor.value), { class: "push" }),
    );
    const script = h(
      "div",
      { class: "card script" },
      h("div", { class: "tools bar" }, this.#name, ...starters),
      this.#editor.element,
      h("div", { class: "answer" }, questions, this.#job.element, this.#answer),
    );
    const saving = downloads("Download", ["certificate", "cnf", "svg"], (what) => this.#download(what, this.#scene()));
    const bar = h("div", { class: "tools bar" }, field("Task", this.#task), field("Rooms drawn", this.#rooms), saving);
    const picture = h("div", { class: "card picture" }, bar, this.#models.element, this.#viewport.element);
    this.element = h("div", { class: "maze" }, script, picture);
    this.#load(examples[0].name, examples[0].text);
  }

  shown() {}

  async startNew() {
    await this.#replace(async () => ({ name: "untitled.maze", text: "" }));
    this.#editor.focus();
  }

  async open() {
    const chosen = (await this.file.mayDiscard()) && (await chooseAndRead("Open"));
    if (!chosen) return;
    this.#load(chosen.entry.name, chosen.text, { path: chosen.entry.path, version: chosen.version });
    notify(`Opened ${chosen.entry.name}.`);
  }

  /** @param {() => Promise<import("../shared/api.js").Example | undefined>} choose */
  async #replace(choose) {
    const chosen = (await this.file.mayDiscard()) && (await choose());
    if (chosen) this.#load(chosen.name, chosen.text);
  }

  /** @param {string} name @param {string} text @param {OpenFile["source"]} [source] */
  #load(name, text, source) {
    this.#editor.value = text;
    this.file.begin(name, source);
    fill(this.#task, []);
    this.#models.show([], 0, this.#flips);
    this.#viewport.clear("");
    this.#restart();
  }

  #showName() {
    const { name, changed } = this.file;
    fill(this.#name, [h("bdi", {}, name), changed && h("span", { class: "muted" }, " · unsaved")]);
    document.title = `${changed ? "• " : ""}${name} – promet`;
  }

  #edited() {
    this.#showName();
    this.#forgetAnswer();
    this.#drawing.abort();
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#draw(false), TYPING_PAUSE);
  }

  #restart() {
    this.#flips.clear();
    this.#forgetAnswer();
    this.#draw(false);
  }

  /** @param {number} [model] Without one, every flip is undone. */
  #flip(model) {
    if (model === undefined) this.#flips.clear();
    else if (!this.#flips.delete(model)) this.#flips.add(model);
    this.#forgetAnswer();
    this.#draw(true);
  }

  #forgetAnswer() {
    this.#job.stop();
    fill(this.#answer, [
      h(
        "p",
        { class: "muted" },
        "Click a room or a model to flip it. Check asks whether one can get out; Hack finds the fewest flips that open a way.",
      ),
    ]);
  }

  /** @param {Ask} [ask] */
  #scene(ask) {
    const task = Math.max(0, this.#task.selectedIndex);
    return { script: this.#editor.value, task, flips: [...this.#flips], rooms: Number(this.#rooms.value), ask };
  }

  /** @param {boolean} isFlip */
  async #draw(isFlip) {
    this.#drawing.abort();
    const { signal } = (this.#drawing = new AbortController());
    try {
      const { error, picture } = await call("maze/draw", this.#scene(), signal);
      this.#editor.mark(error);
      if (error) return this.#viewport.markStale();
      this.#showTasks(picture?.tasks ?? []);
      const count = picture?.models ?? 0;
      for (const model of this.#flips) if (model > count) this.#flips.delete(model);
      this.#models.show(picture?.config ?? [], count, this.#flips);
      if (picture) this.#viewport.show(picture.svg, isFlip);
      else this.#viewport.clear("The drawing appears once the script has a maze and a config.");
    } catch (error) {
      if (!signal.aborted) this.#viewport.clear(describe(error));
    }
  }

  /** @param {string[]} tasks */
  #showTasks(tasks) {
    const chosen = Math.max(0, Math.min(this.#task.selectedIndex, tasks.length - 1));
    const labels = tasks.length ? tasks.map((question, index) => `${index + 1}: ${question}`) : ["none"];
    fill(
      this.#task,
      labels.map((label) => h("option", {}, label)),
    );
    this.#task.selectedIndex = chosen;
  }

  /** @param {Ask} ask */
  async #solve(ask) {
    const scene = this.#scene(ask);
    fill(this.#answer, []);
    const solution = await this.#job.run("Solving", "maze/solve", scene);
    if (!solution) return;
    const flipped = ask.kind === "check" && scene.flips.length > 0;
    const question = solution.question + (flipped ? ", with your flips" : "");
    fill(
      this.#answer,
      answerCard({ ...solution, question }, (what) => this.#download(what, scene)),
    );
    if (ask.kind === "check") return;
    this.#flips = new Set(solution.flips);
    await this.#draw(true);
  }

  /** @param {import("./answer.js").Download} what @param {{ask?: Ask}} scene */
  async #download(what, scene) {
    const stem = this.file.name.replace(/\.[^.]*$/, "") + (scene.ask ? `-${scene.ask.kind}` : "");
    const text = await this.#job.run("Preparing the download", "maze/export", { scene, what });
    if (text !== undefined) offer(stem, what, text);
  }
}
