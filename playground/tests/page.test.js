import assert from "node:assert/strict";
import { join } from "node:path";

import { ADDRESS, link, onPage, saved, settled } from "./browser.js";

const TYPED = "param N = 3\nchoose x in 1..N  # mine";

onPage("a reload, an example and a new visit all keep what was typed", { tab: "puzzle" }, async (page) => {
  await page.fill("#text", "");
  await page.locator("#text").pressSequentially(TYPED);
  await page.reload();
  assert.equal(await page.inputValue("#text"), TYPED);
  await page.selectOption("#examples", "hats");
  await page.goBack();
  assert.equal(await page.inputValue("#text"), TYPED);

  const later = await page.context().newPage();
  await later.goto(ADDRESS);
  await later.click("#puzzle-tab");
  const drafts = later.locator('optgroup[label="Your drafts"] option');
  assert.equal(await drafts.count(), 1);
  await later.selectOption("#examples", await drafts.getAttribute("value"));
  assert.equal(await later.inputValue("#text"), TYPED);
});

onPage("to paste over a draft, or to forget it in another tab, loses nothing", { tab: "puzzle" }, async (page) => {
  const kept = () => page.evaluate(() => Object.values(localStorage).sort());
  await page.fill("#text", TYPED);
  await page.fill("#text", "choose y in 1..2");
  await page.click("#copy");
  const other = await page.context().newPage();
  await other.goto(page.url());
  await other.fill("#text", "choose y in 1..23");
  await page.waitForFunction(() => Object.values(localStorage).includes("choose y in 1..23"));
  await page.click("#forget");
  assert.deepEqual(await kept(), ["choose y in 1..23", TYPED]);
});

onPage("it works where the browser forbids storage", {}, async (page) => {
  await page.addInitScript(() => {
    for (const name of ["localStorage", "sessionStorage"]) Object.defineProperty(window, name, { get: () => null.forbidden });
  });
  await page.reload();
  await page.click("#puzzle-tab");
  await page.fill("#text", TYPED);
  assert.match(await page.innerText("#shelf-problem"), /will not store/);
  await page.selectOption("#examples", "beer");
  await page.selectOption("#examples", await page.locator('optgroup[label="Your drafts"] option').getAttribute("value"));
  assert.equal(await page.inputValue("#text"), TYPED);
});

onPage("a link shares the state of both tabs", {}, async (page) => {
  await page.fill("#max", "99");
  await page.selectOption("#first", "product");
  await page.check("#equal");
  await page.fill("#says", "14NY");
  await page.click("#puzzle-tab");
  await page.fill("#text", TYPED);
  await page.getByLabel("N", { exact: true }).fill("1");
  await page.click("#copy");

  const other = await page.context().newPage();
  await other.goto(page.url());
  await settled(other);
  assert.equal(await other.innerText("#verdict"), "One answer: x = 1");
  await other.click("#game-tab");
  await settled(other);
  assert.deepEqual(await other.locator("#fits .chip").allTextContents(), ["(77, 84)"]);
});

const MARKUP = "<img src=x onerror=alert(1)></script>`&amp;`";

onPage("a user's text stays text, from a link too", {}, async (page) => {
  const text = `choose (a, b) in {("${MARKUP}", "<b>&"), ("c", "]]>")}\nsay b = "<b>&"`;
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

// Set SCREENSHOTS to a folder to keep a picture of each.
for (const [device, width] of [["phone", 360], ["desktop", 1280]]) {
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
