// "Invent another", which picks a new puzzle from the choices of the open one.

import { state } from "#address";
import { on, openNew } from "#documents";
import { byId, notice, part } from "#dom";
import { Channel } from "#jobs";
import { puzzle } from "#parameters";

const size = byId("invent-size", HTMLInputElement);

/** The pool of each draft that was invented here, by its id. @type {Map<string, { name: string, puzzle: PuzzleForm }>} */
const pools = new Map();

/** How many candidates the open puzzle has, once that is known. */
let candidates = Infinity;

const pool = () => pools.get(state.draft) ?? { name: state.name, puzzle: puzzle() };

/** @param {Problem | null} problem */
const tell = (problem) => part("invent-notice").replaceChildren(...(problem ? [notice(problem, "warning", state.text)] : []));

const invent = new Channel("invent", part("invent"), ({ result, problem }) => {
  if (!result) return tell(problem.isStop ? { ...problem, hint: null } : problem);
  const from = pool();
  // A pool is never written over. An earlier invention is, and stays among the draft's earlier texts.
  if (pools.has(state.draft)) on.replaced(result.text);
  else openNew("invented", result.text);
  pools.set(state.draft, from);
  resetInvent();
  tell(result.miss);
});

/** For a change of the open puzzle. */
export function resetInvent() {
  candidates = Infinity;
  invent.cancel();
  tell(null);
  part("invent-note").textContent = `Picks a new puzzle from the choices of ${pools.has(state.draft) ? `“${pool().name}”` : "this one"}.`;
}

/** @param {number} count */
export const noteCandidates = (count) => (candidates = count);

part("invent-button").onclick = () => {
  if (!pools.has(state.draft) && candidates <= Number(size.value) && !/\bsecretly\b/i.test(state.text)) {
    return tell({ message: `this puzzle has only ${candidates} choices to pick from`, hint: "start from a larger pool, such as the example “birthday-pool”" });
  }
  tell(null);
  invent.run({ puzzle: pool().puzzle, size: size.value, seed: Math.floor(Math.random() * 1e6) });
};
