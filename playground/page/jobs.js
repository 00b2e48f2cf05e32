// The one way in which the page shows a job: that it runs, what went wrong, and whether its result is out of date.
//
// The job NAME reports in `#NAME-status`, and tells of a problem there or in `#NAME-problem`. Its result is
// in the element with `data-job="NAME"`, if it has one to show. With `data-labelled`, that is marked
// when it is out of date, and not just faded. If there is a button `#NAME-button`, the job runs only
// when that is pressed.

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
  #describe;
  #button;
  #solver;
  /** @type {Jobs[Name][0] | null} */
  #input = null;
  /** @type {"idle" | "running" | "stopped"} */
  #phase = "idle";
  /** Whether the page shows any result, of this input or of an earlier one. */
  #isShown = false;
  /** @type {HTMLElement | null} Where the result is. */
  #place;
  #label = element("p", { className: "outdated" }, element("span", {}, "Out of date"));
  #words = element("span");
  #toggle = button("", () => this.#enter(this.#phase === "running" ? "stopped" : "running"), "link");
  #notices = element("div");

  /**
   * @param {Name} name
   * @param {(result: Jobs[Name][1]) => void} show
   * @param {object} options
   * @param {() => object} [options.extra] Gives a further part of the input, on which no result's truth depends.
   * @param {(problem: Problem) => HTMLElement} [options.describe]
   */
  constructor(name, show, { extra = () => ({}), describe = notice } = {}) {
    this.#name = name;
    this.#extra = extra;
    this.#describe = describe;
    this.#place = document.querySelector(`[data-job="${name}"]`);
    if (this.#place?.hasAttribute("data-labelled")) this.#place.before(this.#label);
    const status = part(`${name}-status`);
    status.tabIndex = -1;
    status.append(element("span", { className: "note" }, this.#words, this.#toggle));
    (document.getElementById(`${name}-problem`) ?? status).append(this.#notices);
    this.#button = document.getElementById(`${name}-button`);
    this.#button?.addEventListener("click", () => this.runAgain());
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
    [this.#input, this.result] = [input, undefined];
    this.#isShown &&= !this.#button;
    this.#enter(input && !this.#button ? "running" : "idle");
  }

  /** Any result stays current meanwhile, as the input is the same. */
  runAgain() {
    this.#enter("running");
  }

  /** Hides a result that does not belong with what is open. */
  clear() {
    [this.#input, this.result, this.#isShown] = [null, undefined, false];
    this.#enter("idle");
  }

  /** @param {"idle" | "running" | "stopped"} phase */
  #enter(phase) {
    [this.problem, this.#phase] = [undefined, this.#input ? phase : "idle"];
    this.#solver.ask(this.#phase === "running" ? request(this.#name, { ...this.#input, ...this.#extra() }) : undefined);
    this.#draw();
  }

  #draw() {
    this.#drawStatus();
    this.#notices.replaceChildren(...(this.problem ? [this.#describe(this.problem)] : []));
    const isStale = this.result === undefined;
    this.#label.hidden = !(this.#isShown && isStale);
    if (!this.#place) return;
    [this.#place.hidden, this.#place.inert] = [!this.#isShown, isStale && this.#phase !== "running"];
    this.#place.classList.toggle("stale", isStale);
    for (const save of this.#place.querySelectorAll("button.save")) save.toggleAttribute("disabled", isStale);
  }

  #drawStatus() {
    const status = part(`${this.#name}-status`);
    const [words, action] = { idle: ["", ""], running: ["Working… ", "Stop"], stopped: ["Stopped. ", "Start again"] }[this.#phase];
    if (!action && document.activeElement === this.#toggle) (this.#button ?? status).focus({ preventScroll: true });
    status.ariaBusy = String(this.#phase === "running");
    [this.#words.textContent, this.#toggle.textContent, this.#toggle.hidden] = [words, action, !action];
  }
}
