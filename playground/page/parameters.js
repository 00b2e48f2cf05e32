// A field for each `param`, which changes it without touching the text.

import { change, state, update } from "#address";
import { button, element, part } from "#dom";
import { difference } from "#drafts";

/** No person's puzzle has more, and a page would choke on the fields of one that had thousands. */
const MOST_FIELDS = 50;

/** @returns {[string, string][]} */
export const settings = () => [...new URLSearchParams(state.set)];

/** The open puzzle, as a job takes it. @returns {PuzzleForm} */
export const puzzle = () => ({ text: state.text, settings: settings() });

/**
 * Drops each setting that an edit overrules, by changing its `param` line or by pasting over whole lines.
 * @param {string} old @param {string} text
 */
export function yieldToText(old, text) {
  const { removed, added } = difference(old, text);
  const isPastedOver = removed.trim().includes("\n") && added !== "";
  const declaring = (/** @type {string} */ source, /** @type {string} */ name) =>
    source.match(/^[ \t]*param\b.*/gim)?.find((line) => line.split(/[\s=]+/).filter(Boolean)[1] === name);
  const kept = settings().filter(([name]) => !isPastedOver && declaring(old, name) === declaring(text, name));
  update({ set: String(new URLSearchParams(kept)) });
}

/** @param {[string, string][]} parameters Each with the value that it now has. @param {() => void} onChange */
export function showParameters(parameters, onChange) {
  const place = part("parameters");
  const shown = parameters.slice(0, MOST_FIELDS);
  const inputs = () => [...place.querySelectorAll("input")];
  // The fields are kept if they can be, since one of them may be being typed in.
  if (String(inputs().map((input) => input.name)) !== String(shown.map(([name]) => name))) {
    place.replaceChildren(...shown.map(([name]) => field(name, onChange)));
  }
  const changed = new Map(settings());
  inputs().forEach((input, index) => {
    const value = changed.get(input.name) ?? shown[index][1];
    if (input !== document.activeElement) input.value = value;
    input.placeholder = shown[index][1];
    input.closest(".parameter")?.classList.toggle("changed", changed.has(input.name));
  });
}

/** @param {string} name @param {() => void} onChange */
function field(name, onChange) {
  const input = element("input", { name, autocomplete: "off", spellcheck: false });
  const set = () => {
    const others = settings().filter(([other]) => other !== name);
    change({ set: String(new URLSearchParams(input.value.trim() ? [...others, [name, input.value]] : others)) });
    onChange();
  };
  const reset = () => {
    input.value = "";
    set();
    input.focus();
  };
  input.oninput = set;
  input.onblur = () => (input.value ||= input.placeholder);
  return element("div", { className: "parameter" }, element("label", {}, element("code", {}, name), input), button("Reset", reset, "link"));
}
