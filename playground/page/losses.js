// Tells which edits lose enough of a text for it to be kept as an earlier text.

/** A deletion of this many characters, at once or key by key, keeps the text before it. */
const LARGE_DELETION = 10;

/**
 * Edits that count as one: deletions in a row, or the steps of composing a word, which replace each other.
 * @typedef {object} Run
 * @property {"deleting" | "composing" | "other"} kind
 * @property {import("@codemirror/state").Text} before
 * @property {import("@codemirror/state").Text} after
 * @property {import("@codemirror/state").ChangeSet} changes From the one to the other.
 */

/** @param {import("@codemirror/state").ChangeSet} changes */
function removedBy(changes) {
  let removed = 0;
  changes.iterChangedRanges((from, to) => (removed += to - from));
  return removed;
}

/** The run that `edit` ends, given the `last` one. @param {Run | undefined} last @param {import("@codemirror/state").Transaction} edit @returns {Run} */
export function runEndingIn(last, edit) {
  const { changes, startState: { doc: before }, newDoc: after } = edit;
  const onlyDeletes = after.length === before.length - removedBy(changes);
  const kind = edit.isUserEvent("input.type.compose") ? "composing" : onlyDeletes ? "deleting" : "other";
  const beginsAWord = edit.isUserEvent("input.type.compose.start") && !onlyDeletes;
  const goesOn = last?.after === before && last.kind === kind && kind !== "other" && !beginsAWord;
  return goesOn ? { ...last, after, changes: last.changes.compose(changes) } : { kind, before, after, changes };
}

/** Whether the text before the `run` that `edit` ends is to be kept. @param {Run} run @param {import("@codemirror/state").Transaction} edit */
export function isALoss(run, edit) {
  const isPasted = edit.isUserEvent("input.paste") || edit.isUserEvent("input.drop");
  return removedBy(run.changes) >= (isPasted ? 1 : LARGE_DELETION);
}
