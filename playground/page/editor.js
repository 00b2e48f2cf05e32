// The puzzle's text in CodeMirror, with its problems, and its counts in a gutter.

import { defaultKeymap, historyKeymap, isolateHistory } from "@codemirror/commands";
import { setDiagnostics } from "@codemirror/lint";
import { StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, gutter, GutterMarker, keymap, lineNumbers } from "@codemirror/view";

import { difference } from "#difference";
import { part, sentence } from "#dom";
import { language } from "#language";
import { workspace } from "#page";
import { yieldToEdit } from "#parameters";

/** @typedef {{ counts: Map<number, string>, current?: number, needless: number[] }} Marks By line, from 1. */

/** @type {import("@codemirror/state").StateEffectType<Marks>} */
const setMarks = StateEffect.define();

const marks = StateField.define({
  create: () => /** @type {Marks} */ ({ counts: new Map(), needless: [] }),
  update: (old, { effects }) => effects.find((effect) => effect.is(setMarks))?.value ?? old,
});

class Count extends GutterMarker {
  /** @param {string} text */
  constructor(text) {
    super();
    this.toDOM = () => document.createTextNode(text);
  }
}

const counts = gutter({
  class: "counts",
  side: "after",
  lineMarker: ({ state }, line) => new Count(state.field(marks).counts.get(state.doc.lineAt(line.from).number) ?? ""),
  lineMarkerChange: ({ state, startState }) => state.field(marks) !== startState.field(marks),
});

const markedLines = EditorView.decorations.compute([marks, "doc"], (state) => {
  const { current, needless } = state.field(marks);
  const mark = (/** @type {string} */ name) => (/** @type {number | undefined} */ line) =>
    line && line <= state.doc.lines ? Decoration.line({ class: name }).range(state.doc.line(line).from) : [];
  return Decoration.set([...[current].flatMap(mark("current")), ...needless.flatMap(mark("needless"))], true);
});

// Tab is not bound, so it leaves the editor.
workspace.extensions = [
  language,
  lineNumbers(),
  [marks, counts, markedLines],
  keymap.of([...defaultKeymap, ...historyKeymap]),
  EditorView.lineWrapping,
  EditorView.contentAttributes.of({ id: "text", "aria-label": "The puzzle’s text", "aria-describedby": "problems" }),
];

const view = new EditorView({
  parent: part("editor"),
  dispatchTransactions(transactions) {
    view.update(transactions);
    for (const transaction of transactions) {
      yieldToEdit(transaction);
      workspace.apply(transaction);
    }
  },
});

export const focusEditor = () => view.focus();

/** Where a problem stands in the text. @param {Place} place */
function rangeOf({ line, from, to }) {
  const whole = view.state.doc.line(Math.min(line, view.state.doc.lines));
  return { from: Math.min(whole.from + from, whole.to), to: Math.min(whole.from + to, whole.to) };
}

/** What the editor was last told to mark. */
let marked = "";

/** Shows the open puzzle. @param {Marks} lines @param {Problem | undefined} error */
export function showEditor(lines, error) {
  const [editor, wanted] = [workspace.editor, JSON.stringify([[...lines.counts], lines, error])];
  if (editor === view.state && wanted === marked) return;
  if (editor !== view.state) view.setState(editor);
  marked = wanted;
  const message = [error?.message ?? "", error?.hint ?? ""].map(sentence).join("\n");
  view.dispatch(setDiagnostics(view.state, error?.place ? [{ ...rangeOf(error.place), severity: "error", message }] : []), { effects: setMarks.of(lines) });
  view.contentDOM.ariaInvalid = String(Boolean(error));
}

addEventListener("respell", (event) => {
  const changes = difference(view.state.doc.toString(), /** @type {CustomEvent<string>} */ (event).detail);
  view.dispatch({ changes, annotations: isolateHistory.of("full") });
  view.focus();
});

addEventListener("go-to-place", (event) => {
  view.dispatch({ selection: { anchor: rangeOf(/** @type {CustomEvent<Place>} */ (event).detail).from }, scrollIntoView: true });
  view.focus();
});
