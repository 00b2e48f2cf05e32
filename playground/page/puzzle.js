// The tab of puzzle files.

import { navigate, state, update } from "#address";
import { BoardView } from "#board";
import { button, byId, element, notice, part, report, table } from "#dom";
import { keep, resume } from "#drafts";
import { editor } from "#editor";
import { savePicture } from "#files";
import { Channel } from "#jobs";
import { settings, showParameters } from "#parameters";
import { onOpen, showShelf } from "#shelf";
import { Stepper } from "#stepper";

const candidate = byId("candidate", HTMLInputElement);

/** @returns {PuzzleForm} */
const puzzle = () => ({ text: state.text, settings: settings() });

/** @type {Jobs["solve"][1] | undefined} The latest of the text that is being edited. */
let solution;

const board = new BoardView(part("puzzle-board"), (column, row) => chooseCandidate(`${row}, ${column}`));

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
    if (step <= now || !counts.has(line)) counts.set(line, String(remaining));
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
    row.onclick = () => chooseCandidate(typed);
    // The button is for the keyboard. Its click reaches the row.
    row.lastElementChild?.append(Object.assign(button("Why?", () => {}, "link"), { ariaLabel: `Why ${typed}?` }));
  });
  return count > rows.length ? [made, element("p", { className: "note" }, `The first ${rows.length} of ${count}.`)] : [made];
}

const outline = new Channel("outline", null, ({ result }) => {
  editor.mark("warnings", result?.warnings ?? []);
  if (result) showParameters(result.parameters, solveAll);
});

const solve = new Channel("solve", part("solution"), ({ result, problem }) => {
  editor.mark("errors", problem && !problem.isStop ? [problem] : []);
  // While a line is half typed, the last solution stays in its place, faded and out of reach.
  part("puzzle-play").inert = part("why").inert = !result;
  if (!result) {
    editor.showCounts(new Map(), null);
    const pointer = element("p", { className: "note" }, "No result. The message under the text says why.");
    stepper.pause();
    return part("verdict").replaceChildren(problem.isStop ? notice(problem) : pointer);
  }
  // A candidate means nothing once the variables are others.
  if (solution && String(solution.variables) !== String(result.variables)) update({ why: (candidate.value = "") });
  solution = result;
  part("puzzle-play").hidden = part("why").hidden = false;
  part("verdict").replaceChildren(...report(result.verdict, state.text));
  board.show(result.board);
  part("puzzle-drawn").hidden = !result.board;
  candidate.placeholder = result.variables.join(", ");
  stepper.show(result.steps.map((step) => step.caption), state.step, state.text);
  showStep();
  explainCandidate();
});

const why = new Channel("why", part("why"), ({ result, problem }) => {
  board.pick(result ? [result.words[1], result.words[0]] : null);
  const typed = state.text + state.why;
  part("why-text").replaceChildren(...(result ? report(result.lines, typed) : [notice(problem, "error", typed)]));
});

/** @param {string} typed */
function chooseCandidate(typed) {
  update({ why: typed });
  candidate.value = typed;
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
  why.cancel();
  outline.run({ puzzle: puzzle() });
  solve.run({ puzzle: puzzle() });
}

/** Shows the puzzle that the state holds. */
export function showPuzzle() {
  solution = undefined;
  part("puzzle-play").hidden = part("why").hidden = true;
  resume(state.text);
  showShelf();
  editor.setText(state.text);
  part("parameters").replaceChildren();
  candidate.value = state.why;
  solveAll();
}

onOpen((name, text) => {
  navigate({ name, text, set: "", step: "", why: "" });
  showPuzzle();
});
editor.onEdit((text) => {
  update({ text });
  keep(state.name, text);
  showShelf();
  solveAll();
});
candidate.oninput = () => {
  update({ why: candidate.value });
  explainCandidate();
};
part("save-board").onclick = () => savePicture(`${state.name}-step-${stepper.step}`, board.svg(solution?.steps[stepper.step].caption ?? ""));
