// Scenarios, and what they assert with.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { openBench } from "./bench.js";
import { eventually, launch } from "./browsers.js";

export { eventually };

let browser;
before(async () => {
  browser = await launch();
});
after(() => browser.close());

/**
 * A test that starts with the workbench open on `files`. Any script error or breach of the content
 * security policy fails it.
 * @param {string} name @param {Record<string, string | Buffer>} files
 * @param {(bench: Awaited<ReturnType<typeof openBench>>) => Promise<void>} body
 * @param {{unprivileged?: boolean, dark?: boolean}} [options]
 */
export function scenario(name, files, body, options = {}) {
  test(name, async (context) => {
    const own = options.dark && (await launch(options));
    const bench = await openBench(own || browser, files, options);
    context.after(async () => {
      await bench.close();
      if (own) await own.close();
    });
    await bench.visit();
    await body(bench);
    assert.deepEqual(bench.faults, []);
  });
}

/** @param {import("playwright-core").Locator} element @param {string | RegExp} wanted */
export const shows = (element, wanted) => eventually(() => element.textContent(), wanted);

/** @param {import("playwright-core").Locator} table @returns {Promise<string[][]>} */
export const cells = (table) =>
  table
    .locator("tbody tr")
    .evaluateAll((rows) => rows.map((row) => [...row.cells].map((cell) => cell.textContent)));

/** Whether all of an element can be seen without scrolling anything. */
export const isInSight = (element) =>
  element.evaluate((element) => {
    const box = element.getBoundingClientRect();
    for (let outer = element.parentElement; outer; outer = outer.parentElement) {
      if (getComputedStyle(outer).overflow === "visible") continue;
      const { top, bottom, left, right } = outer.getBoundingClientRect();
      if (box.top < top - 1 || box.bottom > bottom + 1) return false;
      if (box.left < left - 1 || box.right > right + 1) return false;
      if (outer.matches("dialog")) break;
    }
    return box.height > 0;
  });

/** The drawn rooms that have the class `pm-STATE`, ascending. */
export const rooms = (page, state) =>
  page
    .locator(`.canvas .pm-room.pm-${state}`)
    .evaluateAll((all) => all.map((room) => Number(room.dataset.room)).sort((a, b) => a - b));
