// Makes a double click on a control do what one click does.
//
// The first click may hide its control, rename it or scroll the page, and the second would then hit whatever
// has come under the pointer.

/** A click that is further than so many pixels from the one before was aimed anew, however soon it came. */
const DRIFT = 24;

/** @type {{ control: Element | null, x: number, y: number }} The first click of the present series. */
let first = { control: null, x: 0, y: 0 };

/** @param {MouseEvent} event */
function dropRepeats(event) {
  const [target, x, y] = [/** @type {Element} */ (event.target), event.clientX, event.clientY];
  if (event.detail < 2 || Math.hypot(x - first.x, y - first.y) > DRIFT) {
    if (event.type === "click") first = { control: target.closest("button, .board, .pickable"), x, y };
    return;
  }
  const isAnotherStep = first.control?.matches(".repeats") && first.control.contains(target);
  if (first.control && !isAnotherStep) {
    event.preventDefault();
    event.stopPropagation();
  }
}

// A press alone would move the focus, select a word or open a list.
addEventListener("mousedown", dropRepeats, true);
addEventListener("click", dropRepeats, true);
