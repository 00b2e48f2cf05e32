// The browser's storage, which may be full or forbidden. What it refuses is held, and offered again.

const PREFIX = "sumprod:";

export class Store {
  #storage;
  /** @type {Map<string, { value: string, old?: string }>} Each with what was stored when it was refused. */
  #refused;
  #remember;

  /**
   * @param {() => Storage} storage
   * @param {string} refused What `remember` was last given, before a reload.
   * @param {(refused: string) => void} remember
   */
  constructor(storage, refused = "[]", remember = () => {}) {
    this.#storage = storage;
    this.#refused = new Map(JSON.parse(refused));
    this.#remember = remember;
  }

  /** @template T @param {(storage: Storage) => T} use @returns {T | undefined} */
  #attempt(use) {
    try {
      return use(this.#storage());
    } catch {
      return undefined;
    }
  }

  /** @param {string} key */
  #stored = (key) => this.#attempt((storage) => storage.getItem(PREFIX + key)) ?? undefined;

  /** @param {string} key @param {string} value */
  #put = (key, value) => this.#attempt((storage) => (storage.setItem(PREFIX + key, value), true));

  get hasRefused() {
    return this.#refused.size > 0;
  }

  /** @param {string} key */
  get(key) {
    return this.#refused.get(key)?.value ?? this.#stored(key);
  }

  /** @param {string} key @param {string} value */
  set(key, value) {
    if (this.#put(key, value)) return this.#release(key);
    this.#refused.set(key, { value, old: this.#stored(key) });
    this.#remember(JSON.stringify([...this.#refused]));
  }

  /** @param {string} key */
  delete(key) {
    this.#attempt((storage) => storage.removeItem(PREFIX + key));
    this.#release(key);
  }

  /** @param {string} key */
  #release(key) {
    if (this.#refused.delete(key)) this.#remember(JSON.stringify([...this.#refused]));
  }

  /** @param {(key: string, value: string) => void} onOverruled Gets each value whose key another tab has written since. */
  retry(onOverruled) {
    for (const [key, { value, old }] of [...this.#refused]) {
      const isOverruled = this.#stored(key) !== old;
      if (isOverruled || this.#put(key, value)) this.#release(key);
      if (isOverruled) onOverruled(key, value);
    }
  }

  /** The rest of each key that has this start, in order. @param {string} start */
  keysAfter(start) {
    const stored = (this.#attempt(Object.keys) ?? []).filter((key) => key.startsWith(PREFIX));
    const all = new Set([...stored.map((key) => key.slice(PREFIX.length)), ...this.#refused.keys()]);
    return [...all].filter((key) => key.startsWith(start)).map((key) => key.slice(start.length)).sort();
  }
}
