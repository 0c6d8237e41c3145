// A switch for each model. Tab stops at one of them, and the arrow keys move among them.

import { ARROWS, button, fill, h } from "../shared/dom.js";

export class Models {
  element = h("div", { class: "models", role: "toolbar", "aria-label": "Models" });
  /** @type {HTMLElement[]} */
  #chips = [];
  #cursor = 0;
  #onFlip;
  #onPoint;

  /**
   * @param {(model?: number) => void} onFlip Without a model, every flip is to be undone.
   * @param {(model?: string) => void} onPoint Told which model has the pointer or the focus.
   */
  constructor(onFlip, onPoint) {
    this.#onFlip = onFlip;
    this.#onPoint = onPoint;
    this.element.addEventListener("keydown", (event) => {
      const across = ARROWS[event.key]?.[1];
      if (!across) return;
      event.preventDefault();
      this.#chips[this.#cursor + across]?.focus();
    });
  }

  /** @param {boolean[]} config The first models' states in the script. @param {number} count @param {Set<number>} flips */
  show(config, count, flips) {
    const hadFocus = this.element.contains(document.activeElement);
    if (this.#cursor >= config.length) this.#cursor = 0;
    this.#chips = config.map((open, index) => this.#chip(index, open, flips.has(index + 1)));
    fill(this.element, [
      count > 0 && h("span", { class: "muted" }, "Models"),
      ...this.#chips,
      count > config.length && h("span", { class: "muted" }, `and ${count - config.length} more`),
      // It is there even with nothing to undo, or the first flip could add a line and move the drawing.
      count > 0 && button("Undo flips", () => this.#onFlip(), { class: "link", "aria-disabled": !flips.size }),
    ]);
    if (hadFocus) this.#chips[this.#cursor]?.focus();
  }

  /** @param {number} index @param {boolean} open @param {boolean} flipped */
  #chip(index, open, flipped) {
    const [model, state] = [String(index + 1), open === flipped ? "closed" : "open"];
    const chip = button([h("strong", {}, model), state], () => this.#onFlip(index + 1), {
      class: `chip ${state}`,
      tabindex: index === this.#cursor ? 0 : -1,
      "aria-pressed": flipped,
      "aria-label": `Model ${model}: ${state}`,
    });
    chip.addEventListener("focus", () => {
      this.#chips[this.#cursor].tabIndex = -1;
      this.#cursor = index;
      chip.tabIndex = 0;
    });
    for (const type of ["pointerenter", "focus"]) chip.addEventListener(type, () => this.#onPoint(model));
    for (const type of ["pointerleave", "blur"]) chip.addEventListener(type, () => this.#onPoint());
    return chip;
  }
}
