// The state of the page, which lives in its address after the `#`. That part is sent to no server.

import { assets } from "#assets";
import { store, stored } from "#storage";

/** The worked examples that the page opens on. An address holds only what differs from them. */
const DEFAULTS = {
  tab: "game",
  min: "1",
  max: "10",
  equal: "no",
  first: "sum",
  turn: "1",
  pair: "2, 5",
  says: "NNNNY",
  name: "cheryl",
  text: assets.examples.find(([name]) => name === "cheryl")?.[1] ?? "",
  /** The parameters that have been changed, as in `N=5&M=7`. */
  set: "",
  /** Blank for the last. */
  step: "",
  why: "July, 16",
};

/** @typedef {typeof DEFAULTS} State */

const KEYS = /** @type {(keyof State)[]} */ (Object.keys(DEFAULTS));

/** Browsers ignore a page that changes its address more often than once in about so many milliseconds. */
const PAUSE = 350;

/** A longer address is more than browsers take. */
const LONGEST = 1_500_000;

/** @param {string} query @returns {State} */
function parse(query) {
  const given = new URLSearchParams(query);
  const parsed = { ...DEFAULTS };
  for (const key of KEYS) parsed[key] = given.get(key) ?? parsed[key];
  // The editor has only one kind of line end.
  return { ...parsed, text: parsed.text.replace(/\r\n?/g, "\n") };
}

/** @returns {string} */
function query() {
  return String(new URLSearchParams(KEYS.filter((key) => state[key] !== DEFAULTS[key]).map((key) => [key, state[key]])));
}

/** The address lags behind quick typing, so a reload takes the state from the tab's own storage. */
function latest() {
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  const kept = arrival?.type === "reload" ? stored("sessionStorage", "state")[0]?.[1] : undefined;
  return kept ?? location.hash.slice(1);
}

/** Read it freely, and change it through `update`. */
export const state = parse(latest());

/** @type {number | undefined} */
let pause;
let isBehind = false;

function keep() {
  if (!store("sessionStorage", "state", query())) store("sessionStorage", "state", null);
}

/** @param {"replaceState" | "pushState"} how @returns {boolean} Whether the state fits in an address. */
export function writeAddress(how = "replaceState") {
  const hash = `#${query()}`;
  isBehind = hash.length > LONGEST;
  if (!isBehind) history[how](null, "", hash);
  keep();
  return !isBehind;
}

function writeSoon() {
  if (pause !== undefined) {
    isBehind = true;
    return keep();
  }
  writeAddress();
  pause = setTimeout(() => {
    pause = undefined;
    if (isBehind) writeAddress();
  }, PAUSE);
}

/** @param {Partial<State>} changes */
export function update(changes) {
  Object.assign(state, changes);
  writeSoon();
}

/** The same, for a change that the browser's Back button should undo. @param {Partial<State>} changes */
export function navigate(changes) {
  writeAddress();
  Object.assign(state, changes);
  writeAddress("pushState");
}

/** @param {() => void} show Is called once the state has been taken from another address. */
export function onNavigation(show) {
  addEventListener("popstate", () => {
    Object.assign(state, parse(location.hash.slice(1)));
    keep();
    show();
  });
}

// A reload must find this state, and the address must catch up with one that was kept.
writeAddress();
