import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

import { ADDRESS, clickCell, countOf, fill, inEditor, linesOf, onPage, paste, plain, ROOT, saved, settled, sumprod, textOf } from "./browser.js";

const BOARD = "#puzzle-board";
const OPEN = { tab: "puzzle" };
const SLOW = "choose x, y in 1..\nsecretly x = 5 and y = 2\nS sees x - y\nsay S knows that gcd(x, y) != 2";

const whyOf = (name, candidate) => plain(sumprod("puzzle", `puzzles/${name}.puzzle`, "--why", candidate).split("\n"));

const type = (page, text) => fill(page, { text });

onPage("every shipped puzzle has the command's verdict and counts", OPEN, async (page) => {
  const names = readdirSync(join(ROOT, "puzzles")).map((file) => file.replace(".puzzle", ""));
  assert.ok(names.length >= 10);
  for (const name of names) {
    await page.selectOption("#documents", name);
    await settled(page);
    const path = `puzzles/${name}.puzzle`;
    assert.equal(await textOf(page), readFileSync(join(ROOT, path), "utf8"));
    assert.deepEqual(await linesOf(page, "#verdict"), plain(sumprod("puzzle", path).split("\n\n")[1].split("\n")), name);
    const { candidates, steps, variables } = JSON.parse(sumprod("puzzle", path, "--json"));
    const margin = await page.locator(".counts .cm-gutterElement").evaluateAll((cells) => cells.map((cell) => cell.textContent.replaceAll(",", "")));
    assert.equal(margin.find(Boolean), String(candidates), name);
    for (const [line, remaining] of new Map(steps.map((step) => [step.line, step.remaining]))) {
      assert.equal(margin[line - 1], String(remaining), `${name}, line ${line}`);
    }
    assert.equal(await page.isVisible(BOARD), variables.length === 2, name);
  }
});

onPage("Cheryl's dates are a grid to step through and to click", OPEN, async (page) => {
  const labels = await page.locator(`${BOARD} .labels text`).allTextContents();
  assert.deepEqual(labels.slice(0, 4).map((label) => label.trim()), ["May", "June", "July", "August"]);
  for (const standing of [1, 3, 5, 10]) {
    assert.equal(await countOf(page, BOARD, "standing"), standing);
    await page.locator("#puzzle").getByLabel("Previous step").press("Enter");
  }
  await clickCell(page, BOARD, 1, 0);
  assert.deepEqual(await linesOf(page, "#why-text"), whyOf("cheryl", "May,15"));
  assert.match((await saved(page, "#save-board")).text, /^<svg.*August/s);
});

onPage("other candidates are a table, and parameters change without the text", OPEN, async (page) => {
  await page.selectOption("#documents", "census");
  await settled(page);
  await page.getByLabel("Why 2, 2, 9?").press("Enter");
  await settled(page);
  assert.deepEqual(await linesOf(page, "#why-text"), whyOf("census", "2,2,9"));
  const text = await textOf(page);
  for (const [value, place, expected] of [["7x", "#problems", /must be a whole number/], ["72", "#verdict", /youngest = 3, middle = 3, eldest = 8/]]) {
    await page.getByLabel("PRODUCT", { exact: true }).fill(value);
    await settled(page);
    assert.match(await page.innerText(place), expected);
  }
  await page.getByRole("button", { name: "Reset" }).click();
  await settled(page);
  assert.match(await page.innerText("#verdict"), /eldest = 9/);
  assert.equal(await textOf(page), text);
});

onPage("errors show at their line, with the hint or with each spelling to click", OPEN, async (page) => {
  await type(page, "choose x in 1..9\nS sees x\nsay x is prime");
  assert.match(await page.innerText("#problems"), /Error on line 3.*prime\(x\)/s);
  assert.equal(await page.locator(".cm-lintRange-error").textContent(), "is");
  await type(page, "choose x, y, z in 1..2\nwhere x != y != z");
  assert.match(await page.innerText("#problems"), /^Error on line 2.*distinct/s);
  await page.getByRole("button", { name: "x != y and y != z" }).click();
  await settled(page);
  assert.equal(await textOf(page), "choose x, y, z in 1..2\nwhere x != y and y != z");
  assert.match(await page.innerText("#verdict"), /^2 answers/);
  await type(page, "choose x in {9007199254740993}");
  assert.match(await page.innerText("#candidates"), /9007199254740993/);
});

onPage("a new edit cancels the old work, and the page never waits for it", OPEN, async (page) => {
  await paste(page, SLOW);
  await page.locator("#solve-status button").waitFor();
  await type(page, "choose x in 7..7");
  assert.equal(await page.innerText("#verdict"), "One answer: x = 7");
  await paste(page, SLOW);
  await page.click("#solve-status button");
  assert.match(await page.innerText("#solve-status"), /^Stopped/);
  for (const card of ["#solution", "#sheet"]) await page.locator(card).getByText("Out of date").waitFor();
});

onPage("running out of memory or past a limit gives a message, and the page goes on", OPEN, async (page) => {
  const nested = (depth) => `choose x in 1..1\nask ${"(".repeat(depth)}x${" + 1)".repeat(depth)}`;
  for (const [text, expected] of [
    ["choose x in 10^12..10^12 + 49000000\nask x, -x", /ran out of memory/],
    ["choose x, y in 1..1000000", /more than 50,000,000 candidates/],
    [nested(65), /nested more than 64 deep/],
  ]) {
    await type(page, text);
    assert.match(await page.innerText("#problems"), expected);
  }
  await type(page, nested(63));
  assert.match(await page.innerText("#verdict"), /= 64$/);
});

onPage("files open as editors save them, and save again", OPEN, async (page) => {
  const text = '# Gödel\nchoose s in {"é"}\n';
  const open = async (buffer) => {
    await page.setInputFiles("#file", { name: "mine.puzzle", mimeType: "text/plain", buffer });
    await page.waitForFunction(() => document.getElementById("file").value === "");
    await settled(page);
  };
  await open(Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`, "utf16le"));
  assert.equal(await page.innerText("#verdict"), 'One answer: s = "é"');
  await open(Buffer.alloc(2 << 20, " "));
  const [limit] = (await page.innerText("#document-notices")).match(/larger than [\d,]+ bytes/);
  assert.throws(() => sumprod("puzzle", fileURLToPath(ADDRESS)), new RegExp(limit.replaceAll(",", "")));
  assert.deepEqual(await saved(page, "#save"), { name: "mine.puzzle", text });
  await page.selectOption("#documents", "cheryl");
  assert.equal(await page.innerText("#file-problem"), "");
});

inEditor("an edit of a `param` line, or a paste over the puzzle, overrules the field", OPEN, async (page) => {
  const verdictAfter = async (edit) => {
    await page.getByLabel("N", { exact: true }).fill("2,000");
    await edit();
    await settled(page);
    return page.innerText("#verdict");
  };
  const keys = (...all) => async () => {
    for (const key of all) await page.press("#text", key);
  };
  await type(page, "param N = 5\nchoose x in N..N\nask x");
  assert.equal(await verdictAfter(keys("Control+End", "ArrowLeft", "-", "Control+Home", "Enter")), "One answer: -x = -2000");
  assert.equal(await verdictAfter(keys("End", "0")), "One answer: -x = -50");
  assert.equal(await verdictAfter(() => paste(page, "param N = 6\nchoose y in 1..N\nsay y = N")), "One answer: y = 6");
  assert.equal(await page.getByLabel("N", { exact: true }).inputValue(), "6");
});

onPage("a candidate is read as people write it", OPEN, async (page) => {
  await fill(page, { candidate: "May 19" });
  assert.deepEqual(await linesOf(page, "#why-text"), whyOf("cheryl", "May,19"));
  await type(page, "choose x in 1..2000");
  await fill(page, { candidate: "1,999" });
  assert.equal(await page.innerText("#why-text"), "No line drops 1999.");
});

onPage("a long verdict says that there is more, and who knows first", OPEN, async (page) => {
  await type(page, "choose a, b in 1..300\nwhere abs(a - b) = 1\nA sees a\nB sees b\nrepeat\nsay A does not know\nsay B does not know\nend");
  assert.match(await page.innerText("#verdict"), /In round 1, line 6 .*A has known that a = 1 and b = 2 since the start/s);
  await page.getByRole("button", { name: /^Show \d+ more lines/ }).click();
  assert.match(await page.innerText("#verdict"), /In round 20, line 7/);
  await type(page, "choose x in 1..1000");
  assert.match((await saved(page, "#verdict-button")).text, /^1000 answers:\n( {2}x = \d+\n){1000}$/);
});

onPage("a focused parameter's field follows Back", OPEN, async (page) => {
  await type(page, "param N = 5\nchoose x in N..N");
  await page.getByLabel("N", { exact: true }).fill("7");
  await page.evaluate(() => history.back());
  await page.locator("#verdict").getByText("x = 5").waitFor();
  await settled(page);
  assert.equal(await page.getByLabel("N", { exact: true }).inputValue(), "5");
});

inEditor("the editor colours, completes and counts at any length, and can be left", OPEN, async (page) => {
  await type(page, `choose größe in 1..9\n${"# 😀\n".repeat(20_000)}say "😀" != "#" and größe > 2 # and\n`);
  const last = page.locator(".cm-line").filter({ hasText: "say" });
  assert.deepEqual(await last.locator(".token-keyword, .token-comment").allTextContents(), ["say", "and", "# and"]);
  assert.ok((await page.locator(".counts .cm-gutterElement").allTextContents()).includes("7"));
  await page.keyboard.type("ask gr");
  await page.locator(".cm-tooltip").getByText("größe").click();
  await page.keyboard.press("Tab");
  await settled(page);
  assert.match(await page.innerText("#verdict"), /größe = 3/);
  assert.notEqual(await page.evaluate(() => document.activeElement.id), "text");
});
