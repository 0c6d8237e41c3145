// Puts the window together: the menu bar, the three views and the status bar.

import { showTable } from "./files/table.js";
import { showTree } from "./files/tree.js";
import { MazeView } from "./maze/view.js";
import { menuBar } from "./menu.js";
import { MinesView } from "./mines/view.js";
import { QueensView } from "./queens/view.js";
import { call } from "./shared/api.js";
import { showError } from "./shared/dialog.js";
import { ARROWS, button, fill, h } from "./shared/dom.js";
import { statusBar } from "./shared/status.js";

addEventListener("unhandledrejection", (event) => showError(event.reason));

const about = await call("about");
const [maze, queens, mines] = [new MazeView(about.examples), new QueensView(), new MinesView()];
const views = Object.entries({ Maze: maze, Queens: queens, Minefield: mines }).map(([name, view], index) => ({
  view,
  tab: button(name, () => show(index), { role: "tab", "aria-controls": name }),
  panel: h("section", { role: "tabpanel", id: name, "aria-label": name }, view.element),
}));

/** @param {number} wanted */
function show(wanted) {
  views.forEach(({ tab, panel }, index) => {
    panel.hidden = index !== wanted;
    tab.ariaSelected = String(index === wanted);
    tab.tabIndex = index === wanted ? 0 : -1;
  });
  views[wanted].view.shown();
}

const tabs = h("div", { role: "tablist", "aria-label": "Views" }, ...views.map(({ tab }) => tab));
tabs.addEventListener("keydown", (event) => {
  const across = ARROWS[event.key]?.[1];
  if (!across) return;
  event.preventDefault();
  const next = (views.findIndex(({ panel }) => !panel.hidden) + across + views.length) % views.length;
  views[next].tab.focus();
  show(next);
});

const leaving = new AbortController();
addEventListener("beforeunload", (event) => (maze.file.changed || mines.driving) && event.preventDefault(), leaving);

async function exit() {
  if (!(await maze.file.mayDiscard()) || !(await mines.mayAbandon())) return;
  await call("exit");
  leaving.abort();
  mines.stop();
  document.title = "promet has stopped";
  const words = [h("h1", {}, "The workbench has stopped"), h("p", { class: "muted" }, "You can close this tab.")];
  fill(document.body, [h("main", { class: "stopped" }, ...words)]);
}

/** The File menu works on the maze script, so it brings that into view. @param {() => unknown} action */
const onMaze = (action) => () => (show(0), action());

const menu = menuBar({
  File: [
    { name: "New", run: onMaze(() => maze.startNew()) },
    { name: "Open", key: "o", run: onMaze(() => maze.open()) },
    { name: "Save", key: "s", run: onMaze(() => maze.file.save()) },
    { name: "Save as", run: onMaze(() => maze.file.saveAs()) },
    { name: "Exit", run: exit },
  ],
  Dialogs: [
    { name: "Table", run: showTable },
    { name: "Tree", run: () => showTree(maze.file) },
  ],
});

const brand = h("h1", {}, h("img", { src: "icon.svg", alt: "" }), h("span", {}, "promet"));
fill(document.body, [
  h("header", {}, brand, menu, tabs, h("span", { class: "folder", title: "The served folder" }, about.folder)),
  h("main", {}, ...views.map(({ panel }) => panel)),
  statusBar(),
]);
show(0);
