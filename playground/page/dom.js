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

/** @param {string} label @param {() => void} onclick @param {string} className */
export function button(label, onclick, className = "") {
  return element("button", { type: "button", onclick, className }, label);
}

/**
 * Sets what is between backticks as code, unless the user has `typed` one that could be among them.
 * @param {string} text @param {string} typed
 */
export function prose(text, typed = "") {
  if (typed.includes("`")) return [text];
  return text.split("`").map((run, index) => (index % 2 ? element("code", {}, run) : run));
}

/** `12,345`. Four digits are left as they are. @param {string | number} count */
export const grouped = (count) => String(count).replace(/^\d{5,}$/, (digits) => BigInt(digits).toLocaleString("en"));

/** Groups the digits of counts in a sentence, and of no other number. @param {string} text */
export const withGroupedCounts = (text) => text.replace(/\b\d+(?= (numbers|pairs|candidates|answers|stops|more)\b)/g, grouped);

/** Leaves a field that is right alone, since its cursor would move. @param {HTMLInputElement | HTMLSelectElement} field @param {string} value */
export function showValue(field, value) {
  if (field.value !== value) field.value = value;
}

/** Makes room below `start` for an explanation. It is called at the click, so that a late result moves nothing. @param {HTMLElement} start */
export function reveal(start) {
  scrollBy(0, Math.max(0, start.getBoundingClientRect().top - (innerHeight * 2) / 3));
}

/**
 * The lines of a report, which keep their indentation when they wrap.
 * @param {string[]} lines @param {string} typed
 */
export function report(lines, typed = "") {
  return lines.map((line) => {
    const text = line.trimStart();
    const depth = (line.length - text.length) / 2;
    const made = element("p", { className: depth ? "deeper" : "" }, ...prose(withGroupedCounts(text), typed));
    made.style.setProperty("--depth", String(depth));
    return made;
  });
}

/** The solver's messages begin in lower case, as after "error:". @param {string} text */
export const sentence = (text) => text.replace(/^[a-z]/, (letter) => letter.toUpperCase());

/** @param {Problem} problem @param {string} typed */
export function notice({ message, hint, place, spellings = [] }, typed = "") {
  const made = element("div", { className: "notice" }, element("p", {}, ...prose(sentence(message), typed)));
  const tellEditor = (/** @type {string} */ what, /** @type {unknown} */ detail) => () => dispatchEvent(new CustomEvent(what, { detail }));
  if (place) made.prepend(button(`Error on line ${place.line}`, tellEditor("go-to-place", place), "link"));
  if (hint) made.append(element("p", { className: "hint" }, ...prose(sentence(hint), typed)));
  for (const { shown, condition, text } of spellings) {
    made.append(element("p", { className: "hint" }, "Write ", button(shown, tellEditor("respell", text), "link spelling"), ` ${condition}.`));
  }
  return made;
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
