// Finds what differs between two texts, so that an editor's cursor and the numbers of lines can follow a change.

import { diff } from "@codemirror/merge";
import { ChangeSet, MapMode } from "@codemirror/state";

/** Past so many differing characters, the search settles for a coarser result. */
const SCAN_LIMIT = 500;

/** The changes that turn `old` into `text`. @param {string} old @param {string} text */
export function difference(old, text) {
  const changes = diff(old, text, { scanLimit: SCAN_LIMIT });
  return ChangeSet.of(changes.map(({ fromA, toA, fromB, toB }) => ({ from: fromA, to: toA, insert: text.slice(fromB, toB) })), old.length);
}

/** Where a `line` of `old` is in `text`, if it is still there. Lines count from 0. @param {number} line @param {string} old @param {string} text */
function follow(line, old, text) {
  const [before, after] = [old, text].map((whole) => whole.split("\n"));
  const [twinsBefore, twinsAfter] = [before, after].map((lines) => lines.flatMap((one, place) => (one.trim() === before[line].trim() ? [place] : [])));
  if (twinsBefore.length === twinsAfter.length) return twinsAfter[twinsBefore.indexOf(line)];

  // It goes where its first character goes. If another old line stands there, it has been deleted.
  const start = difference(old, text).mapPos(before.slice(0, line + 1).join("\n").length - before[line].trimStart().length, 1, MapMode.TrackAfter);
  if (start === null) return undefined;
  const place = text.slice(0, start).split("\n").length - 1;
  const isAnother = after.length < before.length && after[place] !== before[line] && before.includes(after[place]);
  return isAnother ? undefined : place;
}

/** Line numbers as they were `typed` for the `old` text, for the new one. @param {string} typed @param {string} old @param {string} text */
export function renumbered(typed, old, text) {
  const [words, count] = [typed.split(/[, ]+/).filter(Boolean), old.split("\n").length];
  const moved = words.flatMap((word) => {
    if (!/^[1-9]\d*$/.test(word) || Number(word) > count) return word;
    const line = follow(Number(word) - 1, old, text);
    return line === undefined ? [] : String(line + 1);
  });
  return String(moved) === String(words) ? typed : moved.join(", ");
}
