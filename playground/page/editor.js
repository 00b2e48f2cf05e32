// The puzzle's text in CodeMirror, with its problems, and its counts in a gutter.

import { acceptCompletion, closeCompletion } from "@codemirror/autocomplete";
import { defaultKeymap, historyKeymap } from "@codemirror/commands";
import { setDiagnostics } from "@codemirror/lint";
import { search, searchKeymap } from "@codemirror/search";
import { StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, gutter, GutterMarker, keymap, lineNumbers } from "@codemirror/view";

import { element, part, wordsOf } from "#dom";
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

// Tab takes a completion that is highlighted, and otherwise it leaves the editor.
workspace.extensions = [
  language,
  lineNumbers(),
  [marks, counts, markedLines],
  search({ top: true }),
  keymap.of([{ key: "Tab", run: acceptCompletion }, ...defaultKeymap, ...searchKeymap, ...historyKeymap]),
  EditorView.lineWrapping,
  EditorView.contentAttributes.of({ id: "text", "aria-label": "The puzzle’s text", "aria-describedby": "problems" }),
];

/**
 * The open puzzle's editor, its view, and what that was last told to mark. Each view serves one editor, since
 * a view has state of its own, such as the text that an Android keyboard works on.
 * @type {{ editor: import("#workspace").Editor, view: EditorView, marked: string } | undefined}
 */
let shown;

/** @param {import("#workspace").Editor} editor */
function viewOf(editor) {
  const view = new EditorView({
    parent: part("editor"),
    state: editor.state,
    dispatchTransactions(transactions) {
      // A view that has been replaced may still have a timer running.
      if (shown?.view !== view) return;
      view.update(transactions);
      for (const transaction of transactions) {
        if (editor.id === workspace.open.id) yieldToEdit(transaction);
        workspace.apply(editor, transaction);
      }
      // The view does its own scrolling in the next frame, and this comes after it.
      if (transactions.some(({ scrollIntoView }) => scrollIntoView)) requestAnimationFrame(uncoverCursor);
      if (transactions.some((transaction) => transaction.isUserEvent("input.complete"))) endComposition(view);
    },
  });
  editor.follow = (transaction) => {
    view.update([transaction]);
    endComposition(view);
  };
  return view;
}

/**
 * A keyboard that is composing a word does not hear that something else has changed the text, and would put
 * its next letters where that word was. Losing the focus makes it begin anew. @param {EditorView} view
 */
function endComposition(view) {
  if (!view.hasFocus) return;
  const [left, top] = [scrollX, scrollY];
  view.contentDOM.blur();
  view.focus();
  // The browser has scrolled to the word, which would move a control away between the press and the release.
  scrollTo(left, top);
}

// The word is ended before a press outside the text takes effect, as the editor would miss its end afterwards.
addEventListener("mousedown", ({ target }) => {
  if (shown?.view.composing && !shown.view.contentDOM.contains(/** @type {Node} */ (target))) endComposition(shown.view);
}, true);

/** The box for errors sticks to the bottom of the window. This scrolls the cursor's line out from under it. */
function uncoverCursor() {
  const [view, box] = [shown?.view, part("problems").getBoundingClientRect()];
  const cursor = view?.hasFocus && box.height > 0 && view.coordsAtPos(view.state.selection.main.head);
  if (!cursor) return;
  const bottom = Math.min(cursor.bottom + view.defaultLineHeight, view.dom.getBoundingClientRect().bottom);
  scrollBy(0, Math.max(0, bottom - box.top));
}

new ResizeObserver(uncoverCursor).observe(part("problems"));

/** Gives the open puzzle a view if it has none. */
function openView() {
  const { editor } = workspace;
  if (shown?.editor === editor) return shown;
  const hadFocus = shown?.view.hasFocus;
  if (shown) {
    shown.editor.follow = undefined;
    shown.view.destroy();
  }
  shown = { editor, view: viewOf(editor), marked: "" };
  closeCompletion(shown.view);
  if (hadFocus) shown.view.focus();
  return shown;
}

export const focusEditor = () => openView().view.focus();

/** Where a problem stands in the text. @param {EditorView} view @param {Place} place */
function rangeOf({ state: { doc } }, { line, from, to }) {
  const whole = doc.line(Math.min(line, doc.lines));
  return { from: Math.min(whole.from + from, whole.to), to: Math.min(whole.from + to, whole.to) };
}

/** Shows the open puzzle. @param {Marks} lines @param {Problem | undefined} error */
export function showEditor(lines, error) {
  const [open, wanted] = [openView(), JSON.stringify([[...lines.counts], lines, error])];
  if (wanted === open.marked) return;
  open.marked = wanted;
  const { view } = open;
  /** @type {import("@codemirror/lint").Diagnostic[]} */
  const diagnostics = error?.place ? [{ ...rangeOf(view, error.place), severity: "error", message: error.message, renderMessage: () => element("div", {}, ...wordsOf(error)) }] : [];
  view.dispatch(setDiagnostics(view.state, diagnostics), { effects: setMarks.of(lines) });
  view.contentDOM.ariaInvalid = String(Boolean(error));
}

/** Puts the cursor at a place in the open puzzle. @param {Place} place */
export function goTo(place) {
  const { view } = openView();
  view.dispatch({ selection: { anchor: rangeOf(view, place).from }, scrollIntoView: true });
  view.focus();
}
