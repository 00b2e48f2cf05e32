// Opens the built page from disk in a browser. It needs `cargo xtask playground` and `cargo build`.
//
// The browser is the one named in `CHROMIUM`, or else the first of `names` on the path. With `BROWSER=firefox` it is
// Firefox, or the one named in `FIREFOX`. playwright-core cannot double-click there, so `npm run test:main` runs a part of
// the tests. It is held at 1.64, since later versions send a command that Firefox ESR 153 does not know.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";

import { chromium, firefox } from "playwright-core";

export const ROOT = join(import.meta.dirname, "../..");
const TARGET = process.env.CARGO_TARGET_DIR ?? join(ROOT, "target");
export const ADDRESS = pathToFileURL(join(TARGET, "playground/index.html")).href;

export const IS_FIREFOX = process.env.BROWSER === "firefox";

const names = IS_FIREFOX ? ["firefox-esr", "firefox"] : ["chromium-headless-shell", "chromium"];
const onPath = names.flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name)));
const variable = IS_FIREFOX ? "FIREFOX" : "CHROMIUM";
const executablePath = process.env[variable] ?? onPath.find(existsSync);
assert.ok(executablePath, `install ${names[0]}, or name a browser in ${variable}`);
// This channel drives an ordinary Firefox, over WebDriver BiDi.
const launch = () => (IS_FIREFOX ? firefox.launch({ executablePath, channel: "moz-firefox" }) : chromium.launch({ executablePath, args: ["--disable-quic", "--disable-gpu"] }));

/** It starts at the first test, as a run of a part of the tests may have none in some file. */
let browser;
after(async () => (await browser)?.close());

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
  if (IS_FIREFOX) return offered(page, button);
  const [download] = await Promise.all([page.waitForEvent("download"), page.click(button)]);
  return { name: download.suggestedFilename(), text: Buffer.concat(await (await download.createReadStream()).toArray()).toString() };
}

/** Firefox does not tell its driver of a download from a blob, so this takes the file as the page offers it. */
async function offered(page, button) {
  await page.evaluate(() => {
    let blob;
    URL.createObjectURL = (made) => ((blob = made), "");
    window.offered = new Promise((resolve) => {
      HTMLAnchorElement.prototype.click = async function () {
        resolve({ name: this.download, text: await blob.text() });
      };
    });
  });
  await page.click(button);
  return page.evaluate(() => window.offered);
}

/** Types into fields, by their ids, and waits for the results. */
export async function fill(page, fields) {
  for (const [id, value] of Object.entries(fields)) await (id === "text" ? paste(page, value) : page.fill(`#${id}`, value));
  await settled(page);
}

/** Pastes over the puzzle's whole text. */
export async function paste(page, text) {
  await page.press("#text", "Control+a");
  await page.$eval("#text", (editor, text) => {
    const event = Object.assign(new Event("paste", { bubbles: true, cancelable: true }), { clipboardData: { getData: () => text } });
    editor.dispatchEvent(event);
  }, text);
}

/** The text that the editor shows. It draws only what is near the view, so the text must be short. */
export const textOf = async (page) => (await page.locator("#text .cm-line").allTextContents()).join("\n");

/** Tries `check` until it passes, since another tab or the history may take a moment. */
export async function eventually(check) {
  for (let tries = 50; tries > 0; tries--) {
    if (await check().then(() => true, () => false)) return;
    await new Promise((resolve) => setTimeout(resolve, 100));
  }
  await check();
}

/** Another tab of the same browser. */
export async function anotherTab(page, address) {
  const other = await page.context().newPage();
  await other.goto(address);
  await settled(other);
  return other;
}

/** What "Copy link" leaves in the address bar. */
export async function copiedLink(page) {
  await page.click("#copy");
  return page.evaluate(() => location.href);
}

/** For each page, the answers to its next questions. */
const answers = new WeakMap();

/** Does an `action` that must ask one question first, and gives that `answer`. */
export async function answering(page, answer, action) {
  answers.set(page, [answer]);
  await action();
  assert.deepEqual(answers.get(page), [], "the page did not ask");
}

/** With this user agent, CodeMirror takes its input in another way. */
const ANDROID = { userAgent: "Mozilla/5.0 (Linux; Android 14; Pixel 8) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0.0.0 Mobile Safari/537.36" };

/** The devices on which the editor is tested, each with the options of its context. */
export const DEVICES = IS_FIREFOX ? [["a desktop", {}]] : [["a desktop", {}], ["Android", ANDROID]];

/** `onPage`, for each of those. */
export function inEditor(name, state, body) {
  for (const [device, options] of DEVICES) onPage(`${name}, on ${device}`, state, body, options);
}

/** A test on a fresh page in this `state`. It fails on any console error, dialog or network request. */
export function onPage(name, state, body, options = {}) {
  test(name, () => withPage(state, body, options));
}

export async function withPage(state, body, options = {}) {
  const context = await (await (browser ??= launch())).newContext({ viewport: { width: 1280, height: 1000 }, ...options });
  const faults = [];
  context.on("console", (message) => ["error", "warning"].includes(message.type()) && faults.push(message.text()));
  context.on("weberror", (error) => faults.push(error.error().stack));
  // A test that expects a question says so, through `answering`.
  context.on("dialog", (dialog) => {
    const answer = answers.get(dialog.page())?.shift();
    if (answer === undefined) faults.push(`a dialog: ${dialog.message()}`);
    return answer ? dialog.accept() : dialog.dismiss();
  });
  context.on("request", (request) => {
    const isOwn = request.url().startsWith(ADDRESS) || /^(blob|data):/.test(request.url());
    if (!isOwn) faults.push(`a request for ${request.url()}`);
  });
  try {
    context.setDefaultTimeout(20_000);
    const page = await context.newPage();
    await page.goto(link(state));
    await settled(page);
    await body(page);
  } finally {
    await context.close();
    assert.deepEqual(faults, []);
  }
}
