// Keeps each text that has been typed, so that opening another loses nothing.

import { store, stored } from "#storage";

const START = "draft:";

/** By keys that sort by age. They are held here too, in case the browser will not store them. */
const drafts = new Map(stored("localStorage", START));

/** @type {string | undefined} The draft that the editor holds. */
let current;

export const currentDraft = () => current;

/** @returns {{ key: string, title: string, text: string }[]} The newest first. */
export function allDrafts() {
  const newestFirst = [...drafts].sort(([a], [b]) => b.localeCompare(a));
  return newestFirst.map(([key, text]) => {
    const began = new Date(parseInt(key.slice(START.length), 10));
    const opening = text.slice(0, 200).replace(/^[#\s]+/, "").split("\n")[0].slice(0, 28);
    return { key, text, title: `${began.toLocaleString([], { dateStyle: "short", timeStyle: "short" })}: ${opening}` };
  });
}

/** Notes that the editor has been given a `text`. If it is a draft, typing goes on with it. @param {string} text */
export function resume(text) {
  current = [...drafts].find(([, kept]) => kept === text)?.[0];
}

/** Keeps what has been typed. @param {string} text */
export function keep(text) {
  // Another tab may have gone on with the same draft, and its work must stay too.
  const elsewhere = current && stored("localStorage", current)[0]?.[1];
  if (current && elsewhere && elsewhere !== drafts.get(current) && !unstored.has(current)) {
    drafts.set(current, elsewhere);
    current = undefined;
  }
  // To clear the editor is to begin anew, and the draft stays as it was.
  if (text.trim() === "") {
    current = undefined;
    return;
  }
  current ??= `${START}${Date.now()}.${Math.random().toString(36).slice(2)}`;
  drafts.set(current, text);
  if (store("localStorage", current, text)) unstored.delete(current);
  else unstored.add(current);
}

/** @type {Set<string>} The drafts that will not outlast the tab. */
const unstored = new Set();

export const isAnyUnstored = () => unstored.size > 0;

export function forget() {
  if (current === undefined) return;
  drafts.delete(current);
  unstored.delete(current);
  store("localStorage", current, null);
  current = undefined;
}
