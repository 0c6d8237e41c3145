// The minefield view. The game is played on the server, which tells only what the player has seen.

import { call, describe } from "../shared/api.js";
import { ask } from "../shared/dialog.js";
import { ARROWS, button, counted, enable, field, h, numberInput, select, textInput } from "../shared/dom.js";
import { Minefield, legend } from "./board.js";
import { comparison } from "./chart.js";
import { History } from "./history.js";
import { Scoreboard } from "./scoreboard.js";

/**
 * @typedef {import("../shared/api.js").Frame} Frame
 * @typedef {{frame: Frame, replay?: number, paused: boolean, queue: Promise<unknown>, over: AbortController}} Game
 */

const WAYS = { ArrowLeft: "←", ArrowUp: "↑", ArrowDown: "↓", ArrowRight: "→" };

export class MinesView {
  #size = numberInput(10, 4, 20);
  #mines = numberInput(12, 0, 99);
  #level = select([
    ["hunt", "Hunt: every mine"],
    ["standard", "Standard: every cell"],
  ]);
  #player = select([
    ["sensor", "Sensor robot"],
    ["sweep", "Sweep robot"],
    ["optimal", "Optimal robot"],
    ["person", "You, by arrow keys"],
  ]);
  #seed = textInput({ placeholder: "random", inputmode: "numeric" });
  /** Milliseconds between moves. */
  #pace = select(
    [
      ["500", "Slow"],
      ["150", "Normal"],
      ["25", "Fast"],
      ["0", "At once"],
    ],
    "150",
  );
  #pause = button("Pause", () => this.#setPaused(!this.#game?.paused));
  #step = button("Step", () => (this.#setPaused(true), this.#order("step")));
  #pad = h(
    "div",
    { class: "tools" },
    ...Object.entries(WAYS).map(([key, sign]) =>
      button(sign, () => this.#steer(key), { "aria-label": key.replace("Arrow", "") }),
    ),
  );
  #message = h("p", { class: "message", "aria-live": "polite" });
  #board = new Minefield();
  #scoreboard = new Scoreboard();
  #history = new History((run) => this.#begin(() => call("mines/replay", { run }), run));
  /** @type {Game | undefined} */
  #game;
  #timer = 0;

  constructor() {
    const controls = {
      Size: this.#size,
      Mines: this.#mines,
      Level: this.#level,
      Player: this.#player,
      Seed: this.#seed,
      Speed: this.#pace,
    };
    const setup = h(
      "form",
      { class: "card panel setup" },
      h("h2", {}, "New game"),
      h("div", { class: "pairs" }, ...Object.entries(controls).map(([label, control]) => field(label, control))),
      h("div", { class: "tools" }, h("button", { class: "primary" }, "Start"), this.#pause, this.#step),
    );
    setup.addEventListener("submit", (event) => {
      event.preventDefault();
      const start = { field: this.#field(), player: this.#player.value, seed: this.#seed.value.trim() || null };
      this.#begin(() => call("mines/start", start));
    });
    this.#size.addEventListener("input", () => this.#preview());
    const top = h("div", { class: "table-top" }, this.#board.element);
    const arena = h(
      "div",
      { class: "card arena" },
      this.#scoreboard.figures,
      top,
      h("div", { class: "tools commentary" }, this.#message, this.#pad),
      legend(),
    );
    const chart = comparison(() => (setup.reportValidity() ? this.#field() : undefined));
    this.element = h("div", { class: "mines" }, setup, arena, this.#scoreboard.times, chart, this.#history.element);
    addEventListener("keydown", (event) => {
      const inControl = event.target instanceof Element && event.target.closest("input, select, header, dialog");
      if (!ARROWS[event.key] || inControl || !this.element.checkVisibility() || !this.#steerable) return;
      event.preventDefault();
      this.#steer(event.key);
    });
    this.#preview();
    this.#render();
  }

  /** Whether a person has made moves in a game that is not over. */
  get driving() {
    return this.#steerable && (this.#game?.frame.route.length ?? 0) > 1;
  }

  get #steerable() {
    const game = this.#game;
    return game?.frame.player === "person" && game.replay === undefined && !game.frame.end;
  }

  shown() {
    if (this.#steerable) this.#board.element.focus();
    this.#history.refresh();
  }

  /** @returns {Promise<boolean>} */
  async mayAbandon() {
    const game = this.#game;
    const unsaved = game?.frame.end?.unsaved;
    if (game && unsaved) {
      const choice = await ask("Unstored game", `Your finished game was not stored: ${unsaved}.`, [
        ["Abandon it", "danger"],
        ["Store again", "primary"],
      ]);
      if (choice !== "Store again") return Boolean(choice);
      game.frame = await call("mines/move", { game: game.frame.game, order: "step" }, game.over.signal);
      this.#moved();
      return this.mayAbandon();
    }
    const text = "Your game is not over, and only finished games are stored.";
    return !this.driving || Boolean(await ask("Unfinished game", text, [["Abandon it", "danger"]]));
  }

  stop() {
    clearTimeout(this.#timer);
    this.#game?.over.abort();
  }

  #field() {
    return { size: this.#size.valueAsNumber, mines: this.#mines.valueAsNumber, level: this.#level.value };
  }

  /** Before the first game, the board shows the chosen size. */
  #preview() {
    if (!this.#size.validity.valid) return;
    const size = this.#size.valueAsNumber;
    this.#mines.max = String(size * size - 1);
    if (!this.#game) this.#board.show({ size, cells: ".".repeat(size * size), route: [[1, 1]] });
  }

  /** @param {() => Promise<Frame>} start @param {number} [replay] */
  async #begin(start, replay) {
    if (!(await this.mayAbandon())) return;
    const frame = await start();
    this.stop();
    this.#game = { frame, replay, paused: false, queue: Promise.resolve(), over: new AbortController() };
    this.#board.element.focus();
    this.#scoreboard.figures.scrollIntoView({ block: "nearest" });
    this.#moved();
  }

  /** @param {string} key */
  #steer(key) {
    this.#order(key.replace("Arrow", "").toLowerCase());
  }

  /** Orders wait their turn, so that quick keystrokes keep their order. @param {string} order */
  #order(order) {
    const game = this.#game;
    if (!game) return;
    game.queue = game.queue.then(async () => {
      if (game.frame.end) return;
      try {
        game.frame = await call("mines/move", { game: game.frame.game, order }, game.over.signal);
        this.#moved();
      } catch (error) {
        if (game.over.signal.aborted) return;
        this.#setPaused(true);
        this.#message.textContent = `${describe(error)}.`;
      }
    });
  }

  /** @param {boolean} paused */
  #setPaused(paused) {
    if (this.#game) this.#game.paused = paused;
    this.#schedule();
    this.#renderControls();
  }

  #moved() {
    this.#render();
    this.#schedule();
    if (this.#game?.frame.end && this.#game.replay === undefined) this.#history.refresh();
  }

  #schedule() {
    clearTimeout(this.#timer);
    if (!this.#game || this.#game.paused || this.#game.frame.end || this.#steerable) return;
    const pace = Number(this.#pace.value);
    this.#timer = setTimeout(() => this.#order(pace ? "step" : "finish"), pace);
  }

  #render() {
    const game = this.#game;
    if (game) this.#board.show(game.frame);
    this.#scoreboard.show(game?.frame, game?.replay === undefined && !game?.frame.end);
    this.#renderControls();
  }

  #renderControls() {
    const runs = this.#game !== undefined && !this.#game.frame.end && !this.#steerable;
    for (const control of [this.#pause, this.#step]) enable(control, runs);
    this.#pause.textContent = runs && this.#game?.paused ? "Resume" : "Pause";
    this.#pad.hidden = !this.#steerable;
    this.#message.textContent = this.#game ? commentary(this.#game) : "Choose a game and press Start.";
  }
}

/** @param {Game} game */
function commentary({ frame: { end, player, route }, replay, paused }) {
  if (!end && replay !== undefined) return `Replaying run ${replay}.`;
  if (!end && player === "person") return "Drive with the arrow keys.";
  if (!end) return paused ? `The ${player} robot waits, and the clock runs on.` : `The ${player} robot is at work.`;
  const bound = end.bound === null ? "" : `; no route has fewer than ${end.bound}`;
  const kept = end.unsaved
    ? `It was not stored: ${end.unsaved}`
    : `${replay === undefined ? "Stored as" : "That was"} run ${end.run}`;
  return `Cleared in ${counted(route.length - 1, "move")}${bound}. ${kept}. The seed was ${end.seed}.`;
}
