import assert from "node:assert/strict";

import { fill, IS_FIREFOX, onPage, plain, settled, sumprod, textOf } from "./browser.js";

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

onPage("Cheryl's worked solution is the command's, and a user's text stays text", OPEN, async (page) => {
  const expected = sumprod("puzzle", "puzzles/cheryl.puzzle", "--solution").split("\n").slice(1);
  assert.deepEqual(plain(await page.locator("#worked-text > *").allTextContents()), plain(expected.map((line) => line.replace(/^ *(##|-) /, ""))));
  await fill(page, { text: 'choose s in {"<b>`*", "b"}\nsay s = "b"' });
  assert.equal(await page.locator("#worked-text .item code").last().textContent(), '"<b>`*"');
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
    await page.emulateMedia({ media: "print" });
    assert.match(await page.innerText("body"), /^cheryl\s+# Cheryl's birthday.*Find month and day\.\s+Worked solution\s+There are 10 .*day = 16$/s);
    assert.equal((await page.pdf()).toString("latin1").match(/\/Type \/Page\b/g).length, 2);
  });
}
