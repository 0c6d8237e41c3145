// A server on a scratch folder, a browser page on it, and the words for using them.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import readline from "node:readline";
import { PATIENCE, doubleClick, eventually } from "./browsers.js";

assert.ok(process.env.PROMET, "run these tests through .ci/browser-tests");
const PROMET = path.resolve(process.env.PROMET);
const NOBODY = 65534;
const FAULT = "Fault of the page:";

/** In the page, before its own scripts. The two browsers' own reports differ, and miss some. */
function logFaults(prefix) {
  const log = (type, words) =>
    addEventListener(type, (event) => console.log(`${prefix} ${words(event)}`), true);
  log("error", ({ message, target }) => message ?? `cannot load ${target.src ?? target.href}`);
  log("unhandledrejection", ({ reason }) => reason);
  log("securitypolicyviolation", ({ violatedDirective }) => violatedDirective);
}

/**
 * @param {Record<string, string | Buffer>} files
 * @param {{unprivileged?: boolean}} [options] Whether permissions must bind the server.
 */
export async function openBench(browser, files, { unprivileged = false } = {}) {
  const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "promet-browser-"));
  const at = (name) => path.join(scratch, "work", name);
  fs.mkdirSync(at(""));
  for (const [name, content] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(at(name)), { recursive: true });
    fs.writeFileSync(at(name), content);
  }

  let program = PROMET;
  let user = {};
  if (unprivileged && process.getuid() === 0) {
    program = path.join(scratch, "promet");
    fs.copyFileSync(PROMET, program);
    execFileSync("chown", ["-R", String(NOBODY), scratch]);
    user = { uid: NOBODY, gid: NOBODY };
  }
  const command = ["serve", at(""), "--db", at("../runs.db")];
  const server = spawn(program, command, { stdio: ["ignore", "pipe", "ignore"], ...user });
  const exited = once(server, "exit");
  const stopServer = () => server.kill("SIGKILL") && exited;
  const [url] = await once(readline.createInterface(server.stdout), "line");

  const page = await browser.newPage();
  const faults = [];
  page.setDefaultTimeout(PATIENCE);
  await page.addInitScript(logFaults, FAULT);
  page.on("console", (message) => message.text().startsWith(FAULT) && faults.push(message.text()));
  return {
    ...words(page, at),
    faults,
    exited,
    stopServer,
    download: (start) => browser.download(page, start),
    async visit() {
      await page.goto(url);
      await page.locator(".canvas .pm-room").first().waitFor();
    },
    async close() {
      await stopServer();
      await page.close();
      execFileSync("chmod", ["-R", "u+rwX", scratch]);
      fs.rmSync(scratch, { recursive: true });
    },
  };
}

/** @param {import("playwright-core").Page} page @param {(name: string) => string} at */
function words(page, at) {
  /** The topmost dialog, or else the whole page. */
  const top = () => page.locator("body, dialog").last();
  const button = (name) => top().getByRole("button", { name, exact: true }).first();
  const dialog = (name) => page.getByRole("dialog", { name, exact: true });
  const labelled = (name) => top().getByLabel(name, { exact: true }).filter({ visible: true });
  const item = (name) => top().getByRole("treeitem", { name, exact: true });
  const menu = async (title, name) => {
    await page.getByRole("menuitem", { name: title }).click();
    await page.getByRole("menuitem", { name, exact: true }).click();
  };
  const promet = (line) =>
    execFileSync(PROMET, line.split(" "), { cwd: at(""), encoding: "utf8", stdio: "pipe" });
  return {
    page,
    at,
    button,
    dialog,
    labelled,
    item,
    menu,
    /** The output of the command line, run in the served folder. */
    promet,
    failure: page.locator(".failure [role=alert]"),
    script: page.locator(".sheet textarea"),
    press: (name) => button(name).click(),
    /** Presses a button of a dialog, once that has opened. */
    answer: (title, name) => dialog(title).getByRole("button", { name, exact: true }).click(),
    read: (name, encoding = "utf8") => fs.readFileSync(at(name), encoding),
    tab: (name) => page.getByRole("tab", { name }).click(),
    /** Types over a number. In Firefox, `fill` may add to the digits that are there. */
    async retype(name, digits) {
      await labelled(name).first().press("Control+a");
      await page.keyboard.type(digits);
    },
    async open(name) {
      await menu("File", "Open");
      await doubleClick(item(name));
      await dialog("Open").waitFor({ state: "detached" });
    },
    async addClient(values) {
      for (const [index, name] of ["Name", "Surname", "Phone", "Age"].entries()) {
        await labelled(name).fill(values[index]);
      }
      await labelled("Age").press("Enter");
    },
    /** Fails unless the browser asks before a reload, which is then declined. */
    async declineReload() {
      const prompted = page.waitForEvent("dialog");
      await page.evaluate(() => void setTimeout(() => location.reload()));
      assert.equal((await prompted).type(), "beforeunload");
      await (await prompted).dismiss();
    },
    /** Records the requests whose route matches. The function that it gives lists them. */
    async watch(route) {
      await page.evaluate((route) => {
        const { fetch } = window;
        window.watched = [];
        window.fetch = async (address, options) => {
          if (!address.match(route)) return fetch(address, options);
          const record = { request: JSON.parse(options.body) };
          window.watched.push(record);
          options.signal?.addEventListener("abort", () => (record.aborted = true));
          const response = await fetch(address, options);
          if (response.ok) record.reply = await response.clone().json();
          return response;
        };
      }, route);
      return () => page.evaluate(() => window.watched);
    },
    /** Keeps the requests for a route waiting, until they are released. */
    async hold(route) {
      const held = await page.evaluateHandle((route) => {
        const { fetch } = window;
        const held = { gate: Promise.withResolvers(), replies: [] };
        window.fetch = (address, options) => {
          if (!address.includes(`${route}?`)) return fetch(address, options);
          const reply = held.gate.promise.then(() => fetch(address, options));
          held.replies.push(reply.then((response) => response.clone().text()).catch(() => {}));
          return reply;
        };
        return held;
      }, route);
      const reached = () =>
        eventually(() => held.evaluate(({ replies }) => replies.length > 0), true);
      return {
        reached,
        /** It ends once the page has had the replies. */
        async release() {
          await reached();
          await held.evaluate(async ({ gate, replies }) => {
            gate.resolve();
            await Promise.all(replies);
            await new Promise((resolve) => setTimeout(resolve, 50));
          });
        },
      };
    },
    /** Fills the database with `count` copies of one run, and then runs more SQL on it. */
    storeRuns(count, { game = "--size 10 --mines 3 --robot sweep", sql = "" } = {}) {
      promet(`mines run ${game} --seed 1 --level hunt --db ../runs.db`);
      const copy = `
        WITH RECURSIVE ids(n) AS (SELECT 2 UNION ALL SELECT n + 1 FROM ids WHERE n < ${count})
        INSERT INTO runs SELECT n, started_ms, player, level, size, mines, seed, route, moves,
          score, microseconds, lower_bound FROM ids, runs WHERE id = 1;
        INSERT INTO explosions SELECT id, number, mine_row, mine_column, first.moves,
          first.microseconds FROM runs, explosions AS first WHERE id > 1 AND run = 1;`;
      const python = "import sqlite3, sys; sqlite3.connect(sys.argv[1]).executescript(sys.argv[2])";
      execFileSync("python3", ["-c", python, at("../runs.db"), copy + sql]);
    },
  };
}
