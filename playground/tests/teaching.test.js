import assert from "node:assert/strict";

import { fill, IS_FIREFOX, onPage, settled, sumprod, textOf } from "./browser.js";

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
  assert.match(await page.innerText("#sheet-text"), /one of <b>`\* and b.*Announced: <i>\[a\]\(b\)/s);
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
  assert.equal(await invent(page), second);
  assert.match(await page.innerText("#invent-status"), /too few/);
  await choose(page, "hats");
  await fill(page, { text: "choose x in 1..9\nsay x > 0", "invent-size": "3" });
  assert.equal(await invent(page), "choose x in 1..9\nsay x > 0");
  assert.match(await page.innerText("#miss"), /No puzzle was found.*Open the nearest miss/s);
});

if (!IS_FIREFOX) {
  onPage("the printed sheet has the question on one page and the solution on the next", OPEN, async (page) => {
    await fill(page, { name: "Class 7" });
    await page.emulateMedia({ media: "print" });
    assert.match(await page.innerText("body"), /^Class 7\s+Cheryl's birthday.*Find the month and day\.\s+Answer key\s+There are 10 .*July 16$/s);
    assert.equal((await page.pdf()).toString("latin1").match(/\/Type \/Page\b/g).length, 2);
    await page.emulateMedia({ media: "screen" });
    await fill(page, { text: "choose" });
    await page.emulateMedia({ media: "print" });
    assert.match(await page.innerText("body"), /^The sheet is not ready[^\n]*$/);
  });
}
