// A server on a scratch folder, and a browser page on it, for each test.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import readline from "node:readline";
import { after, before, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";

const { PROMET, CHROMIUM } = process.env;
assert.ok(PROMET && CHROMIUM, "run these tests through .ci/browser-tests");
const PATIENCE = 20_000;

/** @type {import("playwright-core").Browser} */
let browser;
before(async () => {
  browser = await chromium.launch({ executablePath: CHROMIUM, args: ["--disable-gpu", "--disable-quic"] });
});
after(() => browser.close());

/** Waits until `read` gives `wanted`, or text that matches it. @param {() => unknown} read @param {unknown} wanted */
export async function eventually(read, wanted) {
  for (const end = Date.now() + PATIENCE; ; await sleep(20)) {
    try {
      return wanted instanceof RegExp ? assert.match(await read(), wanted) : assert.deepEqual(await read(), wanted);
    } catch (error) {
      if (Date.now() > end) throw error;
    }
  }
}

/** @param {import("playwright-core").Locator} element @param {string | RegExp} wanted */
export const shows = (element, wanted) => eventually(() => element.textContent(), wanted);

/** @param {import("playwright-core").Locator} table @returns {Promise<string[][]>} */
export const cells = (table) =>
  table.locator("tbody tr").evaluateAll((rows) => rows.map((row) => [...row.cells].map((cell) => cell.textContent)));

/** What a test works with. @param {import("playwright-core").Page} page @param {string} scratch */
function tools(page, scratch) {
  const at = (name) => path.join(scratch, "work", name);
  /** The topmost dialog, or else the whole page. */
  const top = () => page.locator("body, dialog").last();
  const press = (name) => top().getByRole("button", { name, exact: true }).first().click();
  const dialog = (name) => page.getByRole("dialog", { name, exact: true });
  return {
    page,
    at,
    press,
    dialog,
    /** Presses a button of a dialog, once that has opened. */
    answer: (title, name) => dialog(title).getByRole("button", { name, exact: true }).click(),
    labelled: (name) => top().getByLabel(name, { exact: true }).filter({ visible: true }),
    item: (name) => top().getByRole("treeitem", { name, exact: true }),
    read: (name, encoding = "utf8") => fs.readFileSync(at(name), encoding),
    tab: (name) => page.getByRole("tab", { name }).click(),
    async menu(title, name) {
      await page.getByRole("menuitem", { name: title }).click();
      await page.getByRole("menuitem", { name, exact: true }).click();
    },
    /** The output of the command line, run in the served folder. */
    promet: (line) => execFileSync(PROMET, line.split(" "), { cwd: at(""), encoding: "utf8" }),
  };
}

/**
 * A test that starts with the workbench open on `files`. Any script error or breach of the content
 * security policy fails it.
 * @param {string} name @param {Record<string, string | Buffer>} files
 * @param {(bench: ReturnType<typeof tools> & {exited: Promise<unknown[]>}) => Promise<void>} body
 */
export function scenario(name, files, body) {
  test(name, async (context) => {
    const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "promet-browser-"));
    const work = path.join(scratch, "work");
    fs.mkdirSync(work);
    for (const [file, content] of Object.entries(files)) {
      fs.mkdirSync(path.dirname(path.join(work, file)), { recursive: true });
      fs.writeFileSync(path.join(work, file), content);
    }
    const server = spawn(PROMET, ["serve", work, "--db", path.join(scratch, "runs.db")], {
      stdio: ["ignore", "pipe", "ignore"],
    });
    const exited = once(server, "exit");
    const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, locale: "en-GB" });
    context.after(async () => {
      await page.close();
      server.kill("SIGKILL");
      await exited;
      fs.rmSync(scratch, { recursive: true });
    });
    const faults = [];
    page.setDefaultTimeout(PATIENCE);
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => /Content.Security.Policy/.test(message.text()) && faults.push(message.text()));
    const { value: url } = await readline.createInterface(server.stdout)[Symbol.asyncIterator]().next();
    await page.goto(url);
    await page.locator(".canvas .pm-room").first().waitFor();
    await body({ ...tools(page, scratch), exited });
    assert.deepEqual(faults, []);
  });
}
