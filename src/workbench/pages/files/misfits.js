// The lines of a clients file that were not understood or are in doubt, and correcting one.

import { Failure } from "../shared/action.js";
import { call } from "../shared/api.js";
import { form, passingWork } from "../shared/dialog.js";
import { button, counted, field, h, textInput, typeset } from "../shared/dom.js";
import { oneTabStop } from "../shared/keys.js";
import { textOf, unpack } from "./clients.js";

/** @typedef {import("../shared/api.js").Line} Line */
/** @typedef {import("../shared/api.js").Table} Table */
/** @typedef {{number: number, line: Line}} Misfit */

const LISTED = 100;
/** How many lines stand in for a long file. */
const SAMPLE = 200;
/** What á, é, í, ó, ú and ñ of the MS-DOS and Macintosh code pages look like in Latin-1. */
const GARBLED = /\p{L}{1,20}(?:[‚¢£¤‡]|[¡–—](?=\p{Ll})|(?<=\p{Ll})Ž)[^\s,;|"]*/u;

/** Why a text that was read as Latin-1 may not be. @param {string} text */
export function garbleWarning(text) {
  const [word] = (/[‚¢£¤‡¡–—Ž]/.test(text) && GARBLED.exec(text)) || [];
  const advice =
    `“${word}” looks garbled, as in a file saved as CSV for MS-DOS or Macintosh. ` +
    "Save it again from the spreadsheet as CSV UTF-8.";
  return word && h("p", {}, advice);
}

/** @param {Line} line */
function reasonFor({ problem, doubt }) {
  return h("p", { class: "muted" }, typeset(problem ?? doubt ?? ""));
}

/** @param {Misfit[]} misfits @param {(line: Line) => unknown} onCorrect */
export function misfitLists(misfits, onCorrect) {
  const unread = misfits.filter(({ line }) => line.problem);
  const doubted = misfits.filter(({ line }) => line.doubt);
  return [
    ...list(unread, "not understood, and kept in the file unchanged", onCorrect),
    ...list(doubted, "read by a guess", onCorrect),
  ];
}

/** @param {Misfit[]} misfits @param {string} state @param {(line: Line) => unknown} onCorrect */
function list(misfits, state, onCorrect) {
  if (misfits.length === 0) return [];
  const items = misfits.slice(0, LISTED).map(({ number, line }) => {
    const correct = button("Correct", () => onCorrect(line), { class: "link" });
    return h("li", {}, `Line ${number}: `, h("code", {}, line.text), correct, reasonFor(line));
  });
  if (misfits.length > LISTED) items.push(h("li", {}, `and ${misfits.length - LISTED} more`));
  const title = `${counted(misfits.length, "line")} ${state}`;
  return [h("strong", {}, title), oneTabStop(h("ul", {}, ...items))];
}

/**
 * The table with one line changed. That may change how the others read, as a heading does.
 * @param {Table} table @param {number} at @param {string} text @param {AbortSignal} signal
 * @returns {Promise<Table>}
 */
async function withLine({ lines, dialect }, at, text, signal) {
  const reread = (/** @type {Line[]} */ some) =>
    call("clients/reread", { text: textOf(some) }, signal).then(unpack);
  const changed = lines.with(at, { text });
  const mayBeHeading = (/** @type {Line} */ line) =>
    !line.client && !line.problem && line.text !== "";
  // Without any client it is the heading that is being corrected, and that needs the whole file.
  const hasClients = lines.some((line) => line.client);
  if (hasClients && lines.length > SAMPLE && !lines.slice(SAMPLE).some(mayBeHeading)) {
    // If the top of the file shows the same dialect, a client reads there as it does in the whole.
    const sample = await reread(changed.filter((_, index) => index < SAMPLE || index === at));
    const line = sample.lines.at(Math.min(at, SAMPLE));
    const readsAsBefore = (/** @type {Line} */ other, /** @type {number} */ index) =>
      other === line || other.problem === lines[index].problem;
    const isSame =
      JSON.stringify(sample.dialect) === JSON.stringify(dialect) &&
      sample.lines.every(readsAsBefore);
    if (isSame && line?.client && line.text === text)
      return { lines: lines.with(at, line), dialect };
  }
  return reread(changed);
}

/** @param {Line} line @param {Table} whole @returns The table with the line corrected. */
export function correct(line, whole) {
  const isTall = line.text.includes("\n");
  const input = isTall ? h("textarea", { rows: 3, spellcheck: "false" }) : textInput();
  input.value = line.text;
  /** @param {AbortSignal} signal */
  const reread = async (signal) => {
    const at = whole.lines.indexOf(line);
    const table = await withLine(whole, at, input.value, signal);
    const problem = table.lines.at(at)?.problem;
    if (problem) throw new Failure(typeset(problem), "Still not understood");
    return table;
  };
  const correction = passingWork(
    () => (input.value === line.text ? "" : input.value),
    "Unfinished correction",
    "Your correction has not been applied.",
  );
  const insertTab = () => {
    input.setRangeText("\t", input.selectionStart ?? 0, input.selectionEnd ?? 0, "end");
    input.focus();
  };
  const hasTabs = line.text.includes("\t") || whole.dialect?.separator === "tabs";
  const fields = [
    field("Line", input),
    // The Tab key leaves the field.
    hasTabs && h("div", {}, button("Insert a tab", insertTab)),
    reasonFor(line),
  ];
  return form("Correct the line", fields, "Apply", reread, { size: "medium", works: [correction] });
}
