// The worked solution, and the sheet that is printed.

import { element, part, report } from "#dom";
import { Job } from "#jobs";
import { nameOf, workspace } from "#page";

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
  return [...steps, ...report(lines.slice(answer).filter(Boolean).map((line) => line.slice(4)), workspace.open.text)];
}

export const work = new Job("work", ({ solution }) => part("worked-text").replaceChildren(...blocks(solution)));

/** Nothing that is out of date may be printed. @param {{ puzzle: PuzzleForm } | null} input */
export function showWorked(input) {
  work.want(input);
  part("print").hidden = !work.result;
  if (!input || !work.result) return part("question").replaceChildren();
  const given = input.puzzle.settings.map(([name, value]) => element("p", {}, `Take ${name} = ${value}.`));
  const question = element("p", {}, ...inline(work.result.question));
  part("question").replaceChildren(element("h2", {}, nameOf(workspace.open)), element("pre", {}, input.puzzle.text), ...given, question);
}

part("print").onclick = () => print();
