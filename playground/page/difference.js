// Finds what differs between two texts, so that an editor's cursor can stay where it is.

import { diff } from "@codemirror/merge";

/** Past so many differing characters, the search settles for a coarser result. */
const SCAN_LIMIT = 500;

/** The changes that turn `old` into `text`. @param {string} old @param {string} text */
export const difference = (old, text) =>
  diff(old, text, { scanLimit: SCAN_LIMIT }).map(({ fromA, toA, fromB, toB }) => ({ from: fromA, to: toA, insert: text.slice(fromB, toB) }));
