// The user's puzzles, in the browser's storage. Nothing is cached, so every tab reads the same.
//
// A draft's id is the time it began, a random part and its first name, with dots between. It has up to
// three entries: `draft:ID` is its text, `name:ID` a later name, and `earlier:ID` its earlier texts.

import { assets } from "#assets";
import { Store } from "#storage";

/** @typedef {{ time: number, text: string }} Version */
/** @typedef {{ id: string, name: string, text: string }} Draft */

const store = new Store("localStorage");

/** How much is kept of a draft's earlier texts. The latest is kept whatever its length. */
const MOST_VERSIONS = 20;
const MOST_VERSION_CHARACTERS = 200_000;

/** To lose fewer characters than this is a slip. Such earlier texts are the first to go. */
export const SMALL_LOSS = 20;

/** @param {string} [id] Without it, whether any draft will be lost with the tab. */
export const isUnstored = (id = "") => store.hasRefused(`draft:${id}`);

/** @param {string} name */
const unlikeAnExample = (name) => (assets.examples.some(([example]) => example === name) ? `my-${name}` : name);

/** @param {string} id @returns {Draft | undefined} */
export function find(id) {
  const text = store.get(`draft:${id}`);
  const name = store.get(`name:${id}`) ?? unlikeAnExample(id.split(".").slice(2).join("."));
  return text === undefined ? undefined : { id, name, text };
}

/** The newest first. */
export const all = () => store.keysAfter("draft:").sort().reverse().flatMap((id) => find(id) ?? []);

/** @param {string} wanted The name, which gets a number if it is taken. @param {string} text @returns {Draft} */
export function create(wanted, text) {
  const [taken, base] = [new Set(all().map((draft) => draft.name)), unlikeAnExample(wanted)];
  let name = base;
  for (let number = 2; taken.has(name); number++) name = `${base}-${number}`;
  const id = `${Date.now()}.${Math.random().toString(36).slice(2)}.${name}`;
  store.set(`draft:${id}`, text);
  return { id, name, text };
}

/** @param {string} id @param {string} name */
export const rename = (id, name) => store.set(`name:${id}`, name);

/** Removes a draft, and returns a function that brings it back. @param {string} id */
export function forget(id) {
  const entries = ["draft", "name", "earlier"].map((kind) => ({ key: `${kind}:${id}`, value: store.get(`${kind}:${id}`) }));
  entries.forEach(({ key }) => store.delete(key));
  return () => entries.forEach(({ key, value }) => value === undefined || store.set(key, value));
}

/** The oldest first. @param {string} id @returns {Version[]} */
export const versions = (id) => JSON.parse(store.get(`earlier:${id}`) ?? "[]");

/** What an edit took out and put in, between the start and the end that stayed. @param {string} old @param {string} text */
export function difference(old, text) {
  const most = Math.min(old.length, text.length);
  let [head, tail] = [0, 0];
  while (head < most && old[head] === text[head]) head++;
  while (head + tail < most && old.at(-1 - tail) === text.at(-1 - tail)) tail++;
  return { removed: old.slice(head, old.length - tail), added: text.slice(head, text.length - tail) };
}

/** The text that this tab's latest edit left, if that edit only deleted. @type {string | undefined} */
let afterDeleting;

/** Stores an edit. The text before it is kept if any of that is lost, once for a run of deletions. @param {string} id @param {string} text */
export function write(id, text) {
  const stored = store.get(`draft:${id}`);
  if (text === stored) return;
  const old = stored ?? "";
  const { removed, added } = difference(old, text);
  store.set(`draft:${id}`, text);
  if (removed && (added || old !== afterDeleting)) keepVersion(id, old);
  afterDeleting = added ? undefined : text;
}

/** @param {string} id @param {string} text */
function keepVersion(id, text) {
  const kept = [...versions(id).filter((version) => version.text !== text), { time: Date.now(), text }];
  const characters = () => kept.slice(0, -1).reduce((sum, version) => sum + version.text.length, 0);
  while (kept.length > MOST_VERSIONS || characters() > MOST_VERSION_CHARACTERS) {
    // What the next text lacks of each. Among large losses the oldest goes.
    const losses = kept.slice(1).map((next, index) => Math.min(difference(kept[index].text, next.text).removed.length, SMALL_LOSS));
    kept.splice(losses.indexOf(Math.min(...losses)), 1);
  }
  store.set(`earlier:${id}`, JSON.stringify(kept));
}
