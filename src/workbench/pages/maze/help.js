// How to read a room and write a script.

import { Dialog } from "../shared/dialog.js";
import { button, h, row, table } from "../shared/dom.js";

const ROOMS =
  "A room shows its number, its type, and the model of its device with that model's state, open " +
  "or closed. ✓ means passable and ✗ blocked. An arrow is a one-way door, and the thick ones " +
  "are a shortest way out. Flipping a model changes its state in every room that has it.";

const TYPES = [
  ["type 1", "always"],
  ["type 2", "when its model is open"],
  ["type 3", "when its model is closed"],
];

const COMMANDS = [
  [
    "maze 2 2\n1 1 2  2 exit\n2 2 3  0 0",
    "A maze of 2 rooms and 2 models. Each row is a room, its model, its type and its two doors. " +
      "A door is a room, or 0 or exit. Room 1 is the entrance.",
  ],
  [
    "tree 2\n1 2  0  2 3 0 0",
    "A binary tree of 2 models: a room's model and type, then its left and right doors. A door " +
      "is 0 or exit, or the next room written out in place.",
  ],
  ["config open closed", "A state for each model: open or 1, closed or 0."],
  ["check", "Can one get out? The answer is trapped, or exit and the fewest rooms on the way."],
  [
    "hack\nhack 5\nhack any",
    "Which fewest flips open a way, of at most 2, 5 or any number? The answer is impossible, or " +
      "flip, their number and their models. Of equals, the smallest list wins.",
  ],
  ["# a comment", "Ignored to the end of the line."],
];

const JSON_FORM =
  "A script that starts with { is JSON, with named rooms and any number of doors. " +
  "Examples has one, manor.json.";

const COURSE =
  "A course file is in use, so the script is read with its words and layout. Where it says " +
  "nothing, promet's own apply, as they are given beneath it.";

/** @param {string} [course] The text of the course file, if one is in use. */
export function showHelp(course) {
  const dialog = new Dialog("Rooms and scripts", { size: "wide" });
  const types = TYPES.map((cells) => row(cells));
  const commands = COMMANDS.map(([example, meaning]) => row([h("pre", {}, example), meaning]));
  const text = h(
    "div",
    { class: "help", tabindex: 0 },
    h("p", {}, ROOMS),
    table(["A room of", "Is passable"], h("tbody", {}, ...types)),
    course && h("div", {}, h("p", {}, COURSE), h("pre", { class: "scroll" }, course.trim())),
    table(["In a script", "Means"], h("tbody", {}, ...commands), { class: "commands" }),
    h("p", {}, JSON_FORM),
  );
  return dialog.show([text], [button("Close", dialog.dismiss)]);
}
