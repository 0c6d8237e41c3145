// The three robots on the same fields, as a bar chart of their moves.

import { button, counted, field, fill, h, numberInput } from "../shared/dom.js";
import { Job } from "../shared/job.js";

/** @param {() => object | undefined} chosenField Gives the size, mines and level, if they are valid. */
export function comparison(chosenField) {
  const [job, fields] = [new Job(), numberInput(30, 1, 10_000)];
  const result = h(
    "div",
    {},
    h("p", { class: "muted" }, "All three robots play the same fields, of the size, mines and level chosen above."),
  );
  const compare = async () => {
    const field = chosenField();
    if (!field || !fields.reportValidity()) return;
    const compared = await job.run("Playing", "mines/compare", { field, fields: fields.valueAsNumber });
    if (!compared) return;
    fill(result, [chart(compared)]);
    result.scrollIntoView({ block: "nearest" });
  };
  const tools = h("div", { class: "tools" }, field("Fields", fields), button("Compare", compare));
  return h("div", { class: "card panel" }, h("h2", {}, "Compare the robots"), tools, job.element, result);
}

/** @param {import("../shared/api.js").Comparison} compared */
function chart({ robots, size, mine_count, level, fields, lower_bound }) {
  const longest = Math.max(1, ...robots.map(({ most }) => most));
  /** @param {string} style @param {number} from @param {number} to */
  const span = (style, from, to) => {
    const element = h("span", { class: style });
    element.style.left = `${(100 * from) / longest}%`;
    element.style.width = `${(100 * (to - from)) / longest}%`;
    return element;
  };
  const bars = robots.map(({ robot, mean, fewest, most }) => {
    const marks = [span("mean", 0, mean), span("range", fewest, most), span("bound", lower_bound, lower_bound)];
    const label = `${robot}: ${mean.toFixed(1)} moves on average, from ${fewest} to ${most}`;
    const parts = [h("span", {}, robot), h("span", { class: "track" }, ...marks), h("strong", {}, mean.toFixed(1))];
    return h("div", { class: "bar-row", role: "img", "aria-label": label, title: label }, ...parts);
  });
  const caption =
    `Mean moves on ${counted(fields, "field")} of ${size} × ${size} with ${counted(mine_count, "mine")}, ${level} level. ` +
    `Whiskers span the fewest to the most; the dashed line is the lower bound, ${lower_bound.toFixed(1)}.`;
  return h("figure", { class: "chart" }, ...bars, h("figcaption", { class: "muted" }, caption));
}
