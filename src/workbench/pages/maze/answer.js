// An answer with its explanation, and saving what the library wrote.

import { button, h } from "../shared/dom.js";

/** @typedef {"certificate" | "cnf" | "svg" | "script"} Download */

/** @type {Record<Download, string>} */
const LABELS = { certificate: "Certificate", cnf: "CNF", svg: "SVG", script: "Script" };

/**
 * @param {string} label @param {Download[]} kinds
 * @param {(what: Download) => unknown} download @param {string} [style]
 */
export function downloads(label, kinds, download, style) {
  const buttons = kinds.map((what) => button(LABELS[what], () => download(what), { class: style }));
  return h(
    "div",
    { class: "group", role: "group", "aria-label": label },
    h("span", { class: "muted" }, label),
    ...buttons,
  );
}

/** @param {string} stem @param {Download} what @param {string} text */
export function offer(stem, what, text) {
  const extension = { certificate: "cert", cnf: "cnf", svg: "svg", script: text.startsWith("{") ? "json" : "maze" }[
    what
  ];
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  h("a", { href, download: `${stem}.${extension}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {import("../shared/api.js").Solution} solution @param {(what: Download) => unknown} download */
export function answerCard({ question, answer, escapes, explanation, sat, bfs, confirmed }, download) {
  const engines = sat && bfs ? "SAT and BFS agree" : `${sat ? "SAT" : "BFS"} alone`;
  const proof = confirmed
    ? h("span", { class: "tag good" }, "✓ Certificate confirmed")
    : h("span", { class: "tag warn" }, "Not confirmed: the proof ran out of time");
  const result = h("output", { class: escapes ? "good" : "bad", "aria-label": "Answer" }, answer);
  return [
    h("p", { class: "result" }, h("span", { class: "muted" }, `${question} →`), result),
    h("p", { class: "tools" }, proof, h("span", { class: "tag" }, engines)),
    h(
      "ul",
      {},
      ...explanation
        .trimEnd()
        .split("\n")
        .map((line) => h("li", {}, line.replaceAll(" -> ", " → "))),
    ),
    downloads("For this answer", ["script", "certificate", "cnf"], download, "link"),
  ];
}
