// The queens view: set the pieces, step through the solutions and see how many there are.

import { button, enable, field, h, numberInput, numbers } from "../shared/dom.js";
import { Job } from "../shared/job.js";
import { Chessboard } from "./board.js";

const LARGEST = 35;
/** With more unpinned pieces than this, counting would keep every core busy, so it waits to be asked for. */
const COUNTED_AT_ONCE = 13;

export class QueensView {
  /** @type {import("./board.js").Column[]} */
  #columns = [];
  /** The solutions met so far, in order. @type {number[][]} */
  #solutions = [];
  #at = 0;
  /** @type {bigint | undefined} */
  #total;
  #size = numberInput(8, 1, LARGEST);
  #board = new Chessboard((column, row) => this.#press(column, row));
  #stepping = new Job();
  #counting = new Job();
  #position = h("output", { class: "figure", "aria-label": "Solution" });
  #rows = h("code", { class: "placement" });
  #count = h("output", { class: "figure", "aria-label": "Count" });
  #first = button("First", () => this.#go(0));
  #previous = button("Previous", () => this.#go(this.#at - 1));
  #next = button("Next", () => this.#go(this.#solutions.length && this.#at + 1), { class: "primary" });
  #countButton = button("Count them", () => this.#countAll());

  constructor() {
    this.#size.addEventListener("input", () => this.#size.validity.valid && this.#resize());
    this.#size.addEventListener("change", () => this.#size.reportValidity());
    /** @param {string} label @param {Partial<import("./board.js").Column>} change */
    const toAll = (label, change) =>
      button(label, () => this.#set(this.#columns.map((old) => ({ ...old, ...change }))));
    const setup = [
      h("div", { class: "tools" }, field("Size N", this.#size)),
      h(
        "div",
        { class: "tools" },
        toAll("All queens", { rook: false }),
        toAll("All rooks", { rook: true }),
        toAll("Unpin all", { pin: null }),
      ),
      h(
        "p",
        { class: "muted" },
        "Click the piece above a column to switch between queen and rook, and a square to pin the piece there. No two pieces may share a row, and only two rooks a diagonal.",
      ),
    ];
    const steps = h("div", { class: "tools" }, this.#first, this.#previous, this.#next);
    const side = h(
      "div",
      { class: "side" },
      h("div", { class: "card panel" }, h("h2", {}, "Board"), ...setup),
      h(
        "div",
        { class: "card panel" },
        h("h2", {}, "Solution"),
        this.#position,
        this.#rows,
        steps,
        this.#stepping.element,
      ),
      h(
        "div",
        { class: "card panel" },
        h("h2", {}, "Solutions in all"),
        this.#count,
        this.#countButton,
        this.#counting.element,
      ),
    );
    this.element = h("div", { class: "queens" }, side, h("div", { class: "card table-top" }, this.#board.element));
  }

  shown() {
    if (this.#columns.length === 0) this.#resize();
  }

  #resize() {
    const size = this.#size.valueAsNumber;
    const kept = numbers(size).map((column) => this.#columns[column - 1] ?? { rook: false, pin: null });
    this.#set(kept.map(({ rook, pin }) => ({ rook, pin: pin && pin <= size ? pin : null })));
  }

  /** @param {number} index @param {number} row */
  #press(index, row) {
    const { rook, pin } = this.#columns[index];
    this.#set(this.#columns.with(index, row === 0 ? { rook: !rook, pin } : { rook, pin: pin === row ? null : row }));
  }

  /** @param {import("./board.js").Column[]} columns */
  #set(columns) {
    [this.#columns, this.#solutions, this.#at, this.#total] = [columns, [], 0, undefined];
    this.#counting.stop();
    this.#stepping.stop();
    this.#go(0);
    if (columns.filter(({ pin }) => !pin).length <= COUNTED_AT_ONCE) this.#countAll();
  }

  /** @param {number} wanted At most one past the solutions met so far. */
  async #go(wanted) {
    if (wanted < this.#solutions.length) this.#stepping.stop();
    else {
      if (this.#stepping.running) return;
      const next = this.#stepping.run("Searching", "queens/next", {
        columns: this.#columns,
        after: this.#solutions.at(-1),
      });
      this.#render();
      const rows = await next;
      if (rows) this.#solutions.push(rows);
      else if (rows === null) this.#total = BigInt(this.#solutions.length);
    }
    if (wanted < this.#solutions.length) this.#at = wanted;
    this.#render();
  }

  async #countAll() {
    const counting = this.#counting.run("Counting", "queens/count", { columns: this.#columns });
    this.#render();
    const total = await counting;
    if (total !== undefined) this.#total = BigInt(total);
    this.#render();
  }

  #render() {
    const [rows, total] = [this.#solutions.at(this.#at), this.#total];
    this.#board.show(this.#columns, rows);
    const of = total === undefined ? "" : ` of ${total.toLocaleString()}`;
    this.#position.textContent = rows ? `${this.#at + 1}${of}` : total === 0n ? "Impossible" : "–";
    this.#rows.textContent = rows?.join(" ") ?? (total === 0n ? "These pieces cannot all be placed." : "");
    this.#count.textContent = total?.toLocaleString() ?? "–";
    this.#countButton.hidden = total !== undefined || this.#counting.running;
    for (const back of [this.#first, this.#previous]) enable(back, this.#at > 0);
    enable(this.#next, total === undefined || (rows ? this.#at + 1 : 0) < total);
  }
}
