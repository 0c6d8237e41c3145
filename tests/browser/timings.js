// Prints how long each action takes on 20,000 clients and 100,000 stored runs. It is not a test.
// Usage: PROMET=target/release/promet BROWSER=/usr/bin/chromium node tests/browser/timings.js

import { openBench } from "./bench.js";
import { launch } from "./browsers.js";

const CLIENTS = 20_000;
const RUNS = 100_000;
const ROUNDS = 9;
/** The largest field, played by the robot whose runs cost most to check. */
const GAME = "--size 20 --mines 40 --robot optimal";
const HEADING = "Nombre;Apellidos;Teléfono;Edad";

/** Semicolons and quotes, as a spreadsheet writes them, with names in no order. */
function clientsFile(heading) {
  const word = (number) => ((number * 7919) % 1_000_003).toString(36);
  const row = (_, at) =>
    `"Á${word(at)}";"de la ${word(3 * at)}";6${(at * 104_729) % 1e8};${at % 100}\n`;
  const misfits = "Ana;600111222\n".repeat(ROUNDS);
  const rows = Array.from({ length: CLIENTS }, row);
  return `${heading}\n${rows.join("")}${misfits}`;
}

/** In the page: the milliseconds from a click until `watched` has changed and been painted. */
async function clickAndWait(pressed, watched) {
  const text = () => document.querySelector(watched)?.textContent;
  const before = text();
  const start = performance.now();
  pressed.click();
  do await new Promise(requestAnimationFrame);
  while (!text() || text() === before);
  await new Promise((resolve) => setTimeout(resolve));
  return performance.now() - start;
}

const times = new Map();
async function measure(action, pressed, watched) {
  const time = await pressed.evaluate(clickAndWait, watched);
  times.set(action, [...(times.get(action) ?? []), time]);
}

async function useTable({ page, button, labelled, press }) {
  const heading = "dialog .file-name";
  await page.getByRole("menuitem", { name: "Dialogs" }).click();
  await measure("Open Table", page.getByRole("menuitem", { name: "Table" }), heading);
  await measure("Sort by name", button("Name"), ".clients tbody");
  await measure("Reverse the order", button("Name"), ".clients tbody");
  await measure("Sort by surname", button("Surname"), ".clients tbody");
  for (const name of ["Name", "Surname", "Phone", "Age"]) await labelled(name).fill("1");
  await measure("Add", button("Add"), heading);
  await measure("Delete", page.locator(".clients td button").first(), heading);
  await measure("Undo", button("Undo"), heading);
  await press("Correct");
  await labelled("Line").fill("Ana;Sá;600111222;41");
  await measure("Correct a line", button("Apply"), heading);
  await measure("Save", button("Save"), heading);
  await press("Close");
}

/** No row is read until the heading is corrected, and then all are read and sorted. */
async function correctHeading({ page, button, labelled, press, menu, item, answer }) {
  const heading = "dialog .file-name";
  await menu("Dialogs", "Table");
  await page.locator(heading).waitFor();
  await press("Open another file");
  await item("faulty.csv").click();
  await measure("Open a file whose heading is faulty", button("Open"), heading);
  await press("Surname");
  await press("Correct");
  await labelled("Line").fill(HEADING);
  await measure("Correct the heading", button("Apply"), heading);
  await press("Close");
  await answer("Unsaved changes", "Discard");
}

async function useHistory({ page, button, labelled, tab }) {
  await measure("Open the history", page.getByRole("tab", { name: "Minefield" }), ".runs");
  await measure("Older runs", button("Older"), ".runs");
  await measure("Replay", page.locator(".runs button").first(), ".message");
  await labelled("Speed").selectOption("At once");
  await page.getByText("That was run").waitFor();
  await labelled("Player").selectOption("sweep");
  await measure("Play and store a run", button("Start"), ".runs");
  await tab("Maze");
}

const browser = await launch();
const bench = await openBench(browser, {
  "clients.txt": clientsFile(HEADING),
  "faulty.csv": clientsFile("Apellidos;Nombre;Contacto;Edad"),
});
try {
  bench.storeRuns(RUNS, { game: GAME });
  for (let round = 0; round < ROUNDS; round++) {
    await bench.visit();
    await useTable(bench);
    await correctHeading(bench);
    await useHistory(bench);
  }
} finally {
  await bench.close();
  await browser.close();
}
for (const [action, all] of times) {
  const sorted = all.map(Math.round).sort((a, b) => a - b);
  console.log(`${action}: median ${sorted[ROUNDS >> 1]} ms, at most ${sorted.at(-1)} ms`);
}
