// The rules for drafts, on the page's logic alone. Two tabs share a storage, and each has a history.

import assert from "node:assert/strict";
import { test } from "node:test";

import { undo } from "@codemirror/commands";
import fc from "fast-check";

import { captions } from "#captions";
import { renumbered } from "#difference";
import { Workspace } from "#workspace";

import { EXAMPLES, HARD, play, poolOf, sequences } from "./model.js";

const examples = new Map(EXAMPLES.map((name) => [name, `# The example ${name}`]));

/** A storage that refuses to grow while it `isFull`. */
class Storage {
  #isFull = false;
  setFull(isFull) {
    this.#isFull = isFull;
  }
  getItem(key) {
    return this[key] ?? null;
  }
  setItem(key, value) {
    if (this.#isFull && value.length > (this[key]?.length ?? -1)) throw new Error("full");
    this[key] = value;
  }
  removeItem(key) {
    delete this[key];
  }
}

class Tab {
  entries = [{ state: null, href: "page#tab=puzzle" }];
  sessionStorage = new Storage();

  constructor(localStorage) {
    this.localStorage = localStorage;
    this.reload();
  }

  reload() {
    [this.listeners, this.edited] = [{}, undefined];
    this.workspace = new Workspace(this, examples);
  }

  addEventListener = (event, listener) => (this.listeners[event] = listener);
  // No time passes, so a delayed write of the address never happens.
  setTimeout = () => 1;
  clearTimeout = () => {};

  get location() {
    const { href } = this.entries.at(-1);
    return { href, hash: href.slice(href.indexOf("#")) };
  }

  get history() {
    const pushState = (state, _, href) => this.entries.push({ state, href });
    return { state: this.entries.at(-1).state, pushState, replaceState: (...entry) => this.entries.pop() && pushState(...entry) };
  }

  edit(change, userEvent) {
    const { editor } = this.workspace;
    this.edited = editor;
    this.workspace.apply(editor, editor.state.update({ changes: change(editor.state.doc.length), userEvent }));
  }
}

/** `isSessionFull` leaves only the history to carry what storage refuses over a reload. */
function twoTabs(isSessionFull = false) {
  const storage = new Storage();
  const tabs = [new Tab(storage), new Tab(storage)];
  const actions = {
    type: (tab, keys) => [...keys].forEach((insert) => tab.edit((from) => ({ from, insert }), "input.type")),
    erase: (tab, count) => Array.from({ length: count }, () => tab.edit((to) => ({ from: to - 1, to }), "delete.backward")),
    typeAtStart: (tab, insert) => tab.edit(() => ({ from: 0, insert }), "input.type"),
    eraseAtStart: (tab) => tab.edit(() => ({ from: 0, to: 1 }), "delete.forward"),
    paste: (tab, insert) => tab.edit((to) => ({ from: 0, to, insert }), "input.paste"),
    undo: ({ workspace }) => undo({ state: workspace.editor.state, dispatch: (transaction) => workspace.apply(workspace.editor, transaction) }),
    new: ({ workspace }) => workspace.openNew("untitled", ""),
    rename: ({ workspace }, name) => workspace.rename(name),
    switch: ({ workspace }, id) => workspace.switchTo(id),
    forget: ({ workspace }) => workspace.forget(),
    undoForget: ({ workspace }, id) => (workspace.drafts.undoForget(id), workspace.switchTo(id)),
    deleteForGood: ({ workspace }, id) => workspace.drafts.deleteForGood(id),
    restore: ({ workspace }, text) => workspace.restore(workspace.open.id, text),
    openPool: ({ workspace }) => workspace.reopen(workspace.pool),
    keepLine: ({ workspace }, line) => workspace.drafts.keepLines(workspace.pool.id, line),
    respell: ({ workspace }, text) => workspace.respell(workspace.pool, text),
    invent: ({ workspace }) => workspace.openInvention("invented", { text: `# A pool of ${workspace.pool.text.match(/\.\.(\d+)/)[1]} choices`, confirmed: [] }, workspace.pool),
    copyLink: ({ workspace }) => workspace.address.link().split("#")[1],
    follow: (tab, hash) => (tab.entries.push({ state: null, href: `page#${hash}` }), tab.listeners.popstate()),
    back: (tab) => (tab.entries.pop(), tab.listeners.popstate()),
    doubleClicks: () => {},
    lateTransaction: ({ workspace, edited }) => edited && workspace.apply(edited, edited.state.update({ selection: { anchor: 0 } })),
    reload: (tab) => tab.reload(),
    fill: (tab) => (storage.setFull(true), tab.sessionStorage.setFull(isSessionFull)),
    free: (tab) => (storage.setFull(false), tab.sessionStorage.setFull(false), tab.listeners.storage()),
  };
  const thenTell = (action) => async (tab, argument) => {
    const result = action(tabs[tab], argument);
    for (const each of [tab, 1 - tab]) tabs[each].listeners.storage();
    return result;
  };
  const look = async (tab) => {
    const { open, pool, editor, drafts, isStored } = tabs[tab].workspace;
    const ids = (isForgotten) => drafts.all().filter((draft) => draft.isForgotten === isForgotten).map(({ id }) => id);
    const earlier = drafts.earlier(open.id).map(({ text }) => text).filter((text) => text !== open.text).sort();
    const ofPool = { isPoolGone: pool.replacesAnother, keptLines: drafts.keptLines(pool.id) };
    return { ...open, ...ofPool, text: editor.state.doc.toString(), drafts: ids(false), forgotten: ids(true), earlier, isWarned: !isStored, stored: storage[`sumprod:draft:${open.id}`] };
  };
  return { ...Object.fromEntries(Object.entries(actions).map(([name, action]) => [name, thenTell(action)])), look, eventually: (check) => check() };
}

test("drafts keep their rules through any actions in two tabs", async () => {
  // Each reading of the clock moves it on, as if the user were slow.
  let now = 1e12;
  Date.now = () => (now += 1000);
  const property = fc.asyncProperty(sequences(30), fc.boolean(), (actions, isSessionFull) => play(twoTabs(isSessionFull), examples, actions));
  await fc.assert(property, { seed: 1, numRuns: 2000, examples: HARD.map(([actions]) => [actions, true]) });
});

test("a text that storage refused is kept when another tab changes the draft", async () => {
  const tabs = twoTabs();
  await tabs.paste(0, poolOf(1000));
  await tabs.switch(1, (await tabs.look(0)).id);
  await tabs.fill(0);
  await tabs.type(0, " more");
  await tabs.paste(1, poolOf(3));
  await tabs.free(0);
  for (const tab of [0, 1]) {
    const { text, earlier, isWarned } = await tabs.look(tab);
    assert.deepEqual([text, earlier.includes(`${poolOf(1000)} more`), isWarned], [poolOf(3), true, false]);
  }
});

test("composing a word is typing, but composing over a text is a deletion", () => {
  const tab = new Tab(new Storage());
  const earlier = () => tab.workspace.drafts.earlier(tab.workspace.open.id).map(({ text }) => text);
  tab.workspace.openNew("mine", "# A story. ");
  const [start, spelled] = ["# A story. ".length, "zhonghua renmin gongheguo"];
  tab.edit((from) => ({ from, insert: "z" }), "input.type.compose.start");
  for (const insert of [spelled, "中华人民共和国"]) tab.edit((to) => ({ from: start, to, insert }), "input.type.compose");
  assert.deepEqual(earlier(), []);
  tab.edit((to) => ({ from: 0, to, insert: "n" }), "input.type.compose.start");
  assert.deepEqual(earlier(), ["# A story. 中华人民共和国"]);
});

test("the open draft outlives a clearing of the site's data, with or without a reload", () => {
  for (const next of [(tab) => tab.reload(), (tab) => tab.listeners.storage(), (tab) => (tab.workspace.address.write(), tab.reload())]) {
    const tab = new Tab(new Storage());
    tab.workspace.openNew("mine", poolOf(3));
    const { id } = tab.workspace.open;
    for (const storage of [tab.localStorage, tab.sessionStorage]) Object.keys(storage).forEach((key) => storage.removeItem(key));
    next(tab);
    assert.deepEqual(tab.workspace.drafts.all().map((draft) => [draft.id, draft.name, draft.text]), [[id, "mine", poolOf(3)]]);
    assert.equal(tab.workspace.open.id, id);
  }
});

test("a pool opens with the parameters that it was used with, and an example's kept lines outlive its renaming", () => {
  const { workspace } = new Tab(new Storage());
  workspace.address.update({ set: "N=5" });
  workspace.drafts.keepLines("cheryl", "1");
  workspace.rename("mine");
  const { pool } = workspace;
  workspace.openInvention("invented", { text: "", confirmed: [] }, pool);
  workspace.reopen(workspace.pool);
  assert.deepEqual([workspace.open.id, workspace.address.state.set, workspace.drafts.keptLines(pool.id)], [pool.id, "N=5", "1"]);
});

test("a kept line is followed when it is moved, edited or split, and dropped when it is deleted", () => {
  const after = (text) => renumbered("2,3", "a\nsay b\nsay c\nd", text.replaceAll(";", "\n"));
  const texts = ["a;say b;say c;d;e", "say c;x;a;say b", "a;say bb;say c;d", "a;say b ;# b;say c;d", "a;say c;d"];
  assert.deepEqual(texts.map(after), ["2,3", "4, 1", "2,3", "2, 4", "2"]);
});

test("texts that open alike get different captions", () => {
  const text = (seed, list, end) => `# Picked from a pool of 336 choices, with the seed ${seed}.\nchoose x in {\n  ${list}\n}\nsay x = ${end}`;
  const texts = [text(1, "1, 2", 1), text(2, "1, 3", 1), text(2, "1, 3", 3), text(3, "1, 2", 1), "# Another"];
  assert.equal(new Set(captions(texts)).size, texts.length);
  assert.deepEqual(captions(texts.slice(0, 2)), ["…1, 2 } say x = 1", "…1, 3 } say x = 1"]);
});
