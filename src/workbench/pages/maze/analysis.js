// The analysis of a hack: its best hacks, the rooms that say why, and the seal.

import { button, counted, enable, h, repeatingButton } from "../shared/dom.js";
import { proofTag } from "./answer.js";

/**
 * @typedef {import("../shared/api.js").Analysis} Analysis
 * @typedef {import("./questions.js").Ask} Ask
 * @typedef {import("./picture.js").Picture} Picture
 */

const NAMED_ROOMS = 20;

/** @param {Analysis} analysis @param {Ask} ask @param {Picture} picture */
export function analysisCard({ question, hacks, why, seal, so_far, confirmed }, ask, picture) {
  const parts = {
    "Best hacks": hacks ? bestHacks(hacks, picture) : unknown(so_far.hack, picture),
    Seal: seal ? sealing(seal, picture) : unknown(so_far.seal, picture),
    // The reason comes last, since it may be long.
    Why: why ? reason(why, ask, picture) : unknown(null, picture),
  };
  const entries = Object.entries(parts).flatMap(([name, content]) => [
    h("dt", {}, name),
    h("dd", { class: "tools", "aria-label": name }, ...content),
  ]);
  const title = h("span", { class: "muted" }, `Analysis of ${question}`);
  const known = [hacks, why, seal].filter(Boolean).length;
  const inPart = h("span", { class: "tag warn" }, "Only the finished parts are confirmed");
  const tag = confirmed && known < Object.keys(parts).length ? inPart : proofTag(confirmed);
  return [
    h("p", { class: "tools" }, title, known > 0 && tag),
    h("dl", { class: "analysis" }, ...entries),
  ];
}

/** @param {import("../shared/api.js").Bounds} bounds @param {Picture} picture */
function unknown(bounds, picture) {
  const { at_least: fewest = 0, best } = bounds ?? {};
  const show = best && `Show the best so far, of ${counted(best.length, "flip")}`;
  return [
    h("span", { class: "tag warn" }, "Unknown: the time limit ran out"),
    fewest > 0 && h("span", {}, `It takes at least ${counted(fewest, "flip")}.`),
    best && button(show, () => picture.reveal(best), { class: "link" }),
  ];
}

/** `model 2`, `models 2, 5`. @param {string} noun @param {(string | number)[]} items */
function named(noun, items) {
  return `${noun}${items.length === 1 ? "" : "s"} ${items.join(", ")}`;
}

/** @param {NonNullable<Analysis["hacks"]>} hacks @param {Picture} picture */
function bestHacks({ listed, count, always }, picture) {
  if (listed.length === 0) return ["None: no flips within the limit open a way."];
  if (listed[0].length === 0) return ["No flip is needed."];

  let at = 0;
  const current = button(null, () => picture.reveal(listed[at]), {
    class: "link",
    title: "Show these flips",
  });
  const position = h("output", { class: "muted" });
  const previous = repeatingButton("‹", () => go(-1), { "aria-label": "Previous hack" });
  const next = repeatingButton("›", () => go(1), { "aria-label": "Next hack" });
  function render() {
    const total = count === null ? `more than ${listed.length}` : count;
    position.textContent = `${at + 1} of ${total}`;
    current.textContent = `Flip ${named("model", listed[at])}`;
    enable(previous, at > 0);
    enable(next, at + 1 < listed.length);
  }
  /** @param {number} step */
  function go(step) {
    at += step;
    render();
    return picture.reveal(listed[at]);
  }
  render();
  if (count === 1) return [current, h("span", { class: "muted" }, "It is the only one.")];
  const shared =
    always.length > 0 ? `Every one flips ${named("model", always)}.` : "No model is in every one.";
  return [previous, next, position, current, h("p", { class: "muted" }, shared)];
}

/** @param {NonNullable<Analysis["why"]>} why @param {Ask} ask @param {Picture} picture */
function reason({ rooms, names, reason, best }, ask, picture) {
  if (rooms.length === 0) return [reason.length > 0 ? outline(reason) : "No room is in the way."];
  const which = rooms.length > NAMED_ROOMS ? counted(rooms.length, "room") : named("room", names);
  const light = repeatingButton(
    `Light up ${which}`,
    () => {
      const isOn = light.ariaPressed !== "true";
      light.ariaPressed = String(isOn);
      picture.mark(isOn ? { rooms, ask, best } : undefined);
      // The reason speaks of the maze as it is configured.
      return isOn && picture.reveal([]);
    },
    { class: "toggle", "aria-pressed": false },
  );
  return [light, outline(reason)];
}

/** The library nests its lines by two spaces. @param {string[]} lines */
function outline(lines) {
  const items = lines.map((line) => {
    const item = h("li", {}, line.trimStart());
    item.style.marginLeft = `${(line.length - line.trimStart().length) / 2}em`;
    return item;
  });
  return h("ul", {}, ...items);
}

/** @param {NonNullable<Analysis["seal"]>} seal @param {Picture} picture */
function sealing({ flips }, picture) {
  if (flips === null) return ["None: whatever is flipped, a way out stays open."];
  if (flips.length === 0) return ["None is needed: as configured, there is no way out."];
  const words = `Flipping ${named("model", flips)} leaves no way out.`;
  return [button("Try the seal", () => picture.reveal(flips)), words];
}
