// The puzzle's text, between a margin of line numbers and one of counts.

import { button, byId, element, notice, part } from "#dom";

const area = byId("text", HTMLTextAreaElement);

/** @type {Map<number, string>} What the right margin shows, by line. */
let margin = new Map();

/** @type {{ errors: Problem[], warnings: Problem[], needless: number[], line: number | null }} */
const marked = { errors: [], warnings: [], needless: [], line: null };

/** A longer text has no margins, as a copy of it would stall typing. */
const MOST_LINES = 1000;
const MOST_CHARACTERS = 100_000;

/** @param {number} line */
function levelOf(line) {
  const has = (/** @type {Problem[]} */ problems) => problems.some((problem) => problem.line === line);
  return has(marked.errors) ? "error" : has(marked.warnings) ? "warning" : "";
}

/** Lays an unseen copy of each line under the text area, so that its margins follow it as it wraps. */
function draw() {
  const all = area.value.length > MOST_CHARACTERS ? [] : area.value.split("\n");
  const lines = all.length > MOST_LINES ? [] : all;
  part("editor").classList.toggle("bare", lines.length === 0);
  area.wrap = lines.length ? "soft" : "off";
  const rows = part("margins");
  while (rows.childElementCount > lines.length) rows.lastChild?.remove();
  for (let count = rows.childElementCount; count < lines.length; count++) {
    rows.append(element("div", {}, ...["", "copy", "count"].map((className) => element("span", { className }))));
  }
  [...rows.children].forEach((row, index) => {
    const [line, level] = [index + 1, levelOf(index + 1)];
    row.className = `line ${level} ${line === marked.line ? "current" : ""} ${marked.needless.includes(line) ? "needless" : ""}`;
    const texts = [String(line), `${lines[index]}\n`, { error: "✕", warning: "!", "": margin.get(line) ?? "" }[level]];
    // Only what has changed is laid out again.
    [...row.children].forEach((cell, place) => cell.textContent === texts[place] || (cell.textContent = texts[place] ?? ""));
  });
  const widest = (/** @type {Iterable<string>} */ texts) => [...texts].reduce((most, text) => Math.max(most, text.length), 2);
  part("editor").style.setProperty("--number-width", `${widest([String(lines.length)])}ch`);
  part("editor").style.setProperty("--count-width", `${widest(margin.values())}ch`);
  // The text area is as tall as its copy, and it is the frame around both that scrolls.
  if (lines.length) area.scrollTop = 0;
}

/** @param {number} line @param {number} column */
function goTo(line, column) {
  const lines = area.value.split("\n");
  const before = lines.slice(0, line - 1).reduce((length, text) => length + text.length + 1, 0);
  const place = before + [...(lines[line - 1] ?? "")].slice(0, column - 1).join("").length;
  area.focus({ preventScroll: true });
  area.setSelectionRange(place, place);
  const row = part("margins").children.item(line - 1);
  if (row) row.scrollIntoView({ block: "nearest" });
  else area.scrollTop = (line - 5) * parseFloat(getComputedStyle(area).lineHeight);
}

function listProblems() {
  const item = (/** @type {"error" | "warning"} */ level) => (/** @type {Problem} */ problem) => {
    const [made, { line, column }] = [notice(problem, level, area.value), problem];
    if (line) made.prepend(button(`${level === "error" ? "Error" : "Warning"} on line ${line}`, () => goTo(line, column ?? 1), "link"));
    return made;
  };
  part("problems").replaceChildren(...marked.errors.map(item("error")), ...marked.warnings.map(item("warning")));
  area.ariaInvalid = String(marked.errors.length > 0);
  draw();
}

export const editor = {
  /** @param {string} text */
  setText(text) {
    area.value = text;
    part("editor").scrollTo(0, 0);
    [margin, marked.errors, marked.warnings, marked.line] = [new Map(), [], [], null];
    listProblems();
  },

  /** Changes the text under the cursor, which stays where it is. @param {string} text */
  replaceText(text) {
    const { selectionStart, selectionEnd } = area;
    area.value = text;
    area.setSelectionRange(selectionStart, selectionEnd);
    draw();
  },

  /** @param {(text: string) => void} listener */
  onEdit(listener) {
    area.oninput = () => {
      draw();
      listener(area.value);
    };
  },

  /** @param {"errors" | "warnings"} kind @param {Problem[]} problems */
  mark(kind, problems) {
    marked[kind] = problems;
    listProblems();
  },

  /** @param {number[]} lines */
  markNeedless(lines) {
    if (lines.length + marked.needless.length === 0) return;
    marked.needless = lines;
    draw();
  },

  /** @param {Map<number, string>} counts By line. @param {number | null} line The one being played. */
  showCounts(counts, line) {
    [margin, marked.line] = [counts, line];
    draw();
  },
};
