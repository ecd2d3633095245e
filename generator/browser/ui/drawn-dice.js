// Dice already rolled, in pairs. The markup is that of blocks/drawn-dice.html.j2.

import { whole } from "../engine/display/numbers.js";
import { element, svgElement } from "./dom.js";
/** @import { Pair } from "../engine/risk/rules.js" */

/** The pips of each face, as places on a three-by-three grid. */
const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/** @param {Pair[]} pairs */
export function drawnDice(pairs) {
  const items = pairs.map(({ attack, defence, loser }) =>
    element(
      "li",
      loser ? {} : { class: "spare" },
      die(attack, "attacker", loser),
      die(defence, "defender", loser),
      element("span", {}, loser ? `${loser} loses one` : "no partner"),
    ),
  );
  return element("figure", { class: "drawn" }, element("ol", {}, ...items));
}

/** @param {number | undefined} face @param {string} side @param {string | undefined} loser */
function die(face, side, loser) {
  if (face === undefined) return element("span", { class: "die" });
  const classes = `${side}${side === loser ? " lost" : ""}`;
  return drawnDie(face, { class: `die ${classes}`, role: "img", "aria-label": `${side} rolls ${face}` });
}

/** @param {number} face @param {Record<string, string>} attributes @param {boolean} hasPips Or else its number. */
export function drawnDie(face, attributes, hasPips = true) {
  const pips = ((hasPips && PIPS[face]) || []).map((place) =>
    svgElement("circle", { cx: `${10 + (place % 3) * 10}`, cy: `${10 + Math.floor(place / 3) * 10}`, r: "3.4" }),
  );
  return svgElement(
    "svg",
    { viewBox: "0 0 40 40", ...attributes },
    svgElement("rect", { x: "1", y: "1", width: "38", height: "38", rx: "8" }),
    ...(pips.length ? pips : [svgElement("text", { x: "20", y: "27" }, whole(face))]),
  );
}
