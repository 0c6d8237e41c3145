// Long work: one request at a time, with a way to cancel it.

import { inBackground, titled } from "./action.js";
import { call } from "./api.js";
import { button, fill, h } from "./dom.js";

export class Job {
  element = h("div", { class: "job", "aria-live": "polite" });
  /** @type {AbortController | undefined} */
  #current;

  get running() {
    return this.#current !== undefined;
  }

  /**
   * Replaces the request that is under way.
   * @template {keyof import("./api.js").Replies} R
   * @param {string} label @param {R} route @param {object} request
   * @returns The reply, or `undefined` if the request failed, was cancelled or was replaced.
   */
  async run(label, route, request) {
    this.stop();
    const current = new AbortController();
    this.#current = current;
    const cancel = button("Cancel", () => {
      this.stop();
      fill(this.element, [h("p", { class: "muted" }, "Cancelled.")]);
    });
    const spinner = h("span", { class: "spinner" });
    fill(this.element, [h("p", { class: "busy" }, spinner, `${label}…`, cancel)]);
    const reply = await inBackground(this, () =>
      titled(`${label} failed`, call(route, request, current.signal)),
    );
    if (this.#current === current) this.stop();
    return reply;
  }

  stop() {
    this.#current?.abort();
    this.#current = undefined;
    fill(this.element, []);
  }
}
