// What can be asked about the chosen task, and the answer.

import { attempt } from "../shared/action.js";
import { button, field, fill, h, textInput } from "../shared/dom.js";
import { Job } from "../shared/job.js";
import { notify } from "../shared/status.js";
import { analysisCard } from "./analysis.js";
import { answerCard } from "./answer.js";
import { showJudge } from "./judge.js";

/** @typedef {{kind: "check"} | {kind: "hack", limit: number | null}} Ask */

const HINT =
  "Click a room or a model to flip it. Check asks whether one can get out, and Hack finds the " +
  "fewest flips that open a way. Analyse finds every best hack, why none is better, and how to " +
  "seal the maze.";

export class Questions {
  #limit = textInput({
    value: "2",
    class: "short",
    required: true,
    pattern: "\\s*(\\d{1,9}|[aA][nN][yY])\\s*",
    title: "A number of flips, or any",
  });
  /** The script's own limit, as last seen. @type {string | undefined} */
  #scriptLimit;
  #answer = h("div", { class: "answer-text", "aria-live": "polite" });
  #job = new Job();
  /** Whether the work under way, or the answer on show, would still be right after a flip. */
  #ignoresFlips = false;
  /** The maze and configuration that were asked about. @type {string | undefined} */
  #basis;
  #picture;
  #downloads;

  /**
   * @param {import("./picture.js").Picture} picture
   * @param {import("./downloads.js").Downloads} downloads
   */
  constructor(picture, downloads) {
    this.#picture = picture;
    this.#downloads = downloads;
    // These do not wait for their work, so that a press can replace a question under way.
    const check = () => void attempt(() => this.#solve({ kind: "check" }));
    const hack = () => void attempt(() => this.#withLimit((ask) => this.#solve(ask)));
    const analyse = () => void attempt(() => this.#withLimit((ask) => this.#analyse(ask)));
    this.#limit.addEventListener("keydown", ({ key, repeat }) => {
      if (key === "Enter" && !repeat) hack();
    });
    const tools = h(
      "div",
      { class: "tools" },
      button("Check", check, { class: "primary", title: "Can one get out, with your flips?" }),
      button("Hack", hack, { class: "primary", title: "Which fewest flips open a way?" }),
      button("Analyse", analyse, { title: "Every best hack, the reason, and the seal" }),
      field("Limit", this.#limit),
      button("Judge answers", () => showJudge(picture.scene()), { class: "push" }),
    );
    this.element = h("div", { class: "answer" }, tools, this.#job.element, this.#answer);
  }

  /** After an edit, which may or may not have changed the maze. */
  doubt() {
    this.#answer.inert = this.#basis !== undefined;
  }

  /**
   * A question and its answer last as long as their maze and configuration. What was typed in Limit
   * stays until the script's own limit changes.
   * @param {import("../shared/api.js").Picture} [picture]
   */
  follow(picture) {
    this.#answer.inert = false;
    if (this.#basis !== undefined && this.#basis !== picture?.basis) {
      if (this.#job.running) notify("The maze has changed, so the work on it was stopped.");
      this.forget();
    }
    if (!picture) return;
    if (picture.limit !== this.#scriptLimit) this.#limit.value = picture.limit;
    this.#scriptLimit = picture.limit;
  }

  /** For another task or script. */
  reset() {
    this.#scriptLimit = undefined;
    this.forget();
  }

  flipped() {
    if (!this.#ignoresFlips) this.forget();
  }

  forget() {
    this.#job.stop();
    this.#basis = undefined;
    this.#answer.inert = false;
    this.#picture.mark();
    fill(this.#answer, [h("p", { class: "muted" }, HINT)]);
  }

  /** @param {(ask: Ask) => Promise<void>} action */
  async #withLimit(action) {
    if (!(await this.#picture.catchUp()) || !this.#limit.reportValidity()) return;
    const limit = this.#limit.value.trim().toLowerCase();
    await action({ kind: "hack", limit: limit === "any" ? null : Number(limit) });
  }

  /** Clears the last answer, and gives the request. @param {Ask} ask */
  #begin(ask) {
    const scene = { ...this.#picture.scene(), ask };
    this.#basis = scene.basis;
    fill(this.#answer, []);
    this.#picture.mark();
    return scene;
  }

  /** @param {import("../shared/dom.js").Child[]} answer */
  #show(answer) {
    fill(this.#answer, answer);
    // On a narrow screen it is beneath the fold. One who has gone on to something else stays there.
    if (this.element.matches(":focus-within")) this.element.scrollIntoView({ block: "nearest" });
  }

  /** @param {Ask} ask */
  async #solve(ask) {
    if (!(await this.#picture.catchUp())) return;
    const scene = this.#begin(ask);
    this.#ignoresFlips = ask.kind === "hack";
    const solution = await this.#job.run("Solving", "maze/solve", scene);
    if (!solution) return;
    this.#ignoresFlips = false;
    const isFlipped = ask.kind === "check" && scene.flips.length > 0;
    const question = solution.question + (isFlipped ? ", with your flips" : "");
    // The server was asked about the flipped maze as if the script configured it so.
    const opening = isFlipped ? "with your flips" : "$&";
    const explanation = solution.explanation.replace(/^as configured/im, opening);
    const saving = this.#downloads.buttons(
      "For this answer",
      ["script", "certificate", "cnf"],
      () => scene,
      "link",
    );
    this.#show([...answerCard({ ...solution, question, explanation }), saving]);
    if (ask.kind === "hack") await this.#picture.showFlips(solution.flips);
  }

  /** @param {Ask} ask */
  async #analyse(ask) {
    const scene = this.#begin(ask);
    this.#ignoresFlips = true;
    const analysis = await this.#job.run("Analysing", "maze/analyse", scene);
    if (!analysis) return;
    const saving = this.#downloads.buttons(
      "For this analysis",
      ["script", "analysis"],
      () => scene,
      "link",
    );
    this.#show([...analysisCard(analysis, ask, this.#picture), saving]);
    await this.#picture.showFlips(analysis.hacks?.listed[0] ?? []);
  }
}
