// Which puzzle is open, and where it comes from and goes to: examples, drafts, files and links.

import { navigate, PUZZLE, state, update } from "#address";
import { assets } from "#assets";
import { button, byId, element, notice, part } from "#dom";
import * as drafts from "#drafts";
import { read, save } from "#files";

/** The library's limit on the size of a file. */
const FILE_BYTES = 1 << 20;

const list = byId("documents", HTMLSelectElement);
const earlier = byId("earlier", HTMLSelectElement);
const nameField = byId("name", HTMLInputElement);
const chooser = byId("file", HTMLInputElement);

/** The tab's reactions. `opened` is for another document, and `replaced` for another text of the same. */
export const on = { opened() {}, replaced: (/** @type {string} */ text) => void text };

/** The draft that an edit of an example has just made. @type {{ id: string, name: string, text: string } | undefined} */
let copy;

/** The drafts that can still be brought back, by id. @type {Map<string, { name: string, restore: () => void }>} */
const forgotten = new Map();

/** Whether the state holds the open document's text. That of a history entry has only a draft's id. */
let isLoaded = false;
addEventListener("popstate", () => (isLoaded = false));

/** The editor has only one kind of line end. @param {string} text */
const withPlainLineEnds = (text) => text.replace(/\r\n?/g, "\n");

/** @param {drafts.Draft} draft */
const stateOf = ({ id, name, text }) => ({ draft: id, name, text });

/** @param {string} text */
const openingOf = (text) => text.slice(0, 200).replace(/^[#\s]+/, "").split("\n")[0].slice(0, 32) || "empty";

/** Makes the state name a document. A text that has come in a link becomes a draft. */
export function loadDocument() {
  isLoaded = true;
  const text = forgotten.has(state.draft) ? PUZZLE.text : withPlainLineEnds(state.text);
  const [stored, example] = [drafts.find(state.draft), assets.examples.find(([, known]) => known === text)];
  if (stored) update(stateOf(stored));
  else if (example) update({ draft: "", name: example[0], text });
  else update(stateOf(drafts.all().find((draft) => draft.text === text) ?? drafts.create(state.name, text)));
  showDocuments();
}

/** Stores an edit. The first edit of an example makes a copy, which goes again if the edit is taken back. @param {string} text */
export function editDocument(text) {
  if (!state.draft) {
    const made = drafts.create(state.name, text);
    copy = { id: made.id, name: state.name, text: state.text };
    update(stateOf(made));
  } else {
    drafts.write(state.draft, text);
    update({ text });
  }
  const isSlip = (/** @type {drafts.Version} */ version) => drafts.difference(version.text, text).removed.length < drafts.SMALL_LOSS;
  if (copy?.id === state.draft && copy.text === text && drafts.versions(copy.id).every(isSlip)) {
    drafts.forget(copy.id);
    update({ draft: "", name: copy.name });
  }
  showDocuments();
}

/** @param {{ draft: string, name: string, text: string }} document @param {typeof navigate} how */
function open(document, how = navigate) {
  how({ ...document, set: "", step: "", why: "" });
  on.opened();
}

/** Opens a text as a new draft. @param {string} name @param {string} text */
export const openNew = (name, text) => open(stateOf(drafts.create(name, text)));

function showDocuments() {
  const group = (/** @type {string} */ label, /** @type {HTMLOptionElement[]} */ options) =>
    options.length ? [element("optgroup", { label }, ...options)] : [];
  list.replaceChildren(
    ...group("Examples", assets.examples.map(([name]) => new Option(name, name))),
    ...group("Your drafts", drafts.all().map(({ id, name, text }) => new Option(`${name}: ${openingOf(text)}`, id))),
  );
  list.value = state.draft || state.name;
  if (nameField !== document.activeElement) nameField.value = state.name;
  part("forget").hidden = !state.draft;

  const versions = drafts.versions(state.draft).filter(({ text }) => text !== state.text).reverse();
  const label = (/** @type {drafts.Version} */ { time, text }) =>
    `${new Date(time).toLocaleString([], { dateStyle: "short", timeStyle: "medium" })}, ${text.length} characters: ${openingOf(text)}`;
  earlier.replaceChildren(new Option("Earlier texts", ""), ...versions.map((version) => new Option(label(version), version.text)));
  part("earlier-texts").hidden = versions.length === 0;

  const unstored = { message: "this browser will not store your drafts", hint: "save them as files before you leave" };
  part("document-notices").replaceChildren(...(drafts.isUnstored() ? [notice(unstored, "warning")] : []), ...[...forgotten].map(undoNotice));
}

/** @param {[string, { name: string, restore: () => void }]} entry */
function undoNotice([id, { name, restore }]) {
  const undo = () => {
    if (!drafts.find(id)) restore();
    forgotten.delete(id);
    open({ draft: id, name, text: "" });
  };
  return element("p", { className: "note" }, `“${name}” is forgotten. `, button("Undo", undo, "link"));
}

/** Leaves the open draft, which is gone from storage. @param {() => void} restore */
function leaveForgotten(restore) {
  forgotten.set(state.draft, { name: state.name, restore });
  open({ draft: "", name: PUZZLE.name, text: PUZZLE.text }, update);
}

/** Takes up what another tab has stored. */
function catchUp() {
  if (!isLoaded) return;
  const [{ draft: id, name, text }, stored] = [state, drafts.find(state.draft)];
  if (id && !stored) {
    return leaveForgotten(() => {
      drafts.write(id, text);
      drafts.rename(id, name);
    });
  }
  if (stored) update({ name: stored.name });
  if (stored && stored.text !== text) on.replaced(stored.text);
  showDocuments();
}

addEventListener("storage", catchUp);
// A page that the browser has kept for Back hears nothing meanwhile.
addEventListener("pageshow", catchUp);

list.onchange = () => {
  const [example, draft] = [assets.examples.find(([name]) => name === list.value), drafts.find(list.value)];
  if (example) open({ draft: "", name: example[0], text: example[1] });
  else if (draft) open(stateOf(draft));
  else showDocuments();
};
nameField.oninput = () => {
  const name = nameField.value.trim() || "untitled";
  update({ draft: state.draft || drafts.create(name, state.text).id, name });
  drafts.rename(state.draft, name);
  copy = undefined;
  showDocuments();
};
nameField.onblur = () => (nameField.value = state.name);
part("restore").onclick = () => {
  const text = earlier.value;
  if (!text) return earlier.focus();
  on.replaced(text);
};
part("new").onclick = () => {
  const blank = drafts.all().find(({ id, text }) => text === "" && drafts.versions(id).length === 0);
  open(stateOf(blank ?? drafts.create("untitled", "")));
  part("text").focus();
};
part("open").onclick = () => chooser.click();
chooser.onchange = async () => {
  const file = chooser.files?.[0];
  const refuse = (/** @type {string} */ why) => part("document-notices").append(notice({ message: `cannot open ${file?.name}: ${why}` }));
  const take = (/** @type {string} */ text) => {
    const name = file?.name.replace(/\.puzzle$/i, "") ?? "";
    open(stateOf(drafts.all().find((draft) => draft.text === text && draft.name.includes(name)) ?? drafts.create(name, text)));
  };
  if (file && file.size > FILE_BYTES) refuse(`it is larger than ${FILE_BYTES} bytes`);
  else if (file) await read(file).then(withPlainLineEnds).then(take, refuse);
  // So that the same file can be opened again.
  chooser.value = "";
};
part("save").onclick = () => {
  const { name, text } = drafts.find(state.draft) ?? state;
  save(`${name}.puzzle`, "application/octet-stream", text);
};
part("forget").onclick = () => {
  leaveForgotten(drafts.forget(state.draft));
  list.focus();
};
