// The controls for examples, drafts, earlier texts and files.

import { captions } from "#captions";
import { button, byId, element, part, showAll, showValue } from "#dom";
import { focusEditor } from "#editor";
import { read, save } from "#files";
import { notice } from "#notice";
import { address, drafts, nameOf, state, workspace } from "#page";
import { askNow, ready } from "#solver";

/** The library's limit on the size of a file. */
const FILE_BYTES = 1 << 20;

const list = byId("documents", HTMLSelectElement);
const earlier = byId("earlier", HTMLSelectElement);
const nameField = byId("name", HTMLInputElement);
const chooser = byId("file", HTMLInputElement);

/** The draft whose earlier texts are listed. */
let earlierOf = "";

export function showDocuments() {
  const [open, all] = [workspace.open, drafts.all()];
  const listed = all.filter(({ isForgotten }) => !isForgotten);
  const options = captions(listed.map(({ text }) => text)).map((caption, index) => new Option(`${nameOf(listed[index])}: ${caption}`, listed[index].id));
  showAll(list, [
    element("optgroup", { label: "Examples" }, ...[...workspace.examples.keys()].map((name) => new Option(name, name))),
    element("optgroup", { label: "Your drafts", hidden: options.length === 0 }, ...options),
  ]);
  showValue(list, open.id);
  showValue(nameField, open.name);
  // It stays in its place, and keeps the focus.
  part("forget").ariaDisabled = String(!workspace.isADraft);
  part("gone").hidden = !open.isForgotten;
  part("unstored").hidden = Boolean(workspace.isStored);
  showAll(part("forgotten"), all.filter(({ isForgotten }) => isForgotten).map(forgottenNote));

  showEarlier(open);
}

/** @param {import("#drafts").Draft} open */
function showEarlier(open) {
  const kept = drafts.earlier((earlierOf = open.id)).filter(({ text }) => text !== open.text);
  const differences = captions([...kept, open].map(({ text }) => text));
  const texts = kept.map(({ time, text }, index) => {
    const when = new Date(time).toLocaleString([], { dateStyle: "short", timeStyle: "medium" });
    return new Option(`${when}, ${text.length} characters: ${differences[index]}`, text);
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

/** The file withholds the words that the sheet does. */
async function saveOpen() {
  const { id, name, text } = workspace.open;
  const file = (await ready) ? askNow("file", { text, origin: workspace.originForJob(id) }) : text;
  save(`${nameOf({ name })}.puzzle`, "application/octet-stream", file);
}

/** Opens each of the `files` as a draft, and then tells of all that were refused. @param {File[]} files */
async function openFiles(files) {
  if (state.tab !== "puzzle") address.navigate({ tab: "puzzle" });
  const refusals = [];
  for (const file of files) {
    try {
      if (file.size > FILE_BYTES) throw new Error(`it is larger than ${FILE_BYTES} bytes`);
      workspace.openNew(file.name.replace(/\.puzzle$/i, ""), await read(file));
    } catch (error) {
      refusals.push(notice({ message: `cannot open "${file.name}": ${error instanceof Error ? error.message : error}` }));
    }
  }
  workspace.settle();
  part("file-problem").replaceChildren(...refusals);
}

/** Takes files that are dragged over any part of the page or dropped on it, before the editor or the browser can. @param {DragEvent} event */
function takeFiles(event) {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  event.stopPropagation();
  if (event.type === "drop") openFiles([...event.dataTransfer.files]);
}

list.onchange = () => workspace.switchTo(list.value);
nameField.oninput = () => workspace.rename(nameField.value);
part("restore").onclick = () => (earlier.value ? workspace.restore(earlierOf, earlier.value) : earlier.focus());
part("delete-earlier").onclick = deleteEarlier;
part("new").onclick = () => {
  workspace.openNew("untitled", "");
  focusEditor();
};
part("forget").onclick = () => workspace.forget();
part("save").onclick = saveOpen;
part("open").onclick = () => chooser.click();
chooser.onchange = async () => {
  if (chooser.files?.[0]) await openFiles([...chooser.files]);
  // So that the same file can be opened again.
  chooser.value = "";
};
addEventListener("dragover", takeFiles, true);
addEventListener("drop", takeFiles, true);
