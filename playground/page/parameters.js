// A field for each `param`, which changes it without touching the text.

import { button, element, part, showValue } from "#dom";
import { address, state, workspace } from "#page";

/** No person's puzzle has more, and a page would choke on the fields of one that had thousands. */
const MOST_FIELDS = 50;

/** A puzzle as a job takes it. A blank field changes nothing. @param {string} text @param {string} set @returns {PuzzleForm} */
export const formOf = (text, set) => ({ text, settings: [...new URLSearchParams(set)].filter(([, value]) => value.trim()) });

/** Drops each setting that an edit overrules, by changing its `param` line or by replacing whole lines. @param {import("@codemirror/state").Transaction} edit */
export function yieldToEdit({ changes, startState: { doc }, newDoc }) {
  changes.iterChanges((from, to, newFrom, newTo, added) => {
    if (!state.set) return;
    const isReplaced = added.length > 0 && doc.sliceString(from, to).trim().includes("\n");
    const [before, after] = [linesAround(doc, from, to), linesAround(newDoc, newFrom, newTo)];
    const overruled = before.filter((line) => !after.includes(line)).map((line) => line.match(/^\s*param\s+([^\s=]+)/i)?.[1]);
    address.update({ set: String(new URLSearchParams([...new URLSearchParams(state.set)].filter(([name]) => !isReplaced && !overruled.includes(name)))) });
  });
}

/** @param {import("@codemirror/state").Text} doc @param {number} from @param {number} to */
const linesAround = (doc, from, to) => doc.sliceString(doc.lineAt(from).from, doc.lineAt(to).to).split("\n");

/** @type {Parameter[]} Those of the latest text that could be read. */
let declared = [];

/** @param {Parameter[]} parameters */
export function showParameters(parameters = declared) {
  declared = parameters;
  const [place, shown, settings] = [part("parameters"), parameters.slice(0, MOST_FIELDS), new URLSearchParams(state.set)];
  const inputs = () => [...place.querySelectorAll("input")];
  // The fields are kept if they can be, since one of them may be being typed in.
  if (String(inputs().map((input) => input.name)) !== String(shown.map(({ name }) => name))) place.replaceChildren(...shown.map(field));
  inputs().forEach((input, index) => {
    input.placeholder = shown[index].value;
    showValue(input, settings.get(input.name) ?? shown[index].value);
    input.closest(".parameter")?.classList.toggle("changed", settings.has(input.name));
  });
}

/** @param {Parameter} parameter */
function field({ name }) {
  const input = element("input", { name, autocomplete: "off", spellcheck: false });
  const set = (/** @type {[string, string][]} */ ...own) => {
    const others = [...new URLSearchParams(state.set)].filter(([other]) => other !== name);
    address.change({ set: String(new URLSearchParams([...others, ...own])) });
    workspace.onChange();
    input.focus();
  };
  input.oninput = () => set([name, input.value]);
  return element("div", { className: "parameter" }, element("label", {}, element("code", {}, name), input), button("Reset", () => set(), "link"));
}
