// Colours and completions for the editor. They come from the library's own lexer and parser.

import { autocompletion } from "@codemirror/autocomplete";
import { EditorState } from "@codemirror/state";
import { Decoration, ViewPlugin } from "@codemirror/view";

import { askNow, ready } from "#solver";

/** The tokens from `from` to `to`. None runs over a line's end, so the lexer can begin at any line. */
function tokensOf(/** @type {import("@codemirror/state").EditorState} */ state, /** @type {number} */ from, /** @type {number} */ to) {
  const start = state.doc.lineAt(from).from;
  const tokens = askNow("tokens", { text: state.sliceDoc(start, to), from: from - start });
  return tokens.map((token) => ({ ...token, from: start + token.from, to: start + token.to }));
}

let isReady = false;

const colours = ViewPlugin.define((view) => {
  // An empty update makes the editor ask for its decorations again.
  if (!isReady) ready.then((is) => (isReady = is) && view.dispatch({}));
  return {
    marks: Decoration.none,
    update(/** @type {import("@codemirror/view").ViewUpdate} */ update) {
      if (update.docChanged || update.viewportChanged) this.marks = Decoration.none;
    },
    decorate() {
      if (!isReady || this.marks.size > 0) return this.marks;
      const tokens = view.visibleRanges.flatMap(({ from, to }) => tokensOf(view.state, from, to));
      return (this.marks = Decoration.set(tokens.map(({ kind, from, to }) => Decoration.mark({ class: `token-${kind}` }).range(from, to)), true));
    },
  };
}, { decorations: (plugin) => plugin.decorate() });

/** @param {import("@codemirror/autocomplete").CompletionContext} context */
function complete({ state, pos, explicit }) {
  const token = isReady ? tokensOf(state, Math.max(pos - 1, state.doc.lineAt(pos).from), pos).at(-1) : undefined;
  const isInWord = token?.kind === "name" || token?.kind === "keyword";
  if (!isInWord && !(isReady && explicit)) return null;
  const { declared, builtIn } = askNow("words", { text: state.sliceDoc(0, state.doc.lineAt(pos).from) });
  const options = [...declared.map((label) => ({ label, boost: 1 })), ...builtIn.map((label) => ({ label }))];
  const { from, to } = isInWord ? { from: token.from, to: state.wordAt(pos)?.to } : { from: pos, to: pos };
  return { from, to, options, validFor: /^\p{ID_Continue}*$/u };
}

const comments = EditorState.languageData.of(() => [{ commentTokens: { line: "#" } }]);

// Nothing is selected at first, so Enter at the end of a line still begins the next.
export const language = [colours, comments, autocompletion({ override: [complete], selectOnOpen: false, icons: false })];
