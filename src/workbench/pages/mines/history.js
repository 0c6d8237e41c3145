// The runs in the database, a page at a time, the latest first.

import { inBackground, titled, turns } from "../shared/action.js";
import { call } from "../shared/api.js";
import {
  button,
  counted,
  enable,
  fill,
  h,
  panel,
  repeatingButton,
  row,
  table,
} from "../shared/dom.js";
import { oneTabStop } from "../shared/keys.js";
import { dateAndTime, duration } from "./scoreboard.js";

/** @typedef {import("../shared/api.js").Runs} Runs */

const HEADINGS = [
  "Run",
  "",
  "Player",
  "Level",
  "Size",
  "Mines",
  "Score",
  "Moves",
  "Time",
  "Started",
];
const PAGE = 100;

export class History {
  #range = h("output", { class: "notice", "aria-label": "Runs shown" });
  #newer = repeatingButton("Newer", () => this.#turn(-1));
  #older = repeatingButton("Older", () => this.#turn(1));
  #content = h("div", { class: "runs" });
  element = panel(
    "History",
    h("div", { class: "tools" }, this.#range, this.#newer, this.#older),
    this.#content,
  );
  /** For each page met so far, the run that it starts below. @type {(number | null)[]} */
  #starts = [null];
  #page = 0;
  /** Pages are turned one after another, since each says where the next starts. */
  #inTurn = turns();
  #onReplay;

  /** @param {(run: number) => unknown} onReplay */
  constructor(onReplay) {
    this.#onReplay = onReplay;
  }

  /** Shows the latest runs. */
  refresh() {
    return this.#turn(-Infinity);
  }

  /** @param {number} pages */
  #turn(pages) {
    return this.#inTurn(async () => {
      const page = Math.max(0, Math.min(this.#page + pages, this.#starts.length - 1));
      const runs = call("mines/runs", { before: this.#starts[page], count: PAGE });
      await inBackground(this, async () => this.#show(page, await titled("No history", runs)));
    });
  }

  /** @param {number} page @param {Runs} runs */
  #show(page, { rows, total, older }) {
    this.#page = page;
    this.#starts.length = page + 1;
    if (older !== null) this.#starts.push(older);
    enable(this.#newer, page > 0);
    enable(this.#older, older !== null);

    const [first, last] = [1, rows.length].map((place) => (page * PAGE + place).toLocaleString());
    const all = counted(total, "run");
    this.#range.textContent =
      rows.length < total ? `${first} to ${last} of ${all}, latest first` : all;
    const body = oneTabStop(h("tbody", {}, ...rows.map((run) => this.#row(run))));
    const list = h("div", { class: "scroll" }, table(HEADINGS, body, { "aria-label": "Runs" }));
    const empty = h("p", { class: "muted" }, "Finished runs are kept here.");
    fill(this.#content, [rows.length > 0 ? list : empty]);
  }

  /** @param {Runs["rows"][number]} run */
  #row(run) {
    if ("damage" in run) {
      const words = h(
        "td",
        { class: "bad", colspan: HEADINGS.length - 1 },
        `Damaged: ${run.damage}`,
      );
      return h("tr", {}, h("td", {}, String(run.id)), words);
    }
    const { id, started, player, level, size, mines, score, moves, seconds } = run;
    const attributes = { class: "link", "aria-label": `Replay run ${id}` };
    const replay = button("Replay", () => this.#onReplay(id), attributes);
    const times = [duration(seconds), dateAndTime.format(started)];
    return row([id, replay, player, level, size, mines, score, moves, ...times]);
  }
}
