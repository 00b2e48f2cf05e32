// The one way in which the page shows a job: that it runs, what went wrong, and whether its result is out of date.
//
// The job NAME reports in `#NAME-status`, and tells of a problem there or in `#NAME-problem`. Its result is
// in the elements with `data-job="NAME"`. If there is a button `#NAME-button`, the job runs only when that is pressed.

import { button, element, notice, part } from "#dom";
import { workspace } from "#page";
import { request, Solver } from "#solver";

/** @template {keyof Jobs} Name */
export class Job {
  /** @type {Jobs[Name][1] | undefined} The result of the present input. */
  result;
  /** @type {Problem | undefined} The problem with the present input. */
  problem;
  #name;
  #extra;
  #button;
  #solver;
  /** @type {Jobs[Name][0] | null} */
  #input = null;
  /** @type {"idle" | "running" | "stopped"} */
  #phase = "idle";
  /** Whether the page shows any result, of this input or of an earlier one. */
  #isShown = false;

  /**
   * @param {Name} name
   * @param {(result: Jobs[Name][1]) => void} show
   * @param {() => object} extra Gives the part of the input that is new for each run.
   */
  constructor(name, show, extra = () => ({})) {
    this.#name = name;
    this.#extra = extra;
    this.#button = document.getElementById(`${name}-button`);
    this.#button?.addEventListener("click", () => this.#enter("running"));
    this.#solver = new Solver(({ result, problem }) => {
      [this.result, this.problem, this.#phase] = [result, problem, "idle"];
      this.#isShown ||= !problem;
      this.#draw();
      if (!problem) show(result);
      workspace.onChange();
    });
    this.#draw();
  }

  /** Says what the job is now about. With `null` it waits. @param {Jobs[Name][0] | null} input */
  want(input) {
    if (JSON.stringify(input) === JSON.stringify(this.#input)) return;
    this.#input = input;
    this.#isShown &&= !this.#button;
    this.#enter(input && !this.#button ? "running" : "idle");
  }

  /** Hides a result that does not belong with what is open. */
  clear() {
    [this.#input, this.#isShown] = [null, false];
    this.#enter("idle");
  }

  /** @param {"idle" | "running" | "stopped"} phase */
  #enter(phase) {
    [this.result, this.problem, this.#phase] = [undefined, undefined, this.#input ? phase : "idle"];
    this.#solver.ask(this.#phase === "running" ? request(this.#name, { ...this.#input, ...this.#extra() }) : undefined);
    this.#draw();
  }

  #draw() {
    const [status, isRunning, isStale] = [part(`${this.#name}-status`), this.#phase === "running", this.result === undefined];
    const words = [this.#isShown && isStale && "Out of date.", isRunning && "Working…", this.#phase === "stopped" && "Stopped."];
    const toggle = button(isRunning ? "Stop" : "Start again", () => {
      this.#enter(isRunning ? "stopped" : "running");
      status.querySelector("button")?.focus();
    }, "link");
    status.ariaBusy = String(isRunning);
    status.replaceChildren(element("span", { className: "note" }, words.filter(Boolean).join(" "), ...(this.#phase === "idle" ? [] : [" ", toggle])));
    const place = document.getElementById(`${this.#name}-problem`);
    place?.replaceChildren();
    if (this.problem) (place ?? status).append(notice(this.problem, JSON.stringify(this.#input)));

    for (const shown of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(`[data-job="${this.#name}"]`))) {
      [shown.hidden, shown.inert] = [!this.#isShown, isStale && !isRunning];
      shown.classList.toggle("stale", isStale);
      shown.querySelectorAll("button.save").forEach((save) => save.toggleAttribute("disabled", isStale));
    }
  }
}
