// The rules for drafts in a real browser, and the drafts and links of released pages.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import fc from "fast-check";

import { ADDRESS, anotherTab, answering, copiedLink, DEVICES, eventually, fill, IS_FIREFOX, link, onPage, paste, ROOT, saved, settled, textOf, withPage } from "./browser.js";
import { EXAMPLES, HARD, play, sequences } from "./model.js";

const OPEN = { tab: "puzzle" };
const examples = new Map(EXAMPLES.map((name) => [name, readFileSync(join(ROOT, `puzzles/${name}.puzzle`), "utf8")]));

/** The pages whose user clicks twice. */
const hasty = new WeakSet();
const click = (locator) => locator.click({ clickCount: hasty.has(locator.page()) ? 2 : 1 });

const ACTIONS = {
  doubleClicks: async (page) => hasty.delete(page) || hasty.add(page),
  // The editor's timers run by themselves here.
  lateTransaction: async () => {},
  type: (page, keys) => page.press("#text", "Control+End").then(() => page.keyboard.type(keys)),
  erase: async (page, count) => {
    await page.press("#text", "Control+End");
    for (; count > 0; count--) await page.keyboard.press("Backspace");
  },
  typeAtStart: (page, keys) => page.press("#text", "Control+Home").then(() => page.keyboard.type(keys)),
  eraseAtStart: (page) => page.press("#text", "Control+Home").then(() => page.keyboard.press("Delete")),
  paste,
  undo: (page) => page.press("#text", "Control+z"),
  new: (page) => click(page.locator("#new")),
  rename: (page, name) => page.fill("#name", name),
  switch: (page, id) => page.selectOption("#documents", id),
  forget: (page) => click(page.locator("#forget")),
  undoForget: (page, id) => click(page.locator(`[id="${id}"]`).getByText("Undo")),
  deleteForGood: (page, id) => answering(page, true, () => click(page.locator(`[id="${id}"]`).getByText("Delete"))),
  restore: (page, value) => page.selectOption("#earlier", { value }).then(() => click(page.locator("#restore"))),
  invent: async (page) => {
    await page.fill("#invent-size", "2");
    await click(page.locator("#invent-button"));
    await settled(page);
  },
  openPool: (page) => click(page.locator("#invent-note button").first()),
  keepLine: (page, line) => page.fill("#invent-keep", line),
  respell: async (page) => {
    await ACTIONS.invent(page);
    await click(page.locator("#invent-status .spelling").last());
  },
  copyLink: async (page) => (await copiedLink(page)).split("#")[1],
  // The mark tells it from a link to the very same address, which a browser would not follow.
  follow: (page, hash) => page.evaluate((hash) => void (location.hash = `${hash}&followed`), hash),
  back: (page) => page.evaluate(() => new Promise((resolve) => (addEventListener("popstate", () => resolve()), history.back()))),
  reload: (page) => page.reload(),
  fill: (page) => page.evaluate(() => {
    for (let size = 1 << 23, text = localStorage.filler ?? ""; size >= 1; size /= 2) {
      try {
        localStorage.filler = text + "x".repeat(size);
        text = localStorage.filler;
      } catch {
        // It is nearly full.
      }
    }
  }),
  free: (page) => page.evaluate(() => (localStorage.removeItem("filler"), void dispatchEvent(new Event("storage")))),
  look: (page) => page.evaluate(() => {
    const all = (selector, field) => [...document.querySelectorAll(selector)].map((found) => found[field]);
    const [[id], [name], [isStored]] = [all("#documents", "value"), all("#name", "value"), all("#unstored", "hidden")];
    const [drafts, earlier] = [all('[label="Your drafts"] option', "value"), all("#earlier option", "value").slice(1)];
    const text = all("#text .cm-line", "textContent").join("\n");
    const ofPool = { isPoolGone: all("#invent-note", "textContent")[0].includes("is gone"), keptLines: all("#invent-keep", "value")[0] };
    return { ...ofPool, id, name, text, drafts, earlier, forgotten: all("#forgotten p", "id"), isWarned: !isStored, stored: localStorage[`sumprod:draft:${id}`] };
  }),
};

for (const [device, options] of DEVICES) {
  test(`drafts keep their rules in two tabs of a browser, on ${device}`, async () => {
    const property = fc.asyncProperty(sequences(15), (actions) => withPage(OPEN, async (page) => {
      const pages = [page, await anotherTab(page, link(OPEN))];
      const inTab = (action) => (tab, argument) => action(pages[tab], argument);
      await play({ ...Object.fromEntries(Object.entries(ACTIONS).map(([name, action]) => [name, inTab(action)])), eventually }, examples, actions);
    }, options));
    // The logic alone gets every hard sequence. A browser is slow to drive, so it gets those about its undo keys,
    // its storage and its clicks, and Android gets those that go from one editor to another.
    const chosen = IS_FIREFOX ? [1, 6] : options.userAgent ? [1, 8] : [1, 2, 6, 7, 9];
    const randomRuns = IS_FIREFOX || options.userAgent ? 0 : 1;
    await fc.assert(property, { seed: 1, examples: chosen.map((place) => HARD[place]), numRuns: chosen.length + randomRuns, endOnFailure: true, includeErrorInReport: true });
  });
}

onPage("a draft works where the browser forbids storage", {}, async (page) => {
  await page.addInitScript(() => {
    for (const name of ["localStorage", "sessionStorage"]) Object.defineProperty(window, name, { get: () => null.forbidden });
  });
  await page.reload();
  await page.click("#puzzle-tab");
  await fill(page, { text: "choose x in 1..3" });
  await page.reload();
  assert.match(await page.innerText("#document-notices"), /will not store/);
  assert.deepEqual(await saved(page, "#save"), { name: "my-cheryl.puzzle", text: "choose x in 1..3" });
});

for (const form of ["first", "second", "third", "fourth", "fifth"]) {
  onPage(`the drafts and links of the ${form} form still open`, {}, async (page) => {
    const { storage, hash, drafts, forgotten = [] } = JSON.parse(readFileSync(join(import.meta.dirname, `stored/${form}-form.json`), "utf8"));
    await page.evaluate((storage) => Object.assign(localStorage, storage) && null, storage);
    const linked = await anotherTab(page, ADDRESS + hash);
    if (form === "first") assert.deepEqual(await linked.locator("#fits .chip").allTextContents(), ["(77, 84)"]);
    await linked.click("#puzzle-tab");
    await settled(linked);
    assert.equal(await linked.innerText("#verdict"), "One answer: x = 1");
    for (const { id, name, earlier, pool = name, keptLines = "", doubts = [] } of drafts) {
      await linked.selectOption("#documents", id);
      const shown = await ACTIONS.look(linked);
      assert.deepEqual([await textOf(linked), shown.name, shown.earlier], [storage[`sumprod:draft:${id}`], name, earlier]);
      assert.deepEqual([shown.forgotten, shown.keptLines], [forgotten, keptLines]);
      await settled(linked);
      assert.deepEqual((await linked.locator("#wording .notice").allInnerTexts()).map((text) => text.match(/“(.*)”/)[1]), doubts);
      assert.ok((await linked.innerText("#invent-note")).includes(`“${pool}”`));
    }
  });
}
