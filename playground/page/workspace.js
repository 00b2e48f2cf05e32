// Which puzzle is open, and all that can be done to a draft. It touches no element, so that
// `../tests/workspace.test.js` can hold it against the rules in the manual without a browser.

import { history, isolateHistory } from "@codemirror/commands";
import { EditorState } from "@codemirror/state";

import { Address, PUZZLE } from "#address";
import { Drafts } from "#drafts";
import { Store } from "#storage";

/** A deletion of this many characters, at once or key by key, keeps the text before it. */
const LARGE_DELETION = 10;

/** What goes with another puzzle. */
const FRESH = { ...PUZZLE, why: "" };

export class Workspace {
  /** Is called after each change. */
  onChange = () => {};
  /** @type {import("@codemirror/state").Extension} What each puzzle's editor gets. */
  extensions = [];
  /** @type {Map<string, EditorState>} Each puzzle's editor, with its own undo history. */
  #editors = new Map();
  /** The run of deletions that is going on: its editor's text now and at its start. */
  #run = { text: EditorState.create().doc, before: "", removed: 0 };

  /** @param {Window} window @param {Map<string, string>} examples Their texts, by name. */
  constructor(window, examples) {
    this.examples = examples;
    /** @type {Address} */
    this.address = new Address(window, () => (this.address.state.draft ? { name: this.open.name, text: this.open.text } : /** @type {{}} */ ({})));
    const store = new Store(() => window.localStorage, this.address.unstored, (refused) => (this.address.unstored = refused));
    this.drafts = new Drafts(store, (name) => (examples.has(name) ? `my-${name}` : name));
    window.addEventListener("popstate", () => this.#arrive());
    // A page that the browser has kept for Back hears nothing meanwhile.
    for (const event of ["storage", "pageshow"]) window.addEventListener(event, () => this.settle());
    this.#arrive();
  }

  /** A draft or an example. @param {{ draft: string, example: string }} which */
  #find({ draft, example }) {
    const text = this.examples.get(example);
    return draft || text === undefined ? this.drafts.find(draft) : { id: example, name: example, text, isForgotten: false, pool: undefined };
  }

  /** @returns {import("#drafts").Draft} */
  get open() {
    return this.#find(this.address.state) ?? { id: "", name: "", text: "", isForgotten: true };
  }

  /** The puzzle that "Invent another" picks from: the open one's pool if it has one, and otherwise itself. */
  get pool() {
    const { draft, example, set } = this.open.pool && this.#find(this.open.pool) ? this.open.pool : this.address.state;
    return { ...(this.#find({ draft, example }) ?? this.open), source: { draft, example, set } };
  }

  /** The open puzzle's editor. A text that has come from elsewhere is one step of its undo history. */
  get editor() {
    const { id, text } = this.open;
    let editor = this.#editors.get(id) ?? EditorState.create({ doc: text, extensions: [history(), this.extensions] });
    if (editor.doc.toString() !== text) {
      const selection = { anchor: Math.min(editor.selection.main.head, text.length) };
      editor = editor.update({ changes: { from: 0, to: editor.doc.length, insert: text }, selection, annotations: isolateHistory.of("full") }).state;
    }
    this.#editors.set(id, editor);
    return editor;
  }

  #arrive() {
    const given = this.address.arrive();
    const [{ draft }, name, text] = [this.address.state, given.get("name"), given.get("text")];
    if (draft && !this.open.isForgotten) {
      if (text !== null && text !== this.open.text) this.drafts.keep(draft, text);
    } else if (text !== null || (name !== null && !draft)) {
      // A link may leave out a name or a text that is the first example's.
      this.address.update({ draft: this.drafts.create(name ?? PUZZLE.example, text ?? this.examples.get(PUZZLE.example) ?? "") });
    }
    this.settle();
    this.address.write();
  }

  /** Leaves a puzzle that is gone, and shows what is stored. Every change ends here. */
  settle() {
    this.isStored = this.drafts.retry();
    this.address.update(this.open.isForgotten ? PUZZLE : {});
    this.onChange();
  }

  /** The id of the open draft. An example becomes a draft, which takes its editor along. */
  #ownDraft() {
    if (!this.address.state.draft) {
      const [{ id, name, text }, editor] = [this.open, this.editor];
      this.address.update({ draft: this.drafts.create(name, text), example: PUZZLE.example });
      this.address.write();
      this.#editors.set(this.open.id, editor).delete(id);
    }
    return this.address.state.draft;
  }

  /** @param {string} id A draft's id, or an example's name. */
  switchTo(id) {
    this.address.navigate({ ...FRESH, ...(this.examples.has(id) ? { example: id } : { draft: id }) });
    this.settle();
  }

  /** @param {string} name @param {string} text @param {import("#drafts").Pool} [pool] */
  openNew(name, text, pool) {
    this.switchTo(this.drafts.create(name, text, pool));
  }

  /** @param {string} name */
  rename(name) {
    this.drafts.rename(this.#ownDraft(), name);
    this.settle();
  }

  /** @param {string} text */
  restore(text) {
    const { id, text: old } = this.open;
    this.drafts.write(id, text);
    this.drafts.keep(id, old);
    this.settle();
  }

  /** Takes what the user has done in the open puzzle's editor. @param {import("@codemirror/state").Transaction} transaction */
  apply(transaction) {
    const id = transaction.docChanged ? this.#ownDraft() : this.open.id;
    this.#editors.set(id, transaction.state);
    if (!transaction.docChanged) return;
    const [old, text] = [transaction.startState.doc, transaction.newDoc];
    this.drafts.write(id, text.toString());

    let removed = 0;
    transaction.changes.iterChangedRanges((from, to) => (removed += to - from));
    const goesOn = this.#run.text === old && text.length === old.length - removed;
    const run = goesOn ? { ...this.#run, removed: this.#run.removed + removed } : { before: old.toString(), removed };
    const isPastedOver = removed > 0 && (transaction.isUserEvent("input.paste") || transaction.isUserEvent("input.drop"));
    if (isPastedOver || run.removed >= LARGE_DELETION) this.drafts.keep(id, run.before);
    // Typing ends a run.
    this.#run = text.length === old.length - removed ? { ...run, text } : { text, before: text.toString(), removed: 0 };
    this.settle();
  }
}
