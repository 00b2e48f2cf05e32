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

/** Each text's opening, or where others open alike, the place at which it parts from the likest. @param {string[]} texts */
export function captions(texts) {
  const openings = texts.map(openingOf);
  // Inventions differ in the seed of their opening comment, but a person knows them by their lists.
  const bodies = texts.map((text) => text.replace(/^(#.*\n)+/, ""));
  return texts.map((text, index) => {
    const alike = [...texts.keys()].filter((other) => openings[other] === openings[index] && texts[other] !== text);
    if (alike.length === 0) return openings[index];
    const compared = alike.some((other) => bodies[other] === bodies[index]) ? texts : bodies;
    const own = compared[index];
    const place = Math.max(...alike.map((other) => sharedLength(own, compared[other])));
    const start = Math.max(own.slice(0, place).trimEnd().lastIndexOf("\n") + 1, place - LEAD);
    return `${start > 0 ? "…" : ""}${own.slice(start, start + 2 * WIDTH).replace(/\s+/g, " ").trim().slice(0, WIDTH)}`;
  });
}
