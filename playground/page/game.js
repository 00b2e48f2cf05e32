// The tab of the sum-and-product game.

import { change, state, update } from "#address";
import { BoardView } from "#board";
import { button, byId, element, grouped, notice, part, picture, report, reveal, sentence, table, withGroupedCounts } from "#dom";
import { save, savePicture } from "#files";
import { Channel } from "#jobs";
import { Stepper } from "#stepper";

const fields = {
  min: byId("min", HTMLInputElement),
  max: byId("max", HTMLInputElement),
  first: byId("first", HTMLSelectElement),
  equal: byId("equal", HTMLInputElement),
  pair: byId("pair", HTMLInputElement),
  says: byId("says", HTMLInputElement),
};

/** @returns {GameForm} */
const game = () => ({ min: state.min, max: state.max, distinct: state.equal !== "yes", first: state.first });

const board = new BoardView(part("game-board"), (x, y, isClick) => choosePair(`${x}, ${y}`, isClick));

const stepper = new Stepper(part("game-stepper"), (turn) => {
  update({ turn: String(turn) });
  showTurn();
});

function showTurn() {
  board.setStep(stepper.step);
  part("turns").querySelectorAll("tbody tr").forEach((row, index) => (row.ariaCurrent = index + 1 === stepper.step ? "step" : null));
}

const overview = new Channel("overview", part("overview"), ({ result, problem }) => {
  part("game-problem").replaceChildren(...(problem ? [notice(problem)] : []));
  part("game-play").hidden = !result;
  if (!result) return;
  board.show(result.board);
  part("game-drawn").hidden = !result.board;
  part("game-note").textContent = result.note && sentence(withGroupedCounts(result.note)).replace(/\.?$/, ".");
  const rows = result.table.rows.map((row) => row.map(grouped));
  part("turns").replaceChildren(...(rows.length ? [table({ ...result.table, rows })] : []));
  part("turns").querySelectorAll("tbody tr").forEach((row, index) => row.addEventListener("click", () => stepper.go(index + 1)));
  part("conclusion").textContent = result.conclusion.join(" ");
  stepper.show(result.captions, state.turn);
  showTurn();
});

/**
 * What is wrong with the game itself is told once, above, and not again by each job.
 * @param {Problem} problem
 */
const aside = (problem) => element("div", { className: "aside" }, notice(problem));

let chain = "";

/** What led to the latest explanation. The user has chosen the pair, unless it was the `game` that changed. */
let cause = /** @type {"game" | "keys" | "click"} */ ("game");

const story = new Channel("story", part("story"), ({ result, problem }) => {
  board.pick(result ? [result.column, result.row] : null);
  part("chain-figure").hidden = !result;
  // A pair that is left over from another game is put aside until it is in the game again.
  if (cause === "game") fields.pair.value = result || problem ? state.pair : "";
  if (!result) return part("story-text").replaceChildren(...(problem ? [aside(problem)] : []));
  const fit = result.fit ? [element("p", { className: "remark" }, result.fit)] : [];
  part("story-text").replaceChildren(...fit, ...report(result.lines));
  chain = result.chain;
  const svg = picture(chain);
  // A wide chain scrolls rather than shrinking past reading.
  if (svg) svg.style.minWidth = `${svg.width.baseVal.value * 0.9}px`;
  part("chain").replaceChildren(svg ?? "");
  if (cause === "click") reveal(part("story-text"));
  if (cause === "click") cause = "keys";
});

/** How many of the pairs that fit are listed at first, and at most. All of them can be saved. */
const [FIRST_LISTED, MOST_LISTED] = [60, 6000];

const fit = new Channel("fit", part("dialogue"), ({ result, problem }) => {
  board.mark(result?.outline ?? "");
  part("more-fits").hidden = !result?.hasMore || result.pairs.length >= MOST_LISTED;
  part("save-fits").hidden = !result?.pairs.length;
  if (!result) return part("fits").replaceChildren(aside(problem));
  const pairs = result.pairs.map((pair) => button(pair, () => choosePair(pair.slice(1, -1), true), "chip"));
  part("fits").replaceChildren(element("p", { className: "verdict" }, withGroupedCounts(result.heading)), element("div", { className: "chips" }, ...pairs));
  part("more-fits").onclick = () => fit.run({ game: game(), says: state.says, most: pairs.length * 10 });
});

const allFits = new Channel("pairs", null, ({ result, problem }) => {
  if (problem) part("fits").append(notice(problem));
  else save("pairs.txt", "text/plain", result);
});

const race = new Channel("race", part("race"), ({ result, problem }) => {
  const shown = result ? [table(result.table), element("p", { className: "verdict" }, result.verdict)] : [notice(problem)];
  part("race-result").replaceChildren(...shown);
});

const wholePicture = new Channel("picture", null, ({ result, problem }) => {
  if (problem) part("game-problem").replaceChildren(notice(problem));
  else savePicture("game", result);
});

/** @param {string} pair @param {boolean} isClick */
function choosePair(pair, isClick) {
  change({ pair });
  if (fields.pair.value !== pair) fields.pair.value = pair;
  cause = isClick ? "click" : "keys";
  if (overview.isStopped) overview.run({ game: game() });
  if (fit.isStopped) listFits();
  explainPair();
}

function explainPair() {
  if (state.pair.trim()) return story.run({ game: game(), pair: state.pair, says: state.says, isChosen: cause !== "game" });
  story.cancel();
  board.pick(null);
  part("chain-figure").hidden = true;
  part("story-text").replaceChildren();
}

function listFits() {
  if (state.says.trim()) return fit.run({ game: game(), says: state.says, most: FIRST_LISTED });
  fit.cancel();
  part("fits").replaceChildren();
  part("more-fits").hidden = part("save-fits").hidden = true;
}

/** Does all that depends on the dialogue. */
function hearDialogue() {
  race.cancel();
  part("race-result").replaceChildren();
  board.mark("");
  part("race").hidden = !state.says.trim();
  listFits();
  explainPair();
}

function play() {
  cause = "game";
  stepper.pause();
  overview.run({ game: game() });
  hearDialogue();
}

/** Shows the game that the state holds. */
export function showGame() {
  for (const key of /** @type {const} */ (["min", "max", "pair", "says"])) fields[key].value = state[key];
  fields.first.value = state.first === "product" ? "product" : "sum";
  fields.equal.checked = state.equal === "yes";
  play();
}

for (const key of /** @type {const} */ (["min", "max", "first", "equal"])) {
  fields[key].oninput = () => {
    change({ [key]: key === "equal" ? (fields.equal.checked ? "yes" : "no") : fields[key].value });
    play();
  };
}
fields.pair.oninput = () => choosePair(fields.pair.value, false);
fields.says.oninput = () => {
  change({ says: fields.says.value });
  if (overview.isStopped) overview.run({ game: game() });
  hearDialogue();
};
part("start-race").onclick = () => race.run({ game: game(), says: state.says });
part("save-game").onclick = () => wholePicture.run({ game: game() });
part("save-chain").onclick = () => savePicture("chain", chain);
part("save-fits").onclick = () => allFits.run({ game: game(), says: state.says });
