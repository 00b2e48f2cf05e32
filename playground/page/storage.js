// The browser's storage, which may be full or forbidden. What it refuses is held until the tab closes.

const PREFIX = "sumprod:";

export class Store {
  #place;
  /** @type {Map<string, string>} */
  #refused = new Map();

  /** @param {"localStorage" | "sessionStorage"} place */
  constructor(place) {
    this.#place = place;
  }

  /** @template T @param {(storage: Storage) => T} use @returns {T | undefined} */
  #attempt(use) {
    try {
      return use(window[this.#place]);
    } catch {
      return undefined;
    }
  }

  /** @param {string} key */
  get(key) {
    return this.#refused.get(key) ?? this.#attempt((storage) => storage.getItem(PREFIX + key)) ?? undefined;
  }

  /** @param {string} key @param {string} value */
  set(key, value) {
    this.#refused.set(key, value);
    this.#attempt((storage) => {
      storage.setItem(PREFIX + key, value);
      this.#refused.delete(key);
    });
  }

  /** @param {string} key */
  delete(key) {
    this.#refused.delete(key);
    this.#attempt((storage) => storage.removeItem(PREFIX + key));
  }

  /** The rest of each key that has this start. @param {string} start */
  keysAfter(start) {
    const all = [...(this.#attempt(Object.keys) ?? []), ...[...this.#refused.keys()].map((key) => PREFIX + key)];
    return [...new Set(all)].filter((key) => key.startsWith(PREFIX + start)).map((key) => key.slice(PREFIX.length + start.length));
  }

  /** Whether anything whose key has this start will be lost with the tab. @param {string} start */
  hasRefused(start) {
    return [...this.#refused.keys()].some((key) => key.startsWith(start));
  }
}
