// Builds elements. All that comes from a user or from the solver goes in as text.

/**
 * @template {Element} Kind
 * @param {string} id @param {new () => Kind} kind @returns {Kind}
 */
export function byId(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page has no ${kind.name} #${id}`);
  return found;
}

/** @param {string} id */
export const part = (id) => byId(id, HTMLElement);

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Partial<HTMLElementTagNameMap[Tag]>} properties @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, properties = {}, ...children) {
  const made = document.createElement(tag);
  Object.assign(made, properties);
  made.append(...children);
  return made;
}

/** @param {string} label @param {(event: MouseEvent) => void} onclick @param {string} className */
export function button(label, onclick, className = "") {
  return element("button", { type: "button", onclick, className }, label);
}

/** A backtick, or a string of the user's, in which a backtick is only text. An apostrophe opens no string. */
const BACKTICK_OR_STRING = /`|"[^"]*"|“[^”]*”|(?<!\p{L})'[^']*'/gu;

/**
 * Sets what is between backticks as code.
 * @param {string} text @param {(words: string) => string} reword Changes the text that is not code.
 */
export function prose(text, reword = (words) => words) {
  const ticks = [...text.matchAll(BACKTICK_OR_STRING)].filter(([found]) => found === "`").map(({ index }) => index);
  if (ticks.length % 2) return [reword(text)];
  const runs = [-1, ...ticks].map((tick, place) => text.slice(tick + 1, ticks[place]));
  return runs.map((run, place) => (place % 2 ? element("code", {}, run) : reword(run)));
}

/** `12,345`. Four digits are left as they are. @param {string | number} count */
export const grouped = (count) => String(count).replace(/^\d{5,}$/, (digits) => BigInt(digits).toLocaleString("en"));

/** Groups the digits of counts in a sentence, and of no other number. @param {string} text */
export const withGroupedCounts = (text) => text.replace(/\b\d+(?= (numbers|pairs|candidates|answers|stops|more)\b)/g, grouped);

/** Leaves a field that is right alone, since its cursor would move. @param {HTMLInputElement | HTMLSelectElement} field @param {string} value */
export function showValue(field, value) {
  if (field.value !== value) field.value = value;
}

/**
 * Makes room below `start` for an explanation. It is called at the click, so that a late result moves nothing.
 * The keyboard's focus stays in the window. @param {HTMLElement} start
 */
export function reveal(start) {
  const room = document.querySelector(":focus-visible")?.getBoundingClientRect().top ?? Infinity;
  scrollBy(0, Math.max(0, Math.min(start.getBoundingClientRect().top - (innerHeight * 2) / 3, room - 8)));
}

/** Elements that have not changed stay, with their focus and their selection. @param {HTMLElement} place @param {(Node | string)[]} children */
export function showAll(place, children) {
  const nodes = [...element("div", {}, ...children).childNodes];
  const isSame = place.childNodes.length === nodes.length && nodes.every((node, index) => node.isEqualNode(place.childNodes[index]));
  if (!isSame) place.replaceChildren(...nodes);
}

/** The lines of a report, which keep their indentation when they wrap. @param {string[]} lines */
export function report(lines) {
  return lines.map((line) => {
    const text = line.trimStart();
    const depth = (line.length - text.length) / 2;
    const made = element("p", { className: depth ? "deeper" : "" }, ...prose(text, withGroupedCounts));
    made.style.setProperty("--depth", String(depth));
    return made;
  });
}

/** The solver's messages begin in lower case, as after "error:". @param {string} text */
export const sentence = (text) => text.replace(/^[a-z]/, (letter) => letter.toUpperCase());

/** Groups the digits of every number, except in a string, or in a pair, whose own comma they would obscure. @param {string} text */
const withGroupedNumbers = (text) => text.replace(/"[^"]*"|\([^)]*\)|\b\d+\b/g, grouped);

/** The message of a problem, and any hint. @param {Problem} problem */
export function wordsOf({ message, hint }) {
  const paragraph = (/** @type {string} */ text, className = "") => element("p", { className }, ...prose(sentence(text), withGroupedNumbers));
  return hint ? [paragraph(message), paragraph(hint, "hint")] : [paragraph(message)];
}

/** @param {Table} data */
export function table({ columns, rows }) {
  const cell = (/** @type {"th" | "td"} */ tag) => (/** @type {string} */ text, /** @type {number} */ index) =>
    element(tag, { className: columns[index].align }, text);
  const head = element("tr", {}, ...columns.map((column) => column.heading).map(cell("th")));
  const body = rows.map((row) => element("tr", {}, ...row.map(cell("td"))));
  return element("table", {}, element("thead", {}, head), element("tbody", {}, ...body));
}

/** A picture that the solver has drawn. @param {string} svg */
export function picture(svg) {
  const parsed = new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
  return parsed instanceof SVGSVGElement ? document.adoptNode(parsed) : null;
}
