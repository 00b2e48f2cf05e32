// Which puzzle is open, and all that can be done to a draft. It touches no element, so that
// `../tests/workspace.test.js` can hold it against these rules without a browser:
//
// 1. A draft is known by its id, and never by its text or name. A link to a draft that exists here opens that draft, and
//    any other text in the link is added to its earlier texts.
// 2. Only the user's typing, Restore, or a click on a spelling changes a draft's text.
// 3. Forgetting only marks a draft. A tab whose puzzle is gone says so, and opens no other by itself.
// 4. Only the user deletes an earlier text. `losses.js` tells which edits leave one.
// 5. What storage refuses is held by the tab, even over a reload. What it loses of the open draft is stored again.

import { history, isolateHistory } from "@codemirror/commands";
import { EditorState } from "@codemirror/state";

import { Address, PUZZLE } from "#address";
import { difference } from "#difference";
import { Drafts } from "#drafts";
import { isALoss, runEndingIn } from "#losses";
import { Store } from "#storage";

/**
 * One puzzle's editor, with its own undo history. It never serves another puzzle.
 * @typedef {object} Editor
 * @property {string} id The puzzle's. It changes only when an example becomes a draft.
 * @property {EditorState} state
 * @property {import("#losses").Run} [run] The latest edits.
 * @property {(transaction: import("@codemirror/state").Transaction) => void} [follow] Tells its view of a change from elsewhere.
 */

/** What goes with another puzzle. */
const FRESH = { ...PUZZLE, why: "" };

/** What is open in place of a puzzle that is forgotten, or is not there. Like an example, it becomes a draft when it is edited. */
const NOTHING = { id: "", name: "", text: "", isForgotten: true };

export class Workspace {
  /** Is called after each change. */
  onChange = () => {};
  /** Is called when only the cursor has moved. */
  onCursor = () => {};
  /** @type {import("@codemirror/state").Extension} What each puzzle's editor gets. */
  extensions = [];
  /** @type {Map<string, Editor>} */
  #editors = new Map();
  /** @type {import("#drafts").Draft | undefined} The open draft as it last was, in case storage loses it. */
  #spare;

  /** @param {Window} window @param {Map<string, string>} examples Their texts, by name. */
  constructor(window, examples) {
    this.examples = examples;
    /** @type {Address} */
    this.address = new Address(window, () => this.#contentsOfLink());
    const store = new Store(() => window.localStorage, this.address.unstored, (refused) => (this.address.unstored = refused));
    this.drafts = new Drafts(store, (name) => (examples.has(name) ? `my-${name}` : name));
    window.addEventListener("popstate", () => this.#arrive());
    // A page that the browser has kept for Back hears nothing meanwhile.
    for (const event of ["storage", "pageshow"]) window.addEventListener(event, () => this.settle());
    this.#arrive();
  }

  /** @returns {Record<string, string>} */
  #contentsOfLink() {
    if (!this.isADraft) return {};
    const { id, name, text } = this.open;
    const origin = this.drafts.origin(id);
    return { name, text, ...(origin && { origin: JSON.stringify(origin) }) };
  }

  /** A draft or an example, unless it is gone. @param {{ draft: string, example: string }} which */
  #find({ draft, example }) {
    const text = this.examples.get(example);
    if (!draft && text !== undefined) return { id: example, name: example, text, isForgotten: false, pool: undefined };
    const found = this.#spare?.id === draft && this.drafts.isLost(draft) ? this.#spare : this.drafts.find(draft);
    return found?.isForgotten ? undefined : found;
  }

  /** @returns {import("#drafts").Draft} */
  get open() {
    return this.#find(this.address.state) ?? NOTHING;
  }

  /** Whether the open puzzle is a draft. */
  get isADraft() {
    return this.address.state.draft !== "" && this.open !== NOTHING;
  }

  /** The open puzzle, as the subject of a job. @returns {Subject} */
  get subject() {
    const { id, name, text } = this.open;
    return { id, name, text, set: this.address.state.set };
  }

  /** The puzzle that "Invent another" picks from: the open one's pool if that is still there, and otherwise itself. */
  get pool() {
    const { pool } = this.open;
    const isGone = pool !== undefined && !this.#find(pool);
    const { draft, example, set } = pool && !isGone ? pool : this.address.state;
    const { id, name, text } = this.#find({ draft, example }) ?? this.open;
    return { id, name, text, set, source: { draft, example, set }, replacesAnother: isGone };
  }

  /** The open puzzle's editor. A text that has come from elsewhere is one step of its undo history. */
  get editor() {
    const { id, text } = this.open;
    const editor = this.#editors.get(id) ?? { id, state: EditorState.create({ doc: text, extensions: [history(), this.extensions] }) };
    this.#editors.set(id, editor);
    const shown = editor.state.doc.toString();
    if (shown !== text) {
      const transaction = editor.state.update({ changes: difference(shown, text), annotations: isolateHistory.of("full") });
      editor.state = transaction.state;
      editor.follow?.(transaction);
    }
    return editor;
  }

  #arrive() {
    const { name, text, origin, isOwn } = this.address.arrive();
    const { draft } = this.address.state;
    if (isOwn) {
      // The address may lag behind the draft, so it counts only if the draft is lost.
      if (text !== null && this.#spare?.id !== draft) this.#spare = { id: draft, name: name ?? "", text, isForgotten: false };
    } else if (this.isADraft) {
      if (text !== null && text !== this.open.text) this.drafts.keep(draft, text);
    } else if (text !== null || (name !== null && !draft)) {
      // A link may leave out a name or a text that is the first example's.
      this.address.update({ draft: this.drafts.create(name ?? PUZZLE.example, text ?? this.examples.get(PUZZLE.example) ?? "") });
      if (origin) this.drafts.setOrigin(this.address.state.draft, origin);
    }
    this.settle();
    this.address.write();
  }

  /** Shows what is stored. Every change ends here. */
  settle() {
    this.#storeAgainIfLost();
    this.isStored = this.drafts.retry();
    this.address.update({});
    // An address that still had its text could bring it back at a reload.
    if (this.open === NOTHING) this.address.write();
    this.#spare = this.isADraft ? this.open : undefined;
    this.onChange();
  }

  #storeAgainIfLost() {
    if (!this.#spare?.id || !this.drafts.isLost(this.#spare.id)) return;
    this.drafts.write(this.#spare.id, this.#spare.text);
    this.drafts.rename(this.#spare.id, this.#spare.name);
  }

  /** The id of the open draft. An example becomes a draft, which takes its editor along. */
  #ownDraft() {
    if (!this.isADraft) {
      const [{ id, name, text }, editor] = [this.open, this.editor];
      editor.id = this.drafts.create(name || "untitled", text);
      this.drafts.setOrigin(editor.id, this.#origin(id));
      if (this.drafts.keptLines(id)) this.drafts.keepLines(editor.id, this.drafts.keptLines(id));
      this.#editors.set(editor.id, editor).delete(id);
      this.address.update({ draft: editor.id, example: PUZZLE.example });
      this.address.write();
    }
    return this.address.state.draft;
  }

  /** @param {string} id A draft's id, or an example's name. @param {string} set Its parameters that are changed. */
  switchTo(id, set = "") {
    this.address.navigate({ ...FRESH, ...this.#which(id), set });
    this.settle();
  }

  /** @param {string} id */
  #which = (id) => (this.examples.has(id) ? { draft: "", example: id } : { draft: id, example: PUZZLE.example });

  /** Opens a puzzle as it was used, unless it is gone. Tells whether it is now open. @param {Pick<Subject, "id" | "set">} subject */
  reopen({ id, set }) {
    if (id !== this.open.id && this.#find(this.#which(id))) this.switchTo(id, set);
    return id === this.open.id;
  }

  /** Opens `subject` and gives it a `text` that was made from its own, unless that has changed since. @param {Subject} subject @param {string} text */
  respell(subject, text) {
    if (!this.reopen(subject) || this.open.text !== subject.text) return;
    const { editor } = this;
    const transaction = editor.state.update({ changes: difference(subject.text, text), annotations: isolateHistory.of("full") });
    editor.follow?.(transaction);
    this.apply(editor, transaction);
  }

  /** @param {string} name @param {string} text */
  openNew(name, text) {
    this.switchTo(this.drafts.create(name, text));
  }

  /**
   * Opens what has been invented from `pool`.
   * @param {string} name @param {{ text: string, confirmed: WordedLine[] }} invention @param {Workspace["pool"]} pool
   */
  openInvention(name, { text, confirmed }, pool) {
    const [id, { example }] = [this.drafts.create(name, text, pool.source), this.#origin(pool.id)];
    if (example) this.drafts.setOrigin(id, { example, confirmed });
    this.switchTo(id);
  }

  /** @param {string} id @returns {WordsOrigin} */
  #origin = (id) => this.drafts.origin(id) ?? { example: this.examples.has(id) ? id : "", confirmed: [] };

  /** @param {string} id @returns {WordsOrigin} */
  originForJob(id) {
    const { example, confirmed } = this.#origin(id);
    return { example: this.examples.get(example) ?? "", confirmed };
  }

  /** The user says that an example's words fit a `line` of this draft. @param {string} id @param {WordedLine} line */
  confirmWords(id, line) {
    const { example, confirmed } = this.#origin(id);
    this.drafts.setOrigin(id, { example, confirmed: [...confirmed, line] });
    this.settle();
  }

  /** Forgets the open draft, and opens the first example. */
  forget() {
    if (!this.isADraft) return;
    this.drafts.forget(this.open.id);
    this.address.update(PUZZLE);
    this.address.write();
    this.settle();
  }

  /** @param {string} name */
  rename(name) {
    this.drafts.rename(this.#ownDraft(), name);
    this.settle();
  }

  /** @param {string} id The draft's. @param {string} text One of its earlier texts. */
  restore(id, text) {
    if (!this.reopen({ id, set: "" })) return;
    const old = this.open.text;
    this.drafts.write(id, text);
    this.drafts.keep(id, old);
    // The parameters' fields were about the other text.
    this.address.update({ set: "" });
    this.settle();
  }

  /** Takes what has been done in an `editor`, which need no longer be the open one. @param {Editor} editor @param {import("@codemirror/state").Transaction} transaction */
  apply(editor, transaction) {
    if (transaction.docChanged && editor.id === this.open.id) this.#ownDraft();
    editor.state = transaction.state;
    if (transaction.selection && !transaction.docChanged) this.onCursor();
    // An example never changes, and gets its own text back when it is next opened.
    if (!transaction.docChanged || this.examples.has(editor.id) || editor.id === NOTHING.id) return;
    this.#storeAgainIfLost();
    this.drafts.write(editor.id, transaction.newDoc.toString());
    editor.run = runEndingIn(editor.run, transaction);
    if (isALoss(editor.run, transaction)) this.drafts.keep(editor.id, editor.run.before.toString());
    this.settle();
  }
}
