// The Risk calculator: a battle, the armies needed, one round, or dice already rolled.

import { readKey } from "./address.js";
import { all, clicked } from "./dom.js";
import { Modes } from "./modes.js";
import { RolledDice } from "./rolled-dice.js";
import { RouteList } from "./route-list.js";
import { RuleEditor } from "./rule-editor.js";
import { offerRules, showStackers, stackChosen } from "./rule-picker.js";
/** @import { Plan, RiskRequest, Ruling } from "../engine/reading/risk.js" */
/** @import { Calculator, Fields } from "./calculators.js" */

/** @param {Fields} fields @returns {Calculator} */
export function riskCalculator(fields) {
  const { form } = fields;
  const [modes, route, editor] = [new Modes(fields), new RouteList(fields), new RuleEditor(fields)];
  const rolled = new RolledDice(fields, route, modes);
  const number = (/** @type {string} */ name) => fields.number(name) ?? 0;
  form.addEventListener("input", stackChosen, { capture: true });
  form.addEventListener("input", () => (showStackers(form), editor.follow()));
  form.addEventListener("click", (event) => {
    const target = clicked(event, "[data-target]")?.dataset.target;
    if (!target) return;
    fields.get("target").value = target;
    fields.changed();
  });

  /** @param {Ruling} ruling @returns {Plan} */
  function plan(ruling) {
    const [onTerritory, stop] = [fields.get("on-territory").checked, number("stop-with")];
    const stopAt = stop > 0 ? stop - Number(onTerritory) : stop;
    return { ...ruling, route: route.read(), onTerritory, stopAt, reserve: number("reserve") };
  }

  /** @returns {RiskRequest} */
  function request() {
    const kind = modes.chosen;
    const ruling = { rules: fields.get("rules").value, changes: editor.changes, isCompared: editor.isCompared };
    if (kind === "need") return { kind, args: { target: `${fields.get("target").value}%`, ...plan(ruling) } };
    if (kind === "rolled") return { kind, args: rolled.question(ruling) };
    if (kind !== "round") return { kind: "battle", args: { attackers: number("attackers"), ...plan(ruling) } };
    const [attackers, defenders] = [number("attack-dice"), number("defence-dice")];
    return { kind, args: { ...ruling, attackers, defenders, countsDice: true } };
  }

  return {
    restoring: () => {
      for (const select of /** @type {HTMLSelectElement[]} */ (all(form, "[name=rules], [name=first-rules]")))
        offerRules(select, readKey(select.name) ?? select.value);
    },
    restored: () => (modes.restore(), route.restore(), editor.restore(), showStackers(form)),
    question: () => ({ kind: "risk", args: request() }),
    shown: (shown) => rolled.offerToCarryOn("pairs" in shown ? shown.pairs : undefined),
  };
}
