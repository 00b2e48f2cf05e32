// The sheet for a class: the question, and its answer key. It is all that the puzzle tab prints.

import { byId, part } from "#dom";
import { Job } from "#jobs";
import { address, nameOf, workspace } from "#page";
import { Store } from "#storage";

/** Whether the key is printed is stored, so that no reload hands a class the answers. */
const [withKey, store] = [byId("with-key", HTMLInputElement), new Store(() => localStorage)];

// The solver has escaped all of the user's text in this HTML.
export const sheet = new Job("sheet", (html) => part("sheet-text").replaceChildren(...new DOMParser().parseFromString(html, "text/html").body.children));

/** @param {Jobs["sheet"][0] | null} input @param {Subject} subject */
export function showSheet(input, subject) {
  sheet.want(input, subject);
  withKey.checked = store.get("with-key") !== "false";
  part("sheet-name").textContent = nameOf(workspace.open);
  part("print").toggleAttribute("disabled", !sheet.result);
  part("sheet").classList.toggle("ready", Boolean(sheet.result));
}

// The styles leave no room for the browser's footer, but Firefox prints it if the user chooses a margin, and
// the address in it could give the answer away.
addEventListener("beforeprint", () => address.conceal());
addEventListener("afterprint", () => address.reveal());

withKey.onchange = () => store.set("with-key", String(withKey.checked));
part("print").onclick = () => print();
