// What the served folder holds, as a tree that loads each folder when it is opened.

import { Failure, attempt } from "../shared/action.js";
import { call } from "../shared/api.js";
import { fill, h } from "../shared/dom.js";
import { icon } from "../shared/icons.js";
import { rowAfter } from "../shared/keys.js";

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

/**
 * Lists a folder and those that are open in it. One that cannot be listed any more is closed.
 * @param {Item} item
 */
async function read(item) {
  const { entries, omitted } = await call("files/list", { path: item.entry.path });
  const rank = (/** @type {Entry} */ entry) => Number(entry.kind !== "folder");
  entries.sort((a, b) => rank(a) - rank(b) || collator.compare(a.name, b.name));
  const old = new Map(item.children?.map((child) => [child.entry.path, child]));
  item.children = entries.map((entry) =>
    Object.assign(old.get(entry.path) ?? {}, { entry, parent: item }),
  );
  item.omitted = omitted;
  for (const child of item.children.filter(({ children }) => children)) await readOrClose(child);
}

/** @param {Item} item */
async function readOrClose(item) {
  try {
    await read(item);
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    item.children = undefined;
  }
}

export class Browser {
  element = h("div", { class: "tree scroll", role: "tree", "aria-label": "Files" });
  /** @type {Item} */
  root = {
    entry: { path: "", name: "Served folder", kind: "folder", link: false, size: 0, mode: 0 },
  };
  /** Where the keys are. It is also the selection, unless that has just vanished. */
  #cursor = this.root;
  /** @type {Item | undefined} */
  selected = this.root;
  onSelect = () => {};
  /** Enter or a double click on a file. */
  onActivate = () => {};
  /** The rows on show, from the top. @type {Map<Item, HTMLElement>} */
  #rows = new Map();

  constructor() {
    this.element.addEventListener("keydown", (event) => this.#press(event));
  }

  /** The folder at the cursor, or the one that holds the file there. */
  get folder() {
    return this.#cursor.entry.kind === "folder" ? this.#cursor : (this.#cursor.parent ?? this.root);
  }

  /**
   * Reads a folder afresh, and every folder that is open in it.
   * @param {Item} item @param {string} [path] To select.
   */
  async load(item, path) {
    await read(item);
    this.#render(item.children?.find((child) => child.entry.path === path) ?? this.selected);
  }

  /**
   * Opens the way to a file, and selects the last folder on it that can be listed.
   * @param {string} path
   */
  async approach(path) {
    const holds = (/** @type {Item} */ { entry }) =>
      entry.kind === "folder" && path.startsWith(`${entry.path}/`);
    let folder = this.root;
    await read(folder);
    for (let inner; (inner = folder.children?.find(holds)); folder = inner) {
      await readOrClose(inner);
      if (!inner.children) break;
    }
    this.#render(folder);
  }

  scrollToCursor() {
    this.#rows.get(this.#cursor)?.scrollIntoView({ block: "center" });
  }

  focus() {
    this.#rows.get(this.#cursor)?.focus();
  }

  /** @param {Item} item */
  #toggle(item) {
    if (item.entry.kind !== "folder") return;
    if (item.children) {
      item.children = undefined;
      this.#render(item);
    } else {
      attempt(() => this.load(item));
    }
  }

  /** @param {Item | undefined} wanted To select, if it is still on show. */
  #render(wanted) {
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
        const words = item.omitted ? `and ${item.omitted} more` : "empty";
        const note = h("div", { class: "note", role: "none" }, words);
        note.style.setProperty("--level", String(level + 1));
        lines.push(note);
      }
    };
    this.#rows.clear();
    add(this.root, 1);
    fill(this.element, lines);
    // Nothing takes over the selection of what has gone, or the next Delete would aim at it.
    while (!this.#rows.has(this.#cursor)) this.#cursor = this.#cursor.parent ?? this.root;
    this.#select(wanted && this.#rows.has(wanted) ? wanted : undefined);
    if (hadFocus) this.focus();
  }

  /** @param {Item} item @param {number} level */
  #row(item, level) {
    const { name, kind, link, mode } = item.entry;
    const expanded = kind === "folder" ? Boolean(item.children) : undefined;
    const row = h(
      "div",
      {
        role: "treeitem",
        tabindex: -1,
        "aria-label": name,
        "aria-level": level,
        "aria-expanded": expanded,
      },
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
      // One click opens a folder. Closing it takes its arrow, or a click when it is selected.
      const closes = item.parent && (wasSelected || event.target === row);
      if (event.detail < 2 && (!item.children || closes)) this.#toggle(item);
    });
    row.addEventListener("dblclick", () => kind === "file" && this.onActivate());
    return row;
  }

  /** @param {Item | undefined} item */
  #select(item) {
    this.selected = item;
    this.#cursor = item ?? this.#cursor;
    for (const [other, row] of this.#rows) {
      row.ariaSelected = String(other === item);
      row.tabIndex = other === this.#cursor ? 0 : -1;
    }
    this.onSelect();
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const item = this.#cursor;
    const items = [...this.#rows.keys()];
    /** @param {Item | undefined} to */
    const go = (to) => {
      if (!to) return;
      this.#select(to);
      this.focus();
    };
    const row = rowAfter(event.key, items.indexOf(item), items.length);
    if (row !== undefined) go(items[row]);
    else if (event.key === "ArrowRight" && item.children) go(item.children[0]);
    else if (event.key === "ArrowLeft" && !item.children) go(item.parent);
    else if (event.key === "Enter" && item.entry.kind === "file") this.onActivate();
    else if (["ArrowLeft", "ArrowRight", "Enter", " "].includes(event.key)) this.#toggle(item);
    else return;
    event.preventDefault();
  }
}
