// Runs the library: in workers for jobs, and on the page's own thread for the editor's quick questions.

import { byId } from "#dom";
import { assets } from "#page";

const script = URL.createObjectURL(new Blob([byId("bindings", HTMLScriptElement).text, assets.worker], { type: "text/javascript" }));

/** Compiled once, for all the workers. */
const compiled = (async () => {
  const text = atob(assets.wasm);
  return WebAssembly.compile(new Uint8Array(text.length).map((_, index) => text.charCodeAt(index)));
})();

/** Most jobs end within this many milliseconds, which is sooner than a new worker could start. */
const GRACE = 120;

/** Half of a surrogate pair is not text that Rust can read. @param {keyof Jobs} job @param {object} input */
export const request = (job, input) =>
  JSON.stringify({ job, ...input }, (_, value) => (typeof value === "string" ? value.replace(/\p{Surrogate}/gu, "\ufffd") : value));

/** Whether `askNow` can be used. */
export const ready = compiled.then((module) => wasm_bindgen({ module_or_path: module })).then(() => true, () => false);

/** @template {"tokens" | "words" | "file"} Name @param {Name} job @param {Jobs[Name][0]} input @returns {Jobs[Name][1]} */
export const askNow = (job, input) => JSON.parse(wasm_bindgen.answer(request(job, input))).result;

/** A worker that answers only the latest request. */
export class Solver {
  /** @type {Worker | undefined} */
  #worker;
  /** @type {string | undefined} The request that the worker is at, wanted or not. */
  #running;
  /** @type {string | undefined} */
  #wanted;
  /** @type {number | undefined} */
  #deadline;
  #onOutcome;

  /** @param {(outcome: Outcome<any>) => void} onOutcome */
  constructor(onOutcome) {
    this.#onOutcome = onOutcome;
  }

  /** No outcome of another request comes after this. @param {string | undefined} request */
  async ask(request) {
    this.#wanted = request;
    if (this.#running !== undefined) this.#deadline ??= setTimeout(() => this.#end(true), GRACE);
    if (this.#running !== undefined || request === undefined) return;
    this.#running = request;
    const fail = (/** @type {string} */ message) => this.#end(true, JSON.stringify({ problem: { message } }));
    try {
      const worker = (this.#worker ??= new Worker(script));
      worker.onmessage = (/** @type {MessageEvent<Reply>} */ { data }) => this.#end(data.isSpent, data.outcome);
      worker.onerror = (event) => {
        event.preventDefault();
        fail("the solver could not start");
      };
      worker.postMessage({ module: await compiled, job: request });
    } catch {
      fail("this browser cannot run WebAssembly in a worker");
    }
  }

  /** @param {boolean} isSpent @param {string} [outcome] */
  #end(isSpent, outcome) {
    clearTimeout(this.#deadline);
    if (isSpent && this.#worker) {
      this.#worker.onmessage = this.#worker.onerror = null;
      this.#worker.terminate();
      this.#worker = undefined;
    }
    const isWanted = this.#running === this.#wanted;
    this.#deadline = this.#running = undefined;
    if (isWanted && outcome) this.#onOutcome(JSON.parse(outcome));
    else this.ask(this.#wanted);
  }
}
