// The user's puzzles, in the browser's storage. Nothing is cached, so every tab reads the same.
//
// A draft's id is the time it began and a random part. `draft:ID` is its text, `name:ID` its name,
// `pool:ID` what it was invented from, `forgotten:ID` a mark, and `kept:ID:ANOTHER_ID` one earlier text.
// `lines:ID` holds its lines to keep as a pool, and an example has that key too. `origin:ID` is its `WordsOrigin`.
// Stored drafts may also have their first name at the end of their id, and a list of texts in `earlier:ID`.

import { renumbered } from "#difference";

/** @typedef {{ draft: string, example: string, set: string }} Pool */
/** @typedef {{ id: string, name: string, text: string, isForgotten: boolean, pool?: Pool }} Draft */

export const newId = () => `${Date.now()}.${Math.random().toString(36).slice(2)}`;

/** The editor has only one kind of line end. @param {string} text */
const withPlainLineEnds = (text) => text.replace(/\r\n?/g, "\n");

export class Drafts {
  #store;
  /** @type {Map<string, string>} The text that this tab last gave each draft. */
  #written = new Map();

  /** @param {import("#storage").Store} store @param {(name: string) => string} unlikeAnExample */
  constructor(store, unlikeAnExample) {
    this.#store = store;
    this.unlikeAnExample = unlikeAnExample;
  }

  /** @param {string} id @returns {Draft | undefined} */
  find(id) {
    const [text, name, pool, mark] = ["draft", "name", "pool", "forgotten"].map((kind) => this.#store.get(`${kind}:${id}`));
    if (text === undefined) return undefined;
    return { id, text, name: name ?? this.unlikeAnExample(id.split(".").slice(2).join(".")), isForgotten: mark !== undefined, pool: pool && JSON.parse(pool) };
  }

  /** The newest first. */
  all() {
    return this.#store.keysAfter("draft:").reverse().flatMap((id) => this.find(id) ?? []);
  }

  /** Returns its id. @param {string} wanted The name, which gets a number if it is taken. @param {string} text @param {Pool} [pool] */
  create(wanted, text, pool) {
    const [id, taken, base] = [newId(), new Set(this.all().map(({ name }) => name)), this.unlikeAnExample(wanted)];
    let name = base;
    for (let number = 2; taken.has(name); number++) name = `${base}-${number}`;
    this.rename(id, name);
    if (pool) this.#store.set(`pool:${id}`, JSON.stringify(pool));
    this.write(id, withPlainLineEnds(text));
    return id;
  }

  /** @param {string} id @param {string} name */
  rename(id, name) {
    this.#store.set(`name:${id}`, name);
  }

  /** A text that did not come from this tab is kept. @param {string} id @param {string} text */
  write(id, text) {
    this.retry();
    const old = this.#store.get(`draft:${id}`);
    this.#store.set(`draft:${id}`, text);
    if (old !== undefined && old !== this.#written.get(id)) this.keep(id, old);
    this.#written.set(id, text);
    const lines = this.keptLines(id);
    if (lines && old !== undefined) this.keepLines(id, renumbered(lines, old, text));
  }

  /** Adds an earlier text. Only the user ever removes one. @param {string} id @param {string} text */
  keep(id, text) {
    if (text && !this.earlier(id).some((kept) => kept.text === text)) this.#store.set(`kept:${id}:${newId()}`, withPlainLineEnds(text));
  }

  /** The newest first. @param {string} id @returns {{ time: number, text: string }[]} */
  earlier(id) {
    const kept = this.#store.keysAfter(`kept:${id}:`).map((key) => ({ time: parseInt(key), text: this.#store.get(`kept:${id}:${key}`) }));
    return [...JSON.parse(this.#store.get(`earlier:${id}`) ?? "[]"), ...kept].reverse();
  }

  /** @param {string} id */
  deleteEarlier(id) {
    for (const key of this.#store.keysAfter(`kept:${id}:`)) this.#store.delete(`kept:${id}:${key}`);
    this.#store.delete(`earlier:${id}`);
  }

  /** @param {string} id */
  forget(id) {
    this.#store.set(`forgotten:${id}`, "");
  }

  /** @param {string} id */
  undoForget(id) {
    this.#store.delete(`forgotten:${id}`);
  }

  /** A blank name stays, to tell it from a draft that the browser has lost. Even a full storage takes that. @param {string} id */
  deleteForGood(id) {
    this.rename(id, "");
    for (const kind of ["draft", "pool", "lines", "origin", "forgotten"]) this.#store.delete(`${kind}:${id}`);
    this.deleteEarlier(id);
  }

  /** Whether it is gone although the user never deleted it, as when the site's data is cleared. @param {string} id */
  isLost(id) {
    return ["draft", "name"].every((kind) => this.#store.get(`${kind}:${id}`) === undefined);
  }

  /** The `say` lines that an invention from this pool need not use, as they were typed. They follow its edits. @param {string} id */
  keptLines(id) {
    return this.#store.get(`lines:${id}`) ?? "";
  }

  /** @param {string} id @param {string} lines */
  keepLines(id, lines) {
    this.#store.set(`lines:${id}`, lines);
  }

  /** It may have come in a link, so it is read with care. @param {string} id @returns {WordsOrigin | undefined} */
  origin(id) {
    try {
      const { example, confirmed } = JSON.parse(this.#store.get(`origin:${id}`) ?? "");
      return { example: String(example), confirmed: confirmed.map((/** @type {unknown[]} */ [code, words]) => [String(code), String(words)]) };
    } catch {
      return undefined;
    }
  }

  /** @param {string} id @param {WordsOrigin | string} origin It, or its JSON. */
  setOrigin(id, origin) {
    this.#store.set(`origin:${id}`, typeof origin === "string" ? origin : JSON.stringify(origin));
  }

  /** Offers storage again what it has refused, and tells whether all is now stored. */
  retry() {
    this.#store.retry((key, text) => {
      const id = key.replace(/^draft:/, "");
      if (this.find(id)) this.keep(id, text);
    });
    return !this.#store.hasRefused;
  }
}
