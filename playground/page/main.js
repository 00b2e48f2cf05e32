// Starts the page, and switches between its tabs.

import { onNavigation, state, update, writeAddress } from "#address";
import { part } from "#dom";
import { showGame } from "#game";
import { showPuzzle } from "#puzzle";

const TABS = { game: showGame, puzzle: showPuzzle };

/** The tabs that show the present state. One is worked out only once it is opened. */
const current = new Set();

function showTab() {
  const open = state.tab === "puzzle" ? "puzzle" : "game";
  for (const name of Object.keys(TABS)) {
    part(name).hidden = name !== open;
    part(`${name}-tab`).ariaCurrent = name === open ? "page" : null;
  }
  if (!current.has(open)) TABS[open]();
  current.add(open);
}

async function copyLink() {
  const tell = (/** @type {string} */ words) => (part("copied").textContent = words);
  if (!writeAddress()) return tell("This is too long for a link. Save it as a file.");
  try {
    await navigator.clipboard.writeText(location.href);
    tell("Copied.");
  } catch {
    tell("Copy it from the address bar.");
  }
  setTimeout(() => tell(""), 4000);
}

for (const tab of Object.keys(TABS)) {
  part(`${tab}-tab`).onclick = () => {
    update({ tab });
    showTab();
  };
}
part("copy").onclick = copyLink;
onNavigation(() => {
  current.clear();
  showTab();
});
showTab();
