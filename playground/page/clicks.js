// Makes a double click on a control do what one click does.
//
// The first click may hide its control, rename it or scroll the page, and the second would then hit whatever
// has come under the pointer.

/** @type {Element | null} The control that took the first click of the present series. */
let control = null;

/** @param {MouseEvent} event */
function dropRepeats(event) {
  const target = /** @type {Element} */ (event.target);
  if (event.detail < 2) {
    control = target.closest("button, .board, .pickable");
    return;
  }
  const isAnotherStep = control?.matches(".repeats") && control.contains(target);
  if (control && !isAnotherStep) {
    event.preventDefault();
    event.stopPropagation();
  }
}

// A press alone would move the focus, select a word or open a list.
addEventListener("mousedown", dropRepeats, true);
addEventListener("click", dropRepeats, true);
