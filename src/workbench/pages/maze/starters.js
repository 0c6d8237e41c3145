// Something to start from: a bundled example, or a generated maze.

import { call } from "../shared/api.js";
import { Dialog, form } from "../shared/dialog.js";
import { button, field, h, numberInput, select, textInput } from "../shared/dom.js";

/** @typedef {import("../shared/api.js").Example} Example */

/** @type {Record<string, string | undefined>} */
const BLURBS = {
  "vault.maze": "A graph with cycles, where the obvious flip closes another room.",
  "tree.maze": "A binary tree, as in the assignment, under two configurations.",
  "manor.json": "Named rooms with any number of doors, in JSON.",
};

/** @param {Example[]} examples */
export async function chooseExample(examples) {
  const dialog = new Dialog("Examples");
  /** @type {Example | undefined} */
  let chosen;
  const choices = examples.map((example) => {
    const label = [
      h("strong", {}, example.name),
      h("span", { class: "muted" }, BLURBS[example.name]),
    ];
    const choose = () => {
      chosen = example;
      dialog.close();
    };
    return button(label, choose, { class: "choice" });
  });
  await dialog.show(choices, [button("Cancel", dialog.dismiss)]);
  return chosen;
}

const shape = select([
  ["tree", "Binary tree"],
  ["dag", "Merging corridors"],
  ["cyclic", "With cycles"],
  ["corridor", "One corridor"],
]);
const outcome = select(
  [
    ["any", "Left to chance"],
    ["0", "No flip"],
    ["1", "1 flip"],
    ["2", "2 flips"],
    ["3", "3 flips"],
    ["5", "5 flips"],
    ["tie", "A tie of 2 flips"],
    ["impossible", "Impossible"],
  ],
  "2",
);
const rooms = numberInput(12, 1, 100_000);
const models = numberInput(4, 1, 100_000);
const seed = textInput({ value: "1", inputmode: "numeric", required: true });

/** @returns {Promise<Example | undefined>} */
export function generate() {
  const fields = Object.entries({
    Shape: shape,
    "Best hack": outcome,
    Rooms: rooms,
    Models: models,
    Seed: seed,
  });
  const grid = h(
    "div",
    { class: "pairs" },
    ...fields.map(([label, control]) => field(label, control)),
  );
  return form("Generate a maze", [grid], "Generate", async (signal) => {
    const sizes = { rooms: rooms.valueAsNumber, models: models.valueAsNumber };
    const recipe = { shape: shape.value, outcome: outcome.value, seed: seed.value, ...sizes };
    const text = await call("maze/generate", recipe, signal);
    return { name: `${recipe.shape}-${recipe.seed.trim()}.maze`, text };
  });
}
