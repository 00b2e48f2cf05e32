// The controls for examples, drafts, earlier texts and files.

import { button, byId, element, notice, part, showAll, showValue } from "#dom";
import { focusEditor } from "#editor";
import { read, save } from "#files";
import { drafts, nameOf, state, workspace } from "#page";

/** The library's limit on the size of a file. */
const FILE_BYTES = 1 << 20;

const list = byId("documents", HTMLSelectElement);
const earlier = byId("earlier", HTMLSelectElement);
const nameField = byId("name", HTMLInputElement);
const chooser = byId("file", HTMLInputElement);

/** @param {string} text */
const openingOf = (text) => text.slice(0, 200).replace(/^[#\s]+/, "").split("\n")[0].slice(0, 32) || "empty";

export function showDocuments() {
  const [open, all] = [workspace.open, drafts.all()];
  const options = all.filter(({ isForgotten }) => !isForgotten).map((draft) => new Option(`${nameOf(draft)}: ${openingOf(draft.text)}`, draft.id));
  showAll(list, [
    element("optgroup", { label: "Examples" }, ...[...workspace.examples.keys()].map((name) => new Option(name, name))),
    element("optgroup", { label: "Your drafts", hidden: options.length === 0 }, ...options),
  ]);
  showValue(list, open.id);
  showValue(nameField, open.name);
  // It stays in its place, and keeps the focus.
  part("forget").ariaDisabled = String(!state.draft);
  part("unstored").hidden = Boolean(workspace.isStored);
  showAll(part("forgotten"), all.filter(({ isForgotten }) => isForgotten).map(forgottenNote));

  const texts = drafts.earlier(open.id).filter(({ text }) => text !== open.text).map(({ time, text }) => {
    const when = new Date(time).toLocaleString([], { dateStyle: "short", timeStyle: "medium" });
    return new Option(`${when}, ${text.length} characters: ${openingOf(text)}`, text);
  });
  showAll(earlier, [new Option("Earlier texts", ""), ...texts]);
  part("earlier-texts").hidden = texts.length === 0;
}

/** @param {import("#drafts").Draft} draft */
function forgottenNote(draft) {
  const undo = button("Undo", () => {
    drafts.undoForget(draft.id);
    workspace.switchTo(draft.id);
    list.focus();
  }, "link");
  const remove = button("Delete for good", () => deleteForGood(draft), "link delete");
  return element("p", { className: "note", id: draft.id }, `“${nameOf(draft)}” is forgotten. `, undo, " ", remove);
}

/** @param {import("#drafts").Draft} draft */
function deleteForGood(draft) {
  if (!confirm(`Delete “${nameOf(draft)}” and its earlier texts for good?`)) return;
  const row = [...part("forgotten").children].findIndex(({ id }) => id === draft.id);
  drafts.deleteForGood(draft.id);
  workspace.settle();
  const others = /** @type {HTMLElement[]} */ ([...part("forgotten").querySelectorAll(".delete")]);
  (others[row] ?? others.at(-1) ?? list).focus();
}

function deleteEarlier() {
  if (!confirm("Delete this draft’s earlier texts for good?")) return;
  drafts.deleteEarlier(state.draft);
  workspace.settle();
  focusEditor();
}

function forget() {
  if (!state.draft) return;
  drafts.forget(state.draft);
  workspace.settle();
}

/** @param {File} file */
async function openFile(file) {
  const refuse = (/** @type {string} */ why) => part("file-problem").replaceChildren(notice({ message: `cannot open "${file.name}": ${why}` }));
  if (file.size > FILE_BYTES) return refuse(`it is larger than ${FILE_BYTES} bytes`);
  await read(file).then((text) => workspace.openNew(file.name.replace(/\.puzzle$/i, ""), text), refuse);
}

/** Takes a file that is dragged over the tab or dropped on it, before the editor can put it into the text. @param {DragEvent} event */
async function takeFiles(event) {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  event.stopPropagation();
  if (event.type !== "drop") return;
  for (const file of [...event.dataTransfer.files]) await openFile(file);
}

list.onchange = () => workspace.switchTo(list.value);
nameField.oninput = () => workspace.rename(nameField.value);
part("restore").onclick = () => (earlier.value ? workspace.restore(earlier.value) : earlier.focus());
part("delete-earlier").onclick = deleteEarlier;
part("new").onclick = () => {
  workspace.openNew("untitled", "");
  focusEditor();
};
part("forget").onclick = forget;
part("save").onclick = () => save(`${nameOf(workspace.open)}.puzzle`, "application/octet-stream", workspace.open.text);
part("open").onclick = () => chooser.click();
chooser.onchange = async () => {
  if (chooser.files?.[0]) await openFile(chooser.files[0]);
  // So that the same file can be opened again.
  chooser.value = "";
};
part("puzzle").addEventListener("dragover", takeFiles, true);
part("puzzle").addEventListener("drop", takeFiles, true);
