import assert from "node:assert/strict";

import { clickCell, countOf, fill, linesOf, onPage, plain, saved, settled, sumprod } from "./browser.js";

const BOARD = "#game-board";
const pairsOf = (page) => page.locator("#fits .chip").allTextContents();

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
  assert.match((await saved(page, "#picture-button")).text, /^<svg.*Who knows when/s);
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

onPage("the race times each strategy, and says when nothing was compared", { max: "300" }, async (page) => {
  await page.click("#race-button");
  await settled(page);
  const times = await page.locator("#race-result td:nth-child(2)").allTextContents();
  assert.ok(times.length === 4 && times.every((time) => parseFloat(time) > 0), String(times));
  const ratios = await page.locator("#race-result td:nth-child(4)").allTextContents();
  assert.ok(ratios.includes("1") && ratios.every((ratio) => /^1$|^[\d.]{3,6} \(.+\)$/.test(ratio)), String(ratios));
  assert.equal(await page.textContent("#race-result .verdict"), "The answers agree.");
  await fill(page, { max: "1000000" });
  assert.ok(await page.isHidden("#race-result"));
  await page.click("#race-button");
  await settled(page);
  assert.match(await page.textContent("#race-result .verdict"), /not compared/);
});

onPage("bad input gets its message, and the page goes on", {}, async (page) => {
  for (const [fields, place, expected] of [
    [{ max: "ten" }, "#overview-problem", /upper bound must be a whole number/],
    [{ max: "2.000" }, "#overview-problem", /Group its digits in threes/],
    [{ max: "0" }, "#overview-problem", /holds no pair/],
    [{ max: "10", says: "maybe" }, "#fit-status", /Not a dialogue/],
    [{ max: "", says: "NN" }, "#fit-status", /Infinitely many/],
    [{ max: "10", pair: "3, 99" }, "#story-status", /not a pair of the game/],
    [{ max: "100,000", says: "NY" }, "#fit-status", /The upper bound 100,000 is too large for this dialogue, whose limit is 23,170\s/],
  ]) {
    await fill(page, fields);
    assert.match(await page.innerText(place), expected);
  }
  await fill(page, { max: "10", says: "4ny" });
  assert.equal((await pairsOf(page)).length, 3);
});

onPage("numbers are read with their digits in groups, and counts are shown so", {}, async (page) => {
  await fill(page, { max: "2,000", says: "NY", pair: "1,000, 1,999" });
  assert.match(await page.innerText("#story-text"), /The pair \(1000, 1999\) in the game 1 ≤ x < y ≤ 2000/);
  assert.match(await page.innerText("#fits .verdict"), /^\d{3},\d{3} pairs fit/);
  assert.match(await page.innerText("#turns"), /1,998,996/);
  await fill(page, { max: "1 000 000 000", says: "1,000NY" });
  assert.equal(await page.innerText("#fits"), "No pair fits 1000NY.");
  assert.ok(await page.$eval("#max", (field) => field.scrollWidth <= field.clientWidth));
});

onPage("every answer can be had", { max: "99", says: "NY" }, async (page) => {
  const lines = sumprod("solve", "--max=99", "--distinct", "--says=NY").split("\n").slice(1);
  await page.click("#more-fits");
  await settled(page);
  assert.equal((await pairsOf(page)).length, 600);
  assert.equal((await saved(page, "#pairs-button")).text, lines.join("\n"));
});

onPage("a job shows that it runs, and nothing of an earlier input stands as current", {}, async (page) => {
  await fill(page, { max: "1,000,000,00" });
  const shown = await page.evaluate(() => {
    const field = Object.assign(document.getElementById("max"), { value: "1,000,000,000" });
    field.dispatchEvent(new Event("input"));
    const status = document.getElementById("overview-status");
    const running = status.textContent;
    status.querySelector("button").click();
    return [document.querySelectorAll("#game .notice").length, running, status.textContent];
  });
  assert.deepEqual(shown, [0, "Working… Stop", "Stopped. Start again"]);
  await page.locator("#overview").getByText("Out of date").waitFor();
  await page.getByText("Start again").click();
  await settled(page);
  assert.equal(await page.innerText("#overview-status"), "");
});

onPage("a file that is being made does not outlive an edit", { max: "3000", says: "NY" }, async (page) => {
  const statuses = await page.evaluate(() => {
    document.getElementById("pairs-button").click();
    const running = document.getElementById("pairs-status").textContent;
    Object.assign(document.getElementById("max"), { value: "5" }).dispatchEvent(new Event("input"));
    return [running, document.getElementById("pairs-status").textContent];
  });
  assert.deepEqual(statuses, ["Working… Stop", ""]);
  assert.equal((await saved(page, "#pairs-button")).text, sumprod("solve", "--max=5", "--distinct", "--says=NY").replace(/.*\n/, ""));
});

onPage("a picture cannot be saved while it is out of date", {}, async (page) => {
  const isDisabled = await page.evaluate(() => {
    document.querySelectorAll("#fits .chip")[2].click();
    return document.getElementById("save-chain").disabled;
  });
  assert.ok(isDisabled);
  assert.match((await saved(page, "#save-chain")).text, /The pair \(3, 10\)/);
});

onPage("playing stops when its tab is left", {}, async (page) => {
  await page.click("#game .play");
  await page.click("#puzzle-tab");
  assert.equal(await page.textContent("#game .play"), "Play");
});
