// The one way in which the page shows a job: that it runs, what went wrong, and whether its result is out of date.
//
// The job NAME reports in `#NAME-status`, and tells of a problem there or in `#NAME-problem`. Its result is
// in the element with `data-job="NAME"`, if it has one to show. With `data-labelled`, that is marked
// when it is out of date, and not just faded. If there is a button `#NAME-button`, the job runs only
// when that is pressed.

import { button, element, part } from "#dom";
import { notice } from "#notice";
import { workspace } from "#page";
import { request, Solver } from "#solver";

/** @template {keyof Jobs} Name */
export class Job {
  /** @type {Jobs[Name][1] | undefined} The result of the present input, once it has been drawn. */
  result;
  /** @type {Problem | undefined} The problem with the present input. */
  problem;
  #name;
  #show;
  #button;
  #solver;
  /** @type {Jobs[Name][0] | null} */
  #input = null;
  /** @type {Subject | undefined} The puzzle that the input was made from. */
  #subject;
  /** @type {Partial<Jobs[Name][0]>} What `runAgain` has changed in the input. It lasts as long as that input. */
  #changes = {};
  /** @type {"idle" | "running" | "stopped"} */
  #phase = "idle";
  /** Whether the page shows any result, of this input or of an earlier one. */
  #isShown = false;
  /** @type {HTMLElement | null} Where the result is. */
  #place;
  #label = element("p", { className: "outdated" }, element("span", {}, "Out of date"));
  #words = element("span");
  #toggle = button("", () => this.#stopOrStart(), "link");
  #notices = element("div");

  /**
   * @param {Name} name
   * @param {(result: Jobs[Name][1]) => void} show
   * @param {() => Partial<Jobs[Name][0]>} onPress What each press of its button changes in the input.
   */
  constructor(name, show, onPress = () => ({})) {
    this.#name = name;
    this.#show = show;
    this.#place = document.querySelector(`[data-job="${name}"]`);
    if (this.#place?.hasAttribute("data-labelled")) this.#place.before(this.#label);
    const status = part(`${name}-status`);
    status.tabIndex = -1;
    status.append(element("span", { className: "note" }, this.#words, this.#toggle));
    (document.getElementById(`${name}-problem`) ?? status).append(this.#notices);
    this.#button = document.getElementById(`${name}-button`);
    this.#button?.addEventListener("click", () => this.runAgain(onPress()));
    this.#solver = new Solver((outcome) => this.#take(outcome));
    this.#draw();
  }

  get isRunning() {
    return this.#phase === "running";
  }

  /** Says what the job is now about. With `null` it waits. @param {Jobs[Name][0] | null} input @param {Subject} [subject] */
  want(input, subject) {
    const isSame = JSON.stringify([input, subject?.id]) === JSON.stringify([this.#input, this.#subject?.id]);
    this.#subject = subject;
    if (isSame) return;
    [this.#input, this.#changes, this.result] = [input, {}, undefined];
    this.#isShown &&= !this.#button;
    this.#enter(input && !this.#button ? "running" : "idle");
  }

  /** Any result stays current meanwhile. @param {Partial<Jobs[Name][0]>} changes No result's truth may depend on them. */
  runAgain(changes) {
    this.#changes = changes;
    this.#enter("running");
  }

  /** @param {Outcome<Jobs[Name][1]>} outcome */
  #take({ result, problem }) {
    const input = this.#input;
    [this.result, this.problem, this.#phase] = [undefined, problem, "idle"];
    try {
      if (!problem) this.#show(result);
      // Showing a result may open another puzzle.
      if (!problem && input === this.#input) [this.result, this.#isShown] = [result, true];
      this.#draw();
      workspace.onChange();
    } catch (error) {
      // What has been drawn may be a mix of two results.
      [this.result, this.#isShown] = [undefined, false];
      this.problem = { message: `the page could not show the result: ${error instanceof Error ? error.message : error}` };
      this.#draw();
      workspace.onChange();
    }
  }

  /** Hides a result that does not belong with what is open. */
  clear() {
    [this.#input, this.result, this.#isShown] = [null, undefined, false];
    this.#enter("idle");
  }

  #stopOrStart() {
    this.#enter(this.isRunning ? "stopped" : "running");
    workspace.onChange();
  }

  /** @param {"idle" | "running" | "stopped"} phase */
  #enter(phase) {
    [this.problem, this.#phase] = [undefined, this.#input ? phase : "idle"];
    this.#solver.ask(this.#phase === "running" ? request(this.#name, { ...this.#input, ...this.#changes }) : undefined);
    this.#draw();
  }

  #draw() {
    this.#drawStatus();
    this.#notices.replaceChildren(...(this.problem ? [notice(this.problem, this.#subject)] : []));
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
