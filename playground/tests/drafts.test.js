import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";

import { ADDRESS, anotherTab, fill, link, onPage, saved, settled } from "./browser.js";

const OPEN = { tab: "puzzle" };
const TYPED = "# My first puzzle\nparam N = 3\nchoose x in 1..N\nsay x = 2 or x = 3";
const draftsOf = (page) => page.locator('optgroup[label="Your drafts"] option').allTextContents();
const hasText = (page, text) => page.waitForFunction((text) => document.getElementById("text").value === text, text);

onPage("an edit of an example is a draft with a name of its own, which outlasts a reload", OPEN, async (page) => {
  await page.fill("#text", "");
  await page.locator("#text").pressSequentially("choose x in 1..3");
  await page.reload();
  await hasText(page, "choose x in 1..3");
  assert.deepEqual(await saved(page, "#save"), { name: "my-cheryl.puzzle", text: "choose x in 1..3" });
  await page.fill("#name", "three");
  await page.selectOption("#documents", "cheryl");
  await page.fill("#text", TYPED);
  await page.click("#new");
  await page.click("#new");
  const expected = ["untitled: empty", "my-cheryl: My first puzzle", "three: choose x in 1..3"];
  assert.deepEqual(await draftsOf(await anotherTab(page, link(OPEN))), expected);
});

onPage("a reload that loses the history's state reopens the draft, and a link is still a link", OPEN, async (page) => {
  await page.fill("#text", TYPED);
  // This is what Chromium comes back to if the address is written during the reload.
  await page.evaluate((stale) => {
    history.replaceState(null, "", stale);
    history.replaceState = () => {};
  }, link({ ...OPEN, text: "choose x in 1..2" }));
  await page.reload();
  assert.deepEqual([await page.inputValue("#text"), await draftsOf(page)], [TYPED, ["my-cheryl: My first puzzle"]]);
  await page.goto(link({ ...OPEN, text: "choose y in 1..2" }));
  await hasText(page, "choose y in 1..2");
  await page.goto("about:blank");
  await page.goto(link({ ...OPEN, text: "choose z in 1..2" }));
  await hasText(page, "choose z in 1..2");
});

onPage("a slip in an example that is taken back leaves no draft", OPEN, async (page) => {
  await page.locator("#text").pressSequentially("x");
  assert.equal((await draftsOf(page)).length, 1);
  await page.keyboard.press("Backspace");
  assert.deepEqual([await draftsOf(page), await page.inputValue("#documents")], [[], "cheryl"]);
  assert.equal(await page.evaluate(() => localStorage.length), 0);
});

onPage("a forgotten draft stays gone, until that is undone", OPEN, async (page) => {
  await page.fill("#text", TYPED);
  await page.click("#game-tab");
  await page.click("#puzzle-tab");
  await page.click("#forget");
  await page.selectOption("#documents", "hats");
  await page.evaluate(() => history.go(-3));
  await page.waitForFunction(() => document.getElementById("name").value === "cheryl");
  assert.deepEqual([await draftsOf(page), await page.evaluate(() => localStorage.length)], [[], 0]);
  await page.getByRole("button", { name: "Undo" }).click();
  assert.deepEqual([await page.inputValue("#text"), await draftsOf(page)], [TYPED, ["my-cheryl: My first puzzle"]]);
});

onPage("every tab shows and saves what is stored", OPEN, async (page) => {
  await page.fill("#text", "choose x in 1..2");
  const other = await anotherTab(page, link(OPEN));
  await page.fill("#text", TYPED);
  await other.getByRole("option", { name: "My first puzzle" }).waitFor({ state: "attached" });
  await other.selectOption("#documents", await page.inputValue("#documents"));
  assert.equal((await saved(other, "#save")).text, TYPED);
  await other.fill("#text", `${TYPED}0`);
  await hasText(page, `${TYPED}0`);
  await other.click("#forget");
  await page.getByRole("button", { name: "Undo" }).click();
  await hasText(page, `${TYPED}0`);
});

onPage("a text that is pasted over or deleted can be had back", OPEN, async (page) => {
  const pasted = `${TYPED.slice(0, 50)}\nask x + 1`;
  await page.fill("#text", TYPED);
  await page.fill("#text", pasted);
  for (let count = 0; count < pasted.length; count++) await page.keyboard.press("Backspace");
  // Many small slips must not push the large losses out.
  for (let count = 0; count < 25; count++) for (const key of ["a", "b", "Backspace"]) await page.keyboard.press(key);
  await page.reload();
  for (const text of [pasted, TYPED]) {
    await page.selectOption("#earlier", { value: text });
    await page.click("#restore");
    assert.equal(await page.inputValue("#text"), text);
  }
  assert.equal((await draftsOf(page)).length, 1);
});

onPage("a link or a file becomes a draft, once", { ...OPEN, name: "sent", text: TYPED }, async (page) => {
  for (const round of [1, 2]) {
    await page.setInputFiles("#file", { name: "file.puzzle", mimeType: "text/plain", buffer: Buffer.from("choose y in 1..2") });
    await hasText(page, "choose y in 1..2");
    const other = await anotherTab(page, link({ ...OPEN, name: "sent", text: TYPED }));
    assert.deepEqual(await draftsOf(other), ["file: choose y in 1..2", "sent: My first puzzle"], `round ${round}`);
  }
});

onPage("it works where the browser forbids storage", {}, async (page) => {
  await page.addInitScript(() => {
    for (const name of ["localStorage", "sessionStorage"]) Object.defineProperty(window, name, { get: () => null.forbidden });
  });
  await page.reload();
  await page.click("#puzzle-tab");
  await fill(page, { text: TYPED });
  assert.match(await page.innerText("#document-notices"), /will not store/);
  const id = await page.inputValue("#documents");
  await page.selectOption("#documents", "beer");
  await page.selectOption("#documents", id);
  await page.reload();
  await hasText(page, TYPED);
});

onPage("the drafts and links of the first form still open", {}, async (page) => {
  const { storage, hash } = JSON.parse(readFileSync(join(import.meta.dirname, "stored/first-form.json"), "utf8"));
  await page.evaluate((storage) => Object.assign(localStorage, storage) && null, storage);
  const linked = await anotherTab(page, ADDRESS + hash);
  assert.deepEqual(await linked.locator("#fits .chip").allTextContents(), ["(77, 84)"]);
  await linked.click("#puzzle-tab");
  await settled(linked);
  assert.equal(await linked.innerText("#verdict"), "One answer: x = 1");
  assert.equal((await draftsOf(linked)).length, 2);
  for (const [key, text] of Object.entries(storage)) {
    await linked.selectOption("#documents", key.replace("sumprod:draft:", ""));
    assert.equal(await linked.inputValue("#text"), text);
  }
});
