// The rules for drafts, as a simple model, and random actions in two tabs that are held against it.
//
// A driver does each action in a tab, and `look(tab)` tells what that tab then shows.

import assert from "node:assert/strict";

import fc from "fast-check";

export const EXAMPLES = ["cheryl", "hats"];

/** A pool of `count` choices. Whatever is typed after it is in a comment. */
export const poolOf = (count) => `choose x in 1..${count}\nsay x = 1\n#`;

/** A line with two readings, and its old one. */
const [UNCLEAR, CLEAR] = ["where x != 0 != x", "where x != 0 and 0 != x"];

const KEPT = "say x = 1";

const NAMES = "type typos erase paste undo new rename switch forget undoForget deleteForGood restore invent openPool keepLine newLine muddle respell link ownLink back reload fill free doubleClicks lateTransaction";

/** An action is its name, its tab, and a number for whatever it has to choose. */
export const sequences = (most) =>
  fc.array(fc.tuple(fc.constantFrom(...NAMES.split(" ")), fc.nat(1), fc.nat(20)), { maxLength: most, size: "max" });

/** Sequences that are hard to get right, and that random ones seldom are. */
export const HARD = [
  "new:0 new:1 rename:1 new:1",
  "paste:0:1 new:0 paste:0:2 switch:0:2 undo:0 forget:0 undo:0 restore:0 undo:0",
  "paste:0:1 paste:0:2 switch:1:2 forget:0 undoForget:0 forget:0 reload:1 type:1",
  "paste:0:1 paste:0:2 typos:0:20 typos:0:20 reload:0",
  "paste:0:1 new:0 rename:0 back:0 rename:0",
  "paste:0:1 invent:0 rename:0 type:0 switch:1:2 paste:1:5 invent:0",
  "paste:0:1 fill:0 type:0 reload:0 type:0 free:0",
  "doubleClicks:0 new:0 forget:0 new:0 forget:0 new:0 forget:0 deleteForGood:0:2 undoForget:0:1 paste:0 paste:0:1 restore:0 invent:0",
  "paste:0:1 new:0 type:0 back:0 lateTransaction:0 undo:0 type:0",
  "paste:0:1 keepLine:0 newLine:0 invent:0 switch:1:2 muddle:1 respell:0 back:0 openPool:0 rename:0 back:0 forget:1 openPool:0",
].map((text) => [text.split(" ").map((action) => action.split(":")).map(([name, tab, number = 0]) => [name, Number(tab), Number(number)])]);

const isADraft = ({ id }) => id !== "" && !EXAMPLES.includes(id);
const pick = (items, number) => items[number % items.length];

class Model {
  /** Each puzzle by its id, with the texts that it must keep, and all that it has ever `had`. */
  puzzles = new Map();
  /** For each tab, the puzzles that Back goes through. The last is open. */
  tabs = [["cheryl"], ["cheryl"]];
  /** While storage is full, only this tab is used. */
  fullIn;

  constructor(driver, examples) {
    this.driver = driver;
    for (const name of EXAMPLES) this.#add(name, examples.get(name));
  }

  #add(id, text, more) {
    this.puzzles.set(id, { id, text, kept: [], had: [text], isForgotten: false, ...more });
  }

  /** In place of a draft that is gone, a tab shows a blank. */
  #open(tab) {
    const puzzle = this.puzzles.get(this.tabs[tab].at(-1));
    return puzzle?.isForgotten === false ? puzzle : { id: "", text: "", kept: [], had: [""] };
  }

  /** What "Invent another" picks from, in a puzzle. */
  #poolOf = (open) => (this.puzzles.get(open.pool)?.isForgotten === false ? this.puzzles.get(open.pool) : open);
  #drafts = (isForgotten) => [...this.puzzles.values()].filter((one) => isADraft(one) && one.isForgotten === isForgotten);

  /** The tab must now show a draft that nobody has seen before. */
  async #expectNew(tab, text, more) {
    const { id } = await this.driver.look(tab);
    assert.ok(!this.puzzles.has(id), `${id} is no new draft`);
    this.#add(id, text, { writer: tab, ...more });
    this.tabs[tab].push(id);
  }

  /** The open draft, after an action that makes one of an example. */
  async #own(tab) {
    const open = this.#open(tab);
    if (!isADraft(open)) await (this.tabs[tab].pop(), this.#expectNew(tab, open.text));
    return this.#open(tab);
  }

  async #edited(tab, text, keeps) {
    const draft = await this.#own(tab);
    if (keeps || draft.writer !== tab) draft.kept.push(draft.text);
    draft.had.push(text);
    draft.keepsALine &&= text.split("\n").includes(KEPT);
    Object.assign(draft, { text, writer: tab });
  }

  async act(name, tab, number) {
    const [{ driver }, open] = [this, this.#open(tab)];
    const [isDraft, pool] = [isADraft(open), this.#poolOf(open)];
    const actions = {
      type: () => driver.type(tab, "z").then(() => this.#edited(tab, `${open.text}z`, false)),
      typos: async () => {
        const [{ text }, slips] = [open, []];
        for (const [index, letter] of [..."abcdefghijklmnopqrstuvwxyz"].slice(0, number + 1).entries()) {
          await driver[index % 2 ? "typeAtStart" : "type"](tab, letter);
          await driver[index % 2 ? "eraseAtStart" : "erase"](tab, 1);
          slips.push(letter + text, text + letter);
        }
        await this.#edited(tab, text, false);
        this.#open(tab).had.push(...slips);
      },
      erase: async () => {
        const [before, count] = [open.text, Math.min(number + 1, open.text.length)];
        if (count === 0) return;
        await driver.erase(tab, count);
        // A run of deletions that goes on keeps the text at its start, and not this one.
        await this.#edited(tab, before.slice(0, -count), count >= 10 && !open.had.some((text) => text.includes(before) && text !== before));
        for (let less = 1; less < count; less++) this.#open(tab).had.push(before.slice(0, -less));
      },
      paste: async () => {
        await driver.paste(tab, poolOf(number + 3));
        await this.#edited(tab, poolOf(number + 3), true);
      },
      undo: async () => {
        await driver.undo(tab);
        const { text } = await driver.look(tab);
        assert.ok(open.had.includes(text), `Undo gave a text that this puzzle never had: ${text}`);
        if (text !== open.text) await this.#edited(tab, text, false);
      },
      new: () => driver.new(tab).then(() => this.#expectNew(tab, "")),
      rename: async () => {
        await driver.rename(tab, `name ${number}`);
        (await this.#own(tab)).name = `name ${number}`;
      },
      switch: async () => {
        const id = pick([...EXAMPLES, ...this.#drafts(false).map((draft) => draft.id)], number);
        await driver.switch(tab, id);
        this.tabs[tab].push(id);
      },
      forget: async () => isDraft && (await driver.forget(tab), (open.isForgotten = true), this.tabs[tab].splice(-1, 1, "cheryl")),
      undoForget: async (draft = pick(this.#drafts(true), number)) => {
        if (!draft) return;
        await driver.undoForget(tab, draft.id);
        draft.isForgotten = false;
        this.tabs[tab].push(draft.id);
      },
      deleteForGood: async (draft = pick(this.#drafts(true), number)) => draft && (await driver.deleteForGood(tab, draft.id), this.puzzles.delete(draft.id)),
      restore: async () => {
        const text = pick((await driver.look(tab)).earlier, number);
        if (text === undefined) return;
        assert.ok(open.had.includes(text), `an earlier text is not this draft's: ${text}`);
        await driver.restore(tab, text);
        await this.#edited(tab, text, true);
      },
      invent: async () => {
        const [, count] = pool.text.match(/^\n*choose x in 1\.\.(\d+)\nsay x = 1\n#/) ?? [];
        if (!count) return;
        await driver.invent(tab);
        const { text } = await driver.look(tab);
        assert.ok(text.includes(`pool of ${count} choices`), text);
        await this.#expectNew(tab, text, { pool: pool.id });
      },
      openPool: async () => pool !== open && (await driver.openPool(tab), this.tabs[tab].push(pool.id)),
      keepLine: async () => {
        const line = pool.text.split("\n").indexOf(KEPT) + 1;
        if (line === 0) return;
        await driver.keepLine(tab, String(line));
        pool.keepsALine = true;
      },
      newLine: () => driver.typeAtStart(tab, "\n").then(() => this.#edited(tab, `\n${open.text}`, false)),
      muddle: async () => {
        const text = poolOf(number + 3).replace(KEPT, `${UNCLEAR}\n${KEPT}`);
        await driver.paste(tab, text);
        await this.#edited(tab, text, true);
      },
      // "Invent another" tells of the pool's line, and the user takes its old reading.
      respell: async () => {
        if (!/^\n*choose x in 1\.\.\d+\nwhere x != 0 != x\nsay x = 1\n#/.test(pool.text)) return;
        const text = pool.text.replace(UNCLEAR, CLEAR);
        await driver.respell(tab, text);
        if (pool !== open) this.tabs[tab].push(pool.id);
        await this.#edited(tab, text, false);
      },
      link: () => driver.follow(tab, `tab=puzzle&name=sent&text=${encodeURIComponent(poolOf(number + 3))}`).then(() => this.#expectNew(tab, poolOf(number + 3), { writer: tab })),
      ownLink: async () => {
        if (this.fullIn !== undefined || this.#open(1 - tab).id === open.id) return;
        await driver.follow(tab, await driver.copyLink(1 - tab));
        this.tabs[tab].push(this.tabs[1 - tab].at(-1));
      },
      back: async () => this.tabs[tab].length > 1 && (await driver.back(tab), this.tabs[tab].pop()),
      // From here on, this tab's user clicks each button twice, or again only once. That changes nothing.
      doubleClicks: () => driver.doubleClicks(tab),
      // An editor that is no longer open has something to report.
      lateTransaction: () => driver.lateTransaction(tab),
      reload: () => driver.reload(tab),
      fill: async () => (await driver.fill(tab), (this.fullIn = tab)),
      free: async () => (await driver.free(tab), (this.fullIn = undefined)),
    };
    await actions[name]();
  }

  async check(tab) {
    const [open, ids] = [this.#open(tab), (isForgotten) => this.#drafts(isForgotten).map(({ id }) => id).sort()];
    const shown = await this.driver.look(tab);
    assert.deepEqual([shown.id, shown.text, shown.drafts.sort(), shown.forgotten.sort()], [open.id, open.text, ids(false), ids(true)]);
    assert.equal(shown.name, (open.name ??= shown.name));
    for (const text of open.kept) assert.ok(["", open.text, ...shown.earlier].includes(text), `this text was not kept: ${text}`);
    const pool = this.#poolOf(open);
    assert.equal(shown.isPoolGone, open.pool !== undefined && pool === open);
    if (pool.keepsALine) assert.equal(pool.text.split("\n")[shown.keptLines - 1], KEPT);
    if (shown.stored !== open.text && isADraft(open)) assert.ok(shown.isWarned, "a text is not stored, and the page does not say so");
    if (this.fullIn === undefined) assert.ok(!shown.isWarned, "the page warns although storage has room");
  }
}

/** Does the `actions`, and compares both tabs with the model after each. */
export async function play(driver, examples, actions) {
  const model = new Model(driver, examples);
  for (const [name, tab, number] of actions) {
    await model.act(name, model.fullIn ?? tab, number);
    for (const each of model.fullIn === undefined ? [0, 1] : [model.fullIn]) await driver.eventually(() => model.check(each));
  }
}
