// The minefield view. The game is played on the server, which tells only what the player has seen.

import { Failure, inBackground, turns } from "../shared/action.js";
import { call } from "../shared/api.js";
import { ask } from "../shared/dialog.js";
import { counted, enable, h, repeatingButton } from "../shared/dom.js";
import { Job } from "../shared/job.js";
import { ARROWS } from "../shared/keys.js";
import { guard, replacement } from "../shared/work.js";
import { Minefield, legend } from "./board.js";
import { comparison } from "./chart.js";
import { History } from "./history.js";
import { Scoreboard } from "./scoreboard.js";
import { Setup } from "./setup.js";

/**
 * @typedef {import("../shared/api.js").Frame} Frame
 * @typedef {object} Game
 * @property {Frame} frame
 * @property {number} [replay] The run, if this is a replay.
 * @property {boolean} paused
 * @property {ReturnType<typeof turns>} inTurn
 * @property {AbortController} over
 */

const WAYS = { ArrowLeft: "←", ArrowUp: "↑", ArrowDown: "↓", ArrowRight: "→" };
/** In milliseconds. A game that is played at once and ends within this shows only its end. */
const BRIEF = 100;

/** It is also the `Work` that guards the game. */
export class MinesView {
  /** @type {Game | undefined} */
  #game;
  #timer = 0;
  #starting = new Job();
  #pause = repeatingButton("Pause", () => this.#setPaused(!this.#game?.paused));
  #step = repeatingButton("Step", () => {
    this.#setPaused(true);
    this.#order("step");
  });
  #ways = new Map(
    Object.entries(WAYS).map(([key, sign]) => [
      key,
      repeatingButton(sign, () => this.#steer(key), { "aria-label": key.replace("Arrow", "") }),
    ]),
  );
  #pad = h("div", { class: "tools" }, ...this.#ways.values());
  #badge = h("span", { class: "tag warn replay" });
  #message = h("p", { class: "message", "aria-live": "polite" });
  #board = new Minefield();
  #scoreboard = new Scoreboard();
  #history = new History((run) => this.#begin("mines/replay", { run }));
  #setup = new Setup(
    [this.#pause, this.#step],
    (start) => this.#begin("mines/start", start),
    (size) => this.#preview(size),
  );
  #arena = h(
    "div",
    { class: "card arena" },
    this.#scoreboard.figures,
    h("div", { class: "table-top" }, this.#board.element, this.#starting.element),
    h("div", { class: "tools commentary" }, this.#badge, this.#message, this.#pad),
    legend(),
  );
  element = h(
    "div",
    { class: "mines" },
    this.#setup.element,
    this.#arena,
    this.#scoreboard.times,
    comparison(() => this.#setup.field()),
    this.#history.element,
  );

  constructor() {
    addEventListener("keydown", (event) => {
      if (!ARROWS[event.key] || event.altKey || event.defaultPrevented) return;
      const { target } = event;
      const inControl =
        target instanceof Element && target.closest("input, select, header, dialog");
      if (inControl || !this.element.checkVisibility() || !this.#steerable) return;
      event.preventDefault();
      this.#steer(event.key);
    });
    guard(this);
    this.#render();
  }

  /** Whether there is a game that is not stored. A person's counts from its first move. */
  get atRisk() {
    if (!this.#game || this.#game.replay !== undefined) return false;
    const { end, player, route } = this.#game.frame;
    return end ? Boolean(end.unsaved) : player !== "person" || route.length > 1;
  }

  /** A robot's moves are no news to one who has just given up its game. */
  get revision() {
    const frame = this.#game?.frame;
    return `${frame?.game} ${this.#steerable && frame?.route.length}`;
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
  async mayDiscard() {
    const game = this.#game;
    if (!game || !this.atRisk) return true;
    const unsaved = game.frame.end?.unsaved;
    if (!unsaved) {
      const text = "The game is not over, and only finished games are stored.";
      return Boolean(await ask("Unfinished game", text, [["Abandon it", "danger"]]));
    }
    const choice = await ask("Unstored game", `The finished game was not stored: ${unsaved}.`, [
      ["Abandon it", "danger"],
      ["Store again", "primary"],
    ]);
    if (choice !== "Store again") return Boolean(choice);
    await this.#move(game, "step");
    return this.mayDiscard();
  }

  stop() {
    clearTimeout(this.#timer);
    this.#game?.over.abort();
  }

  /** Before the first game, the board shows the chosen size. @param {number} size */
  #preview(size) {
    if (!this.#game) this.#board.show({ size, cells: ".".repeat(size * size), route: [[1, 1]] });
  }

  /** @param {"mines/start" | "mines/replay"} route @param {{run?: number}} request */
  async #begin(route, request) {
    const start = () => this.#starting.run("Starting", route, request);
    const frame = await replacement([this], start);
    if (this.#steerable) this.#board.element.focus();
    if (!frame) return;
    this.stop();
    const over = new AbortController();
    this.#game = { frame, replay: request.run, paused: false, inTurn: turns(), over };
    this.#board.element.focus({ preventScroll: true });
    this.#arena.scrollIntoView({ block: "nearest" });
    if (this.#setup.pace > 0 || this.#steerable || frame.end) return this.#moved();
    // Painting the first frame would take longer than most whole games.
    this.#order("finish");
    this.#timer = setTimeout(() => this.#render(), BRIEF);
  }

  /** @param {Game} game @param {string} order */
  async #move(game, order) {
    game.frame = await call("mines/move", { game: game.frame.game, order }, game.over.signal);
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
    game.inTurn(async () => {
      if (game.frame.end) return;
      const before = game.frame;
      await inBackground(this, () => this.#move(game, order));
      if (game.frame === before && game === this.#game) this.#setPaused(true);
    });
  }

  /** @param {boolean} paused */
  #setPaused(paused) {
    if (this.#game) this.#game.paused = paused;
    this.#schedule();
    this.#render();
  }

  #moved() {
    const game = this.#game;
    const end = game?.replay === undefined && game?.frame.end;
    // The server lists the runs while the board is painted.
    if (end && !end.unsaved) this.#history.refresh();
    this.#render();
    this.#schedule();
    if (!end || !end.unsaved) return;
    const remedies = { "Store again": () => this.#move(game, "step") };
    throw new Failure(`The workbench ${end.unsaved}`, "Not stored", remedies);
  }

  #schedule() {
    clearTimeout(this.#timer);
    if (!this.#game || this.#game.paused || this.#game.frame.end || this.#steerable) return;
    const { pace } = this.#setup;
    this.#timer = setTimeout(() => this.#order(pace ? "step" : "finish"), pace);
  }

  #render() {
    const game = this.#game;
    if (game) this.#board.show(game.frame);
    this.#scoreboard.show(game?.frame, game?.replay === undefined && !game?.frame.end);
    this.#renderControls();
  }

  /** A way that leaves the field cannot be pressed. @param {Frame} frame */
  #enablePad({ size, route }) {
    const here = route[route.length - 1];
    for (const [key, control] of this.#ways) {
      const there = here.map((place, axis) => place + (ARROWS[key]?.[axis] ?? 0));
      enable(control, Math.min(...there) >= 1 && Math.max(...there) <= size);
    }
  }

  #renderControls() {
    const runs = this.#game !== undefined && !this.#game.frame.end && !this.#steerable;
    for (const control of [this.#pause, this.#step]) enable(control, runs);
    this.#pause.textContent = runs && this.#game?.paused ? "Resume" : "Pause";
    const replay = this.#game?.replay;
    this.#badge.hidden = replay === undefined;
    this.#badge.textContent = `Replay of run ${replay}`;
    this.#arena.classList.toggle("replaying", replay !== undefined);
    this.#pad.hidden = !this.#steerable;
    if (this.#game) this.#enablePad(this.#game.frame);
    this.#message.textContent = this.#game
      ? commentary(this.#game)
      : "Choose a game and press Start.";
  }
}

/** @param {Game} game */
function commentary({ frame: { end, player, level, route }, replay, paused }) {
  if (end) {
    const bound = end.bound === null ? "" : `; no route has fewer than ${end.bound}`;
    const stored = `${replay === undefined ? "Stored as" : "That was"} run ${end.run}`;
    const kept = end.unsaved ? "It is not stored" : stored;
    const moves = counted(route.length - 1, "move");
    return `Cleared in ${moves}${bound}. ${kept}. The seed was ${end.seed}.`;
  }
  const who = player === "person" ? "A person" : `The ${player} robot`;
  if (replay !== undefined) return `${who} played this, at the ${level} level.`;
  if (player === "person") return "Drive with the arrow keys.";
  return paused ? `${who} waits, and the clock runs on.` : `${who} is at work.`;
}
