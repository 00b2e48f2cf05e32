// Tells, under the editor, what the sheet makes of the words in quotes.

import { button, element, part, sentence, showAll } from "#dom";
import { focusEditor } from "#editor";
import { Job } from "#jobs";
import { workspace } from "#page";

/** No person's puzzle has more lines with faulty words. The next are shown when these are mended. */
const MOST_FAULTS = 20;

const INTRODUCTION = "A comment that is wholly in quotes gives the words in which the sheet prints its line.";

export const wording = new Job("wording", (uses) => {
  const { id } = workspace.open;
  part("wording").replaceChildren(...uses.filter(({ isPrinted }) => !isPrinted).slice(0, MOST_FAULTS).map((use) => fault(id, use)));
});

/** @param {string} id The puzzle's. @param {UseOfWords} use */
function fault(id, { note, doubt }) {
  const advice = element("p", { className: "hint" }, "Change the words in quotes");
  const confirm = (/** @type {WordedLine} */ line) => {
    workspace.confirmWords(id, line);
    focusEditor();
  };
  advice.append(...(doubt ? [", or ", button("confirm that they still fit", () => confirm(doubt), "link"), "."] : ["."]));
  return element("div", { className: "notice" }, element("p", {}, `${sentence(note)}.`), advice);
}

/** Shows the sheet's sentence for the line that the cursor is in. */
export function showWordsAtCursor() {
  const { doc, selection } = workspace.editor.state;
  const line = doc.lineAt(selection.main.head).number;
  const use = wording.result?.find(({ first, last, isPrinted }) => isPrinted && first <= line && line <= last);
  showAll(part("words-note"), [use ? `On the sheet: ${use.note}` : INTRODUCTION]);
}

workspace.onCursor = showWordsAtCursor;
