// The state of the page, its links, and the browser's history.
//
// The address is a link to the tab that is open: its part after the `#`, which no server is sent, holds
// that tab's state. An entry of the history holds the state of both tabs.

import { assets } from "#assets";
import { isUnstored } from "#drafts";
import { Store } from "#storage";

/** The worked examples that the page opens on. A link holds only what differs from them. */
const GAME = { min: "1", max: "10", equal: "no", first: "sum", turn: "1", pair: "2, 5", says: "NNNNY" };
export const PUZZLE = {
  name: "cheryl",
  text: assets.examples.find(([name]) => name === "cheryl")?.[1] ?? "",
  /** The parameters that have been changed, as in `N=5&M=7`. */
  set: "",
  /** Blank for the last. */
  step: "",
  why: "July, 16",
};
/** `draft` is the id of the open draft, or blank for an example. It is in no link. */
const DEFAULTS = { tab: "game", draft: "", ...GAME, ...PUZZLE };

/** @typedef {typeof DEFAULTS} State */
/** @typedef {{ id: string, query: string }} Entry */

/** Firefox takes no longer address. */
const LONGEST_LINK = 1_048_576;

/** Older Safari refuses more than 100 changes of the address in 30 s. These keep well below that. */
const MOST_WRITES = 80;
const WRITES_WINDOW = 30_000;
const WRITE_DELAY = 1000;

/** Changes of one field that are closer together than so many milliseconds are one step for Back. */
const SAME_STEP = 2000;

/** The address lags behind typing, so each entry's state is also kept here at once, under its id. */
const entries = new Store("sessionStorage");

const newId = () => `entry:${Math.random().toString(36).slice(2)}`;
let entryId = "";

/** The state of an entry of the history, or else of the link that led here. @param {Entry | null} entry @returns {State} */
function arrive(entry) {
  entryId = entry?.id ?? newId();
  const given = new URLSearchParams(entry ? (entries.get(entry.id) ?? entry.query) : location.hash.slice(1));
  if (!entry) given.delete("draft");
  return { ...DEFAULTS, ...Object.fromEntries([...given].filter(([key]) => Object.hasOwn(DEFAULTS, key))) };
}

/** If the address is written during a reload, Chromium loads the old address without its entry. This finds the entry. */
function reloadedEntry() {
  const [load] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  const id = entries.get("last-written");
  return load?.type === "reload" && id ? { id, query: "" } : null;
}

/** Read it freely, and change it through `update`, `change` or `navigate`. */
export const state = arrive(history.state ?? reloadedEntry());

/** @param {string[]} keys */
function query(keys) {
  const changed = /** @type {(keyof State)[]} */ (keys).filter((key) => state[key] !== DEFAULTS[key]);
  return String(new URLSearchParams(changed.map((key) => [key, state[key]])));
}

/** A stored draft's text is left out, since storage has the latest. */
const entryQuery = () => query(Object.keys(DEFAULTS).filter((key) => key !== "text" || !state.draft || isUnstored(state.draft)));

/** A link to the tab that is open, unless it would be too long. */
export function link() {
  const address = `${location.href.split("#")[0]}#${query(state.tab === "puzzle" ? ["tab", ...Object.keys(PUZZLE)] : Object.keys(GAME))}`;
  return address.length < LONGEST_LINK ? address : undefined;
}

/** @type {number[]} When the address was last written. */
let writes = [];
/** @type {number | undefined} Is set while the address is behind the state. */
let timer;

function writeSoon() {
  entries.set(entryId, entryQuery());
  timer ??= setTimeout(writeAddress, WRITE_DELAY);
}

/** Brings the address up to date. If the state is that of a new entry, this adds it to the history. */
export function writeAddress() {
  clearTimeout(timer);
  timer = undefined;
  writes = writes.filter((time) => Date.now() - time < WRITES_WINDOW);
  if (writes.length >= MOST_WRITES) return writeSoon();
  writes.push(Date.now());
  const entry = { id: entryId, query: entryQuery() };
  entries.set(entryId, entry.query);
  entries.set("last-written", entryId);
  const isNew = history.state && history.state.id !== entryId;
  try {
    history[isNew ? "pushState" : "replaceState"](entry, "", link() ?? "#tab=puzzle");
  } catch {
    // A browser may have limits of its own. The page works without its address.
  }
}

/** The fields of the latest `change`, and when it was. */
let latest = { keys: "", time: 0 };

/** A change that Back does not undo. @param {Partial<State>} changes */
export function update(changes) {
  Object.assign(state, changes);
  writeSoon();
}

/** A change that Back undoes. @param {Partial<State>} changes */
export function navigate(changes) {
  if (timer !== undefined) writeAddress();
  [entryId, latest] = [newId(), { keys: "", time: 0 }];
  Object.assign(state, changes);
  writeAddress();
}

/** A change of a field. Back undoes a burst of typing as one. @param {Partial<State>} changes */
export function change(changes) {
  const keys = String(Object.keys(changes));
  (keys === latest.keys && Date.now() - latest.time < SAME_STEP ? update : navigate)(changes);
  latest = { keys, time: Date.now() };
}

/** @param {() => void} show Is called once the state has been taken from another entry or link. */
export function onNavigation(show) {
  addEventListener("popstate", () => {
    Object.assign(state, arrive(history.state));
    latest = { keys: "", time: 0 };
    writeAddress();
    show();
  });
}

writeAddress();
