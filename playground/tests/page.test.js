import assert from "node:assert/strict";
import { join } from "node:path";

import { anotherTab, clickCell, copiedLink, fill, link, onPage, saved, settled } from "./browser.js";

const TYPED = "param N = 3\nchoose x in 1..N  # mine";

/** Goes through the history, and waits until a field has this value. */
async function travel(page, steps, id, value) {
  await page.evaluate((steps) => history.go(steps), steps);
  await page.waitForFunction(([id, value]) => document.getElementById(id).value === value && document.getElementById(id).offsetParent, [id, value]);
}

onPage("a link holds the tab that is open, and nothing of the other", {}, async (page) => {
  await page.click("#puzzle-tab");
  await fill(page, { text: TYPED });
  await page.getByLabel("N", { exact: true }).fill("1");
  const toPuzzle = await copiedLink(page);
  await page.click("#game-tab");
  await fill(page, { max: "99", says: "14NY" });
  await page.selectOption("#first", "product");
  await page.check("#equal");
  const toGame = await copiedLink(page);

  assert.equal(toGame.split("#")[1], "max=99&equal=yes&first=product&says=14NY");
  assert.deepEqual(await (await anotherTab(page, toGame)).locator("#fits .chip").allTextContents(), ["(77, 84)"]);
  assert.equal(await (await anotherTab(page, toPuzzle)).innerText("#verdict"), "One answer: x = 1");
});

onPage("Back and Forward go through tabs, games and puzzles", { max: "20" }, async (page) => {
  await page.locator("#max").pressSequentially("00");
  const typed = await page.inputValue("#max");
  await page.click("#puzzle-tab");
  await page.selectOption("#documents", "hats");
  await travel(page, -1, "name", "cheryl");
  await travel(page, -1, "max", typed);
  await travel(page, -1, "max", "20");
  await travel(page, 3, "name", "hats");
});

onPage("the address is written less often than Safari allows", { tab: "puzzle" }, async (page) => {
  const writes = await page.evaluate(() => {
    let count = 0;
    for (const how of ["pushState", "replaceState"]) history[how] = () => count++;
    for (let round = 0; round < 150; round++) {
      document.getElementById(round % 2 ? "puzzle-tab" : "game-tab").click();
      document.getElementById("candidate").dispatchEvent(new Event("input"));
    }
    return count;
  });
  assert.ok(writes > 0 && writes < 100, String(writes));
});

onPage("a puzzle that is too long for a link works without one", { tab: "puzzle" }, async (page) => {
  const buffer = Buffer.from(`choose x in 7..7\n${`# ${",".repeat(1000)}\n`.repeat(600)}`);
  await page.setInputFiles("#file", { name: "commas.puzzle", mimeType: "text/plain", buffer });
  await page.locator("#verdict").getByText("One answer: x = 7").waitFor();
  assert.doesNotMatch(await copiedLink(page), /text=/);
  assert.match(await page.innerText("#copied"), /too long for a link/);
  await page.click("#game-tab");
  await travel(page, -1, "name", "commas");
});

const MARKUP = "<img src=x onerror=alert(1)></script>`&amp;`";

onPage("a user's text stays text, from a link too", {}, async (page) => {
  const text = `# ${MARKUP}\nchoose (a, b) in {("${MARKUP}", "<b>&"), ("c", "]]>")}\nsay b = "<b>&"`;
  const fields = Object.fromEntries(["min", "first", "turn", "pair", "says", "name", "set", "step"].map((key) => [key, MARKUP]));
  await page.goto(link({ ...fields, tab: "puzzle", text, why: `"${MARKUP}", "<b>&"` }));
  await page.getByText("No line drops").filter({ hasText: "onerror" }).waitFor();
  assert.equal(await page.innerText("#verdict"), `One answer: a = "${MARKUP}", b = "<b>&"`);
  const svg = (await saved(page, "#save-board")).text;
  const labels = await page.evaluate((svg) => new DOMParser().parseFromString(svg, "image/svg+xml").documentElement.textContent, svg);
  assert.match(labels, /<b>&\s+\]\]>/);
  await page.click("#game-tab");
  await settled(page);
  assert.equal(await page.locator("main :is(img, b, script)").count(), 0);
});

const isInView = (page, selector) =>
  page.locator(selector).first().evaluate((shown) => {
    const { top, bottom } = shown.getBoundingClientRect();
    return top >= 0 && bottom <= innerHeight && bottom > top;
  });

// Set SCREENSHOTS to a folder to keep a picture of each.
for (const [device, width] of [["phone", 360], ["desktop", 1280]]) {
  onPage(`what answers a click or a slip can be seen on a ${device}`, { max: "99", first: "product", equal: "yes", says: "14NY" }, async (page) => {
    await clickCell(page, "#game-board", 76, 99 - 84);
    assert.ok(await isInView(page, "#story-text p"));
    assert.ok(await page.$eval("#chain svg", (svg) => svg.getScreenCTM().a * 13 > 11), "the chain's letters are too small");
    await page.click("#puzzle-tab");
    await settled(page);
    await clickCell(page, "#puzzle-board", 1, 0);
    assert.ok(await isInView(page, "#why-text p"));
    await fill(page, { text: `say x is prime${"\n".repeat(40)}` });
    await page.evaluate(() => scrollTo(0, 0));
    assert.ok(await isInView(page, "#problems .hint"));
  }, { viewport: { width, height: 800 } });

  for (const colorScheme of ["light", "dark"]) {
    onPage(`nothing sticks out on a ${device} in ${colorScheme}`, {}, async (page) => {
      for (const tab of ["game", "puzzle"]) {
        await page.click(`#${tab}-tab`);
        await settled(page);
        assert.ok((await page.evaluate(() => document.documentElement.scrollWidth)) <= width, tab);
        const folder = process.env.SCREENSHOTS;
        if (folder) await page.screenshot({ path: join(folder, `${tab}-${device}-${colorScheme}.png`), fullPage: true, animations: "disabled" });
      }
    }, { viewport: { width, height: 800 }, colorScheme });
  }
}
