// Dialogs > Tree: create, rename, change permissions and delete.

import { call } from "../shared/api.js";
import { Dialog, ask, form } from "../shared/dialog.js";
import { button, enable, field, h, row, table, textInput } from "../shared/dom.js";
import { recheck } from "../shared/work.js";
import { Browser, permissions } from "./browser.js";

/**
 * @typedef {import("../shared/api.js").Entry} Entry
 * @typedef {import("./browser.js").Item} Item
 */

const WRITES = { writes: true };

/** @param {(old: Entry, now: Entry) => void} onRename */
export async function showTree(onRename) {
  const dialog = new Dialog("Tree", { size: "wide" });
  const browser = new Browser();

  /** @param {Item} folder @param {Entry} [entry] To select. */
  async function refresh(folder, entry) {
    await Promise.all([browser.load(folder, entry?.path), recheck()]);
    browser.focus();
  }

  /** @param {boolean} folder */
  async function create(folder) {
    const parent = browser.folder;
    const input = textInput({ required: true });
    const where = parent.parent ? parent.entry.name : "the served folder";
    const fields = [h("p", { class: "muted" }, `In ${where}`), field("Name", input)];
    const submit = () =>
      call("files/create", { parent: parent.entry.path, name: input.value.trim(), folder });
    const entry = await form(folder ? "New folder" : "New file", fields, "Create", submit, WRITES);
    if (entry) await refresh(parent, entry);
  }

  /** @param {Entry} entry @param {Item} parent */
  async function rename(entry, parent) {
    const input = textInput({ value: entry.name, required: true });
    const submit = async () => {
      const name = input.value.trim();
      return name === entry.name ? entry : call("files/rename", { path: entry.path, name });
    };
    const renaming = form("Rename", [field("New name", input)], "Rename", submit, WRITES);
    input.select();
    const renamed = await renaming;
    if (!renamed) return;
    onRename(entry, renamed);
    await refresh(parent, renamed);
  }

  /** @param {Entry} entry @param {Item} parent */
  async function permit(entry, parent) {
    const editor = modeEditor(entry.mode);
    const fields = [h("p", {}, entry.name), ...editor.elements];
    const submit = () => call("files/permit", { path: entry.path, mode: editor.mode() });
    const changed = await form("Permissions", fields, "Apply", submit, WRITES);
    if (changed) await refresh(parent, changed);
  }

  /** @param {Entry} entry @param {Item} parent */
  async function remove(entry, parent) {
    const kind = entry.link ? "link" : entry.kind === "folder" ? "folder" : "file";
    const contents = kind === "folder" ? " and everything in it" : "";
    const question = `Delete the ${kind} ${entry.name}${contents}? This cannot be undone.`;
    if (!(await ask("Delete", question, [["Delete", "danger"]]))) return;
    try {
      await call("files/delete", { path: entry.path });
    } finally {
      await refresh(parent);
    }
  }

  /** @param {(entry: Entry, parent: Item) => Promise<void>} action */
  const onSelected = (action) => () => {
    const { selected } = browser;
    return selected?.parent && action(selected.entry, selected.parent);
  };
  const renameButton = button("Rename", onSelected(rename), { title: "F2" });
  const permitButton = button("Permissions", onSelected(permit));
  const deleteButton = button("Delete", onSelected(remove), {
    class: "danger",
    title: "Delete key",
  });
  browser.onSelect = () => {
    const entry = browser.selected?.parent && browser.selected.entry;
    enable(renameButton, Boolean(entry));
    enable(deleteButton, Boolean(entry));
    enable(permitButton, entry !== undefined && !entry.link && entry.kind !== "other");
  };
  browser.element.addEventListener("keydown", ({ key, repeat }) => {
    if (key === "F2" && !repeat) renameButton.click();
    if (key === "Delete" && !repeat) deleteButton.click();
  });

  await browser.load(browser.root);
  const tools = h(
    "div",
    { class: "tools" },
    button("New file", () => create(false)),
    button("New folder", () => create(true)),
    renameButton,
    permitButton,
    deleteButton,
    button("Refresh", () => refresh(browser.root), { class: "push" }),
  );
  const closed = dialog.show([tools, browser.element], [button("Close", dialog.dismiss)]);
  browser.focus();
  await closed;
}

/** A box for each of the nine permissions. @param {number} initial */
function modeEditor(initial) {
  const classes = ["Owner", "Group", "Others"];
  const rights = ["Read", "Write", "Execute"];
  const boxes = classes.flatMap((who) =>
    rights.map((may) => h("input", { type: "checkbox", "aria-label": `${who} ${may}` })),
  );
  const mode = () => boxes.reduce((sum, box) => 2 * sum + Number(box.checked), 0);
  const summary = h("code");
  const update = () => {
    const octal = mode().toString(8).padStart(3, "0");
    summary.textContent = `${permissions(mode())}  ${octal}`;
  };
  boxes.forEach((box, index) => {
    box.checked = Boolean(initial & (0o400 >> index));
    box.addEventListener("change", update);
  });
  update();
  const rows = classes.map((who, index) => row([who, ...boxes.slice(3 * index, 3 * index + 3)]));
  const body = h("tbody", {}, ...rows);
  return { mode, elements: [table(["", ...rights], body), summary] };
}
