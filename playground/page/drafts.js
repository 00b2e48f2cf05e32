// Keeps each text that has been typed, so that opening another loses nothing.

import { store, stored } from "#storage";

const START = "draft:";

/** An edit that removes more than so many characters, and most of the text, begins a new draft. */
const LEAST_REPLACED = 20;

/**
 * A key holds the time, a random part and the file's name. The texts are held here too, in case the
 * browser will not store them.
 */
const drafts = new Map(stored("localStorage", START));

/** @type {Set<string>} The drafts that will not outlast the tab. */
const unstored = new Set();

/** @type {string | undefined} The draft that the editor holds. */
let current;

export const currentDraft = () => current;
export const isAnyUnstored = () => unstored.size > 0;

/** @returns {{ key: string, name: string, title: string, text: string }[]} The newest first. */
export function allDrafts() {
  const newestFirst = [...drafts].sort(([a], [b]) => b.localeCompare(a));
  return newestFirst.map(([key, text]) => {
    const [time, , ...name] = key.slice(START.length).split(".");
    const began = new Date(Number(time)).toLocaleString([], { dateStyle: "short", timeStyle: "short" });
    const opening = text.slice(0, 200).replace(/^[#\s]+/, "").split("\n")[0].slice(0, 32);
    return { key, name: name.join("."), text, title: `${opening} (${began})` };
  });
}

/** Notes that the editor has been given a `text`. If it is a draft, typing goes on with it. @param {string} text */
export function resume(text) {
  current = [...drafts].find(([, kept]) => kept === text)?.[0];
}

/** Keeps what has been typed. @param {string} name @param {string} text */
export function keep(name, text) {
  yieldToOtherTabs();
  if (text.trim() === "" || isReplaced(drafts.get(current ?? "") ?? "", text)) resume(text);
  if (text.trim() === "") return;
  current ??= `${START}${Date.now()}.${Math.random().toString(36).slice(2)}.${name}`;
  drafts.set(current, text);
  if (store("localStorage", current, text)) unstored.delete(current);
  else unstored.add(current);
}

export function forget() {
  yieldToOtherTabs();
  if (current === undefined) return;
  drafts.delete(current);
  unstored.delete(current);
  store("localStorage", current, null);
  current = undefined;
}

/** If another tab has gone on with the current draft, that is left to it. */
function yieldToOtherTabs() {
  if (current === undefined || unstored.has(current)) return;
  const latest = stored("localStorage", current)[0]?.[1];
  if (latest !== undefined && latest !== drafts.get(current)) {
    drafts.set(current, latest);
    current = undefined;
  }
}

/** @param {string} old @param {string} text */
function isReplaced(old, text) {
  const most = Math.min(old.length, text.length);
  let [head, tail] = [0, 0];
  while (head < most && old[head] === text[head]) head++;
  while (head + tail < most && old.at(-1 - tail) === text.at(-1 - tail)) tail++;
  return old.length - head - tail > Math.max(LEAST_REPLACED, old.length / 2);
}
