// "Invent another", which picks a new puzzle from the choices of a pool.

import { button, byId, notice, part, showAll, showValue } from "#dom";
import { Job } from "#jobs";
import { drafts, nameOf, workspace } from "#page";
import { formOf } from "#parameters";

const [size, keep, start] = [byId("invent-size", HTMLInputElement), byId("invent-keep", HTMLInputElement), part("invent-button")];

/** Examples that list too few choices to pick from, each with the pool for its like. */
const BETTER_POOLS = new Map([["cheryl", "birthday-pool"]]);

/** The lines in a message are the pool's, which need not be the open puzzle. @param {Problem} problem */
function describe(problem) {
  const { id, name } = workspace.pool;
  return notice(problem, id === workspace.open.id ? undefined : { id, name: nameOf({ name }) });
}

/** @param {Jobs["invent"][1]} result */
function showResult(result) {
  const [{ miss, keep: lines }, { pool }] = [result, workspace];
  const open = () => {
    workspace.openInvention("nearest-miss", result, pool);
    start.focus({ preventScroll: true });
  };
  const keepThem = () => {
    setKept([keep.value.trim(), ...lines].filter(Boolean).join(", "));
    start.focus();
    start.click();
  };
  const offer = lines.length ? [" ", button(`Keep line ${lines.join(", ")} and try again`, keepThem, "link")] : [];
  part("miss").replaceChildren(...(miss ? [describe(miss), button("Open the nearest miss", open, "link"), ...offer] : []));
  if (!miss) workspace.openInvention("invented", result, pool);
}

const invent = new Job("invent", showResult, { extra: () => ({ seed: Math.floor(Math.random() * 1e6) }), describe });

/** @param {string} id @param {string} name */
function linkTo(id, name) {
  const open = () => {
    workspace.switchTo(id);
    start.focus();
  };
  return Object.assign(button(`“${name}”`, open, "link"), { value: id });
}

export function showInvent() {
  const { pool, open } = workspace;
  const better = BETTER_POOLS.get(pool.id);
  const source = pool.id === open.id ? [`this puzzle, “${nameOf(pool)}”.`] : [linkTo(pool.id, nameOf(pool)), ", whose lines the messages name."];
  showAll(part("invent-note"), ["The pool to pick from is ", ...source, ...(better ? [" It is too small, so open ", linkTo(better, better), "."] : [])]);
  showValue(keep, drafts.keptLines(pool.id));
  invent.want({ puzzle: formOf(pool.text, pool.source.set), origin: workspace.originForJob(pool.id), size: size.value, keep: keep.value, seed: 0 });
}

/** @param {string} lines */
function setKept(lines) {
  drafts.keepLines(workspace.pool.id, lines);
  workspace.settle();
}

size.oninput = showInvent;
keep.oninput = () => setKept(keep.value);
