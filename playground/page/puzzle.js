// The tab of puzzle files.

import { BoardView } from "#board";
import { showDocuments } from "#documents";
import { button, byId, element, grouped, part, prose, report, reveal, showValue, table } from "#dom";
import { showEditor } from "#editor";
import { save, savePicture } from "#files";
import { invent, showInvent } from "#invent";
import { Job } from "#jobs";
import { address, nameOf, state, workspace } from "#page";
import { formOf, showParameters } from "#parameters";
import { sheet, showSheet } from "#sheet";
import { Stepper } from "#stepper";
import { showWordsAtCursor, wording } from "#wording";

/** How many lines of a verdict show until the rest are asked for. */
const FIRST_LINES = 5;

const candidate = byId("candidate", HTMLInputElement);

/** @type {Jobs["solve"][1] | undefined} The solution that the page shows, which may be out of date. */
let solution;

const board = new BoardView(part("puzzle-board"), (column, row, isClick) => chooseCandidate(`${row}, ${column}`, isClick));

const stepper = new Stepper(part("puzzle-stepper"), (step) => {
  address.update({ step: step === stepper.last ? "" : String(step) });
  showPuzzle();
});

/** The step that the grid and the table show. */
let drawnStep = -1;

/** Shows the step that the state holds, and returns the count of each line. @param {Jobs["solve"][1]} solution */
function showStep({ steps, variables }) {
  const now = stepper.set(state.step);
  if (now !== drawnStep) {
    board.setStep((drawnStep = now));
    const rows = steps.findLast(({ rows }, step) => rows && step <= now)?.rows ?? [];
    part("candidates").replaceChildren(...(rows.length ? candidateTable(variables, rows, steps[now].remaining) : []));
  }
  // A line in a `repeat` shows its latest count so far, or else its first.
  const counts = new Map();
  steps.forEach(({ line, remaining }, step) => {
    if (step <= now || !counts.has(line)) counts.set(line, grouped(remaining));
  });
  return { counts, current: steps[now].line };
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
  const [shown, more] = [report(lines), part("more-verdict")];
  const rest = shown.length > FIRST_LINES + 1 ? shown.slice(FIRST_LINES) : [];
  const setOpen = (/** @type {boolean} */ isOpen) => {
    rest.forEach((line) => (line.hidden = !isOpen));
    more.textContent = isOpen ? "Show fewer" : `Show ${rest.length} more lines`;
    more.onclick = () => setOpen(!isOpen);
  };
  setOpen(false);
  more.hidden = rest.length === 0;
  part("verdict-button").hidden = lines.length < 2;
  part("verdict").replaceChildren(...shown);
}

const wholeVerdict = new Job("verdict", (text) => save(`${nameOf(workspace.open)}.txt`, "text/plain", text));

const outline = new Job("outline", ({ parameters }) => showParameters(parameters));

const solve = new Job("solve", (result) => {
  [solution, drawnStep] = [result, -1];
  showVerdict(result.verdict);
  board.show(result.board);
  part("puzzle-drawn").hidden = !result.board;
  candidate.placeholder = result.variables.join(", ");
  stepper.show(result.steps.map((step) => step.caption));
});

const why = new Job("why", ({ lines }) => part("why-text").replaceChildren(...report(lines)));

const needless = new Job("needless", ({ note }) => part("needless").replaceChildren(...prose(note)));

function showSearchLonger() {
  const [longer, isOffered] = [part("search-longer"), Boolean(needless.result?.canSearchLonger) && !needless.isRunning];
  if (!isOffered && document.activeElement === longer) part("needless-status").focus({ preventScroll: true });
  longer.hidden = !isOffered;
}

/** @type {string | undefined} The text of the puzzle for which the user has last given a candidate. */
let askedOf;

/** @param {string} typed @param {boolean} isClick */
function chooseCandidate(typed, isClick) {
  askedOf = workspace.open.text;
  address.change({ why: typed });
  showPuzzle();
  if (isClick) reveal(part("why-status"));
}

/** The puzzle that the results are about. */
let shownId = "";

/** Makes every field and panel show the open puzzle. */
export function showPuzzle() {
  const { subject } = workspace;
  const { id, text } = subject;
  if (id !== shownId) {
    [outline, solve, why, needless, sheet, wording, invent].forEach((job) => job.clear());
    [shownId, solution] = [id, undefined];
    showParameters([]);
    part("file-problem").replaceChildren();
  }
  const puzzle = formOf(text, state.set);
  [outline, solve, wholeVerdict].forEach((job) => job.want({ puzzle }, subject));
  // The other jobs wait until the puzzle is known to be sound.
  const sound = solve.result ? { puzzle } : null;
  if (sound) needless.want({ puzzle, isLong: false }, subject);
  else needless.clear();
  const worded = { puzzle, origin: workspace.originForJob(id) };
  wording.want(worded);
  showSheet(sound && worded, subject);
  // A candidate that was meant for another text is no fault of the user's.
  if (why.problem && askedOf !== text) address.update({ why: "" });
  if (state.why.trim()) why.want(sound && { puzzle, candidate: state.why }, subject);
  else why.clear();
  if (!sound) stepper.pause();

  showSearchLonger();
  showDocuments();
  showParameters();
  showWordsAtCursor();
  showInvent();
  showValue(candidate, state.why);
  board.pick(why.result ? [why.result.words[1], why.result.words[0]] : null);
  const step = solution && !solve.problem ? showStep(solution) : { counts: new Map() };
  showEditor({ ...step, needless: needless.result?.lines ?? [] }, solve.problem);
}

part("search-longer").onclick = () => {
  needless.runAgain({ isLong: true });
  showSearchLonger();
};
candidate.oninput = () => chooseCandidate(candidate.value, false);
part("save-board").onclick = () =>
  savePicture(`${nameOf(workspace.open)}-step-${stepper.step}`, board.svg(solution?.steps[stepper.step].caption ?? ""));
