// Starts the page, and switches between its tabs.

import "#clicks";
import { part } from "#dom";
import "#focus";
import { showGame } from "#game";
import { address, nameOf, state, workspace } from "#page";
import { showPuzzle } from "#puzzle";
import { pauseAll } from "#stepper";

const TITLE = document.title;
const TABS = { game: showGame, puzzle: showPuzzle };

/** A tab is worked out only while it is open. */
function showTab() {
  const open = state.tab === "puzzle" ? "puzzle" : "game";
  if (part(open).hidden) pauseAll();
  for (const name of Object.keys(TABS)) {
    part(name).hidden = name !== open;
    part(`${name}-tab`).ariaCurrent = name === open ? "page" : null;
  }
  // The title names a printed page and its PDF.
  document.title = open === "puzzle" ? nameOf(workspace.open) : TITLE;
  TABS[open]();
}

async function copyLink() {
  const [link, tell] = [address.link(), (/** @type {string} */ words) => (part("copied").textContent = words)];
  address.write();
  try {
    if (link) await navigator.clipboard.writeText(link);
    tell(link ? "Copied." : "This is too long for a link. Save it as a file.");
  } catch {
    tell("Copy it from the address bar.");
  }
  setTimeout(() => tell(""), 4000);
}

for (const tab of Object.keys(TABS)) {
  part(`${tab}-tab`).onclick = () => {
    if (tab !== state.tab) address.navigate({ tab });
    showTab();
  };
}
part("copy").onclick = copyLink;
document.onvisibilitychange = pauseAll;
addEventListener("popstate", pauseAll);
workspace.onChange = showTab;
showTab();
