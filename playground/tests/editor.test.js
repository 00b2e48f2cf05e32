// The editor belongs to one draft, and each control does one thing however it is clicked.

import assert from "node:assert/strict";

import { anotherTab, answering, copiedLink, eventually, fill, inEditor, IS_FIREFOX, onPage, paste, settled, textOf } from "./browser.js";

const OPEN = { tab: "puzzle" };

const PHONE = { viewport: { width: 390, height: 700 } };

const focused = (page) => page.evaluate(() => document.activeElement.id || document.activeElement.textContent);
const shows = (page, text) => eventually(async () => assert.equal(await textOf(page), text));

inEditor("typing goes to the open draft, at its own cursor", OPEN, async (page) => {
  await page.locator(".cm-line").nth(3).click();
  await page.click("#new");
  await page.keyboard.type("# one");
  await shows(page, "# one");
  const first = await page.inputValue("#documents");
  await page.click("#new");
  await page.keyboard.type("# a longer text");
  await page.selectOption("#documents", first);
  await page.focus("#text");
  await page.keyboard.type("!");
  await shows(page, "# one!");
});

inEditor("a list of completions that is left open takes no text to another draft", {}, async (page) => {
  await page.click("#puzzle-tab");
  await page.click("#new");
  await page.keyboard.type("cho");
  await page.locator(".cm-tooltip-autocomplete").waitFor();
  await page.evaluate(() => history.go(-2));
  await page.locator("#game").waitFor();
  await page.click("#puzzle-tab");
  const example = await textOf(page);
  await page.press("#text", "Control+z");
  assert.deepEqual([await textOf(page), await page.inputValue("#documents")], [example, "cheryl"]);
});

if (!IS_FIREFOX) {
  inEditor("a word that is being composed garbles nothing that follows it", OPEN, async (page) => {
    const keyboard = await page.context().newCDPSession(page);
    const compose = async (word) => {
      for (let end = 1; end <= word.length; end++) await keyboard.send("Input.imeSetComposition", { text: word.slice(0, end), selectionStart: end, selectionEnd: end });
    };
    const commit = (text) => keyboard.send("Input.insertText", { text });
    await page.click("#new");
    await compose("cho");
    await page.locator(".cm-tooltip-autocomplete").getByText("choose").click();
    await commit(" x, y in 1..9 # ");
    await shows(page, "choose x, y in 1..9 # ");
    const first = await page.inputValue("#documents");
    await compose("one");
    await page.click("#new");
    await commit("# ");
    await compose("two");
    await shows(page, "# two");
    await page.selectOption("#documents", first);
    await page.focus("#text");
    await commit("!");
    await shows(page, "choose x, y in 1..9 # one!");
    // On Android the editor takes Enter a moment later.
    await page.keyboard.press("Enter");
    await shows(page, "choose x, y in 1..9 # one!\n");
    await compose("whe");
    await page.locator(".cm-tooltip-autocomplete").getByText("where").click();
    await page.keyboard.press("Enter");
    await shows(page, "choose x, y in 1..9 # one!\nwhere\n");
    await commit("#");
    await shows(page, "choose x, y in 1..9 # one!\nwhere\n#");
  });

  onPage("a tap far from a word that is being composed is not lost", OPEN, async (page) => {
    await page.locator(".cm-line").first().tap();
    await (await page.context().newCDPSession(page)).send("Input.imeSetComposition", { text: "a", selectionStart: 1, selectionEnd: 1 });
    await eventually(async () => assert.notEqual(await page.inputValue("#documents"), "cheryl"));
    await settled(page);
    await page.locator("#puzzle-stepper").getByText("‹").tap();
    await page.locator("#puzzle-stepper").getByText("leaves 3 candidates").waitFor();
  }, { ...PHONE, hasTouch: true });

  onPage("a completion replaces its whole word, and a double click on it selects nothing", OPEN, async (page) => {
    await paste(page, "Patricia sees 1\nsay Pacia knows\nsay Patricia knows\nsay Patricia knows");
    for (const key of ["Control+Home", "ArrowDown", ...Array(6).fill("ArrowRight"), "t"]) await page.keyboard.press(key);
    await page.locator(".cm-tooltip-autocomplete").getByText("Patricia").dblclick();
    await page.keyboard.type("!");
    await shows(page, "Patricia sees 1\nsay Patricia! knows\nsay Patricia knows\nsay Patricia knows");
  });
}

for (const [device, options] of [["a phone", PHONE], ["a desktop", { viewport: { width: 1280, height: 600 } }]]) {
  onPage(`the box of an error never covers the cursor, on ${device}`, OPEN, async (page) => {
    const isClear = () => eventually(async () => assert.ok(await page.evaluate(() => {
      const { focusNode } = getSelection();
      const line = (focusNode.closest ? focusNode : focusNode.parentElement).closest(".cm-line");
      const [cursor, box] = [line, document.getElementById("problems")].map((one) => one.getBoundingClientRect());
      return box.height > 0 && cursor.top >= 0 && cursor.bottom <= box.top;
    })));
    await paste(page, "choose x in 1..3");
    for (let line = 2; line < 30; line++) {
      await page.keyboard.type(line === 17 ? "\nsay y" : "\n");
      if (line >= 17) await isClear();
    }
    await page.keyboard.press("Control+Home");
    await page.getByRole("button", { name: "Error on line 17" }).click();
    await isClear();
  }, options);
}

onPage("a puzzle that is not there is named as such, and typing begins a new draft", { ...OPEN, example: "none" }, async (page) => {
  assert.deepEqual([await page.isVisible("#gone"), await textOf(page)], [true, ""]);
  await page.locator("#text").pressSequentially("# a");
  assert.deepEqual([await page.isVisible("#gone"), await page.inputValue("#name"), await textOf(page)], [false, "untitled", "# a"]);
});

onPage("“Why?” complains only of a value that was given for this text", { ...OPEN, example: "beer" }, async (page) => {
  const shown = async () => [await page.inputValue("#candidate"), await page.locator("#why .notice").count()];
  assert.deepEqual(await shown(), ["", 0]);
  await fill(page, { candidate: "1, 1" });
  assert.deepEqual(await shown(), ["1, 1", 1]);
  await fill(page, { candidate: "1, 1, 1", text: "choose x in 1..3" });
  assert.deepEqual(await shown(), ["", 0]);
});

onPage("the race's table fits a phone", { max: "500", says: "NY" }, async (page) => {
  await page.click("#race-button");
  await settled(page);
  assert.deepEqual(await page.$eval("#race-result", (place) => [place.scrollWidth - place.clientWidth, document.documentElement.scrollWidth <= innerWidth]), [0, true]);
}, PHONE);

onPage("Tab takes a highlighted completion, and otherwise leaves the editor", OPEN, async (page) => {
  await page.click("#new");
  await page.keyboard.type("cho");
  // The list takes no key in its first moments.
  await eventually(async () => (await page.keyboard.press("ArrowDown"), assert.equal(await page.locator('.cm-tooltip [aria-selected="true"]').count(), 1)));
  await page.keyboard.press("Tab");
  assert.deepEqual([await textOf(page), await focused(page)], ["choose", "text"]);
  await page.keyboard.press("Tab");
  assert.notEqual(await focused(page), "text");
});

onPage("files may be dropped anywhere, and each one that is refused is named", {}, async (page) => {
  const isLeftToBrowser = await page.$eval("header", (header) => {
    const dataTransfer = new DataTransfer();
    for (const [text, name] of [["#".repeat(2e6), "huge"], ["choose x in 7..7", "small"]]) dataTransfer.items.add(new File([text], name));
    return header.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  });
  await page.locator("#file-problem").getByText('Cannot open "huge"').waitFor();
  assert.deepEqual([isLeftToBrowser, await textOf(page)], [false, "choose x in 7..7"]);
});

inEditor("a change from another tab leaves the cursor in its word", OPEN, async (page) => {
  await paste(page, "# one\n# two\n# three");
  const other = await anotherTab(page, await copiedLink(page));
  await page.press("#text", "Control+End");
  await page.keyboard.press("ArrowUp");
  await paste(other, "# the first\n# two\n# the third");
  await shows(page, "# the first\n# two\n# the third");
  await page.keyboard.type("!");
  await shows(page, "# the first\n# two!\n# the third");
});

inEditor("a dropped file opens as a draft", OPEN, async (page) => {
  await page.$eval(".cm-line", (line) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File(["choose x in 7..7"], "dropped.puzzle"));
    line.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  });
  await shows(page, "choose x in 7..7");
  assert.deepEqual(await page.locator('[label="Your drafts"] option').allTextContents(), ["dropped: choose x in 7..7"]);
});

inEditor("the search finds a line that is not drawn, and a key makes it a comment", OPEN, async (page) => {
  await fill(page, { text: `choose x in 1..2\nsay x = 1\n${"#\n".repeat(3000)}` });
  await page.keyboard.press("Control+f");
  await page.keyboard.type("say");
  for (const key of ["Enter", "Escape", "Control+/"]) await page.keyboard.press(key);
  await page.locator("#verdict").getByText("2 answers").waitFor();
});

onPage("Restore clears a parameter's field", OPEN, async (page) => {
  await fill(page, { text: "param N = 5\nchoose x in N..N" });
  await fill(page, { text: "param N = 6\nchoose y in N..N" });
  await page.getByLabel("N", { exact: true }).fill("7");
  await page.selectOption("#earlier", { value: "param N = 5\nchoose x in N..N" });
  await page.click("#restore");
  await page.locator("#verdict").getByText("x = 5").waitFor();
});

onPage("deleting for good asks first, and the focus goes to the next row", OPEN, async (page) => {
  for (const button of ["#new", "#forget", "#new", "#forget"]) await page.click(button);
  assert.equal(await focused(page), "forget");
  const rows = page.getByText("Delete for good");
  await answering(page, false, () => rows.first().click());
  assert.equal(await rows.count(), 2);
  await answering(page, true, () => rows.first().dblclick());
  assert.deepEqual([await rows.count(), await focused(page)], [1, "Delete for good"]);
});

onPage("a button stays in its place while its job runs", { max: "99", says: "NY" }, async (page) => {
  const [before, during] = await page.$eval("#pairs-button", (save) => [save.offsetLeft, (save.click(), save.offsetLeft)]);
  assert.equal(during, before);
});

onPage("a double click on Stop does not start again", OPEN, async (page) => {
  await paste(page, "choose x, y in 1..\nsecretly x = 5 and y = 2\nS sees x - y\nsay S knows that gcd(x, y) != 2");
  await page.dblclick("#solve-status button");
  assert.deepEqual([await page.textContent("#solve-status"), await focused(page)], ["Stopped. Start again", "Start again"]);
  await page.keyboard.press("Enter");
  await page.waitForTimeout(300);
  assert.equal(await focused(page), "Stop");
});

onPage("only a result of another input is out of date, and the label stands by it", { max: "99", says: "NY" }, async (page) => {
  const labelsAfter = (id) => page.evaluate((id) => (document.getElementById(id).click(), document.querySelectorAll(".outdated:not([hidden])").length), id);
  for (const id of ["pairs-button", "pairs-button", "more-fits"]) {
    assert.equal(await labelsAfter(id), 0, id);
    await settled(page);
  }
  await fill(page, { says: "maybe" });
  const [error, label] = [await page.locator("#fit-status .notice").boundingBox(), await page.locator("#dialogue .outdated span").boundingBox()];
  assert.ok(label.y >= error.y + error.height);
});

onPage("a message shows its code as code, whatever backticks the text has", OPEN, async (page) => {
  await fill(page, { text: "# A ` here.\nchoose s in {'`'}\nsay t = s" });
  assert.deepEqual([await page.locator("#problems code").first().textContent(), (await page.innerText("#problems")).includes("`")], ["t", false]);
});

onPage("playing stops at Back", { max: "30" }, async (page) => {
  await fill(page, { pair: "3, 4" });
  await page.click("#game .play");
  await page.evaluate(() => history.back());
  await eventually(async () => assert.equal(await page.textContent("#game .play"), "Play"));
});
