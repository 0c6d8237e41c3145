// Puts the window together: the menu bar, the three views and the status bar.

import { followMove, showTable } from "./files/table.js";
import { showTree } from "./files/tree.js";
import { MazeView } from "./maze/view.js";
import { menuBar } from "./menu.js";
import { MinesView } from "./mines/view.js";
import { QueensView } from "./queens/view.js";
import { dropDoublePresses, inBackground, onFailure, titled } from "./shared/action.js";
import { call } from "./shared/api.js";
import { fill, h } from "./shared/dom.js";
import { showFailure } from "./shared/failure.js";
import { statusBar } from "./shared/status.js";
import { mayDiscard, release } from "./shared/work.js";
import { Tabs } from "./tabs.js";

onFailure(showFailure);
dropDoublePresses();

const about = await call("about");
const maze = new MazeView(about.examples);
const mines = new MinesView();
const tabs = new Tabs({ Maze: maze, Queens: new QueensView(), Minefield: mines });

async function exit() {
  if (!(await mayDiscard())) return;
  await call("exit");
  release();
  mines.stop();
  document.title = "promet has stopped";
  const heading = h("h1", {}, "The workbench has stopped");
  const advice = h("p", { class: "muted" }, "You can close this tab.");
  fill(document.body, [h("main", { class: "stopped" }, heading, advice)]);
}

/** The File menu works on the script, so it brings that into view. @param {() => unknown} action */
function onMaze(action) {
  return () => {
    tabs.go("Maze");
    return action();
  };
}

function manageFiles() {
  return showTree((old, now) => {
    maze.followMove(old, now);
    followMove(old, now);
  });
}

const menu = menuBar({
  File: [
    { name: "New", run: onMaze(() => maze.startNew()) },
    { name: "Open", key: "o", run: onMaze(() => maze.open()) },
    { name: "Save", key: "s", repeats: true, run: onMaze(() => maze.file.save()) },
    { name: "Save as", run: onMaze(() => maze.file.saveAs()) },
    { name: "Exit", run: exit },
  ],
  Dialogs: [
    { name: "Table", run: showTable },
    { name: "Tree", run: manageFiles },
  ],
});

const brand = h("h1", {}, h("img", { src: "icon.svg", alt: "" }), h("span", {}, "promet"));
const folder = h("span", { class: "folder", title: "The served folder" }, about.folder);
// Nothing can be typed before the files are back, and a failure needs the window to be shown in.
const resumed = titled("Not opened again", maze.resume());
await Promise.allSettled([resumed]);
fill(document.body, [h("header", {}, brand, menu, tabs.list, folder), tabs.panels, statusBar()]);
tabs.followAddress();
inBackground(maze, () => resumed);
