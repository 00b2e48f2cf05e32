// The controls for examples, drafts, earlier texts and files.

import { button, byId, element, notice, part, showValue } from "#dom";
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

/** @param {() => void} action Changes what is stored. */
const thenShow = (action) => () => {
  action();
  workspace.settle();
};

/** Elements that have not changed stay, with their focus and their selection. @param {HTMLElement} place @param {HTMLElement[]} children */
function showAll(place, children) {
  const isSame = place.children.length === children.length && children.every((child, index) => child.isEqualNode(place.children[index]));
  if (!isSame) place.replaceChildren(...children);
}

export function showDocuments() {
  const [open, all] = [workspace.open, drafts.all()];
  const options = all.filter(({ isForgotten }) => !isForgotten).map((draft) => new Option(`${nameOf(draft)}: ${openingOf(draft.text)}`, draft.id));
  showAll(list, [
    element("optgroup", { label: "Examples" }, ...[...workspace.examples.keys()].map((name) => new Option(name, name))),
    element("optgroup", { label: "Your drafts", hidden: options.length === 0 }, ...options),
  ]);
  showValue(list, open.id);
  showValue(nameField, open.name);
  part("forget").hidden = !state.draft;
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
  }, "link");
  const remove = button("Delete for good", thenShow(() => drafts.deleteForGood(draft.id)), "link");
  return element("p", { className: "note", id: draft.id }, `“${nameOf(draft)}” is forgotten. `, undo, " ", remove);
}

list.onchange = () => workspace.switchTo(list.value);
nameField.oninput = () => workspace.rename(nameField.value);
part("restore").onclick = () => (earlier.value ? workspace.restore(earlier.value) : earlier.focus());
part("delete-earlier").onclick = thenShow(() => confirm("Delete this draft’s earlier texts for good?") && drafts.deleteEarlier(state.draft));
part("new").onclick = () => {
  workspace.openNew("untitled", "");
  focusEditor();
};
part("forget").onclick = thenShow(() => {
  drafts.forget(state.draft);
  list.focus();
});
part("save").onclick = () => save(`${nameOf(workspace.open)}.puzzle`, "application/octet-stream", workspace.open.text);
part("open").onclick = () => chooser.click();
chooser.onchange = async () => {
  const file = chooser.files?.[0];
  const refuse = (/** @type {string} */ why) => part("file-problem").append(notice({ message: `cannot open ${file?.name}: ${why}` }));
  part("file-problem").replaceChildren();
  if (file && file.size > FILE_BYTES) refuse(`it is larger than ${FILE_BYTES} bytes`);
  else if (file) await read(file).then((text) => workspace.openNew(file.name.replace(/\.puzzle$/i, ""), text), refuse);
  // So that the same file can be opened again.
  chooser.value = "";
};
