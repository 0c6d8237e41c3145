// The lines of a clients file while they are edited, and the order in which its clients are shown.

import { merged, sorted } from "./order.js";

/**
 * @typedef {import("../shared/api.js").Line} Line
 * @typedef {import("./order.js").Order} Order
 * @typedef {import("../shared/api.js").Table} Table
 * @typedef {{at: number, removed: Line[], added: Line[], dialect: Table["dialect"]}} Edit
 */

export const COLUMNS = [
  ["name", "Name"],
  ["surname", "Surname"],
  ["phone", "Phone"],
  ["age", "Age"],
];

/** @param {import("../shared/api.js").PackedTable} table @returns {Table} */
export function unpack({ dialect, texts, clients, noted, notes }) {
  const lines = texts.map((text, index) => {
    const client = clients[index];
    const note = noted[index] > 0 ? notes[noted[index] - 1] : undefined;
    return client ? { text, client, doubt: note } : { text, problem: note };
  });
  return { dialect, lines };
}

/** @param {Line[]} lines */
export function textOf(lines) {
  return lines.length > 0 ? `${lines.map((line) => line.text).join("\n")}\n` : "";
}

export class Clients {
  /** In the file's order, whether or not they are clients. @type {Line[]} */
  lines;
  /** The clients, in the order on show. @type {Line[]} */
  shown;
  /** @type {Order | undefined} */
  order;
  /** @type {Edit[]} */
  #undoings = [];
  /** @type {Edit[]} */
  #redoings = [];
  /** Until the next edit. @type {string | undefined} */
  #text;

  /** @param {Table} [table] */
  constructor({ lines, dialect } = { lines: [] }) {
    this.dialect = dialect;
    this.lines = lines;
    this.shown = lines.filter((line) => line.client);
  }

  get text() {
    this.#text ??= textOf(this.lines);
    return this.#text;
  }

  get canUndo() {
    return this.#undoings.length > 0;
  }

  get canRedo() {
    return this.#redoings.length > 0;
  }

  /** The lines that were not understood, or only by a guess, with their numbers in the file. */
  get misfits() {
    const misfits = [];
    let number = 1;
    for (const line of this.lines) {
      if (line.problem || line.doubt) misfits.push({ number, line });
      number += line.text.includes("\n") ? line.text.split("\n").length : 1;
    }
    return misfits;
  }

  /** Sorting by the same column again turns the order round. @param {number} column */
  sortBy(column) {
    if (this.order?.column === column) {
      this.order = { column, descending: !this.order.descending };
      this.shown.reverse();
    } else {
      this.order = { column, descending: false };
      this.shown = sorted(this.shown, this.order);
    }
  }

  /** @param {Line} line */
  add(line) {
    this.#edit({ at: this.lines.length, removed: [], added: [line], dialect: this.dialect });
  }

  /** @param {Line} line */
  delete(line) {
    this.#edit({ at: this.lines.indexOf(line), removed: [line], added: [], dialect: this.dialect });
  }

  /** The lines that are the same objects keep their places on show. @param {Table} table */
  replaceAll({ lines, dialect }) {
    const isNew = (/** @type {Line} */ line, /** @type {number} */ at) => line !== this.lines[at];
    const at = lines.findIndex(isNew);
    const end = lines.length === this.lines.length ? lines.findLastIndex(isNew) + 1 : undefined;
    this.#edit({ at, removed: this.lines.slice(at, end), added: lines.slice(at, end), dialect });
  }

  /** @returns What that changed, if anything. */
  undo() {
    return this.#step(this.#undoings, this.#redoings);
  }

  /** @returns What that changed, if anything. */
  redo() {
    return this.#step(this.#redoings, this.#undoings);
  }

  /** @param {Edit} edit */
  #edit(edit) {
    this.#redoings = [];
    this.#step([edit], this.#undoings);
  }

  /** Makes the last of `edits`. @param {Edit[]} edits @param {Edit[]} opposites Gains its own. */
  #step(edits, opposites) {
    const edit = edits.pop();
    if (!edit) return undefined;
    const { at, removed, added } = edit;
    opposites.push({ at, removed: added, added: removed, dialect: this.dialect });
    this.#apply(edit);
    return edit;
  }

  /** @param {Edit} edit */
  #apply({ at, removed, added, dialect }) {
    this.lines = this.lines.slice(0, at).concat(added, this.lines.slice(at + removed.length));
    this.dialect = dialect;
    this.#text = undefined;
    if (!this.order) {
      this.shown = this.lines.filter((line) => line.client);
      return;
    }
    const gone = new Set(removed.filter((line) => line.client));
    const staying = this.shown.filter((line) => !gone.has(line));
    const coming = added.filter((line) => line.client);
    this.shown = merged(staying, sorted(coming, this.order), this.order);
  }
}
