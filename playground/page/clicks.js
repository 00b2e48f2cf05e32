// Makes a double click on a control do what one click does.
//
// The first click may hide its control, rename it or scroll the page, and the second would then hit whatever
// has come under the pointer.

const CONTROLS = "button, .board, .pickable, .cm-tooltip-autocomplete";

/** A click that is further than so many pixels from the one before was aimed anew, however soon it came. */
const DRIFT = 24;

/** @type {{ control: Element | null, x: number, y: number }} The first press of the present series. */
let first = { control: null, x: 0, y: 0 };

/** Whether the latest press, and so the click that ends it, only repeats the first. */
let isARepeat = false;

/** @param {MouseEvent} event */
function notePress({ target, clientX: x, clientY: y, detail }) {
  const pressed = /** @type {Element} */ (target);
  const isFirst = detail < 2 || Math.hypot(x - first.x, y - first.y) > DRIFT;
  if (isFirst) first = { control: pressed.closest(CONTROLS), x, y };
  const isAnotherStep = first.control?.matches(".repeats") && first.control.contains(pressed);
  isARepeat = !isFirst && first.control !== null && !isAnotherStep;
}

/** @param {MouseEvent} event */
function dropIfARepeat(event) {
  if (!isARepeat || event.detail < 2) return;
  event.preventDefault();
  event.stopPropagation();
}

addEventListener("mousedown", notePress, true);
// A press alone would move the focus, select a word or open a list.
addEventListener("mousedown", dropIfARepeat, true);
addEventListener("click", dropIfARepeat, true);
