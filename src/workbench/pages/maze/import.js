// Another problem as a maze: whatever `promet convert --from` reads.

import { call } from "../shared/api.js";
import { form } from "../shared/dialog.js";
import { field, h, select, textInput } from "../shared/dom.js";

/** @typedef {import("../files/document.js").Opened} Opened */

/** Each format's usual file names, and how its text usually starts. */
const FORMATS = [
  { format: "cnf", label: "DIMACS CNF", name: /\.(cnf|dimacs)$/i, line: /^p\s+cnf\s/m },
  { format: "hitting-set", label: "PACE hitting set", name: /\.(hgr|hs)$/i, line: /^p\s+hs\s/m },
  { format: "orlib", label: "OR-Library set cover", name: /^scp\w*\.txt$|\.(scp|orlib)$/i },
  { format: "edges", label: "Labelled edges: FROM TO LABEL…", name: /\.(edges|edgelist)$/i },
  {
    format: "dot",
    label: "Graphviz DOT",
    name: /\.(dot|gv)$/i,
    line: /^(strict +)?(di)?graph\b/im,
  },
];
const GRAPHS = ["edges", "dot"];

/**
 * The format that a file seems to be in, if it is not a script.
 * @param {Opened} file @param {boolean} [byName] Whether to go by its name alone.
 */
export function formatOf({ entry, text }, byName = false) {
  if (/\.(maze|json)$/i.test(entry.name)) return undefined;
  const byText = FORMATS.find(({ line }) => !byName && line?.test(text));
  return (byText ?? FORMATS.find(({ name }) => name.test(entry.name)))?.format;
}

/** @param {Opened} file @returns {Promise<import("../shared/api.js").Example | undefined>} */
export function importFrom(file) {
  const format = select(
    FORMATS.map(({ format, label }) => [format, label]),
    formatOf(file),
  );
  const source = textInput({ required: true });
  const target = textInput({ required: true });
  const undirected = h("input", { type: "checkbox" });
  const journey = h(
    "fieldset",
    { class: "pairs" },
    field("Source node", source),
    field("Target node", target),
    h("label", { class: "tools" }, undirected, "Undirected"),
  );
  const update = () => {
    journey.disabled = journey.hidden = !GRAPHS.includes(format.value);
  };
  format.addEventListener("change", update);
  update();

  const hint =
    `${file.entry.name} becomes a new script, whose best hack is the problem's smallest ` +
    "solution. The file itself does not change.";
  const fields = [h("p", { class: "muted" }, hint), field("Format", format), journey];
  return form("Import", fields, "Import", async (signal) => {
    const problem = {
      text: file.text,
      format: format.value,
      source: source.value.trim(),
      target: target.value.trim(),
      undirected: undirected.checked,
    };
    const text = await call("maze/import", problem, signal);
    const stem = file.entry.name.replace(/\.[^.]*$/, "");
    return { name: `${stem}.${text.startsWith("{") ? "json" : "maze"}`, text };
  });
}
