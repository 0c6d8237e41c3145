// The three robots on the same fields, as a bar chart of their moves.

import { button, counted, field, fill, h, numberInput, numbers, panel } from "../shared/dom.js";
import { Job } from "../shared/job.js";

/** @typedef {import("../shared/api.js").Comparison} Comparison */

const HINT = "All three robots play the same fields, of the size, mines and level chosen above.";
const MOST_STEPS = 5;

/** @param {() => object | undefined} chosenField Gives the size, mines and level, if valid. */
export function comparison(chosenField) {
  const job = new Job();
  const fields = numberInput(30, 1, 10_000);
  const result = h("div", {}, h("p", { class: "muted" }, HINT));
  const compare = async () => {
    const field = chosenField();
    if (!field || !fields.reportValidity()) return;
    const request = { field, fields: fields.valueAsNumber };
    const compared = await job.run("Playing", "mines/compare", request);
    if (!compared) return;
    fill(result, [chart(compared)]);
    // One who has gone on to a game meanwhile must not be scrolled away from it.
    if (tools.contains(document.activeElement)) result.scrollIntoView({ block: "nearest" });
  };
  const tools = h("div", { class: "tools" }, field("Fields", fields), button("Compare", compare));
  return panel("Compare the robots", tools, job.element, result);
}

/** Round numbers from 0 to at least `longest`. @param {number} longest */
function scale(longest) {
  const steps = [1, 10, 100].flatMap((power) => [power, 2 * power, 5 * power]);
  const step = steps.find((step) => step * MOST_STEPS >= longest) ?? 1000;
  return [0, ...numbers(Math.ceil(longest / step)).map((count) => count * step)];
}

/** @param {Comparison} compared */
function chart(compared) {
  const { robots, lower_bound: bound } = compared;
  const ticks = scale(Math.max(1, ...robots.map(({ most }) => most)));
  const end = ticks[ticks.length - 1];
  /** @param {string} style @param {number} from @param {number} to @param {string} [text] */
  const span = (style, from, to, text) => {
    const element = h("span", { class: style }, text);
    element.style.left = `${(100 * from) / end}%`;
    if (to > from) element.style.width = `${(100 * (to - from)) / end}%`;
    return element;
  };
  const bars = robots.map(({ robot, mean, fewest, most }) => {
    const marks = [span("mean", 0, mean), span("range", fewest, most), span("bound", bound, bound)];
    const label = `${robot}: ${mean.toFixed(1)} moves on average, from ${fewest} to ${most}`;
    return h(
      "div",
      { class: "bar-row", role: "img", "aria-label": label, title: label },
      h("span", {}, robot),
      h("span", { class: "track" }, ...marks),
      h("strong", {}, mean.toFixed(1)),
    );
  });
  const labels = ticks.map((moves) => span("tick", moves, moves, String(moves)));
  const axis = h("div", { class: "axis muted" }, "moves", h("span", { class: "track" }, ...labels));
  const words = h("figcaption", { class: "muted" }, caption(compared));
  return h("figure", { class: "chart" }, ...bars, axis, words);
}

/**
 * The line is a mean over the fields, so a whisker may well reach below it.
 * @param {Comparison} compared
 */
function caption({ size, mine_count, level, fields, exact_fields, lower_bound }) {
  const line =
    exact_fields === fields
      ? "the mean of the shortest routes"
      : "the mean of the fields' lower bounds, which no robot's mean can beat";
  return (
    `Mean moves on ${counted(fields, "field")} of ${size} × ${size} with ` +
    `${counted(mine_count, "mine")}, ${level} level. Whiskers span the fewest to the most. ` +
    `The dashed line, at ${lower_bound.toFixed(1)}, is ${line}.`
  );
}
