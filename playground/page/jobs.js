// Hands jobs to workers, and cancels those that are out of date.

import { assets } from "#assets";

const script = URL.createObjectURL(new Blob([assets.worker], { type: "text/javascript" }));

/** Compiled once, for all the workers. */
const compiled = (async () => {
  const text = atob(assets.wasm);
  return WebAssembly.compile(new Uint8Array(text.length).map((_, index) => text.charCodeAt(index)));
})();

/** Most jobs end within this many milliseconds, which is sooner than a new worker could start. */
const GRACE = 120;

/**
 * Does one kind of job, and only ever the latest.
 * @template {keyof Jobs} Name
 */
export class Channel {
  #name;
  #region;
  #show;
  /** @type {Worker | undefined} */
  #worker;
  /** Whether the worker is at a job, wanted or not. */
  #isOccupied = false;
  #isWanted = false;
  /** @type {string | undefined} The job that is next. */
  #waiting;
  /** @type {number | undefined} */
  #deadline;
  /** Whether the user has stopped the latest job. */
  isStopped = false;

  /**
   * @param {Name} name
   * @param {HTMLElement | null} region Is marked as busy meanwhile, and its `.save` buttons wait. Its `.stop` button ends the job.
   * @param {(outcome: Outcome<Jobs[Name][1]>) => void} show
   */
  constructor(name, region, show) {
    this.#name = name;
    this.#region = region;
    this.#show = show;
    region?.querySelector(".stop")?.addEventListener("click", () => {
      this.cancel();
      this.isStopped = true;
      show({ problem: { message: "stopped", hint: name === "race" ? null : "any change starts it again", isStop: true } });
      // The button is gone, and the keyboard must not lose its place.
      region.tabIndex = -1;
      region.focus();
    });
  }

  /** @param {Jobs[Name][0]} input */
  run(input) {
    this.cancel();
    this.#waiting = JSON.stringify({ job: this.#name, ...input }, wellFormed);
    this.#setBusy(true);
    if (!this.#isOccupied) this.#begin();
  }

  /** No outcome of an earlier job is shown after this. */
  cancel() {
    this.#waiting = undefined;
    this.#isWanted = this.isStopped = false;
    this.#setBusy(false);
    if (this.#isOccupied) this.#deadline ??= setTimeout(() => this.#end(true), GRACE);
  }

  /** @param {boolean} isBusy */
  #setBusy(isBusy) {
    this.#region?.setAttribute("aria-busy", String(isBusy));
    this.#region?.querySelectorAll("button.save").forEach((button) => button.toggleAttribute("disabled", isBusy));
  }

  async #begin() {
    const job = this.#waiting;
    if (job === undefined) return;
    [this.#waiting, this.#isOccupied, this.#isWanted] = [undefined, true, true];
    const fail = (/** @type {string} */ message) => this.#end(true, { problem: { message } });
    try {
      const worker = (this.#worker ??= new Worker(script));
      worker.onmessage = (/** @type {MessageEvent<Reply>} */ { data }) =>
        this.#end(data.isSpent, this.#isWanted ? JSON.parse(data.outcome) : undefined);
      worker.onerror = (event) => {
        event.preventDefault();
        fail("the solver could not start");
      };
      worker.postMessage({ module: await compiled, job });
    } catch {
      fail("this browser cannot run WebAssembly in a worker");
    }
  }

  /** @param {boolean} isSpent @param {Outcome<Jobs[Name][1]>} [outcome] */
  #end(isSpent, outcome) {
    clearTimeout(this.#deadline);
    if (isSpent && this.#worker) {
      this.#worker.onmessage = this.#worker.onerror = null;
      this.#worker.terminate();
      this.#worker = undefined;
    }
    const isWanted = this.#isWanted;
    [this.#deadline, this.#isOccupied, this.#isWanted] = [undefined, false, false];
    if (isWanted && outcome) {
      this.#setBusy(false);
      this.#show(outcome);
    }
    if (!this.#isOccupied) this.#begin();
  }
}

/**
 * Half of a surrogate pair is not text that Rust can read.
 * @param {string} _key @param {unknown} value
 */
function wellFormed(_key, value) {
  return typeof value === "string" ? value.replace(/\p{Surrogate}/gu, "\ufffd") : value;
}
