// The right half of the maze view: the chosen task, drawn under the flips that are being tried.

import { field, fill, h, select } from "../shared/dom.js";
import { Job } from "../shared/job.js";
import { Models } from "./models.js";
import { Viewport } from "./viewport.js";

/**
 * @typedef {{script: string, course?: string}} Source
 * @typedef {{rooms: number[], ask: import("./questions.js").Ask, best: number[] | null}} Why
 * The rooms that say why no hack beats the best or, without one, why none works.
 * @typedef {object} Listeners
 * @property {(fault?: import("../shared/api.js").Fault) => void} onFault Told too if there is none.
 * @property {(picture?: import("../shared/api.js").Picture) => void} onDrawn
 * @property {() => void} onFlip The user has changed the flips.
 * @property {() => void} onTask The user has chosen another task.
 */

/** Milliseconds without a keystroke before the script is drawn again. */
const TYPING_PAUSE = 150;

export class Picture {
  #task = select([]);
  #rooms = select([
    ["64", "up to 64"],
    ["250", "up to 250"],
    ["1000", "up to 1,000"],
  ]);
  #viewport = new Viewport((model) => this.#flip(model));
  #models = new Models(
    (model) => this.#flip(model),
    (model) => this.#viewport.highlight(model),
  );
  /** @type {Set<number>} */
  #flips = new Set();
  /**
   * The maze and configuration that the flips belong to. The server drops them for any other.
   * @type {string | undefined}
   */
  #basis;
  /** It can be long work: where hacks persist, those before the task must be solved first. */
  #drawing = new Job();
  /** Whether the script or the task has changed since the last drawing. */
  #isBehind = false;
  /** @type {Why | undefined} */
  #why;
  #timer = 0;
  #source;
  #listeners;

  /**
   * @param {() => Source} source @param {import("./downloads.js").Downloads} downloads
   * @param {Listeners} listeners
   */
  constructor(source, downloads, listeners) {
    this.#source = source;
    this.#listeners = listeners;
    this.#rooms.addEventListener("change", () => this.draw());
    this.#task.addEventListener("change", () => {
      this.#flips.clear();
      this.#isBehind = true;
      listeners.onTask();
      this.draw();
    });
    const bar = h(
      "div",
      { class: "tools bar" },
      field("Task", this.#task),
      field("Rooms drawn", this.#rooms),
      downloads.buttons("Download", ["certificate", "cnf", "svg"], (kind) =>
        kind === "svg" ? this.#litScene() : this.scene(),
      ),
    );
    const jobs = h("div", { class: "jobs" }, this.#drawing.element, downloads.element);
    const parts = [bar, jobs, this.#models.element, this.#viewport.element];
    this.element = h("div", { class: "card picture" }, ...parts);
  }

  /** What the server needs to know of all that is on show. */
  scene() {
    return {
      ...this.#source(),
      task: Math.max(0, this.#task.selectedIndex),
      flips: [...this.#flips],
      basis: this.#basis,
      rooms: Number(this.#rooms.value),
    };
  }

  /** For a script that has nothing to do with the last one. */
  startOver() {
    this.#isBehind = true;
    this.#flips.clear();
    fill(this.#task, []);
    this.#models.show(undefined, this.#flips);
    this.#viewport.clear("");
    return this.draw();
  }

  /** Shows flips that were found for the script as it is now. @param {number[]} flips */
  showFlips(flips) {
    this.#flips = new Set(flips);
    return this.draw(true);
  }

  /** As `showFlips`, for one who has asked to see them. @param {number[]} flips */
  reveal(flips) {
    // On a narrow screen the drawing is beneath the answer.
    this.#viewport.element.scrollIntoView({ block: "nearest" });
    return this.showFlips(flips);
  }

  /** @param {Why} [why] The rooms to light up, if any. */
  mark(why) {
    this.#why = why;
    this.#viewport.mark(why?.rooms ?? []);
  }

  /** The caption says that the lit rooms rule out fewer flips, so it needs a best hack's number. */
  #litScene() {
    const scene = this.scene();
    if (!this.#why) return scene;
    const { rooms, ask, best } = this.#why;
    const flips = best && best.length !== scene.flips.length ? best : scene.flips;
    return { ...scene, flips, ask, why: rooms, impossible: !best };
  }

  /** After an edit of the script. */
  drawSoon() {
    this.#stop();
    this.#isBehind = true;
    this.#timer = setTimeout(() => this.draw(), TYPING_PAUSE);
  }

  /** Waits for the flips and the limit to be those of the script, and says whether they are. */
  async catchUp() {
    if (this.#isBehind) await this.draw();
    return !this.#isBehind;
  }

  #stop() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    this.#drawing.stop();
  }

  /** @param {boolean} [isFlip] Whether only the flips have changed. */
  async draw(isFlip = false) {
    this.#stop();
    const drawn = await this.#drawing.run("Drawing", "maze/draw", this.scene());
    // Another drawing may have taken the place of this one.
    if (!drawn && (this.#drawing.running || this.#timer)) return;
    if (!drawn || drawn.error) this.#viewport.markStale();
    if (!drawn) return;
    this.#isBehind = false;
    this.#listeners.onFault(drawn.error);
    // A flip could not be shown, and would surface only once the script is mended.
    this.#models.element.inert = Boolean(drawn.error);
    if (drawn.error) return;
    this.#listeners.onDrawn(drawn.picture);
    this.#show(drawn.picture, isFlip);
  }

  /** @param {import("../shared/api.js").Picture | undefined} picture @param {boolean} isFlip */
  #show(picture, isFlip) {
    if (this.#basis !== undefined && this.#basis !== picture?.basis) this.#flips.clear();
    this.#basis = picture?.basis;
    this.#showTasks(picture?.tasks ?? []);
    this.#models.show(picture, this.#flips);
    if (picture) this.#viewport.show(picture.svg, isFlip);
    else this.#viewport.clear("The drawing appears once the script has a maze and a config.");
  }

  /** @param {string[]} tasks */
  #showTasks(tasks) {
    const chosen = Math.max(0, Math.min(this.#task.selectedIndex, tasks.length - 1));
    const labels = tasks.map((question, index) => `${index + 1}: ${question}`);
    const options = (labels.length ? labels : ["none"]).map((label) => h("option", {}, label));
    fill(this.#task, options);
    this.#task.selectedIndex = chosen;
  }

  /** @param {number} [model] Without one, every flip is undone. */
  #flip(model) {
    if (model === undefined) this.#flips.clear();
    else if (!this.#flips.delete(model)) this.#flips.add(model);
    this.#listeners.onFlip();
    this.draw(true);
  }
}
