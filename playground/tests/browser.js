// Opens the built page from disk in Chromium. It needs `cargo xtask playground` and `cargo build`.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";

import { chromium } from "playwright-core";

export const ROOT = join(import.meta.dirname, "../..");
const TARGET = process.env.CARGO_TARGET_DIR ?? join(ROOT, "target");
export const ADDRESS = pathToFileURL(join(TARGET, "playground/index.html")).href;

const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);
assert.ok(executablePath, "install chromium, or name a browser in CHROMIUM");
const browser = await chromium.launch({ executablePath, args: ["--disable-quic"] });
after(() => browser.close());

/** What the command prints. */
export function sumprod(...words) {
  return execFileSync(join(TARGET, "debug/sumprod"), words, { encoding: "utf8", cwd: ROOT });
}

/** The page's address with this state. */
export const link = (state) => `${ADDRESS}#${new URLSearchParams(state)}`;

/** Waits until no job is running. */
export const settled = (page) => page.waitForFunction(() => !document.querySelector('[aria-busy="true"]'));

/** The lines of a report, without indentation or code marks, from the page or from the command. */
export const plain = (lines) => lines.map((line) => line.trim().replaceAll("`", "")).filter(Boolean);
export const linesOf = async (page, selector) => plain(await page.locator(`${selector} > p:not(.remark)`).allTextContents());

/** Clicks the cell of a board. */
export async function clickCell(page, board, column, row) {
  await page.locator(board).scrollIntoViewIfNeeded();
  const { x, y } = await page.locator(`${board} .cells`).evaluate((cells, [column, row]) => {
    return new DOMPoint(column + 0.5, row + 0.5).matrixTransform(cells.getScreenCTM()).toJSON();
  }, [column, row]);
  await page.mouse.click(x, y);
  await settled(page);
}

/** How many candidates a board shows in one state. */
export async function countOf(page, board, state) {
  const outlines = await page.locator(`${board} .cells .${state}`).evaluateAll((paths) => paths.map((path) => path.getAttribute("d")));
  return outlines.join("").split("M").length - 1;
}

/** The file that a button saves. */
export async function saved(page, button) {
  const [download] = await Promise.all([page.waitForEvent("download"), page.click(button)]);
  return { name: download.suggestedFilename(), text: Buffer.concat(await (await download.createReadStream()).toArray()).toString() };
}

/** A test on a fresh page in this `state`. It fails on any console error, dialog or network request. */
export function onPage(name, state, body, options = {}) {
  test(name, async () => {
    const context = await browser.newContext({ viewport: { width: 1280, height: 1000 }, ...options });
    const faults = [];
    context.on("console", (message) => ["error", "warning"].includes(message.type()) && faults.push(message.text()));
    context.on("weberror", (error) => faults.push(error.error().stack));
    context.on("dialog", (dialog) => faults.push(`a dialog: ${dialog.message()}`) && dialog.dismiss());
    context.on("request", (request) => {
      const isOwn = request.url().startsWith(ADDRESS) || /^(blob|data):/.test(request.url());
      if (!isOwn) faults.push(`a request for ${request.url()}`);
    });
    try {
      const page = await context.newPage();
      await page.goto(link(state));
      await settled(page);
      await body(page);
    } finally {
      await context.close();
      assert.deepEqual(faults, []);
    }
  });
}
