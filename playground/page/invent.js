// "Invent another", which picks a new puzzle from the choices of a pool.

import { button, byId, part, showAll, showValue } from "#dom";
import { Job } from "#jobs";
import { notice } from "#notice";
import { drafts, nameOf, workspace } from "#page";
import { formOf } from "#parameters";

const [size, keep, start] = [byId("invent-size", HTMLInputElement), byId("invent-keep", HTMLInputElement), part("invent-button")];

/** Examples that list too few choices to pick from, each with the pool for its like. */
const BETTER_POOLS = new Map([["cheryl", "birthday-pool"]]);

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
  part("miss").replaceChildren(...(miss ? [notice(miss, pool), button("Open the nearest miss", open, "link"), ...offer] : []));
  if (!miss) workspace.openInvention("invented", result, pool);
}

export const invent = new Job("invent", showResult, () => ({ seed: Math.floor(Math.random() * 1e6) }));

/** @param {Pick<Subject, "id" | "name" | "set">} pool */
function linkTo(pool) {
  const open = () => {
    workspace.reopen(pool);
    start.focus();
  };
  return Object.assign(button(`“${nameOf(pool)}”`, open, "link"), { value: `${pool.id} ${pool.set}` });
}

export function showInvent() {
  const { pool, open } = workspace;
  const better = BETTER_POOLS.get(pool.id);
  showAll(part("invent-note"), [
    pool.replacesAnother ? "The pool that this came from is gone. " : "",
    "The pool to pick from is ",
    ...(pool.id === open.id ? [`this puzzle, “${nameOf(pool)}”.`] : [linkTo(pool), ", whose lines the messages name."]),
    ...(better ? [" It is too small, so open ", linkTo({ id: better, name: better, set: "" }), "."] : []),
  ]);
  showValue(keep, drafts.keptLines(pool.id));
  invent.want({ puzzle: formOf(pool.text, pool.set), origin: workspace.originForJob(pool.id), size: size.value, keep: keep.value, seed: 0 }, pool);
}

/** @param {string} lines */
function setKept(lines) {
  drafts.keepLines(workspace.pool.id, lines);
  workspace.settle();
}

size.oninput = showInvent;
keep.oninput = () => setKept(keep.value);
for (const field of [size, keep]) {
  field.onkeydown = ({ key, isComposing }) => {
    if (key === "Enter" && !isComposing) start.click();
  };
}
