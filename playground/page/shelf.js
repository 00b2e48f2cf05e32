// Where a puzzle's text comes from and goes to: examples, drafts and files.

import { state } from "#address";
import { assets } from "#assets";
import { byId, element, notice, part } from "#dom";
import { allDrafts, currentDraft, forget, isAnyUnstored, keep } from "#drafts";
import { read, save } from "#files";

const list = byId("examples", HTMLSelectElement);
const chooser = byId("file", HTMLInputElement);

/** Lists the examples and the drafts, with the one in the editor chosen. */
export function showShelf() {
  const group = (/** @type {string} */ label, /** @type {HTMLOptionElement[]} */ options) =>
    options.length ? [element("optgroup", { label }, ...options)] : [];
  const chosen = currentDraft() ?? assets.examples.find(([, text]) => text === state.text)?.[0] ?? "";
  list.replaceChildren(
    ...(chosen ? [] : [new Option(state.name, "")]),
    ...group("Examples", assets.examples.map(([name]) => new Option(name, name))),
    ...group("Your drafts", allDrafts().map(({ key, title }) => new Option(title, key))),
  );
  list.value = chosen;
  part("forget").hidden = !currentDraft();
  const unstored = { message: "this browser will not store your drafts", hint: "save them as files before you leave" };
  part("shelf-problem").replaceChildren(...(isAnyUnstored() ? [notice(unstored, "warning")] : []));
}

/** @param {(name: string, text: string) => void} show */
export function onOpen(show) {
  const open = (/** @type {string} */ name, /** @type {string} */ text) => {
    // A text that came from a link or a file stays within reach too.
    if (!currentDraft() && !assets.examples.some(([, text]) => text === state.text)) keep(state.name, state.text);
    show(name, text);
  };
  list.onchange = () => {
    const example = assets.examples.find(([name]) => name === list.value);
    const draft = allDrafts().find(({ key }) => key === list.value);
    if (example) open(...example);
    else if (draft) open(draft.name, draft.text);
  };
  chooser.onchange = async () => {
    const file = chooser.files?.[0];
    const refuse = (/** @type {string} */ why) => part("shelf-problem").replaceChildren(notice({ message: `cannot open ${file?.name}: ${why}` }));
    if (file && file.size > assets.fileBytes) refuse(`it is larger than ${assets.fileBytes} bytes`);
    else if (file) await read(file).then((text) => open(file.name.replace(/\.puzzle$/i, ""), text.replace(/\r\n?/g, "\n")), refuse);
    // So that the same file can be opened again.
    chooser.value = "";
  };
}

part("open").onclick = () => chooser.click();
part("save").onclick = () => save(`${state.name}.puzzle`, "application/octet-stream", state.text);
part("forget").onclick = () => {
  forget();
  showShelf();
  list.focus();
};
