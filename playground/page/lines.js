// Follows the numbers of lines through a change of their text.

/**
 * Where a `line` of `before` is in `after`, if it is still there. Both are lists of lines, and count from 0.
 * @param {number} line @param {string[]} before @param {string[]} after
 */
function follow(line, before, after) {
  const shared = Math.min(before.length, after.length);
  let [start, end] = [0, 0];
  while (start < shared && before[start] === after[start]) start++;
  while (start + end < shared && before.at(-1 - end) === after.at(-1 - end)) end++;
  if (line < start) return line;
  if (line >= before.length - end) return line + after.length - before.length;

  // It is within what has changed, so it has been moved, edited or deleted.
  const placesOf = (/** @type {string[]} */ lines, /** @type {(text: string) => boolean} */ test) =>
    lines.flatMap((text, place) => (start <= place && place < lines.length - end && test(text) ? [place] : []));
  const isSame = (/** @type {string} */ text) => text.trim() === before[line].trim();
  const moved = placesOf(after, isSame)[placesOf(before, isSame).indexOf(line)];
  const isEdited = before.length - start - end === 1;
  const edited = before.length === after.length ? line : placesOf(after, (text) => /^\s*say\b/i.test(text))[0];
  return moved ?? (isEdited ? edited : undefined);
}

/** Line numbers as they were `typed` for the `old` text, for the new one. @param {string} typed @param {string} old @param {string} text */
export function renumbered(typed, old, text) {
  const [before, after] = [old.split("\n"), text.split("\n")];
  const words = typed.split(/[, ]+/).filter(Boolean);
  const moved = words.flatMap((word) => {
    const isALine = /^\d+$/.test(word) && Number(word) - 1 in before;
    const line = isALine ? follow(Number(word) - 1, before, after) : undefined;
    return !isALine ? word : line === undefined ? [] : String(line + 1);
  });
  return String(moved) === String(words) ? typed : moved.join(", ");
}
