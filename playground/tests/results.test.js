// What the page shows is the result of what it was asked, and it stays where the user is looking.

import assert from "node:assert/strict";

import fc from "fast-check";

import { eventually, fill, onPage, settled, sumprod } from "./browser.js";

onPage("whatever is pressed while a job runs, a result that is not marked is that of the fields", { max: "60", says: "NY" }, async (page) => {
  const counts = Object.fromEntries(["60", "300", "900"].map((max) => [max, sumprod("solve", `--max=${max}`, "--distinct", "--says=NY").match(/\d+/)[0]]));
  const actions = fc.array(fc.constantFrom(...Object.keys(counts), "more", "more", "more", "back", "wait"), { minLength: 8, maxLength: 8 });
  for (const run of [["900", "more", "more", "more", "more", "wait", "back"], ["wait", "more", "wait", "more", "more", "wait", "more"], ...fc.sample(actions, { seed: 1, numRuns: 4 })]) {
    for (const action of run) {
      const { max, isMarked, heading, chips } = await page.evaluate(async (action) => {
        const [field, fits] = [document.getElementById("max"), document.getElementById("fits")];
        if (action === "more") document.getElementById("more-fits").click();
        if (action === "back" && !location.hash.includes("max=60")) await new Promise((resolve) => (addEventListener("popstate", resolve), history.back()));
        if (Number(action)) Object.assign(field, { value: action }).dispatchEvent(new Event("input"));
        return { max: field.value, isMarked: Boolean(fits.closest(".stale")), heading: fits.firstChild.textContent, chips: fits.lastChild.children.length };
      }, action);
      assert.ok(chips <= 6000 && (isMarked || heading.replaceAll(",", "").startsWith(`${counts[max]} `)), `${heading} for ${max} after ${run}`);
      if (action === "wait") await settled(page);
    }
  }
  await fill(page, { max: "301" });
  assert.equal(await page.locator("#fits .chip").count(), 60);
  assert.equal(await page.$eval("#more-fits", (more) => (more.click(), more.textContent)), "Working…");
});

onPage("a result that cannot be drawn is an error, and the one before it is gone", { max: "60", says: "NY" }, async (page) => {
  await page.$eval("#fits", (fits) => void (fits.replaceChildren = () => null.broken));
  await fill(page, { max: "70" });
  assert.match(await page.innerText("#fit-status"), /could not show the result/);
  assert.ok(await page.isHidden("#fits"));
});

onPage("a click on the rim of an enlarged dot picks that dot's pair", { min: "2", max: "250", turn: "3" }, async (page) => {
  await page.locator("#game-board").scrollIntoViewIfNeeded();
  const clickAt = async (offset) => {
    const { x, y, width } = await page.locator("#game-board .few").first().evaluate((path, offset) => {
      const [width, { x, y }] = [parseFloat(getComputedStyle(path).strokeWidth), path.getPointAtLength(0)];
      return { ...new DOMPoint(x, y - offset * width).matrixTransform(path.getScreenCTM()).toJSON(), width };
    }, offset);
    assert.ok(width > 3, `the dot is only ${width} cells wide`);
    await page.mouse.click(x, y);
    return page.inputValue("#pair");
  };
  const middle = await clickAt(0);
  await fill(page, { pair: "" });
  await page.locator("#game-board").scrollIntoViewIfNeeded();
  assert.equal(await clickAt(0.3), middle);
});

onPage("the focus stays in a small window", { max: "99", says: "NY" }, async (page) => {
  const staysInView = async (what) => {
    await settled(page);
    await eventually(async () => {
      const { top, bottom, tag } = await page.evaluate(() => ({ ...document.activeElement.getBoundingClientRect().toJSON(), tag: document.activeElement.tagName }));
      assert.ok(tag !== "BODY" && top > -1 && bottom < 601, `${what}: ${tag} is from ${top} to ${bottom}`);
    });
  };
  const focusAt = (selector, top) => page.locator(selector).first().evaluate(async (control, top) => {
    scrollBy(0, control.getBoundingClientRect().top - top);
    control.focus();
    await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
  }, top);
  await page.keyboard.press("Tab");
  await focusAt("#more-fits", 570);
  await page.keyboard.press("Enter");
  await staysInView("Show more");
  await focusAt("#says", 110);
  for (const key of ["End", "Backspace", "Backspace"]) await page.keyboard.press(key);
  await staysInView("a blank dialogue");
  await page.click("#puzzle-tab");
  await fill(page, { text: "param N = 30\nchoose x in 1..N\nsay x > 1" });
  await focusAt("#parameters input", 555);
  await page.keyboard.type("x");
  await staysInView("an error about N");
  await page.keyboard.press("Backspace");
  await settled(page);
  await focusAt("#candidates button", 10);
  await page.keyboard.press("Enter");
  await staysInView("a candidate");
}, { viewport: { width: 380, height: 600 } });
