// The worked solution, the marks on needless lines, and the sheet that is printed.

import { state } from "#address";
import { element, notice, part, report } from "#dom";
import { editor } from "#editor";
import { Channel } from "#jobs";
import { settings } from "#parameters";

/** Text and code spans, which is all that the solver puts within a line of Markdown. @param {string} text */
function inline(text) {
  const runs = text.split(/(`+)(.+?)\1/);
  // After each text come a fence and the code within it.
  return runs.map((run, index) => [run, "", element("code", {}, run.trim())][index % 3]);
}

/** @param {string[]} lines */
function blocks(lines) {
  const answer = lines.lastIndexOf("## Answer") + 1;
  const steps = lines.slice(0, answer).filter((line) => line && !line.startsWith("# ")).map((line) => {
    if (line.startsWith("## ")) return element("h3", {}, ...inline(line.slice(3)));
    const [marker = "", indent = ""] = line.match(/^( *)- /) ?? [];
    const made = element("p", { className: marker && (indent ? "item deeper" : "item") }, ...inline(line.slice(marker.length)));
    made.style.setProperty("--depth", String(marker.length / 2));
    return made;
  });
  // The answer is a block of code, which Markdown indents by four spaces.
  return [...steps, ...report(lines.slice(answer).filter(Boolean).map((line) => line.slice(4)), state.text)];
}

const work = new Channel("work", part("worked"), ({ result, problem }) => {
  part("worked-text").replaceChildren(...(result ? blocks(result.solution) : [notice(problem, "warning", state.text)]));
  if (!result) return;
  const given = settings().map(([name, value]) => element("p", {}, `Take ${name} = ${value}.`));
  part("question").replaceChildren(element("h2", {}, state.name), element("pre", {}, state.text), ...given, element("p", {}, ...inline(result.question)));
  part("print").hidden = false;
});

/** @param {Jobs["needless"][1] | undefined} result */
function showNeedless(result) {
  editor.markNeedless(result?.lines ?? []);
  part("needless").textContent = result?.note ?? "";
}

const needless = new Channel("needless", null, ({ result }) => showNeedless(result));

/** Nothing that is out of date may be printed, or mark a line. */
export function forgetWorked() {
  work.cancel();
  needless.cancel();
  showNeedless(undefined);
  part("question").replaceChildren();
  part("print").hidden = true;
}

/** @param {PuzzleForm} puzzle */
export function showWorked(puzzle) {
  work.run({ puzzle });
  needless.run({ puzzle });
}

part("print").onclick = () => print();
