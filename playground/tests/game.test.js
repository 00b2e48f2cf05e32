import assert from "node:assert/strict";

import { clickCell, countOf, linesOf, onPage, plain, saved, settled, sumprod } from "./browser.js";

const BOARD = "#game-board";
const pairsOf = (page) => page.locator("#fits .chip").allTextContents();

async function fill(page, fields) {
  for (const [id, value] of Object.entries(fields)) await page.fill(`#${id}`, value);
  await settled(page);
}

onPage("it opens on the UVa sample, and the pairs fall turn by turn", {}, async (page) => {
  assert.deepEqual(await pairsOf(page), ["(2, 5)", "(3, 6)", "(3, 10)"]);
  const { turns } = JSON.parse(sumprod("explain", "--max=10", "--distinct", "--json"));
  for (const { known, remaining } of turns) {
    assert.deepEqual([await countOf(page, BOARD, "falling"), await countOf(page, BOARD, "standing")], [known.count, remaining]);
    await page.locator("#game").getByLabel("Next step").press("Enter");
  }
});

onPage("a pair is explained as the command explains it, by mouse or by keyboard", {}, async (page) => {
  const expected = (pair) => plain(sumprod("explain", "--max=10", "--distinct", "--pair", pair).split("\n"));
  await clickCell(page, BOARD, 2, 4);
  assert.deepEqual(await linesOf(page, "#story-text"), expected("3,6"));
  await page.keyboard.press("ArrowUp");
  await settled(page);
  assert.deepEqual(await linesOf(page, "#story-text"), expected("3,7"));
  assert.match(await page.textContent("#story-text .remark"), /does not fit NNNNY/);
  assert.match((await saved(page, "#save-chain")).text, /^<svg.*The pair \(3, 7\)/s);
  assert.match((await saved(page, "#save-game")).text, /^<svg.*Who knows when/s);
});

onPage("a game too large to draw, or without a bound, has its table and answers", { equal: "yes" }, async (page) => {
  for (const [min, max, says] of [["1", "4294967295", "20NY"], ["180", "", "15NYY"], ["5", "", "NNYY"]]) {
    await fill(page, { min, max, says });
    const options = ["--min", min, ...(max ? ["--max", max] : []), "--json"];
    const { pairs } = JSON.parse(sumprod("solve", "--says", says, ...options));
    assert.deepEqual(await pairsOf(page), pairs.map(([x, y]) => `(${x}, ${y})`).slice(0, 60));
    assert.equal(await page.locator("#turns tbody tr").count(), JSON.parse(sumprod("explain", ...options)).last_turn);
    assert.equal(await page.isVisible(BOARD), max === "");
  }
});

onPage("the race times each strategy, and says when nothing was compared", { max: "200" }, async (page) => {
  await page.click("#start-race");
  await settled(page);
  const times = await page.locator("#race-result td:nth-child(2)").allTextContents();
  assert.ok(times.length === 4 && times.every((time) => parseFloat(time) > 0), String(times));
  assert.equal(await page.textContent("#race-result .verdict"), "The answers agree.");
  await fill(page, { max: "1000000" });
  assert.equal(await page.textContent("#race-result"), "");
  await page.click("#start-race");
  await settled(page);
  assert.match(await page.textContent("#race-result .verdict"), /unchecked/);
});

onPage("bad input gets its message, and the page goes on", {}, async (page) => {
  for (const [fields, place, expected] of [
    [{ max: "ten" }, "#game-problem", /upper bound must be a whole number/],
    [{ max: "0" }, "#game-problem", /holds no pair/],
    [{ max: "10", says: "maybe" }, "#fits", /Not a dialogue/],
    [{ max: "", says: "NN" }, "#fits", /Infinitely many/],
    [{ max: "10", pair: "3, 99" }, "#story-text", /not a pair of the game/],
  ]) {
    await fill(page, fields);
    assert.match(await page.innerText(place), expected);
  }
  await fill(page, { says: "4ny" });
  assert.equal((await pairsOf(page)).length, 3);
});
