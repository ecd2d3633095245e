// The Risk calculator: a battle, the armies needed, one round, or dice already rolled.

import { whole } from "../engine/display/numbers.js";
import { readFaces } from "../engine/reading/risk.js";
import { tidy } from "../engine/reading/typed.js";
import { Asker } from "./asker.js";
import { all, clicked, element, fill } from "./dom.js";
import { Modes } from "./modes.js";
import { RouteList } from "./route-list.js";
/** @import { Plan, RiskRequest } from "../engine/reading/risk.js" */
/** @import { Calculator, Fields } from "./calculators.js" */

const MOST_KEYS = 20; // Higher faces are typed.

/** @param {Fields} fields @returns {Calculator} */
export function riskCalculator(fields) {
  const [modes, route] = [new Modes(fields), new RouteList(fields)];
  const number = (/** @type {string} */ name) => fields.number(name) ?? 0;
  const faces = (/** @type {string} */ name) => readFaces(tidy(fields.get(name).value));
  fields.form.addEventListener("click", (event) => tapped(event, fields) && fields.changed());

  /** @param {string} rules @returns {Plan} */
  function plan(rules) {
    const [onTerritory, stop] = [fields.get("on-territory").checked, number("stop-with")];
    const stopAt = stop > 0 ? stop - Number(onTerritory) : stop;
    return { route: route.read(), rules, onTerritory, stopAt, reserve: number("reserve") };
  }

  /** @returns {Promise<RiskRequest>} */
  async function request() {
    const [kind, rules] = [modes.chosen, fields.get("rules").value];
    if (kind === "need") return { kind, args: { target: `${fields.get("target").value}%`, ...plan(rules) } };
    if (kind === "round")
      return { kind, args: { attackers: number("attack-dice"), defenders: number("defence-dice"), rules } };
    if (kind !== "rolled") return { kind: "battle", args: { attackers: number("attackers"), ...plan(rules) } };
    await showFaces(fields.form, rules);
    return { kind, args: { attack: faces("attack"), defence: faces("defence"), rules } };
  }

  return {
    restored: () => {
      modes.restore();
      route.restore();
    },
    question: async () => ({ kind: "risk", args: await request() }),
  };
}

/** Returns whether a key changed a field. @param {Event} event @param {Fields} fields */
function tapped(event, fields) {
  const key = clicked(event, "[data-face], [data-undo], [data-target], [data-new-roll]");
  if (!key) return false;
  const { face, target, newRoll } = key.dataset;
  if (target) fields.get("target").value = target;
  else if (newRoll !== undefined) for (const side of ["attack", "defence"]) fields.get(side).value = "";
  else {
    const field = fields.get(key.closest("fieldset")?.dataset.side ?? "");
    const dice = field.value.split(/[ ,]+/).filter(Boolean);
    field.value = (face ? [...dice, face] : dice.slice(0, -1)).join(", ");
  }
  return true;
}

/** A key for each face that a side's dice can show. @param {HTMLFormElement} form @param {string} rules */
async function showFaces(form, rules) {
  const [attacker, defender] = await new Asker().ask({ kind: "riskFaces", args: { rules } });
  all(form, ".faces").forEach((keys, place) => {
    const [who, side] = place ? ["Defender", defender] : ["Attacker", attacker];
    const faces = side.slice(0, MOST_KEYS);
    if (keys.dataset.faces === String(faces)) return; // Keys made afresh would lose the focus.
    keys.dataset.faces = String(faces);
    const key = (/** @type {number} */ face) =>
      element("button", { type: "button", "data-face": `${face}`, "aria-label": `${who} rolled ${face}` }, whole(face));
    fill(keys, faces.map(key));
  });
}
