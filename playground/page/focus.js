// Keeps the control that has the keyboard's focus in the window, when what is above it grows or shrinks.

const cards = [...document.querySelectorAll(".card")];
const layout = () => String(cards.map((card) => card.clientHeight));

/** The editor looks after its own cursor. */
const focused = () => document.querySelector(":is(input, select, button):focus-visible");

function isInView() {
  const box = focused()?.getBoundingClientRect();
  return box !== undefined && box.top > -1 && box.bottom < innerHeight + 1;
}

/** A user who has scrolled away from the control is left there. */
let [wasInView, knownLayout] = [false, ""];

for (const event of ["focusin", "beforeinput"]) addEventListener(event, () => (wasInView = isInView()), true);
addEventListener("scroll", () => {
  // A change of the layout may scroll too.
  if (layout() === knownLayout) wasInView = isInView();
});

const observer = new ResizeObserver(() => {
  knownLayout = layout();
  if (wasInView && !isInView()) focused()?.scrollIntoView({ block: "nearest" });
});
cards.forEach((card) => observer.observe(card));
