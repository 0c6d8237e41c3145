// The server's routes, and the shapes of their replies.

import { Failure } from "./action.js";
import { typeset } from "./dom.js";

/**
 * @typedef {{path: string, name: string, kind: "folder" | "file" | "other", link: boolean,
 *   size: number, mode: number}} Entry `path` is a key for the server; `name` is for showing.
 * @typedef {{charset: string, newline: string}} Spelling
 * @typedef {{version: string, spelling: Spelling, writable: boolean}} FileState
 * @typedef {{entry: Entry, version: string}} Saved
 *
 * @typedef {{text: string, client?: string, problem?: string, doubt?: string}} Line
 *   `client` has the name, surname, phone and age between tabs. Few are ever taken apart.
 * @typedef {{separator: string, columns?: {has_others: boolean}}} Dialect
 * @typedef {{dialect?: Dialect, lines: Line[]}} Table A new one has no dialect.
 * @typedef {{dialect: Dialect, texts: string[], clients: string[], noted: number[],
 *   notes: string[]}} PackedTable
 *
 * @typedef {{name: string, text: string}} Example
 * @typedef {{line: number, column: number, width: number, message: string}} Fault
 * @typedef {{tasks: string[], models: number, config: boolean[], names: string[], svg: string,
 *   limit: string, basis: string}} Picture `basis` changes with the maze or its configuration.
 * @typedef {{question: string, answer: string, escapes: boolean, flips: number[],
 *   explanation: string, engines: string[], confirmed: boolean}} Solution
 * @typedef {{at_least: number, best: number[] | null} | null} Bounds
 * @typedef {{question: string, confirmed: boolean, so_far: {hack: Bounds, seal: Bounds},
 *   hacks: {listed: number[][], count: number | null, always: number[]} | null,
 *   why: {rooms: number[], names: string[], reason: string[], best: number[] | null} | null,
 *   seal: {flips: number[] | null} | null}} Analysis A part that ran out of time is null.
 * @typedef {{task: number, question: string | null, verdict: string, correct: boolean,
 *   given: string | null, reason: string}} Verdict
 *
 * @typedef {{cell: [number, number], moves: number, seconds: number}} Explosion
 * @typedef {{run: number | null, seed: string, bound: number | null, unsaved: string | null}} End
 * @typedef {{game: number, player: string, level: string, size: number, mines: number,
 *   score: number, seconds: number, cells: string, route: [number, number][],
 *   explosions: Explosion[], end: End | null}} Frame What the player has seen of a game.
 * @typedef {{id: number, started: number, player: string, level: string, size: number,
 *   mines: number, score: number, moves: number, seconds: number}} Run
 * @typedef {{rows: (Run | {id: number, damage: string})[], total: number,
 *   older: number | null}} Runs
 * @typedef {{robot: string, mean: number, fewest: number, most: number}} Performance
 * @typedef {{size: number, mine_count: number, level: string, fields: number,
 *   exact_fields: number, lower_bound: number, robots: Performance[]}} Comparison
 *
 * @typedef {{
 *   "about": {folder: string, examples: Example[]},
 *   "exit": null,
 *   "files/list": {entries: Entry[], omitted: number},
 *   "files/read": {text: string} & FileState,
 *   "files/state": FileState,
 *   "files/save": Saved,
 *   "files/save-new": Saved,
 *   "files/create": Entry,
 *   "files/rename": Entry,
 *   "files/permit": Entry,
 *   "files/delete": null,
 *   "clients/open": PackedTable & FileState,
 *   "clients/reread": PackedTable,
 *   "clients/write": {text: string},
 *   "maze/draw": {error?: Fault, picture?: Picture},
 *   "maze/solve": Solution,
 *   "maze/analyse": Analysis,
 *   "maze/export": string,
 *   "maze/judge": {tasks: number, correct: number, verdicts: Verdict[]},
 *   "maze/course": {limit: number, persists: boolean},
 *   "maze/generate": string,
 *   "maze/import": string,
 *   "queens/next": number[] | null,
 *   "queens/count": string,
 *   "mines/start": Frame,
 *   "mines/replay": Frame,
 *   "mines/move": Frame,
 *   "mines/runs": Runs,
 *   "mines/compare": Comparison,
 * }} Replies
 */

const token = new URLSearchParams(location.search).get("token") ?? "";

/** The server stops any one request's work after this long. */
export const limit = { seconds: 30 };

/** In MiB. */
const LARGEST_REQUEST = 16;
/** In characters. Chromium sends a longer one twice as quickly as a `Blob`. */
const LONG_REQUEST = 100_000;

export const UNANSWERED = 0;
export const NOT_FOUND = 404;
/** The text does not fit the encoding that was asked for. */
export const UNSPELLABLE = 406;
const TOO_LARGE = 413;

/** A request that was not carried out. */
export class Refusal extends Failure {
  /** @param {number} status @param {string} message */
  constructor(status, message) {
    super(typeset(message.charAt(0).toUpperCase() + message.slice(1)));
    this.status = status;
  }
}

/** @param {unknown} error @param {number} status @returns {error is Refusal} */
export function isRefusal(error, status) {
  return error instanceof Refusal && error.status === status;
}

/**
 * Aborting `signal` closes the connection, which stops the work on the server.
 * @template {keyof Replies} R
 * @param {R} route @param {object} [request] @param {AbortSignal} [signal]
 * @returns {Promise<Replies[R]>}
 */
export async function call(route, request = {}, signal) {
  const query = new URLSearchParams({ token, seconds: String(limit.seconds) });
  const json = JSON.stringify(request, (_, value) =>
    typeof value === "string" ? value.toWellFormed() : value,
  );
  const body = json.length > LONG_REQUEST ? new Blob([json]) : json;
  // The server would close the connection, and the browser would not pass on why.
  if (body instanceof Blob && body.size > LARGEST_REQUEST << 20) {
    throw new Refusal(
      TOO_LARGE,
      `The text is over the limit of ${LARGEST_REQUEST} MiB for a request`,
    );
  }
  let response;
  let text;
  try {
    response = await fetch(`do/${route}?${query}`, { method: "POST", body, signal });
    text = await response.text();
  } catch {
    signal?.throwIfAborted();
    throw new Refusal(UNANSWERED, "The server does not answer. Is `promet serve` still running?");
  }
  signal?.throwIfAborted();
  if (!response.ok) throw new Refusal(response.status, text);
  return JSON.parse(text);
}
