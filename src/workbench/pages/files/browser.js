// The folders and files under the served folder, as a tree that loads each folder when it is opened.

import { call } from "../shared/api.js";
import { fill, h } from "../shared/dom.js";
import { icon } from "../shared/icons.js";

/**
 * @typedef {import("../shared/api.js").Entry} Entry
 * @typedef {{entry: Entry, parent?: Item, children?: Item[], omitted?: number}} Item
 * A folder is open if it has children.
 */

const collator = new Intl.Collator(undefined, { numeric: true });

/** `rwxr-xr-x`. @param {number} mode */
export function permissions(mode) {
  return [..."rwxrwxrwx"].map((letter, index) => (mode & (0o400 >> index) ? letter : "-")).join("");
}

/** @param {number} bytes */
function size(bytes) {
  const power = Math.min(3, Math.floor(Math.log2(bytes || 1) / 10));
  return `${(bytes / 1024 ** power).toFixed(power && 1)} ${["B", "KiB", "MiB", "GiB"][power]}`;
}

export class Browser {
  element = h("div", { class: "tree scroll", role: "tree", "aria-label": "Files" });
  /** @type {Item} */
  root = { entry: { path: "", name: "Served folder", kind: "folder", link: false, size: 0, mode: 0 } };
  selected = this.root;
  onSelect = () => {};
  /** Enter or a double click on a file. */
  onActivate = () => {};
  /** The rows on show, from the top. @type {Map<Item, HTMLElement>} */
  #rows = new Map();
  #onError;

  /** @param {(error: unknown) => void} onError */
  constructor(onError) {
    this.#onError = onError;
    this.element.addEventListener("keydown", (event) => this.#press(event));
  }

  /** The selected folder, or the one that holds the selected file. */
  get folder() {
    return this.selected.entry.kind === "folder" ? this.selected : (this.selected.parent ?? this.root);
  }

  /** Reads a folder afresh; what was open in it stays open. @param {Item} item @param {string} [path] To select. */
  async load(item, path) {
    const { entries, omitted } = await call("files/list", { path: item.entry.path });
    const rank = (/** @type {Entry} */ entry) => Number(entry.kind !== "folder");
    entries.sort((a, b) => rank(a) - rank(b) || collator.compare(a.name, b.name));
    const old = new Map(item.children?.map((child) => [child.entry.path, child]));
    item.children = entries.map((entry) => Object.assign(old.get(entry.path) ?? {}, { entry, parent: item }));
    item.omitted = omitted;
    this.#render(item.children.find((child) => child.entry.path === path) ?? this.selected, item);
  }

  focus() {
    this.#rows.get(this.selected)?.focus();
  }

  /** @param {Item} item */
  #toggle(item) {
    if (item.entry.kind !== "folder") return;
    if (!item.children) return void this.load(item).catch(this.#onError);
    item.children = undefined;
    this.#render(item, item);
  }

  /** @param {Item} wanted @param {Item} fallback To select if `wanted` is no longer on show. */
  #render(wanted, fallback) {
    const hadFocus = this.element.contains(document.activeElement);
    /** @type {HTMLElement[]} */
    const lines = [];
    /** @param {Item} item @param {number} level */
    const add = (item, level) => {
      const row = this.#row(item, level);
      this.#rows.set(item, row);
      lines.push(row);
      item.children?.forEach((child) => add(child, level + 1));
      if (item.children && (item.omitted || item.children.length === 0)) {
        const note = h("div", { class: "note", role: "none" }, item.omitted ? `and ${item.omitted} more` : "empty");
        note.style.setProperty("--level", String(level + 1));
        lines.push(note);
      }
    };
    this.#rows.clear();
    add(this.root, 1);
    fill(this.element, lines);
    this.#select([wanted, fallback].find((item) => this.#rows.has(item)) ?? this.root);
    if (hadFocus) this.focus();
  }

  /** @param {Item} item @param {number} level */
  #row(item, level) {
    const { name, kind, link, mode } = item.entry;
    const expanded = kind === "folder" ? Boolean(item.children) : undefined;
    const row = h(
      "div",
      { role: "treeitem", tabindex: -1, "aria-label": name, "aria-level": level, "aria-expanded": expanded },
      icon(kind),
      h("bdi", { title: name }, name),
      link && h("span", { class: "tag" }, "link"),
      h("span", { class: "size" }, kind === "file" && size(item.entry.size)),
      h("code", {}, item.parent && !link && permissions(mode)),
    );
    row.style.setProperty("--level", String(level));
    row.addEventListener("click", (event) => {
      const wasSelected = item === this.selected;
      this.#select(item);
      // One click opens a folder; closing it takes its arrow, or a click when it is already selected.
      if (event.detail < 2 && (!item.children || (item.parent && (wasSelected || event.target === row)))) {
        this.#toggle(item);
      }
    });
    row.addEventListener("dblclick", () => kind === "file" && this.onActivate());
    return row;
  }

  /** @param {Item} item */
  #select(item) {
    this.selected = item;
    for (const [other, row] of this.#rows) {
      row.ariaSelected = String(other === item);
      row.tabIndex = other === item ? 0 : -1;
    }
    this.onSelect();
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const [item, items] = [this.selected, [...this.#rows.keys()]];
    const at = items.indexOf(item);
    const go = (/** @type {Item | undefined} */ to) => to && (this.#select(to), this.focus());
    if (event.key === "ArrowDown") go(items[at + 1]);
    else if (event.key === "ArrowUp") go(items[at - 1]);
    else if (event.key === "Home") go(items[0]);
    else if (event.key === "End") go(items.at(-1));
    else if (event.key === "ArrowRight" && item.children) go(item.children[0]);
    else if (event.key === "ArrowLeft" && !item.children) go(item.parent);
    else if (event.key === "Enter" && item.entry.kind === "file") this.onActivate();
    else if (["ArrowLeft", "ArrowRight", "Enter", " "].includes(event.key)) this.#toggle(item);
    else return;
    event.preventDefault();
  }
}
