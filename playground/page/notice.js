// Shows a problem, with what can be done about it.

import { button, element, wordsOf } from "#dom";
import { focusEditor, goTo } from "#editor";
import { nameOf, workspace } from "#page";

/**
 * Only a problem with a `subject` gets buttons, and they act on that puzzle, whichever one is open.
 * @param {Problem} problem @param {Subject} [subject]
 */
export function notice(problem, subject) {
  const made = element("div", { className: "notice" }, ...wordsOf(problem));
  if (!subject) return made;
  const { place, spellings = [] } = problem;
  if (place) {
    const label = `Error on line ${place.line}${subject.id === workspace.open.id ? "" : ` of “${nameOf(subject)}”`}`;
    made.prepend(button(label, () => workspace.reopen(subject) && goTo(place), "link"));
  }
  for (const { shown, condition, text } of spellings) {
    const respell = () => {
      workspace.respell(subject, text);
      focusEditor();
    };
    made.append(element("p", { className: "hint" }, "Write ", button(shown, respell, "link spelling"), ` ${condition}.`));
  }
  return made;
}
