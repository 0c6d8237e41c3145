// Judging pasted answers to the script's tasks.

import { Dialog } from "../shared/dialog.js";
import { button, counted, field, fill, h, row, table, typeset } from "../shared/dom.js";
import { Job } from "../shared/job.js";

/** It keeps what was pasted from one opening to the next. */
const answers = h("textarea", { rows: 5, spellcheck: "false", placeholder: "trapped\nflip 2 1 3" });

/** @param {string} script */
export async function showJudge(script) {
  const [dialog, job] = [new Dialog("Judge answers", "wide"), new Job()];
  const results = h("div", { class: "verdicts", "aria-live": "polite" });

  async function judge() {
    fill(results, []);
    const report = await job.run("Judging", "maze/judge", { script, answers: answers.value });
    if (!report) return;
    const rows = report.verdicts.map(({ task, question, given, verdict, correct, reason }) => {
      const finding = h("span", { class: `tag ${correct ? "good" : "bad"}` }, verdict);
      return row([
        question ? `${task}: ${question}` : "",
        h("code", {}, given),
        h("div", {}, finding, " ", typeset(reason)),
      ]);
    });
    const surplus = report.verdicts.some(({ question }) => !question) ? ", and there are more answers than tasks" : "";
    fill(results, [
      h("strong", {}, `${report.correct} of ${counted(report.tasks, "answer")} correct${surplus}`),
      h("div", { class: "scroll" }, table(["Task", "Given", "Verdict"], h("tbody", {}, ...rows))),
    ]);
  }

  const hint = h("p", { class: "muted" }, "Paste a solver's output for this script, with a line for each task.");
  const actions = [button("Close", dialog.dismiss), button("Judge", judge, { class: "primary" })];
  await dialog.show([hint, field("Answers", answers), job.element, results], actions);
  job.stop();
}
