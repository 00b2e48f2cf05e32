// Holds `page/types.d.ts` against the real solver. Each job is run, and TypeScript then checks that what
// went in and what came out have exactly the declared fields.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";

const FOLDER = join(import.meta.dirname, "..");
const PAGE = join(process.env.CARGO_TARGET_DIR ?? join(FOLDER, "../target"), "playground/index.html");

const game = (max) => ({ min: "1", max, distinct: true, first: "sum" });
const puzzle = (text) => ({ text: `param N = 2\n${text}`, settings: [["N", "3"]] });
const origin = { example: 'param N = 2\nchoose x in 1..N # "it"', confirmed: [["say1=1", "it"]] };
const [small, large, says] = [game("10"), game("400"), "4NY"];

/** Between them, the inputs of a job give each field that may be null both ways. */
const SAMPLES = {
  overview: [{ game: small }, { game: large }],
  picture: [{ game: small }],
  story: [["2, 5", says], ["2, 5", "?"]].map(([pair, says]) => ({ game: small, pair, says })),
  fit: [{ game: small, says, most: 2 }],
  pairs: [{ game: small, says }],
  race: [{ game: small, says }],
  tokens: [{ text: 'say x = 1 or "a" # b', from: 0 }],
  words: [{ text: "choose x in 1..2" }],
  outline: [{ puzzle: puzzle("choose x, y, z in 1..N") }],
  solve: [{ puzzle: puzzle("choose x, y in 1..N") }, { puzzle: puzzle("choose x in 1..N\nsay x > 0") }],
  verdict: [{ puzzle: puzzle("choose x in 1..N") }],
  why: [{ puzzle: puzzle("choose x in 1..N"), candidate: "1" }],
  wording: ["1..N", "2..N"].map((range) => ({ puzzle: puzzle(`choose x in ${range} # "it"`), origin })),
  file: [{ text: "choose", origin }],
  sheet: [{ puzzle: puzzle("choose x in 1..N"), origin }],
  needless: [{ puzzle: puzzle("choose x in 1..N\nsay x > 0"), isLong: false }],
  invent: [["say x = 1", "2"], ["say x > 0", "2"]].map(([say, size]) => ({ puzzle: puzzle(`choose x in 1..N # "it"\n${say}`), origin, size, keep: "", seed: 1 })),
};

test("the page's types are those of the solver", async () => {
  const script = (id) => readFileSync(PAGE, "utf8").match(new RegExp(`id="${id}">(.*?)</script>`, "s"))[1];
  const [assets, solver] = [JSON.parse(script("assets")), new Function(`${script("bindings")}; return wasm_bindgen;`)()];
  await solver({ module_or_path: Buffer.from(assets.wasm, "base64") });
  const samples = Object.entries(SAMPLES).map(([job, inputs]) => [job, inputs.map((input) => {
    const { result, problem } = JSON.parse(solver.answer(JSON.stringify({ job, ...input })));
    assert.equal(problem, undefined);
    return [input, result];
  })]);
  const source = `const samples: { [Name in keyof Jobs]: Jobs[Name][] } = ${JSON.stringify(Object.fromEntries(samples), null, 1)};`;

  const scratch = mkdtempSync(join(tmpdir(), "sumprod-types-"));
  try {
    writeFileSync(join(scratch, "samples.ts"), source);
    const files = ["samples.ts", join(FOLDER, "page/types.d.ts")];
    writeFileSync(join(scratch, "tsconfig.json"), JSON.stringify({ compilerOptions: { strict: true, noEmit: true, types: [] }, files }));
    const { status, stdout } = spawnSync(process.execPath, [join(FOLDER, "node_modules/typescript/bin/tsc"), "-p", scratch], { encoding: "utf8" });
    assert.equal(status, 0, stdout);
  } finally {
    rmSync(scratch, { recursive: true });
  }
});
