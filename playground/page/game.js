// The tab of the sum-and-product game.

import { state, update } from "#address";
import { BoardView } from "#board";
import { button, byId, element, notice, part, picture, report, sentence, table } from "#dom";
import { savePicture } from "#files";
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

const board = new BoardView(part("game-board"), (x, y) => choosePair(`${x}, ${y}`));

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
  part("game-note").textContent = result.note && sentence(result.note).replace(/\.?$/, ".");
  part("turns").replaceChildren(...(result.table.rows.length ? [table(result.table)] : []));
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

const story = new Channel("story", part("story"), ({ result, problem }) => {
  board.pick(result ? [result.column, result.row] : null);
  part("chain-figure").hidden = !result;
  if (!result) return part("story-text").replaceChildren(aside(problem));
  const fit = result.fit ? [element("p", { className: "remark" }, result.fit)] : [];
  part("story-text").replaceChildren(...fit, ...report(result.lines));
  chain = result.chain;
  part("chain").replaceChildren(picture(chain) ?? "");
});

const fit = new Channel("fit", part("dialogue"), ({ result, problem }) => {
  board.mark(result?.outline ?? "");
  if (!result) return part("fits").replaceChildren(aside(problem));
  const pairs = result.pairs.map((pair) => button(pair, () => choosePair(pair.slice(1, -1)), "chip"));
  part("fits").replaceChildren(element("p", { className: "verdict" }, result.heading), element("div", { className: "chips" }, ...pairs));
});

const race = new Channel("race", part("race"), ({ result, problem }) => {
  const shown = result ? [table(result.table), element("p", { className: "verdict" }, result.verdict)] : [notice(problem)];
  part("race-result").replaceChildren(...shown);
});

const wholePicture = new Channel("picture", null, ({ result, problem }) => {
  if (problem) part("game-problem").replaceChildren(notice(problem));
  else savePicture("game", result);
});

/** @param {string} pair */
function choosePair(pair) {
  update({ pair });
  fields.pair.value = pair;
  explainPair();
}

function explainPair() {
  if (state.pair.trim()) return story.run({ game: game(), pair: state.pair, says: state.says });
  story.cancel();
  board.pick(null);
  part("chain-figure").hidden = true;
  part("story-text").replaceChildren();
}

/** Does all that depends on the dialogue. */
function hearDialogue() {
  race.cancel();
  part("race-result").replaceChildren();
  board.mark("");
  part("race").hidden = !state.says.trim();
  if (state.says.trim()) {
    fit.run({ game: game(), says: state.says });
  } else {
    fit.cancel();
    part("fits").replaceChildren();
  }
  explainPair();
}

function play() {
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

part("rules").oninput = () => {
  update({ min: fields.min.value, max: fields.max.value, first: fields.first.value, equal: fields.equal.checked ? "yes" : "no" });
  play();
};
fields.pair.oninput = () => {
  update({ pair: fields.pair.value });
  explainPair();
};
fields.says.oninput = () => {
  update({ says: fields.says.value });
  hearDialogue();
};
part("start-race").onclick = () => race.run({ game: game(), says: state.says });
part("save-game").onclick = () => wholePicture.run({ game: game() });
part("save-chain").onclick = () => savePicture("chain", chain);
