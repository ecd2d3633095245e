// What `set` changes.

import { quoted } from "../errors.js";
import { refusal } from "./errors.js";
import { summed } from "./values.js";

/** @typedef {{highestFirst: boolean, explodeDepth: number, functionDepth: number}} Settings */

/** @type {Settings} */
export const DEFAULT_SETTINGS = { highestFirst: true, explodeDepth: 2, functionDepth: 10 };

/** @param {Settings} settings @param {string} name @param {import("./values.js").Value | string} value @returns {Settings} */
export function changed(settings, name, value) {
  if (name === "position order") {
    if (value !== "highest first" && value !== "lowest first") throw refusal("bad_order");
    return { ...settings, highestFirst: value === "highest first" };
  }
  if (name !== "explode depth" && name !== "maximum function depth")
    throw refusal("no_setting", undefined, { name: quoted(name) });
  const depth = typeof value === "string" ? value : summed(value);
  if (typeof depth !== "number" || depth < 1) throw refusal("bad_depth", undefined, { name: quoted(name) });
  return name === "explode depth" ? { ...settings, explodeDepth: depth } : { ...settings, functionDepth: depth };
}
