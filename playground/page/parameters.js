// A field for each `param`, which changes it without touching the text.

import { state, update } from "#address";
import { button, element, part } from "#dom";

/** No person's puzzle has more, and a page would choke on the fields of one that had thousands. */
const MOST_FIELDS = 50;

/** @returns {[string, string][]} */
export const settings = () => [...new URLSearchParams(state.set)];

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
  const change = () => {
    const others = settings().filter(([other]) => other !== name);
    update({ set: String(new URLSearchParams(input.value.trim() ? [...others, [name, input.value]] : others)) });
    onChange();
  };
  const reset = () => {
    input.value = "";
    change();
    input.focus();
  };
  input.oninput = change;
  input.onblur = () => (input.value ||= input.placeholder);
  return element("div", { className: "parameter" }, element("label", {}, element("code", {}, name), input), button("Reset", reset, "link"));
}
