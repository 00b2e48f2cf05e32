// Starts the page, and switches between its tabs.

import { link, navigate, onNavigation, state, writeAddress } from "#address";
import { part } from "#dom";
import { showGame } from "#game";
import { showPuzzle } from "#puzzle";
import { pauseAll } from "#stepper";

const TABS = { game: showGame, puzzle: showPuzzle };

/** The tabs that show the present state. One is worked out only once it is opened. */
const current = new Set();

function showTab() {
  pauseAll();
  const open = state.tab === "puzzle" ? "puzzle" : "game";
  for (const name of Object.keys(TABS)) {
    part(name).hidden = name !== open;
    part(`${name}-tab`).ariaCurrent = name === open ? "page" : null;
  }
  if (!current.has(open)) TABS[open]();
  current.add(open);
}

async function copyLink() {
  const [address, tell] = [link(), (/** @type {string} */ words) => (part("copied").textContent = words)];
  writeAddress();
  try {
    if (address) await navigator.clipboard.writeText(address);
    tell(address ? "Copied." : "This is too long for a link. Save it as a file.");
  } catch {
    tell("Copy it from the address bar.");
  }
  setTimeout(() => tell(""), 4000);
}

for (const tab of Object.keys(TABS)) {
  part(`${tab}-tab`).onclick = () => {
    if (tab !== state.tab) navigate({ tab });
    showTab();
  };
}
part("copy").onclick = copyLink;
document.onvisibilitychange = pauseAll;
onNavigation(() => {
  current.clear();
  showTab();
});
showTab();
