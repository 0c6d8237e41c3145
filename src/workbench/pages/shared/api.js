// The server's routes, and the shapes of their replies.

import { typeset } from "./dom.js";

/**
 * @typedef {{path: string, name: string, kind: "folder" | "file" | "other", link: boolean, size: number,
 *   mode: number}} Entry A file or folder. `path` is a key for the server; `name` is for showing.
 * @typedef {{entry: Entry, version: string, converted: boolean}} Saved
 * @typedef {{name: string, surname: string, phone: string, age: string}} Client
 * @typedef {{text: string, client?: Client | null, problem?: string}} Line
 * @typedef {{name: string, text: string}} Example
 * @typedef {{line: number, column: number, message: string}} Fault
 * @typedef {{tasks: string[], models: number, config: boolean[], svg: string}} Picture
 * @typedef {{question: string, answer: string, escapes: boolean, flips: number[], explanation: string, sat: boolean,
 *   bfs: boolean, confirmed: boolean}} Solution
 * @typedef {{task: number, question: string | null, verdict: string, correct: boolean, given: string | null,
 *   reason: string}} Verdict
 * @typedef {{cell: [number, number], moves: number, seconds: number}} Explosion
 * @typedef {{run: number | null, seed: string, bound: number | null, unsaved: string | null}} End
 * @typedef {{game: number, player: string, size: number, mines: number, score: number, seconds: number, cells: string,
 *   route: [number, number][], explosions: Explosion[], end: End | null}} Frame What the player has seen of a game.
 * @typedef {{id: number, started: number, player: string, level: string, size: number, mines: number, score: number,
 *   moves: number, seconds: number}} Run
 * @typedef {{size: number, mine_count: number, level: string, fields: number, lower_bound: number,
 *   robots: {robot: string, mean: number, fewest: number, most: number}[]}} Comparison
 *
 * @typedef {{
 *   "about": {folder: string, examples: Example[]},
 *   "exit": null,
 *   "files/list": {entries: Entry[], omitted: number},
 *   "files/read": {text: string, version: string},
 *   "files/save": Saved,
 *   "files/save-new": Saved,
 *   "files/create": Entry,
 *   "files/rename": Entry,
 *   "files/permit": Entry,
 *   "files/delete": null,
 *   "clients/read": Line[],
 *   "clients/write": Line,
 *   "maze/draw": {error?: Fault, picture?: Picture},
 *   "maze/solve": Solution,
 *   "maze/export": string,
 *   "maze/judge": {tasks: number, correct: number, verdicts: Verdict[]},
 *   "maze/generate": string,
 *   "queens/next": number[] | null,
 *   "queens/count": string,
 *   "mines/start": Frame,
 *   "mines/replay": Frame,
 *   "mines/move": Frame,
 *   "mines/history": {runs: Run[], damaged: string[]},
 *   "mines/compare": Comparison,
 * }} Replies
 */

const token = new URLSearchParams(location.search).get("token") ?? "";

/** The server stops any one request's work after this long. */
export const limit = { seconds: 30 };

export const NOT_FOUND = 404;
export const CONFLICT = 409;

/** A request that was not carried out. Its message is fit to show. */
export class Refusal extends Error {
  /** @param {number} status @param {string} message */
  constructor(status, message) {
    super(typeset(message.charAt(0).toUpperCase() + message.slice(1)));
    this.status = status;
  }
}

/**
 * Aborting `signal` closes the connection, which stops the work on the server.
 * @template {keyof Replies} R
 * @param {R} route @param {object} [request] @param {AbortSignal} [signal]
 * @returns {Promise<Replies[R]>}
 */
export async function call(route, request = {}, signal) {
  const address = `do/${route}?${new URLSearchParams({ token, seconds: String(limit.seconds) })}`;
  const body = JSON.stringify(request, (_, value) => (typeof value === "string" ? value.toWellFormed() : value));
  const response = await fetch(address, { method: "POST", body, signal }).catch(() => {
    signal?.throwIfAborted();
    throw new Refusal(0, "The server does not answer. Is `promet serve` still running?");
  });
  const text = await response.text();
  signal?.throwIfAborted();
  if (!response.ok) throw new Refusal(response.status, text);
  return JSON.parse(text);
}

/** @param {unknown} error */
export function describe(error) {
  return error instanceof Error ? error.message : String(error);
}
