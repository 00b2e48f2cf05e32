// The browser's storage, which may be full or forbidden. The page works without it.

const PREFIX = "sumprod:";

/** @typedef {"localStorage" | "sessionStorage"} Place */

/** @param {Place} place @param {string} start @returns {[string, string][]} Each key that has this start, and its value. */
export function stored(place, start) {
  try {
    const entries = Object.entries(window[place]).filter(([key]) => key.startsWith(PREFIX + start));
    return entries.map(([key, value]) => [key.slice(PREFIX.length), value]);
  } catch {
    return [];
  }
}

/** @param {Place} place @param {string} key @param {string | null} value @returns {boolean} Whether it was done. */
export function store(place, key, value) {
  try {
    if (value === null) window[place].removeItem(PREFIX + key);
    else window[place].setItem(PREFIX + key, value);
    return true;
  } catch {
    return false;
  }
}
