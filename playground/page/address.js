// The state of the page, its links, and the browser's history.
//
// The address is a link to the tab that is open: its part after the `#`, which no server is sent, holds
// that tab's state. An entry of the history holds the state of both tabs.

import { newId } from "#drafts";
import { Store } from "#storage";

/** The worked examples that the page opens on. A link holds only what differs from them. */
const GAME = { min: "1", max: "10", equal: "no", first: "sum", turn: "1", pair: "2, 5", says: "NNNNY" };
export const PUZZLE = {
  /** The id of the open draft. If it is blank, the example is open. */
  draft: "",
  example: "cheryl",
  /** The parameters that have been changed, as in `N=5&M=7`. */
  set: "",
  /** Blank for the last. */
  step: "",
  why: "July, 16",
};
const DEFAULTS = { tab: "game", ...GAME, ...PUZZLE };

/** @typedef {typeof DEFAULTS} State */

/** Firefox takes no longer address. */
const LONGEST_LINK = 1_048_576;

/** Older Safari refuses more than 100 changes of the address in 30 s. These keep well below that. */
const MOST_WRITES = 80;
const WRITES_WINDOW = 30_000;
const WRITE_DELAY = 1000;

/** Changes of one field that are closer together than so many milliseconds are one step for Back. */
const SAME_STEP = 2000;

export class Address {
  /** Read it freely, and change it through `update`, `change` or `navigate`. */
  state = { ...DEFAULTS };
  #window;
  #contents;
  /** The address lags behind typing, so what a reload needs is also kept here at once. */
  #session;
  #entryId = "";
  #isConcealed = false;
  /** @type {number[]} When the address was last written. */
  #writes = [];
  /** @type {number | undefined} Is set while the address is behind the state. */
  #timer;
  /** The fields of the latest `change`, and when it was. */
  #latest = { keys: "", time: 0 };

  /** @param {Window} window @param {() => Record<string, string>} contents What a link to the puzzle holds beside the state. */
  constructor(window, contents) {
    this.#window = window;
    this.#contents = contents;
    this.#session = new Store(() => window.sessionStorage);
    this.unstored = this.unstored ?? window.history.state?.unstored ?? "[]";
  }

  /**
   * Takes the state from the entry of the history, or else from the link that led here. Returns the name,
   * the text and the origin in the address, and whether this tab has written them itself.
   */
  arrive() {
    const entry = this.#window.history.state;
    [this.#entryId, this.#latest] = [entry?.id ?? `entry:${newId()}`, { keys: "", time: 0 }];
    const link = new URLSearchParams(this.#window.location.hash.slice(1));
    const given = entry ? new URLSearchParams(this.#session.get(entry.id) ?? entry.query) : link;
    Object.assign(this.state, DEFAULTS, Object.fromEntries([...given].filter(([key]) => Object.hasOwn(DEFAULTS, key))));
    return { name: link.get("name"), text: link.get("text"), origin: link.get("origin"), isOwn: Boolean(entry) };
  }

  /** What the storage of drafts has refused. It outlasts a reload, in the session or else in the history. @type {string | undefined} */
  get unstored() {
    return this.#session.get("unstored");
  }

  /** @param {string} value */
  set unstored(value) {
    this.#remember("unstored", value);
  }

  /** @param {string} key @param {string} value */
  #remember(key, value) {
    // A refused write would leave the old value for a reload to find.
    this.#session.delete(key);
    this.#session.set(key, value);
  }

  /** @param {string[]} keys */
  #changed(keys) {
    const changed = /** @type {(keyof State)[]} */ (keys).filter((key) => this.state[key] !== DEFAULTS[key]);
    return Object.fromEntries(changed.map((key) => [key, this.state[key]]));
  }

  #entryQuery = () => String(new URLSearchParams(this.#changed(Object.keys(DEFAULTS))));

  /** A link to the tab that is open, unless it would be too long. */
  link() {
    const fields = this.state.tab === "puzzle" ? { ...this.#changed(["tab", ...Object.keys(PUZZLE)]), ...this.#contents() } : this.#changed(Object.keys(GAME));
    const link = `${this.#window.location.href.split("#")[0]}#${new URLSearchParams(fields)}`;
    return link.length < LONGEST_LINK ? link : undefined;
  }

  /** Brings the address up to date. If the state is that of a new entry, this adds it to the history. */
  write() {
    const { history } = this.#window;
    this.#window.clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#remember(this.#entryId, this.#entryQuery());
    this.#writes = this.#writes.filter((time) => Date.now() - time < WRITES_WINDOW);
    if (this.#writes.length >= MOST_WRITES) return this.#writeSoon();
    this.#writes.push(Date.now());
    const entry = { id: this.#entryId, query: this.#entryQuery(), unstored: this.#session.hasRefused ? this.unstored : undefined };
    const link = this.#isConcealed ? "#" : (this.link() ?? `#${new URLSearchParams(this.#changed(["tab", "draft"]))}`);
    try {
      history[history.state && history.state.id !== entry.id ? "pushState" : "replaceState"](entry, "", link);
    } catch {
      // A browser may have limits of its own. The page works without its address.
    }
  }

  /** Takes the state out of the address, until it is revealed again. */
  conceal() {
    this.#isConcealed = true;
    this.write();
  }

  reveal() {
    this.#isConcealed = false;
    this.write();
  }

  #writeSoon() {
    this.#timer ??= this.#window.setTimeout(() => this.write(), WRITE_DELAY);
  }

  /** A change that Back does not undo. @param {Partial<State>} changes */
  update(changes) {
    Object.assign(this.state, changes);
    this.#remember(this.#entryId, this.#entryQuery());
    // Half of the writes are saved for the delayed ones.
    if (this.#session.hasRefused && this.#writes.length < MOST_WRITES / 2) this.write();
    else this.#writeSoon();
  }

  /** A change that Back undoes. @param {Partial<State>} changes */
  navigate(changes) {
    if (this.#timer !== undefined) this.write();
    [this.#entryId, this.#latest] = [`entry:${newId()}`, { keys: "", time: 0 }];
    Object.assign(this.state, changes);
    this.write();
  }

  /** A change of a field. Back undoes a burst of typing as one. @param {Partial<State>} changes */
  change(changes) {
    const keys = String(Object.keys(changes));
    this[keys === this.#latest.keys && Date.now() - this.#latest.time < SAME_STEP ? "update" : "navigate"](changes);
    this.#latest = { keys, time: Date.now() };
  }
}
