// Dialogs > Table: the clients in a text file. Every line is kept as it was, whether or not it is a client.

import { NOT_FOUND, Refusal, call } from "../shared/api.js";
import { Dialog, ask, form } from "../shared/dialog.js";
import { button, counted, field, fill, h, row, textInput, typeset } from "../shared/dom.js";
import { chooseAndRead } from "./choose.js";
import { OpenFile } from "./document.js";

/**
 * @typedef {import("../shared/api.js").Line} Line
 * @typedef {import("../shared/api.js").Client} Client
 */

/** @type {[keyof Client, string][]} */
const COLUMNS = [
  ["name", "Name"],
  ["surname", "Surname"],
  ["phone", "Phone"],
  ["age", "Age"],
];
/** Rows are added this many at a time, as the table is scrolled. */
const BATCH = 300;
const LISTED_MISFITS = 100;
const USUAL_FILE = { path: "clients.txt", name: "clients.txt" };
const collator = new Intl.Collator();

/** The file that the dialog showed last. */
let lastFile = USUAL_FILE;

export async function showTable() {
  await new ClientTable().show();
}

class ClientTable {
  /** In the file's order. @type {Line[]} */
  #lines = [];
  /** The clients, in the order on show. @type {Line[]} */
  #sorted = [];
  /** @type {{column: keyof Client, sign: number} | undefined} */
  #order;
  #dialog = new Dialog("Table", "wide");
  #heading = h("span", { class: "file-name" });
  #notice = h("span", { class: "notice", "aria-live": "polite" });
  #body = h("tbody");
  #scroller = h("div", { class: "scroll clients" });
  #misfits = h("div", { class: "misfits" });
  #headers = COLUMNS.map(([column, label]) =>
    h(
      "th",
      {},
      button(label, () => this.#sortBy(column)),
    ),
  );
  #inputs = COLUMNS.map(([column]) =>
    textInput({ required: true, inputmode: column === "age" ? "numeric" : undefined }),
  );
  #file = new OpenFile(
    () => this.#text(),
    () => this.#render(),
    (message) => {
      const typing = this.#inputs.some((input) => input.value);
      this.#notice.textContent = typing ? `${message} The client that you are typing is not in it yet.` : message;
    },
  );

  async show() {
    const dialog = this.#dialog;
    this.#file.begin(USUAL_FILE.name);
    await dialog.attempt(() => this.#openLast());
    dialog.mayDismiss = () => this.#mayDiscard();

    const head = h("thead", {}, h("tr", {}, ...this.#headers, h("th", { "aria-label": "Actions" })));
    this.#scroller.append(h("table", { "aria-label": "Clients" }, head, this.#body));
    this.#scroller.addEventListener("scroll", () => {
      const { scrollTop, scrollHeight, clientHeight } = this.#scroller;
      if (scrollTop + 3 * clientHeight > scrollHeight) this.#extend(this.#body.rows.length + BATCH);
    });
    const tools = h(
      "div",
      { class: "tools" },
      this.#heading,
      dialog.button("Open another file", () => this.#choose()),
    );
    const fields = COLUMNS.map(([, label], index) => field(label, this.#inputs[index]));
    const adder = h("div", { class: "adder" }, ...fields, h("button", {}, "Add"));
    const save = dialog.button("Save", () => this.#file.save(), { class: "primary" });

    const open = new AbortController();
    addEventListener("beforeunload", (event) => this.#file.changed && event.preventDefault(), open);
    addEventListener(
      "keydown",
      (event) =>
        (event.ctrlKey || event.metaKey) && event.key === "s" && save.closest("dialog:last-of-type") && save.click(),
      open,
    );
    const actions = [this.#notice, button("Close", dialog.dismiss), save];
    await dialog.show([tools, this.#scroller, this.#misfits, adder], actions, () => this.#add());
    open.abort();
    if (this.#file.source) lastFile = { path: this.#file.source.path, name: this.#file.name };
  }

  #text() {
    return this.#lines.map((line) => `${line.text}\n`).join("");
  }

  async #openLast() {
    const entry = lastFile;
    lastFile = USUAL_FILE;
    try {
      await this.#load({ entry, ...(await call("files/read", { path: entry.path })) });
    } catch (error) {
      if (!(error instanceof Refusal && error.status === NOT_FOUND && entry === USUAL_FILE)) throw error;
    }
  }

  async #choose() {
    const chosen = (await this.#mayDiscard()) && (await chooseAndRead("Open a clients file"));
    if (chosen) await this.#load(chosen);
  }

  /** @param {{entry: {path: string, name: string}, text: string, version: string}} file */
  async #load({ entry, text, version }) {
    this.#lines = await call("clients/read", { text });
    this.#file.begin(entry.name, { path: entry.path, version });
  }

  async #mayDiscard() {
    if (this.#inputs.some((input) => input.value)) {
      const text = "The client that you were typing has not been added.";
      if (!(await ask("Unfinished client", text, [["Discard", "danger"]]))) return false;
      for (const input of this.#inputs) input.value = "";
    }
    return this.#file.mayDiscard();
  }

  async #add() {
    const values = COLUMNS.map(([column], index) => [column, this.#inputs[index].value.trim()]);
    const line = await call("clients/write", Object.fromEntries(values));
    this.#lines.push(line);
    this.#render();
    const at = this.#sorted.indexOf(line);
    this.#extend(at + 1);
    this.#body.rows[at].classList.add("fresh");
    this.#body.rows[at].scrollIntoView({ block: "nearest" });
    // Unlike emptying the fields, this does not leave them marked as invalid.
    this.#inputs[0].form?.reset();
    this.#inputs[0].focus();
  }

  /** @param {Line} line */
  #delete(line) {
    const at = this.#sorted.indexOf(line);
    this.#lines.splice(this.#lines.indexOf(line), 1);
    this.#render();
    ((this.#body.rows[at] ?? this.#body.rows[at - 1])?.querySelector("button") ?? this.#inputs[0]).focus();
  }

  /** @param {Line} line */
  async #correct(line) {
    const input = textInput({ value: line.text });
    const read = async () => {
      const [corrected] = await call("clients/read", { text: `${input.value}\n` });
      if (corrected.problem) throw new Refusal(0, corrected.problem);
      return corrected;
    };
    const mayDismiss = async () =>
      input.value === line.text ||
      Boolean(await ask("Unfinished correction", "Your correction has not been applied.", [["Discard", "danger"]]));
    const corrected = await form("Correct the line", [field("Line", input)], "Apply", read, "medium", mayDismiss);
    if (!corrected) return;
    this.#lines[this.#lines.indexOf(line)] = corrected;
    this.#render();
  }

  /** @param {keyof Client} column */
  #sortBy(column) {
    const sign = this.#order?.column === column ? -this.#order.sign : 1;
    this.#order = { column, sign };
    this.#headers.forEach((header, index) => {
      header.ariaSort = COLUMNS[index][0] === column ? (sign > 0 ? "ascending" : "descending") : null;
    });
    this.#render();
    this.#scroller.scrollTop = 0;
  }

  #render() {
    this.#sorted = this.#lines.filter((line) => line.client);
    if (this.#order) {
      const { column, sign } = this.#order;
      /** @type {(a: string, b: string) => number} */
      const compare = column === "age" ? (a, b) => Number(a) - Number(b) : collator.compare;
      this.#sorted.sort((a, b) => sign * compare(a.client?.[column] ?? "", b.client?.[column] ?? ""));
    }
    const [shown, top] = [this.#body.rows.length, this.#scroller.scrollTop];
    fill(this.#body, []);
    this.#extend(Math.max(shown, BATCH));
    this.#scroller.scrollTop = top;
    this.#scroller.classList.toggle("empty", this.#sorted.length === 0);
    this.#notice.textContent = "";
    const state = this.#file.changed ? " · unsaved" : this.#file.source ? "" : " · new file";
    const summary = h("span", { class: "muted" }, ` ${counted(this.#sorted.length, "client")}${state}`);
    fill(this.#heading, [h("bdi", {}, this.#file.name), summary]);
    this.#renderMisfits();
  }

  /** @param {number} count How many rows there should be at least. */
  #extend(count) {
    for (const line of this.#sorted.slice(this.#body.rows.length, count)) {
      const values = COLUMNS.map(([column]) => line.client?.[column] ?? "");
      const attributes = { class: "link", "aria-label": `Delete ${values[0]} ${values[1]}` };
      this.#body.append(row([...values, button("Delete", () => this.#delete(line), attributes)]));
    }
  }

  #renderMisfits() {
    const misfits = [...this.#lines.entries()].filter(([, line]) => line.problem);
    const items = misfits.slice(0, LISTED_MISFITS).map(([index, line]) => {
      const correct = button("Correct", () => this.#correct(line), { class: "link" });
      return h(
        "li",
        {},
        `Line ${index + 1}: `,
        h("code", {}, line.text),
        correct,
        h("div", { class: "muted" }, typeset(line.problem ?? "")),
      );
    });
    const title = `${counted(misfits.length, "line")} not understood, and kept in the file unchanged`;
    const more = misfits.length > items.length && h("li", {}, `and ${misfits.length - items.length} more`);
    fill(this.#misfits, misfits.length ? [h("strong", {}, title), h("ul", {}, ...items, more)] : []);
  }
}
