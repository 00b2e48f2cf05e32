// The tab of puzzle files.

import { change, state, update } from "#address";
import { BoardView } from "#board";
import { editDocument, loadDocument, on } from "#documents";
import { button, byId, element, grouped, notice, part, report, reveal, table } from "#dom";
import { editor } from "#editor";
import { save, savePicture } from "#files";
import { noteCandidates, resetInvent } from "#invent";
import { Channel } from "#jobs";
import { puzzle, showParameters, yieldToText } from "#parameters";
import { Stepper } from "#stepper";
import { forgetWorked, showWorked } from "#worked";

/** How many lines of a verdict show until the rest are asked for. */
const FIRST_LINES = 5;

const candidate = byId("candidate", HTMLInputElement);

/** @type {Jobs["solve"][1] | undefined} The latest of the text that is being edited. */
let solution;

const board = new BoardView(part("puzzle-board"), (column, row, isClick) => chooseCandidate(`${row}, ${column}`, isClick));

const stepper = new Stepper(part("puzzle-stepper"), (step) => {
  update({ step: step === stepper.last ? "" : String(step) });
  showStep();
});

function showStep() {
  if (!solution) return;
  const { steps, variables } = solution;
  const now = stepper.step;
  board.setStep(now);

  // A line in a `repeat` shows its latest count so far, or else its first.
  const counts = new Map();
  steps.forEach(({ line, remaining }, step) => {
    if (step <= now || !counts.has(line)) counts.set(line, grouped(remaining));
  });
  editor.showCounts(counts, steps[now].line);

  const rows = steps.findLast(({ rows }, step) => rows && step <= now)?.rows ?? [];
  part("candidates").replaceChildren(...(rows.length ? candidateTable(variables, rows, steps[now].remaining) : []));
}

/** @param {string[]} variables @param {NonNullable<PuzzleStep["rows"]>} rows @param {number} count */
function candidateTable(variables, rows, count) {
  const made = table({
    columns: [...variables, ""].map((heading) => ({ heading, align: "right" })),
    rows: rows.map(({ values }) => [...values, ""]),
  });
  [...made.tBodies[0].rows].forEach((row, index) => {
    const { typed } = rows[index];
    row.onclick = () => chooseCandidate(typed, true);
    // The button is for the keyboard. Its click reaches the row.
    row.lastElementChild?.append(Object.assign(button("Why?", () => {}, "link"), { ariaLabel: `Why ${typed}?` }));
  });
  return count > rows.length ? [made, element("p", { className: "note" }, `The first ${rows.length} of ${grouped(count)}.`)] : [made];
}

/** @param {string[]} lines */
function showVerdict(lines) {
  const [shown, more] = [report(lines, state.text), part("more-verdict")];
  const rest = shown.length > FIRST_LINES + 1 ? shown.slice(FIRST_LINES) : [];
  const setOpen = (/** @type {boolean} */ isOpen) => {
    rest.forEach((line) => (line.hidden = !isOpen));
    more.textContent = isOpen ? "Show fewer" : `Show ${rest.length} more lines`;
    more.onclick = () => setOpen(!isOpen);
  };
  setOpen(false);
  more.hidden = rest.length === 0;
  part("save-verdict").hidden = lines.length < 2;
  part("verdict").replaceChildren(...shown);
}

const wholeVerdict = new Channel("verdict", null, ({ result, problem }) => {
  if (problem) part("verdict").append(notice(problem));
  else save(`${state.name}.txt`, "text/plain", result);
});

const outline = new Channel("outline", null, ({ result }) => {
  editor.mark("warnings", result?.warnings ?? []);
  if (result) showParameters(result.parameters, solveAll);
});

const solve = new Channel("solve", part("solution"), ({ result, problem }) => {
  editor.mark("errors", problem && !problem.isStop ? [problem] : []);
  // While a line is half typed, the last solution stays in its place, faded and out of reach.
  part("puzzle-play").inert = part("why").inert = part("worked").inert = !result;
  if (!result) {
    editor.showCounts(new Map(), null);
    const pointer = element("p", { className: "note" }, "No result. The message under the text says why.");
    part("more-verdict").hidden = part("save-verdict").hidden = true;
    return part("verdict").replaceChildren(problem.isStop ? notice(problem) : pointer);
  }
  solution = result;
  part("puzzle-play").hidden = part("why").hidden = part("worked").hidden = false;
  showVerdict(result.verdict);
  board.show(result.board);
  part("puzzle-drawn").hidden = !result.board;
  candidate.placeholder = result.variables.join(", ");
  stepper.show(result.steps.map((step) => step.caption), state.step, state.text);
  showStep();
  explainCandidate();
  showWorked(puzzle());
  noteCandidates(result.steps[0].remaining);
});

/** What led to the latest explanation. The user has chosen the candidate, unless it was the `puzzle` that changed. */
let cause = /** @type {"puzzle" | "keys" | "click"} */ ("puzzle");

const why = new Channel("why", part("why"), ({ result, problem }) => {
  board.pick(result ? [result.words[1], result.words[0]] : null);
  // A candidate that is left over from another text is put aside until it makes sense again.
  const isLeftOver = cause === "puzzle" && problem && !problem.isStop && !problem.line;
  if (cause === "puzzle") candidate.value = isLeftOver ? "" : state.why;
  const typed = state.text + state.why;
  part("why-text").replaceChildren(...(result ? report(result.lines, typed) : isLeftOver ? [] : [notice(problem, "error", typed)]));
  if (cause === "click") reveal(part("why-text"));
});

/** @param {string} typed @param {boolean} isClick */
function chooseCandidate(typed, isClick) {
  change({ why: typed });
  if (candidate.value !== typed) candidate.value = typed;
  cause = isClick ? "click" : "keys";
  explainCandidate();
}

function explainCandidate() {
  if (state.why.trim()) return why.run({ puzzle: puzzle(), candidate: state.why });
  why.cancel();
  board.pick(null);
  part("why-text").replaceChildren();
}

/** The candidate is explained once the puzzle is known to be sound. */
function solveAll() {
  cause = "puzzle";
  stepper.pause();
  why.cancel();
  forgetWorked();
  resetInvent();
  outline.run({ puzzle: puzzle() });
  solve.run({ puzzle: puzzle() });
}

/** Shows the puzzle that the state holds. */
export function showPuzzle() {
  solution = undefined;
  part("puzzle-play").hidden = part("why").hidden = part("worked").hidden = true;
  loadDocument();
  editor.setText(state.text);
  part("parameters").replaceChildren();
  part("worked-text").replaceChildren();
  candidate.value = state.why;
  solveAll();
}

/** Solves another text of the open document. @param {string} text */
function takeText(text) {
  yieldToText(state.text, text);
  editDocument(text);
  solveAll();
}

on.opened = showPuzzle;
on.replaced = (text) => {
  editor.replaceText(text);
  takeText(text);
};
editor.onEdit(takeText);
candidate.oninput = () => chooseCandidate(candidate.value, false);
part("save-verdict").onclick = () => wholeVerdict.run({ puzzle: puzzle() });
part("save-board").onclick = () => savePicture(`${state.name}-step-${stepper.step}`, board.svg(solution?.steps[stepper.step].caption ?? ""));
