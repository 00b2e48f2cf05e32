// What the whole page shares: what the build has put into it, and the user's work.

import { byId } from "#dom";
import { Workspace } from "#workspace";

/** @type {Assets} */
export const assets = JSON.parse(byId("assets", HTMLScriptElement).text);

export const workspace = new Workspace(window, new Map(assets.examples));
export const { address, drafts } = workspace;
export const { state } = address;

/** A draft's name may be blank while it is being typed. @param {{ name: string }} puzzle */
export const nameOf = ({ name }) => name.trim() || "untitled";
