// What the build has put into the page.

import { byId } from "#dom";

/** @type {Assets} */
export const assets = JSON.parse(byId("assets", HTMLScriptElement).text);
