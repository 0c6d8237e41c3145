// Dialogs > Tree: create, rename, change permissions and delete.

import { call, describe } from "../shared/api.js";
import { Dialog, ask, form } from "../shared/dialog.js";
import { button, enable, field, h, row, table, textInput } from "../shared/dom.js";
import { Browser, permissions } from "./browser.js";

/** @param {import("./document.js").OpenFile} openFile Is told if its file moves. */
export async function showTree(openFile) {
  const dialog = new Dialog("Tree", "wide");
  const browser = new Browser((error) => (dialog.error.textContent = describe(error)));

  /** @param {import("./browser.js").Item} folder @param {import("../shared/api.js").Entry} [entry] */
  async function refresh(folder, entry) {
    await browser.load(folder, entry?.path);
    browser.focus();
  }

  /** @param {boolean} folder */
  async function create(folder) {
    const [parent, input] = [browser.folder, textInput({ required: true })];
    const fields = [h("p", { class: "muted" }, `In ${parent.parent ? parent.entry.name : "the served folder"}`)];
    const entry = await form(folder ? "New folder" : "New file", [...fields, field("Name", input)], "Create", () =>
      call("files/create", { parent: parent.entry.path, name: input.value.trim(), folder }),
    );
    if (entry) await refresh(parent, entry);
  }

  async function rename() {
    const { entry, parent } = browser.selected;
    const input = textInput({ value: entry.name, required: true });
    const renaming = form("Rename", [field("New name", input)], "Rename", async () => {
      const name = input.value.trim();
      return name === entry.name ? entry : call("files/rename", { path: entry.path, name });
    });
    input.select();
    const renamed = await renaming;
    if (!renamed || !parent) return;
    openFile.moved(entry, renamed);
    await refresh(parent, renamed);
  }

  async function permit() {
    const { entry, parent } = browser.selected;
    const editor = modeEditor(entry.mode);
    const changed = await form("Permissions", [h("p", {}, entry.name), ...editor.elements], "Apply", () =>
      call("files/permit", { path: entry.path, mode: editor.mode() }),
    );
    if (changed && parent) await refresh(parent, changed);
  }

  async function remove() {
    const { entry, parent } = browser.selected;
    const kind = entry.link ? "link" : entry.kind === "folder" ? "folder" : "file";
    const text = `Delete the ${kind} ${entry.name}${kind === "folder" ? " and everything in it" : ""}?`;
    if (!parent || !(await ask("Delete", `${text} This cannot be undone.`, [["Delete", "danger"]]))) return;
    // A failure may come after part of a folder has gone.
    await call("files/delete", { path: entry.path })
      .then(() => openFile.moved(entry))
      .finally(() => refresh(parent));
  }

  const renameButton = dialog.button("Rename", rename, { title: "F2" });
  const permitButton = dialog.button("Permissions", permit);
  const deleteButton = dialog.button("Delete", remove, { class: "danger", title: "Delete key" });
  browser.onSelect = () => {
    const { entry, parent } = browser.selected;
    for (const control of [renameButton, deleteButton]) enable(control, Boolean(parent));
    enable(permitButton, Boolean(parent) && !entry.link && entry.kind !== "other");
  };
  browser.element.addEventListener("keydown", ({ key }) => ({ F2: renameButton, Delete: deleteButton })[key]?.click());

  await browser.load(browser.root);
  const creators = [dialog.button("New file", () => create(false)), dialog.button("New folder", () => create(true))];
  const tools = h("div", { class: "tools" }, ...creators, renameButton, permitButton, deleteButton);
  const closed = dialog.show([tools, browser.element], [button("Close", dialog.dismiss)]);
  browser.focus();
  await closed;
}

/** A box for each of the nine permissions. @param {number} initial */
function modeEditor(initial) {
  const [classes, rights] = [
    ["Owner", "Group", "Others"],
    ["Read", "Write", "Execute"],
  ];
  const boxes = classes.flatMap((who) =>
    rights.map((may) => h("input", { type: "checkbox", "aria-label": `${who} ${may}` })),
  );
  const mode = () => boxes.reduce((sum, box) => 2 * sum + Number(box.checked), 0);
  const summary = h("code");
  const update = () => (summary.textContent = `${permissions(mode())}  ${mode().toString(8).padStart(3, "0")}`);
  boxes.forEach((box, index) => {
    box.checked = Boolean(initial & (0o400 >> index));
    box.addEventListener("change", update);
  });
  update();
  const body = h("tbody", {}, ...classes.map((who, index) => row([who, ...boxes.slice(3 * index, 3 * index + 3)])));
  return { mode, elements: [table(["", ...rights], body), summary] };
}
