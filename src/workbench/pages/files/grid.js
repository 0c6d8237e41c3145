// The clients as a table. Only the rows in view exist, and the whole is one stop for Tab.

import { button, fill, h, repeatingButton } from "../shared/dom.js";
import { rowAfter } from "../shared/keys.js";
import { COLUMNS, Clients } from "./clients.js";
import { valuesOf } from "./order.js";

/** @typedef {import("../shared/api.js").Line} Line */

/** More rows than the table's greatest height shows. */
const ROWS_IN_VIEW = 16;
/** Rows above and below those, so that scrolling meets no blank. */
const SPARE_ROWS = 12;

export class Grid {
  #clients = new Clients();
  /** The row that the keys act on. */
  #cursor = 0;
  /** The client that has just appeared. @type {Line | undefined} */
  #fresh;
  #body = h("tbody");
  #headers = COLUMNS.map(([, label], column) =>
    h(
      "th",
      {},
      repeatingButton(label, () => this.#sortBy(column)),
    ),
  );
  #table = h(
    "table",
    { "aria-label": "Clients" },
    h("thead", {}, h("tr", {}, ...this.#headers, h("th", { "aria-label": "Actions" }))),
    this.#body,
  );
  #spacer = h("div", {}, this.#table);
  element = h(
    "div",
    {
      class: "scroll clients",
      tabindex: 0,
      role: "group",
      "aria-label": "Rows. The arrow keys choose a client, and Delete deletes it.",
    },
    this.#spacer,
  );
  #onDelete;

  /** @param {(line: Line) => void} onDelete */
  constructor(onDelete) {
    this.#onDelete = onDelete;
    // A narrow window has taller rows.
    new ResizeObserver(() => this.#render()).observe(this.element);
    this.element.addEventListener("scroll", () => this.#render());
    this.element.addEventListener("keydown", (event) => this.#press(event));
  }

  /** In pixels, for the heading too. It depends on the window, and any will do while hidden. */
  get #rowHeight() {
    return parseFloat(getComputedStyle(this.element).getPropertyValue("--row")) || 1;
  }

  /** @param {Clients} clients */
  show(clients) {
    const isAnother = clients !== this.#clients;
    this.#clients = clients;
    const count = clients.shown.length;
    this.#cursor = isAnother ? 0 : Math.max(0, Math.min(this.#cursor, count - 1));
    this.#spacer.style.height = `calc(${count + 1} * var(--row))`;
    this.#table.ariaRowCount = String(count + 1);
    this.element.classList.toggle("empty", count === 0);
    for (const [column, header] of this.#headers.entries()) {
      const direction = clients.order?.descending ? "descending" : "ascending";
      header.ariaSort = clients.order?.column === column ? direction : null;
    }
    if (isAnother) this.element.scrollTop = 0;
    this.#render();
  }

  /** Brings a client into view, and marks it. @param {Line} line */
  reveal(line) {
    const row = this.#clients.shown.indexOf(line);
    if (row >= 0) this.#goTo(row, line);
  }

  /** @param {number} row @param {Line} [fresh] */
  #goTo(row, fresh) {
    this.#cursor = row;
    this.#fresh = fresh;
    const { scrollTop, clientHeight } = this.element;
    const least = (row + 2) * this.#rowHeight - clientHeight;
    this.element.scrollTop = Math.min(Math.max(scrollTop, least), row * this.#rowHeight);
    this.#render();
  }

  /** @param {number} column */
  #sortBy(column) {
    this.#clients.sortBy(column);
    this.show(this.#clients);
    this.#goTo(0);
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (event.target !== this.element) return;
    const { shown } = this.#clients;
    const row = rowAfter(event.key, this.#cursor, shown.length);
    if (row !== undefined) {
      event.preventDefault();
      this.#goTo(row);
    } else if (event.key === "Delete" && !event.repeat && shown.length > 0) {
      this.#goTo(this.#cursor);
      this.#onDelete(shown[this.#cursor]);
    }
  }

  #render() {
    const { shown } = this.#clients;
    const top = Math.min(Math.floor(this.element.scrollTop / this.#rowHeight), shown.length);
    const first = Math.max(0, top - SPARE_ROWS);
    const lines = shown.slice(first, top + ROWS_IN_VIEW + SPARE_ROWS);
    this.#spacer.style.paddingTop = `calc(${first} * var(--row))`;
    fill(
      this.#body,
      lines.map((line, index) => this.#row(line, first + index)),
    );
    this.element.setAttribute("aria-activedescendant", `client-${this.#cursor}`);
  }

  /** @param {Line} line @param {number} index */
  #row(line, index) {
    const values = valuesOf(line);
    const remove = () => {
      this.#cursor = index;
      this.element.focus();
      this.#onDelete(line);
    };
    const label = `Delete ${values[0]} ${values[1]}`;
    const deleter = button("Delete", remove, { class: "link", tabindex: -1, "aria-label": label });
    const cells = values.map((value) => h("td", { title: value }, value));
    const attributes = { id: `client-${index}`, "aria-rowindex": index + 2 };
    const row = h("tr", attributes, ...cells, h("td", {}, deleter));
    row.classList.toggle("cursor", index === this.#cursor);
    row.classList.toggle("fresh", line === this.#fresh);
    row.addEventListener("mousedown", () => {
      this.#body.querySelector(".cursor")?.classList.remove("cursor");
      row.classList.add("cursor");
      this.#cursor = index;
    });
    return row;
  }
}
