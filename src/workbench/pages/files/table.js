// Dialogs > Table: the clients in a text file. Every other line of it is kept as it was.

import { inBackground, oneAtATime } from "../shared/action.js";
import { NOT_FOUND, call, isRefusal } from "../shared/api.js";
import { Dialog, passingWork } from "../shared/dialog.js";
import {
  button,
  counted,
  enable,
  field,
  fill,
  h,
  repeatingButton,
  select,
  textInput,
} from "../shared/dom.js";
import { shortcut } from "../shared/keys.js";
import { mayDiscard, replacement } from "../shared/work.js";
import { chooseAndRead } from "./choose.js";
import { COLUMNS, Clients, unpack } from "./clients.js";
import { CSV_NAME, OpenFile, afterMove } from "./document.js";
import { Grid } from "./grid.js";
import { correct, garbleWarning, misfitLists } from "./misfits.js";
import { valuesOf } from "./order.js";

/**
 * @typedef {import("../shared/api.js").Line} Line
 * @typedef {import("../shared/api.js").Entry} Entry
 * @typedef {import("./document.js").Named} Named
 */

/** @type {Named} */
const USUAL_FILE = { path: "clients.txt", name: "clients.txt" };
const UNTITLED = "untitled.txt";
const SEPARATORS = ["spaces", "commas", "semicolons", "tabs"];

/** The file that the dialog showed last. @type {Named | undefined} */
let lastFile;

export async function showTable() {
  await new ClientTable().show();
}

/** Follows a rename of the file that was shown last. @param {Entry} old @param {Entry} now */
export function followMove(old, now) {
  if (lastFile) lastFile = afterMove(lastFile, old, now);
}

/** @param {Named} entry @param {AbortSignal} [signal] */
async function readTable(entry, signal) {
  const opened = await call("clients/open", { path: entry.path }, signal);
  return { entry, ...opened, ...unpack(opened) };
}

/** @param {Line} line */
function nameOf(line) {
  return valuesOf(line).slice(0, 2).join(" ");
}

class ClientTable {
  #clients = new Clients();
  #heading = h("span", { class: "file-name" });
  #format = h("p", { class: "muted format" });
  #notice = h("span", { class: "notice", "aria-live": "polite" });
  #grid = new Grid((line) => this.#delete(line));
  #misfits = h("div", { class: "misfits" });
  #undoButton = repeatingButton("Undo", () => this.#step("undo"), { title: "Ctrl+Z" });
  #redoButton = repeatingButton("Redo", () => this.#step("redo"), { title: "Ctrl+Y" });
  #inputs = COLUMNS.map(([column]) =>
    textInput({ required: true, inputmode: column === "age" ? "numeric" : undefined }),
  );
  #typing = passingWork(
    () => this.#typed().join(""),
    "Unfinished client",
    "The client that you were typing has not been added.",
  );
  /** @type {OpenFile} */
  #file = new OpenFile({
    text: () => this.#clients.text,
    onChange: () => this.#render(),
    isCsv: () => this.#separator !== "spaces",
    report: (message) => {
      const isMisnamed = CSV_NAME.test(this.#file.name) && this.#separator === "spaces";
      fill(this.#notice, [
        message,
        isMisnamed && " A spreadsheet will not split it at its spaces by itself.",
        this.#typing.atRisk && " The client that you are typing is not in it yet.",
      ]);
    },
  });
  #works = [this.#typing, this.#file];
  #dialog = new Dialog("Table", {
    size: "wide",
    works: this.#works,
    shortcuts: { s: () => this.#file.save(), o: oneAtATime(() => this.#choose()) },
  });

  get #separator() {
    return this.#clients.dialect?.separator ?? "spaces";
  }

  async show() {
    // The dialog opens even so, since another file can be chosen in it.
    const opening = this.#openLast();
    await Promise.allSettled([opening]);
    const tools = h(
      "div",
      { class: "tools" },
      this.#heading,
      button("New", () => this.#startNew()),
      button("Open another file", () => this.#choose()),
      this.#undoButton,
      this.#redoButton,
    );
    const fields = COLUMNS.map(([, label], index) => field(label, this.#inputs[index]));
    const adder = h("div", { class: "adder" }, ...fields, h("button", {}, "Add"));
    const actions = [
      this.#notice,
      button("Close", this.#dialog.dismiss),
      button("Save as", () => this.#file.saveAs()),
      button("Save", () => this.#file.save(), { class: "primary" }),
    ];
    const body = [tools, this.#format, this.#grid.element, this.#misfits, adder];
    const closed = this.#dialog.show(body, actions, () => this.#add());
    tools.closest("dialog")?.addEventListener("keydown", (event) => this.#press(event));
    this.#grid.element.focus();
    await inBackground(this, () => opening);
    await closed;
    lastFile = this.#file.named;
  }

  /** In a field, these keys undo and redo the typing. @param {KeyboardEvent} event */
  #press(event) {
    const control = { z: this.#undoButton, y: this.#redoButton }[shortcut(event) ?? ""];
    if (!control || event.target instanceof HTMLInputElement) return;
    event.preventDefault();
    control.click();
  }

  /** Opens the last file or else the usual one, and shows a new one only if neither is there. */
  async #openLast() {
    this.#file.beginWithout(UNTITLED);
    try {
      if (lastFile) return this.#load(await readTable(lastFile));
    } catch (error) {
      if (isRefusal(error, NOT_FOUND)) await this.#openUsual();
      throw error;
    }
    await this.#openUsual();
  }

  async #openUsual() {
    try {
      this.#load(await readTable(USUAL_FILE));
    } catch (error) {
      if (!isRefusal(error, NOT_FOUND)) throw error;
      this.#file.beginWithout(USUAL_FILE.name);
    }
  }

  async #startNew() {
    if (!(await mayDiscard(this.#works))) return;
    this.#clients = new Clients();
    this.#emptyFields();
    this.#file.beginWithout(UNTITLED);
    this.#inputs[0].focus();
  }

  async #choose() {
    const choose = () => chooseAndRead("Open a clients file", readTable);
    const opened = await replacement(this.#works, choose);
    if (opened) this.#load(opened);
  }

  /** @param {Awaited<ReturnType<typeof readTable>>} opened */
  #load(opened) {
    this.#clients = new Clients(opened);
    this.#emptyFields();
    this.#file.beginWith(opened);
  }

  #typed() {
    return this.#inputs.map((input) => input.value.trim());
  }

  /** Unlike setting their values, this does not leave them marked as invalid. */
  #emptyFields() {
    this.#inputs[0].form?.reset();
  }

  async #add() {
    const clients = this.#clients;
    const values = this.#typed();
    const client = Object.fromEntries(COLUMNS.map(([column], index) => [column, values[index]]));
    const { text } = await call("clients/write", { ...client, dialect: clients.dialect });
    if (clients !== this.#clients) return;
    const line = { text, client: values.join("\t") };
    clients.add(line);
    this.#render();
    this.#grid.reveal(line);
    // The next client may be under way already.
    if (this.#typed().some((value, index) => value !== values[index])) return;
    this.#emptyFields();
    this.#inputs[0].focus();
  }

  /** @param {Line} line */
  #delete(line) {
    this.#clients.delete(line);
    this.#render();
    this.#notice.textContent = `Deleted ${nameOf(line)}.`;
  }

  /** @param {Line} line */
  async #correct(line) {
    const at = this.#clients.lines.indexOf(line);
    const corrected = await correct(line, this.#clients);
    if (!corrected) return;
    this.#clients.replaceAll(corrected);
    this.#render();
    this.#grid.reveal(corrected.lines[at]);
    this.#grid.element.focus();
  }

  /** @param {"undo" | "redo"} way */
  #step(way) {
    const { added = [], removed = [] } = this.#clients[way]() ?? {};
    this.#render();
    if (added.length + removed.length !== 1) return;
    const [line] = [...added, ...removed];
    this.#grid.reveal(line);
    this.#notice.textContent = `${added.length > 0 ? "Brought back" : "Took out"} ${nameOf(line)}.`;
  }

  /** An empty table may take any separator. */
  #separatorChoice() {
    const choice = select(
      SEPARATORS.map((name) => [name, name]),
      this.#separator,
    );
    choice.ariaLabel = "Separator";
    choice.addEventListener("change", () => (this.#clients.dialect = { separator: choice.value }));
    return choice;
  }

  #render() {
    const { name, source, spelling } = this.#file;
    const state = this.#file.state || (source ? "" : " · new file");
    const count = counted(this.#clients.shown.length, "client");
    fill(this.#heading, [h("bdi", {}, name), h("span", { class: "muted" }, ` ${count}${state}`)]);

    const others = this.#clients.dialect?.columns?.has_others
      ? " Other columns are kept, but not shown."
      : "";
    const separator = this.#clients.lines.length > 0 ? this.#separator : this.#separatorChoice();
    fill(this.#format, ["Separated by ", separator, `, in ${spelling.charset}.${others}`]);
    this.#notice.textContent = "";
    enable(this.#undoButton, this.#clients.canUndo);
    enable(this.#redoButton, this.#clients.canRedo);
    fill(this.#misfits, [
      spelling.charset === "Latin-1" && garbleWarning(this.#clients.text),
      ...misfitLists(this.#clients.misfits, (line) => this.#correct(line)),
    ]);
    this.#grid.show(this.#clients);
  }
}
