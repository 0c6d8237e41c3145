// Modal dialogs: a frame, a question and a form.

import { attempt, oneAtATime } from "./action.js";
import { button, h } from "./dom.js";
import { shortcut } from "./keys.js";
import { guard, mayDiscard, release } from "./work.js";

/**
 * @typedef {import("./dom.js").Child} Child
 * @typedef {import("./work.js").Work} Work
 * @typedef {object} Options
 * @property {"medium" | "wide"} [size]
 * @property {Work[]} [works] What dismissing the dialog would lose.
 * @property {Record<string, (() => unknown) | undefined>} [shortcuts] By the letter after Ctrl.
 */

/** The open dialogs, the topmost last. @type {Dialog[]} */
const stack = [];

addEventListener("keydown", (event) => stack.at(-1)?.press(event));

export function hasDialog() {
  return stack.length > 0;
}

export class Dialog {
  /** @type {PromiseWithResolvers<void>} */
  #closed = Promise.withResolvers();
  #element;
  #works;
  #shortcuts;

  /** @param {string} title @param {Options} [options] */
  constructor(title, { size, works = [], shortcuts = {} } = {}) {
    this.#works = works;
    this.#shortcuts = shortcuts;
    this.#element = h("dialog", { class: size, "aria-label": title }, h("h2", {}, title));
    this.#element.addEventListener("cancel", (event) => {
      event.preventDefault();
      this.dismiss();
    });
  }

  /**
   * Shows the dialog until it closes.
   * @param {Child[]} body @param {Child[]} actions
   * @param {() => unknown} [submit] What Enter in a field does.
   */
  show(body, actions, submit = () => {}) {
    const form = h("form", {}, ...body, h("div", { class: "actions" }, ...actions));
    const submitOnce = oneAtATime(submit);
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      submitOnce();
    });
    this.#element.append(form);
    document.body.append(this.#element);
    this.#works.forEach(guard);
    stack.push(this);
    this.#element.showModal();
    return this.#closed.promise;
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    // Left to the browser, a second Escape would close the dialog without asking about its work.
    const action = event.key === "Escape" ? this.dismiss : this.#shortcuts[shortcut(event) ?? ""];
    if (!action) return;
    event.preventDefault();
    if (!event.repeat) attempt(action);
  }

  dismiss = oneAtATime(async () => {
    if (await mayDiscard(this.#works)) this.close();
  });

  close() {
    if (!this.#element.isConnected) return;
    stack.splice(stack.indexOf(this), 1);
    release(this.#works);
    this.#element.close();
    this.#element.remove();
    this.#closed.resolve();
  }
}

/**
 * Asks a question. The focus starts on Cancel, so that a stray Enter destroys nothing.
 * @template {string} C
 * @param {string} title @param {string} text
 * @param {[label: C, style?: "primary" | "danger"][]} choices
 * @returns {Promise<C | undefined>}
 */
export async function ask(title, text, choices) {
  const dialog = new Dialog(title);
  /** @type {C | undefined} */
  let chosen;
  /** @param {C} label */
  const choose = (label) => {
    chosen = label;
    dialog.close();
  };
  const cancel = button("Cancel", dialog.dismiss, { autofocus: true });
  const buttons = choices.map(([label, style]) =>
    button(label, () => choose(label), { class: style }),
  );
  await dialog.show([h("p", {}, text)], [cancel, ...buttons]);
  return chosen;
}

/**
 * Work that cannot be saved, only kept or given up.
 * @param {() => string} unkept What would be lost, in any form; empty if nothing would.
 * @param {string} title @param {string} text
 * @returns {Work}
 */
export function passingWork(unkept, title, text) {
  return {
    get atRisk() {
      return unkept() !== "";
    },
    get revision() {
      return unkept();
    },
    async mayDiscard() {
      return !this.atRisk || Boolean(await ask(title, text, [["Discard", "danger"]]));
    },
  };
}

/**
 * A form that stays open, with what was typed, until `submit` succeeds. Dismissing it aborts the
 * signal, and nothing comes of the form. But one that `writes` cannot call back what is on its way
 * to the disk, so it still gives that result.
 * @template T
 * @param {string} title @param {Child[]} fields @param {string} label
 * @param {(signal: AbortSignal) => Promise<T>} submit
 * @param {Options & {writes?: boolean}} [options]
 * @returns {Promise<T | undefined>}
 */
export async function form(title, fields, label, submit, options = {}) {
  const dialog = new Dialog(title, options);
  const dismissal = new AbortController();
  /** @type {Promise<T> | undefined} */
  let pending;
  /** @type {T | undefined} */
  let result;
  const submitter = h("button", { class: "primary" }, label);
  await dialog.show(fields, [button("Cancel", dialog.dismiss), submitter], async () => {
    submitter.ariaBusy = "true";
    pending = submit(dismissal.signal).finally(() => (submitter.ariaBusy = null));
    result = await pending;
    dialog.close();
  });
  dismissal.abort();
  if (options.writes) await Promise.allSettled([pending]);
  return result;
}
