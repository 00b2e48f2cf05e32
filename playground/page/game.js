// The tab of the sum-and-product game.

import { BoardView } from "#board";
import { button, byId, element, grouped, part, picture, report, reveal, sentence, showValue, table, withGroupedCounts } from "#dom";
import { save, savePicture } from "#files";
import { Job } from "#jobs";
import { address, state } from "#page";
import { Stepper } from "#stepper";

const TYPED = /** @type {const} */ (["min", "max", "pair", "says"]);
const [first, equal] = [byId("first", HTMLSelectElement), byId("equal", HTMLInputElement)];

/** How many of the pairs that fit are listed at first, and at most. All of them can be saved. */
const [FIRST_LISTED, MOST_LISTED] = [60, 6000];

const board = new BoardView(part("game-board"), (x, y, isClick) => choosePair(`${x}, ${y}`, isClick));

const stepper = new Stepper(part("game-stepper"), (turn) => {
  address.update({ turn: String(turn) });
  showGame();
});

const overview = new Job("overview", (result) => {
  board.show(result.board);
  part("game-drawn").hidden = !result.board;
  part("game-note").textContent = result.note && sentence(withGroupedCounts(result.note)).replace(/\.?$/, ".");
  const rows = result.table.rows.map((row) => row.map(grouped));
  part("turns").replaceChildren(...(rows.length ? [table({ ...result.table, rows })] : []));
  part("turns").querySelectorAll("tbody tr").forEach((row, index) => row.addEventListener("click", () => stepper.go(index + 1)));
  part("conclusion").textContent = result.conclusion.join(" ");
  stepper.show(result.captions);
});

const story = new Job("story", ({ fit, lines, chain }) => {
  part("story-text").replaceChildren(...(fit ? [element("p", { className: "remark" }, fit)] : []), ...report(lines));
  const svg = picture(chain);
  // A wide chain scrolls rather than shrinking past reading.
  if (svg) svg.style.minWidth = `${svg.width.baseVal.value * 0.9}px`;
  part("chain").replaceChildren(svg ?? "");
});

const fit = new Job("fit", ({ heading, pairs, hasMore }) => {
  const [more, before] = [part("more-fits"), part("fits").querySelectorAll(".chip").length];
  const chips = pairs.map((pair) => button(pair, () => choosePair(pair.slice(1, -1), true), "chip"));
  part("fits").replaceChildren(element("p", { className: "verdict" }, withGroupedCounts(heading)), element("div", { className: "chips" }, ...chips));
  // The first new pair stands where the button stood.
  if (document.activeElement === more) chips[before]?.focus();
  more.hidden = !hasMore || pairs.length >= MOST_LISTED;
  part("pairs-button").hidden = pairs.length === 0;
});

/** Asks for ten times as many pairs as are shown, however often it is pressed meanwhile. */
function showMore() {
  if (fit.result && !fit.isRunning) fit.runAgain({ most: Math.min(10 * fit.result.pairs.length, MOST_LISTED) });
  showGame();
}

const allFits = new Job("pairs", (text) => save("pairs.txt", "text/plain", text));
const wholePicture = new Job("picture", (svg) => savePicture("game", svg));
const race = new Job("race", (result) => {
  const doubt = result.doubt ? [element("p", { className: "note" }, result.doubt)] : [];
  part("race-result").replaceChildren(table(result.table), ...doubt, element("p", { className: "verdict" }, result.verdict));
});

/** @param {Partial<typeof state>} changes */
function change(changes) {
  address.change(changes);
  showGame();
}

/** @param {string} pair @param {boolean} isClick */
function choosePair(pair, isClick) {
  change({ pair });
  if (isClick) reveal(part("story-status"));
}

/** Makes every field and panel show the game that the state holds. */
export function showGame() {
  for (const key of TYPED) showValue(byId(key, HTMLInputElement), state[key]);
  [first.value, equal.checked] = [state.first === "product" ? "product" : "sum", state.equal === "yes"];

  const { min, max, says, pair } = state;
  const game = { min, max, distinct: !equal.checked, first: first.value };
  [overview, wholePicture].forEach((job) => job.want({ game }));
  [allFits, race].forEach((job) => job.want({ game, says }));
  if (says.trim()) fit.want({ game, says, most: FIRST_LISTED });
  else fit.clear();
  if (pair.trim()) story.want({ game, pair, says });
  else story.clear();

  part("more-fits").textContent = fit.isRunning ? "Working…" : "Show more";
  part("race").hidden = !says.trim();
  board.mark(fit.result?.outline ?? "");
  board.pick(story.result ? [story.result.column, story.result.row] : null);
  if (!overview.result) return stepper.pause();
  board.setStep(stepper.set(state.turn));
  part("turns").querySelectorAll("tbody tr").forEach((row, index) => (row.ariaCurrent = index + 1 === stepper.step ? "step" : null));
}

for (const key of TYPED) part(key).oninput = () => change({ [key]: byId(key, HTMLInputElement).value });
first.oninput = () => change({ first: first.value });
equal.oninput = () => change({ equal: equal.checked ? "yes" : "no" });
part("save-chain").onclick = () => savePicture("chain", story.result?.chain ?? "");
part("more-fits").onclick = showMore;
