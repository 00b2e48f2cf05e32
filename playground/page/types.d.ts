// What passes between the page and the rest. The jobs are those of `../src/lib.rs`, and
// `../tests/types.test.js` checks that the two agree.

/** What the build puts into the page. */
interface Assets {
  /** The WebAssembly module, in base64. */
  wasm: string;
  /** The worker's script, which follows that of wasm-bindgen. */
  worker: string;
  /** Each shipped puzzle's name and text. */
  examples: [string, string][];
}

interface GameForm {
  min: string;
  /** Blank for no upper bound. */
  max: string;
  distinct: boolean;
  first: string;
}

interface PuzzleForm {
  text: string;
  /** The parameters that have been changed. */
  settings: [string, string][];
}

/** The puzzle that a job is about, as it then stood. Whatever changes or opens a text names it by this id. */
interface Subject {
  id: string;
  name: string;
  text: string;
  /** The parameters that have been changed, as in an address. */
  set: string;
}

/** A line's code, with that of each edited `let` that it uses, and its words. */
type WordedLine = [string, string];

/** The example whose words a draft has, and the lines for which the user has confirmed them. */
interface WordsOrigin {
  /** Its name where this is stored, and its text in a job. Blank for none. */
  example: string;
  confirmed: WordedLine[];
}

interface UseOfWords {
  first: number;
  last: number;
  /** The sentence that they give on the sheet, or why they give none. */
  note: string;
  isPrinted: boolean;
  /** What to confirm, if that would have them printed. */
  doubt: WordedLine | null;
}

/** What is wrong, and what to do about it. */
interface Problem {
  message: string;
  hint?: string | null;
  place?: Place | null;
  /** The ways to write a line that can be read in two. `text` is the whole puzzle. */
  spellings?: { shown: string; condition: string; text: string }[];
}

/** A stretch of one line. Lines count from 1, and the ends from 0, in UTF-16 units as in any JavaScript string. */
interface Place {
  line: number;
  from: number;
  to: number;
}

interface Parameter {
  name: string;
  /** The value that it now has. */
  value: string;
}

interface Table {
  columns: { heading: string; align: "left" | "right" }[];
  rows: string[][];
}

interface Board {
  /** Its group `.cells` has a unit for each cell, and paths with a `data-count` and a `data-step`. */
  svg: string;
  /** How to type the value of each column, and of each row. */
  columns: string[];
  rows: string[];
  /** Row by row, a 1 for each cell that holds a candidate. */
  presence: string;
}

interface PuzzleStep {
  /** For the start, the last line that bears on the candidates. */
  line: number;
  remaining: number;
  caption: string;
  /** The first candidates. Null if there is a board, or if they are those of the step before. */
  rows: { values: string[]; typed: string }[] | null;
}

/** For each job, what it takes and what it gives. */
interface Jobs {
  overview: [
    { game: GameForm },
    { board: Board | null; note: string | null; captions: string[]; table: Table; conclusion: string[] },
  ];
  picture: [{ game: GameForm }, string];
  story: [
    { game: GameForm; pair: string; says: string },
    { column: string; row: string; lines: string[]; fit: string | null; chain: string },
  ];
  fit: [{ game: GameForm; says: string; most: number }, { heading: string; pairs: string[]; hasMore: boolean; outline: string }];
  pairs: [{ game: GameForm; says: string }, string];
  race: [{ game: GameForm; says: string }, { table: Table; doubt: string | null; verdict: string }];
  /** Those that end after `from`. */
  tokens: [{ text: string; from: number }, { kind: "keyword" | "name" | "number" | "string" | "comment"; from: number; to: number }[]];
  words: [{ text: string }, { declared: string[]; builtIn: string[] }];
  outline: [{ puzzle: PuzzleForm }, { parameters: Parameter[] }];
  solve: [{ puzzle: PuzzleForm }, { verdict: string[]; variables: string[]; steps: PuzzleStep[]; board: Board | null }];
  verdict: [{ puzzle: PuzzleForm }, string];
  why: [{ puzzle: PuzzleForm; candidate: string }, { words: string[]; lines: string[] }];
  wording: [{ puzzle: PuzzleForm; origin: WordsOrigin }, UseOfWords[]];
  /** The result is the text to save. */
  file: [{ text: string; origin: WordsOrigin }, string];
  /** The result is HTML. */
  sheet: [{ puzzle: PuzzleForm; origin: WordsOrigin }, string];
  needless: [{ puzzle: PuzzleForm; isLong: boolean }, { lines: number[]; note: string; canSearchLonger: boolean }];
  invent: [
    { puzzle: PuzzleForm; origin: WordsOrigin; size: string; keep: string; seed: number },
    { text: string; miss: Problem | null; keep: number[]; confirmed: WordedLine[] },
  ];
}

type Outcome<Result> = { result: Result; problem?: undefined } | { result?: undefined; problem: Problem };

/** A worker's message. One that `isSpent` must not be given another job. */
interface Reply {
  outcome: string;
  isSpent: boolean;
}

/** The script that wasm-bindgen writes. */
declare const wasm_bindgen: {
  (options: { module_or_path: WebAssembly.Module }): Promise<{ memory: WebAssembly.Memory }>;
  answer(job: string): string;
};
