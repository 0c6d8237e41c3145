// The runs in the database, the latest first.

import { call, describe } from "../shared/api.js";
import { button, fill, h, row, table } from "../shared/dom.js";
import { dateAndTime, duration } from "./scoreboard.js";

const HEADINGS = ["Run", "", "Player", "Level", "Size", "Mines", "Score", "Moves", "Time", "Started"];

export class History {
  #content = h("div", { class: "runs" });
  element = h("div", { class: "card panel history" }, h("h2", {}, "History"), this.#content);
  #onReplay;

  /** @param {(run: number) => unknown} onReplay */
  constructor(onReplay) {
    this.#onReplay = onReplay;
  }

  async refresh() {
    try {
      const { runs, damaged } = await call("mines/history");
      const rows = runs.map(({ id, started, player, level, size, mines, score, moves, seconds }) => {
        const replay = button("Replay", () => this.#onReplay(id), { class: "link", "aria-label": `Replay run ${id}` });
        return row([
          id,
          replay,
          player,
          level,
          size,
          mines,
          score,
          moves,
          duration(seconds),
          dateAndTime.format(started),
        ]);
      });
      const list = table(HEADINGS, h("tbody", {}, ...rows), { "aria-label": "Runs" });
      fill(this.#content, [
        rows.length ? h("div", { class: "scroll" }, list) : h("p", { class: "muted" }, "Finished runs are kept here."),
        ...damaged.map((reason) => h("p", { class: "error" }, reason)),
      ]);
    } catch (error) {
      fill(this.#content, [h("p", { class: "error" }, describe(error))]);
    }
  }
}
