// A switch for each model. Tab stops at one of them, and the arrow keys move among them.

import { button, enable, fill, h, repeatingButton } from "../shared/dom.js";
import { ARROWS } from "../shared/keys.js";

const NAMED_FLIPS = 6;

export class Models {
  #list = h("div", { class: "chips", role: "toolbar", "aria-label": "Models" });
  #flipped = h("output", { class: "muted", "aria-label": "Flipped models" });
  #undo = button("Undo flips", () => this.#onFlip(), { class: "link" });
  /** The flips and their undoing stand beside the list, which may scroll. */
  element = h(
    "div",
    { class: "models" },
    this.#list,
    h("div", { class: "trial" }, this.#flipped, this.#undo),
  );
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
    this.#list.addEventListener("keydown", (event) => {
      const across = ARROWS[event.key]?.[1];
      if (!across || event.altKey) return;
      event.preventDefault();
      this.#chips[this.#cursor + across]?.focus();
    });
  }

  /**
   * @param {import("../shared/api.js").Picture | undefined} picture It lists the first models.
   * @param {Set<number>} flips
   */
  show(picture, flips) {
    const { config = [], names = [], models: count = 0 } = picture ?? {};
    const hadFocus = this.#list.contains(document.activeElement);
    if (this.#cursor >= config.length) this.#cursor = 0;
    this.#chips = config.map((open, index) =>
      this.#chip(index, open, flips.has(index + 1), names.at(index)),
    );
    this.element.hidden = count === 0;
    fill(this.#list, [
      h("span", { class: "muted" }, "Models"),
      ...this.#chips,
      count > config.length && h("span", { class: "muted" }, `and ${count - config.length} more`),
    ]);
    const models = [...flips].sort((a, b) => a - b);
    const named = models.length > NAMED_FLIPS ? `${models.length} models` : models.join(" ");
    this.#flipped.textContent = models.length > 0 ? `Flipped: ${named}` : "";
    this.#flipped.title = models.join(" ");
    enable(this.#undo, models.length > 0);
    if (hadFocus) this.#chips[this.#cursor]?.focus();
  }

  /**
   * @param {number} index @param {boolean} open @param {boolean} flipped
   * @param {string} [name]
   */
  #chip(index, open, flipped, name) {
    const model = String(index + 1);
    const state = open === flipped ? "closed" : "open";
    const chip = repeatingButton(
      [h("strong", {}, model), name && h("bdi", { title: name }, name), h("span", {}, state)],
      () => this.#onFlip(index + 1),
      {
        class: `chip ${state}`,
        tabindex: index === this.#cursor ? 0 : -1,
        "aria-pressed": flipped,
        "aria-label": `Model ${model}${name ? `, ${name}` : ""}: ${state}`,
      },
    );
    chip.addEventListener("focus", () => {
      this.#chips[this.#cursor].tabIndex = -1;
      this.#cursor = index;
      chip.tabIndex = 0;
    });
    for (const type of ["pointerenter", "focus"])
      chip.addEventListener(type, () => this.#onPoint(model));
    for (const type of ["pointerleave", "blur"]) chip.addEventListener(type, () => this.#onPoint());
    return chip;
  }
}
