import assert from "node:assert/strict";

import { extractText, getDocumentProxy, getMeta } from "unpdf";

import { anotherTab, copiedLink, fill, IS_FIREFOX, onPage, saved, settled, sumprod, textOf } from "./browser.js";

const OPEN = { tab: "puzzle" };

async function choose(page, name) {
  await page.selectOption("#documents", name);
  await settled(page);
}

async function invent(page) {
  await page.click("#invent-button");
  await settled(page);
  return textOf(page);
}

onPage("Cheryl's sheet is the command's, and a user's text stays text", OPEN, async (page) => {
  const words = (text) => text.match(/\p{L}+/gu);
  assert.deepEqual(words(await page.innerText("#sheet [data-job]")), words(sumprod("puzzle", "puzzles/cheryl.puzzle", "--sheet")));
  await fill(page, { text: 'choose s in {"<b>`*", "b"}\nsay s = "b"  # "<i>[a](b)"' });
  assert.match(await page.innerText("#sheet-text"), /one of these: “<b>`\*” and “b”.*<i>\[a\]\(b\)/s);
});

onPage("an example's words are not printed beside edited code until they are changed or confirmed", OPEN, async (page) => {
  const shown = async (tab = page) => (await settled(tab), [await tab.innerText("#sheet-text"), await tab.innerText("#wording")]);
  await page.locator(".cm-line").getByText("the month").click();
  assert.equal(await page.innerText("#words-note"), "On the sheet: Albert is told the month.");
  const text = (await textOf(page)).replace("say Albert knows  #", "say Albert does not know  #");
  await fill(page, { text });
  for (const [sheet, note] of [await shown(), await shown(await anotherTab(page, (await copiedLink(page)).replace(/draft=[^&]*/, "")))]) {
    assert.doesNotMatch(sheet, /Then I know it too/);
    assert.match(note, /^The words of line 15 are not printed, as its code/);
  }
  await page.getByRole("button", { name: "confirm that they still fit" }).click();
  await page.reload();
  assert.match((await shown()).join("|"), /Albert: Then I know it too.*\|$/s);
  await fill(page, { text: text.replace("Then I know it too.", "I have 2 left.") });
  assert.match((await shown())[1], /^Line 15 .* its words say “2”/);
});

onPage("a saved file withholds the words that the sheet does, even if it has an error", { ...OPEN, example: "divisors" }, async (page) => {
  const text = (await textOf(page)).replace("n % 10", "n % 12");
  for (const end of ["", "say"]) {
    await fill(page, { text: text + end });
    assert.equal((await saved(page, "#save")).text, text.replace('"its last digit"', "its last digit") + end);
  }
});

onPage("a miss whose only fault is a needless line offers to keep it", OPEN, async (page) => {
  await fill(page, { text: "choose x in 1..4\nsay x > 0\nsay x = 1", "invent-size": "3" });
  await invent(page);
  await page.getByRole("button", { name: "Keep line 2 and try again" }).click();
  await settled(page);
  assert.match(await textOf(page), /^# Picked from a pool of 4/);
});

onPage("a needless line is marked until the text changes", OPEN, async (page) => {
  await choose(page, "freudenthal");
  assert.match(await page.locator("#text .needless").textContent(), /^say Pat does not know/);
  assert.match(await page.innerText("#needless"), /^Line 9 is not needed/);
  await fill(page, { text: "choose" });
  assert.equal(await page.locator("#text .needless").count(), 0);
});

onPage("each press invents another from the same pool, as the command does", OPEN, async (page) => {
  await choose(page, "birthday-pool");
  const [first, second] = [await invent(page), await invent(page)];
  assert.notEqual(first, second);
  assert.equal(second, sumprod("puzzle", "puzzles/birthday-pool.puzzle", "--invent", "10", "--seed", second.match(/seed (\d+)/)[1]));
  assert.match(await page.innerText("#verdict"), /^One answer/);
  assert.equal(await page.locator('#documents optgroup[label="Your drafts"] option').count(), 2);
  await fill(page, { "invent-size": "3" });
  await page.keyboard.press("Enter");
  await settled(page);
  assert.equal(await textOf(page), second);
  assert.match(await page.innerText("#invent-status"), /too few/);
  await choose(page, "beer");
  await fill(page, { text: "choose x in 1..9\nsay x > 0", "invent-size": "3" });
  assert.equal(await invent(page), "choose x in 1..9\nsay x > 0");
  assert.match(await page.innerText("#miss"), /No puzzle was found.*Open the nearest miss/s);
});

onPage("Invent names its pool, and its messages and lines to keep are the pool's", OPEN, async (page) => {
  assert.equal(await invent(page), await textOf(page));
  assert.match(await page.innerText("#invent-status"), /makes no new puzzle/);
  await page.getByRole("button", { name: "“birthday-pool”" }).click();
  await fill(page, { "invent-keep": "12" });
  await invent(page);
  assert.match(await page.innerText("#invent-note"), /“birthday-pool”/);
  assert.equal(await page.inputValue("#invent-keep"), "12");
  await choose(page, "freudenthal");
  assert.equal(await page.inputValue("#invent-keep"), "");

  await fill(page, { name: "big", text: "choose x in 1..9\nsay x = 1", "invent-size": "2" });
  const pool = await page.inputValue("#documents");
  await invent(page);
  const invented = await page.inputValue("#documents");
  await choose(page, pool);
  await fill(page, { text: "choose x in 1..9\n\nsay y = 1" });
  await choose(page, invented);
  await invent(page);
  await page.getByRole("button", { name: "Error on line 3 of “big”" }).click();
  await page.keyboard.type("!");
  assert.deepEqual([await page.inputValue("#documents"), await textOf(page)], [pool, "choose x in 1..9\n\nsay !y = 1"]);
});

onPage("the search for needless lines gives up early, and offers to go on", OPEN, async (page) => {
  await choose(page, "hats");
  assert.match(await page.innerText("#needless"), /could not judge whether lines .* needed\.$/);
  await page.click("#search-longer");
  assert.deepEqual([await page.textContent("#needless-status"), await page.isHidden("#search-longer")], ["Working… Stop", true]);
});

onPage("the address that a browser may print gives nothing away", { ...OPEN, why: "July, 14" }, async (page) => {
  const hashAfter = (event) => page.evaluate((event) => (dispatchEvent(new Event(event)), location.hash), event);
  assert.deepEqual([await hashAfter("beforeprint"), await hashAfter("afterprint")], ["", "#tab=puzzle&why=July%2C+14"]);
});

if (!IS_FIREFOX) {
  onPage("the printed sheet has the question on one page and the solution on the next", OPEN, async (page) => {
    await fill(page, { name: "Class 7" });
    await page.emulateMedia({ media: "print" });
    assert.match(await page.innerText("body"), /^Class 7\s+After the puzzle.*When is Cheryl's birthday\?\s+Answer key\s.*There are 10 .*July 16$/s);
    // The second time, it is as if the user had chosen a margin.
    for (const content of ["@page {}", "@page { margin: 1cm }"]) {
      await page.addStyleTag({ content });
      const pdf = await getDocumentProxy(new Uint8Array(await page.pdf({ displayHeaderFooter: true })));
      const { text: [question, key] } = await extractText(pdf);
      assert.match(question, /^Class 7\s+After the puzzle.*When is Cheryl's birthday\?$/s);
      assert.match(key, /^Answer key/);
      assert.equal((await getMeta(pdf)).info.Title, "Class 7");
    }
    assert.match(await page.evaluate(() => location.hash), /text=/);
    await page.emulateMedia({ media: "screen" });
    await page.uncheck("#with-key");
    await page.reload();
    await settled(page);
    await page.emulateMedia({ media: "print" });
    assert.match(await page.innerText("body"), /When is Cheryl's birthday\?$/);
    await page.emulateMedia({ media: "screen" });
    await fill(page, { text: "choose" });
    await page.emulateMedia({ media: "print" });
    assert.match(await page.innerText("body"), /^The sheet is not ready[^\n]*$/);
  });
}
