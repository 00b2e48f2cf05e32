// The buttons and the slider that step through a dialogue.

import { button, element, prose, withGroupedCounts } from "#dom";

/** The milliseconds that a step stays when it plays by itself. */
const BEAT = 1100;

/** @type {Stepper[]} */
const steppers = [];

export const pauseAll = () => steppers.forEach((stepper) => stepper.pause());

export class Stepper {
  #slider = element("input", { type: "range", min: "0", ariaLabel: "Step" });
  #caption = element("p", { className: "caption", ariaLive: "polite" });
  #back = button("‹", () => this.go(this.step - 1), "round repeats");
  #on = button("›", () => this.go(this.step + 1), "round repeats");
  #play = button("Play", () => this.#toggle(), "play");
  /** @type {string[]} */
  #captions = [];
  /** @type {number | undefined} */
  #timer;
  #onStep;

  /** @param {HTMLElement} place @param {(step: number) => void} onStep Is told when the user moves. */
  constructor(place, onStep) {
    this.#onStep = onStep;
    steppers.push(this);
    [this.#back.ariaLabel, this.#on.ariaLabel] = ["Previous step", "Next step"];
    this.#slider.oninput = () => this.go(this.step);
    place.append(element("div", { className: "stepper" }, this.#back, this.#slider, this.#on, this.#play), this.#caption);
  }

  get step() {
    return this.#slider.valueAsNumber;
  }

  get last() {
    return this.#captions.length - 1;
  }

  /** @param {string[]} captions One for the start, and one for each step. */
  show(captions) {
    [this.#captions, this.#slider.max] = [captions, String(captions.length - 1)];
  }

  /** @param {number} step */
  go(step) {
    this.pause();
    this.#onStep(Math.max(0, Math.min(step, this.last)));
  }

  /** Returns the step that it now shows. @param {string} step As an address has it. What is no number means the last. */
  set(step) {
    this.#slider.value = String(/^\d+$/.test(step) ? Math.min(Number(step), this.last) : this.last);
    this.#slider.ariaValueText = `${this.step} of ${this.last}`;
    const caption = element("span", {}, ...prose(this.#captions[this.step], withGroupedCounts));
    // A screen reader would read it out again.
    if (!caption.isEqualNode(this.#caption.firstChild)) this.#caption.replaceChildren(caption);
    // A button that was really disabled would drop the keyboard's focus.
    this.#back.ariaDisabled = String(this.step === 0);
    this.#on.ariaDisabled = String(this.step === this.last);
    return this.step;
  }

  #toggle() {
    if (this.#timer !== undefined) return this.pause();
    const advance = (/** @type {number} */ step) => {
      this.#onStep(step);
      if (this.step === this.last) this.pause();
    };
    this.#play.textContent = "Pause";
    this.#timer = setInterval(() => advance(this.step + 1), BEAT);
    advance(this.step === this.last ? 0 : this.step + 1);
  }

  pause() {
    clearInterval(this.#timer);
    this.#timer = undefined;
    this.#play.textContent = "Play";
  }
}
