// Modal dialogs: a frame, a question and a form.

import { describe } from "./api.js";
import { button, h } from "./dom.js";

/** @typedef {import("./dom.js").Child} Child */

/** The open dialogs' ways to be dismissed, the topmost last. @type {(() => unknown)[]} */
const stack = [];

// Left to the browser, a second Escape would close a dialog without asking about unsaved work.
addEventListener("keydown", (event) => {
  if (event.key !== "Escape" || !hasDialog()) return;
  event.preventDefault();
  stack.at(-1)?.();
});

export function hasDialog() {
  return stack.length > 0;
}

export class Dialog {
  /** Where a failure is shown. */
  error = h("p", { class: "error", role: "alert" });
  /** Asked before Escape or a closing button takes effect. @type {() => boolean | Promise<boolean>} */
  mayDismiss = () => true;
  /** @type {PromiseWithResolvers<void>} */
  #closed = Promise.withResolvers();
  #element;

  /** @param {string} title @param {string} [kind] A class for its size. */
  constructor(title, kind) {
    this.#element = h("dialog", { class: kind, "aria-label": title }, h("h2", {}, title));
    this.#element.addEventListener("cancel", (event) => {
      event.preventDefault();
      this.dismiss();
    });
  }

  /**
   * Shows the dialog until it closes.
   * @param {Child[]} body @param {Child[]} actions @param {() => unknown} [submit] What Enter in a field does.
   */
  show(body, actions, submit) {
    const form = h("form", {}, ...body, this.error, h("div", { class: "actions" }, ...actions));
    let busy = false;
    form.addEventListener("submit", async (event) => {
      event.preventDefault();
      if (busy || !submit) return;
      busy = true;
      await this.attempt(submit);
      busy = false;
    });
    this.#element.append(form);
    document.body.append(this.#element);
    stack.push(this.dismiss);
    this.#element.showModal();
    return this.#closed.promise;
  }

  /** Runs `action`, and shows its failure in the dialog. @param {() => unknown} action */
  async attempt(action) {
    this.error.textContent = "";
    try {
      await action();
    } catch (error) {
      this.error.textContent = describe(error);
    }
  }

  /** A button whose failure is shown in the dialog. @type {typeof button} */
  button = (label, action, attributes) => button(label, () => this.attempt(action), attributes);

  dismiss = () => this.attempt(async () => (await this.mayDismiss()) && this.close());

  close() {
    if (!this.#element.isConnected) return;
    stack.splice(stack.indexOf(this.dismiss), 1);
    this.#element.close();
    this.#element.remove();
    this.#closed.resolve();
  }
}

/**
 * Asks a question. The focus starts on Cancel, so that a stray Enter destroys nothing.
 * @template {string} C
 * @param {string} title @param {string} text @param {[label: C, style: "primary" | "danger"][]} choices
 * @returns {Promise<C | undefined>}
 */
export async function ask(title, text, choices) {
  const dialog = new Dialog(title);
  /** @type {C | undefined} */
  let chosen;
  const buttons = choices.map(([label, style]) =>
    button(label, () => ((chosen = label), dialog.close()), { class: style }),
  );
  await dialog.show([h("p", {}, text)], [button("Cancel", dialog.dismiss, { autofocus: true }), ...buttons]);
  return chosen;
}

/** @param {unknown} error */
export function showError(error) {
  const dialog = new Dialog("That did not work");
  dialog.error.textContent = describe(error);
  return dialog.show([], [button("Close", dialog.dismiss)]);
}

/**
 * A form that stays open, with what was typed, until `submit` succeeds.
 * @template T
 * @param {string} title @param {Child[]} fields @param {string} label @param {() => Promise<T>} submit
 * @param {string} [kind]
 * @returns {Promise<T | undefined>}
 * @param {Dialog["mayDismiss"]} [mayDismiss]
 */
export async function form(title, fields, label, submit, kind, mayDismiss) {
  const dialog = new Dialog(title, kind);
  if (mayDismiss) dialog.mayDismiss = mayDismiss;
  /** @type {Promise<T> | undefined} */
  let result;
  const actions = [button("Cancel", dialog.dismiss), h("button", { class: "primary" }, label)];
  await dialog.show(fields, actions, async () => {
    await (result = submit());
    dialog.close();
  });
  // What was already on its way when the form was dismissed has still happened.
  return result?.catch(() => undefined);
}
