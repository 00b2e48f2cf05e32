// Short captions that tell texts apart.

const WIDTH = 32;

/** So much of what the texts share stands before what differs. */
const LEAD = 12;

/** @param {string} text */
const openingOf = (text) => text.slice(0, 200).replace(/^[#\s]+/, "").split("\n")[0].slice(0, WIDTH) || "empty";

/** @param {string} one @param {string} other */
function sharedLength(one, other) {
  let length = 0;
  while (length < one.length && one[length] === other[length]) length++;
  return length;
}

/** Inventions differ in the seed of their opening comment, but a person knows them by their lists. @param {string} text */
const bodyOf = (text) => text.replace(/^(#.*\n)+/, "");

/** For each of some different `texts`, the place at which it parts from the likest. @param {string[]} texts */
function differences(texts) {
  const compared = new Set(texts.map(bodyOf)).size === texts.length ? bodyOf : String;
  // In sorted order, the likest is a neighbour.
  const sorted = texts.map((text) => ({ text, own: compared(text) })).sort((one, other) => (one.own < other.own ? -1 : 1));
  return sorted.map(({ text, own }, index) => {
    const place = Math.max(...[index - 1, index + 1].map((other) => sharedLength(own, sorted[other]?.own ?? "")));
    const start = Math.max(own.slice(0, place).trimEnd().lastIndexOf("\n") + 1, place - LEAD);
    const excerpt = own.slice(start, start + 2 * WIDTH).replace(/\s+/g, " ").trim().slice(0, WIDTH);
    return { text, caption: start > 0 ? `…${excerpt}` : excerpt };
  });
}

/** Each text's opening, or where others open alike, what differs. @param {string[]} texts */
export function captions(texts) {
  /** @type {Map<string, Set<string>>} */
  const byOpening = new Map();
  for (const text of texts) byOpening.set(openingOf(text), (byOpening.get(openingOf(text)) ?? new Set()).add(text));
  const alike = [...byOpening.values()].filter(({ size }) => size > 1).flatMap((group) => differences([...group]));
  const found = new Map(alike.map(({ text, caption }) => [text, caption]));
  return texts.map((text) => found.get(text) || openingOf(text));
}
