// The queens view: set the pieces, step through the solutions and see how many there are.

import { passingWork } from "../shared/dialog.js";
import {
  button,
  enable,
  field,
  h,
  numberInput,
  numbers,
  panel,
  repeatingButton,
} from "../shared/dom.js";
import { Job } from "../shared/job.js";
import { guard } from "../shared/work.js";
import { Chessboard } from "./board.js";

/** @typedef {import("./board.js").Column} Column */

const LARGEST = 35;
/** With more unpinned pieces, counting would keep every core busy, so it waits to be asked for. */
const COUNTED_AT_ONCE = 13;
const RULES =
  "Click the piece above a column to switch between queen and rook, and a square to pin the " +
  "piece there. No two pieces may share a row, and only two rooks a diagonal.";

export class QueensView {
  /**
   * Every column that a board can have. A smaller N only hides rooks and pins, so none is lost.
   * @type {Column[]}
   */
  #pieces = numbers(LARGEST).map(() => ({ rook: false, pin: null }));
  /** What Undo goes back to. @type {Column[][]} */
  #earlier = [];
  /** The board on show; empty while N is not valid. @type {Column[]} */
  #columns = [];
  /** The solutions met so far, in order. @type {number[][]} */
  #solutions = [];
  #at = 0;
  /** The solution that the presses so far lead to, which the search may not have reached. */
  #wanted = 0;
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
  #previous = repeatingButton("Previous", () => this.#go(this.#at - 1));
  #next = repeatingButton("Next", () => this.#go(this.#following), { class: "primary" });
  #undo = repeatingButton("Undo", () => this.#setPieces(this.#earlier.pop() ?? this.#pieces));
  #countButton = button("Count them", () => this.#countAll());

  constructor() {
    this.#size.addEventListener("input", () => this.#restart());
    /** @param {string} label @param {Partial<Column>} change */
    const toAll = (label, change) => button(label, () => this.#changeAll(change));
    const changes = [
      toAll("All queens", { rook: false }),
      toAll("All rooks", { rook: true }),
      toAll("Unpin all", { pin: null }),
    ];
    const setup = panel(
      "Board",
      h("div", { class: "tools" }, field("Size N", this.#size), this.#undo),
      h("div", { class: "tools" }, ...changes),
      h("p", { class: "muted" }, RULES),
    );
    const steps = h("div", { class: "tools" }, this.#first, this.#previous, this.#next);
    const side = h(
      "div",
      { class: "side" },
      setup,
      panel("Solution", this.#position, this.#rows, steps, this.#stepping.element),
      panel(
        "Solutions in all",
        h("div", { class: "tools" }, this.#count, this.#countButton, this.#counting.element),
      ),
    );
    const top = h("div", { class: "card table-top" }, this.#board.element);
    this.element = h("div", { class: "queens" }, side, top);

    const unkept = () =>
      this.#pieces.some(({ rook, pin }) => rook || pin) ? JSON.stringify(this.#pieces) : "";
    guard(passingWork(unkept, "Rooks and pins", "The rooks and pins on the board are not kept."));
  }

  shown() {
    if (this.#columns.length === 0) this.#restart();
  }

  /** Presses add up while a search runs. After one that failed, Next asks for the same again. */
  get #following() {
    return this.#stepping.running
      ? this.#wanted + 1
      : Math.min(this.#at + 1, this.#solutions.length);
  }

  /** @param {number} index @param {number} row */
  #press(index, row) {
    const { rook, pin } = this.#pieces[index];
    const column = row === 0 ? { rook: !rook, pin } : { rook, pin: pin === row ? null : row };
    this.#earlier.push(this.#pieces);
    this.#setPieces(this.#pieces.with(index, column));
  }

  /** @param {Partial<Column>} change */
  #changeAll(change) {
    // Columns that are out of sight may be cleared, but do not become rooks.
    const reach = change.rook ? this.#columns.length : LARGEST;
    this.#earlier.push(this.#pieces);
    this.#setPieces(
      this.#pieces.map((old, index) => (index < reach ? { ...old, ...change } : old)),
    );
  }

  /** @param {Column[]} pieces */
  #setPieces(pieces) {
    this.#pieces = pieces;
    this.#restart();
  }

  #restart() {
    const size = this.#size.validity.valid ? this.#size.valueAsNumber : 0;
    this.#columns = this.#pieces
      .slice(0, size)
      .map(({ rook, pin }) => ({ rook, pin: pin && pin <= size ? pin : null }));
    this.#solutions = [];
    this.#at = 0;
    this.#total = undefined;
    this.#counting.stop();
    this.#stepping.stop();
    if (size === 0) return this.#render();
    this.#go(0);
    if (this.#columns.filter(({ pin }) => !pin).length <= COUNTED_AT_ONCE) this.#countAll();
  }

  /** @param {number} wanted */
  async #go(wanted) {
    this.#wanted = wanted;
    const solutions = this.#solutions;
    if (wanted < solutions.length) {
      this.#stepping.stop();
      this.#at = wanted;
    } else if (this.#stepping.running) return;

    while (solutions === this.#solutions && solutions.length <= this.#wanted) {
      const request = { columns: this.#columns, after: solutions.at(-1) };
      const searching = this.#stepping.run("Searching", "queens/next", request);
      this.#render();
      const rows = await searching;
      if (rows === null) this.#total = BigInt(solutions.length);
      if (!rows) break;
      this.#at = solutions.length;
      solutions.push(rows);
    }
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
    const rows = this.#solutions.at(this.#at);
    const total = this.#total;
    const isValid = this.#columns.length > 0;
    this.#board.element.inert = !isValid;
    if (isValid) this.#board.show(this.#columns, rows);

    const [position, detail] = this.#describe(rows);
    this.#position.textContent = position;
    this.#rows.textContent = detail;
    this.#rows.classList.toggle("bad", !isValid);
    this.#count.textContent = total?.toLocaleString() ?? "–";
    this.#countButton.hidden = !isValid || total !== undefined || this.#counting.running;
    for (const back of [this.#first, this.#previous]) enable(back, this.#at > 0);
    enable(this.#next, isValid && (total === undefined || (rows ? this.#at + 1 : 0) < total));
    enable(this.#undo, this.#earlier.length > 0);
  }

  /** The figure and the line beneath it. @param {number[] | undefined} rows */
  #describe(rows) {
    if (this.#columns.length === 0) return ["–", `N must be a whole number from 1 to ${LARGEST}.`];
    if (this.#total === 0n) return ["Impossible", "These pieces cannot all be placed."];
    if (!rows) return ["–", ""];
    const of = this.#total === undefined ? "" : ` of ${this.#total.toLocaleString()}`;
    return [`${this.#at + 1}${of}`, rows.join(" ")];
  }
}
