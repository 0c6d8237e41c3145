// Starts the stock Chromium or Firefox that BROWSER names, with its own networking turned off.
//
// Playwright speaks to a stock Firefox through WebDriver BiDi. Its releases after 1.64 send a
// command that Firefox ESR 153 lacks, which is why package.json pins it.

import assert from "node:assert/strict";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium, firefox } from "playwright-core";

const { BROWSER } = process.env;
assert.ok(BROWSER, "run these tests through .ci/browser-tests");
const IS_FIREFOX = path.basename(BROWSER).includes("firefox");
export const PATIENCE = 20_000;

const QUIET_FIREFOX = {
  "network.dns.disabled": true,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "dom.push.connection.enabled": false,
};

/** Otherwise every page costs several new processes. */
const THRIFTY_FIREFOX = {
  "dom.ipc.processPrelaunch.enabled": false,
  "dom.ipc.keepProcessesAlive.web": 1,
  "dom.ipc.processCount": 1,
  "fission.autostart": false,
};

/** @param {{dark?: boolean}} [options] */
export async function launch({ dark = false } = {}) {
  const downloadsPath = fs.mkdtempSync(path.join(os.tmpdir(), "promet-downloads-"));
  const shared = { executablePath: BROWSER, downloadsPath };
  const firefoxUserPrefs = {
    ...QUIET_FIREFOX,
    ...THRIFTY_FIREFOX,
    "layout.css.prefers-color-scheme.content-override": dark ? 0 : 1,
  };
  const args = ["--disable-gpu", "--disable-quic", "--disable-background-networking"];
  const browser = IS_FIREFOX
    ? await firefox.launch({ ...shared, channel: "moz-firefox", firefoxUserPrefs })
    : await chromium.launch({ ...shared, args });

  return {
    /** A window as low as a small laptop's. */
    newPage: () =>
      browser.newPage({
        viewport: { width: 1366, height: 625 },
        locale: "en-GB",
        colorScheme: dark ? "dark" : "light",
      }),
    /** The file that `start` downloads. @returns {Promise<{name: string, bytes: Buffer}>} */
    async download(page, start) {
      if (!IS_FIREFOX) {
        const [file] = await Promise.all([page.waitForEvent("download"), start()]);
        return { name: file.suggestedFilename(), bytes: fs.readFileSync(await file.path()) };
      }
      await start();
      return takeFinishedFile(downloadsPath);
    },
    async close() {
      await browser.close();
      fs.rmSync(downloadsPath, { recursive: true, force: true });
    },
  };
}

/** Waits until `read` gives `wanted`, or text that matches it. */
export async function eventually(read, wanted) {
  const check = wanted instanceof RegExp ? assert.match : assert.deepEqual;
  for (const end = Date.now() + PATIENCE; ; await sleep(20)) {
    try {
      return check(await read(), wanted);
    } catch (error) {
      if (Date.now() > end) throw error;
    }
  }
}

/** Firefox announces no download. It fills a `.part` file beside an empty one, and renames it. */
async function takeFinishedFile(folder) {
  for (const end = Date.now() + PATIENCE; Date.now() < end; await sleep(50)) {
    const [name, ...others] = fs.readdirSync(folder);
    if (!name || others.length > 0 || name.endsWith(".part")) continue;
    const bytes = fs.readFileSync(path.join(folder, name));
    if (bytes.length === 0) continue;
    fs.rmSync(path.join(folder, name));
    return { name, bytes };
  }
  assert.fail("nothing was downloaded");
}

/**
 * Through BiDi, Playwright can only make single clicks. In Firefox the second is therefore an
 * event, sent to whatever the first has left under the pointer.
 */
export async function doubleClick(element) {
  if (!IS_FIREFOX) return element.dblclick({ delay: 30 });
  await element.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await element.boundingBox();
  await element.click();
  await element.page().evaluate(
    (middle) => {
      for (const type of ["click", "dblclick"]) {
        const event = new MouseEvent(type, { detail: 2, bubbles: true, cancelable: true });
        document.elementFromPoint(...middle).dispatchEvent(event);
      }
    },
    [x + width / 2, y + height / 2],
  );
}
