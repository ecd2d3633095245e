// What a roll's `best` or `worst` says to do, in the words of a block's `advice`. The twin of pages/games/advice.py.

import { decimal, percent } from "../../display/numbers.js";
import { words } from "../../language/wording.js";
/** @import { Asked, GameSpec } from "./calculator.js" */

const MOST_OPTIONS = 4;

/** The best few, best first. None, if there is no choice or something must be rolled before it. @param {GameSpec} spec @param {Asked} asked */
export function optionsOf({ illegal }, { question, roll }) {
  const [choice, another] = question.advice ? roll.choices : [];
  if (!choice || another || choice.when) return [];
  const legal = choice.options.filter(({ mean }) => illegal === null || mean.n !== BigInt(illegal) * mean.d);
  const hold = words("hold", { dice: "" });
  return legal.slice(0, MOST_OPTIONS).map(({ text, mean }) => {
    const held = text.startsWith(hold) ? text.slice(hold.length) : undefined;
    const picked = held ?? text.split(words("pick", { name: "", value: "" })).at(-1) ?? text;
    return {
      label: question.advice.split("$choice").join(picked),
      shown: (choice.isChance ? percent : decimal)(mean),
      isBest: mean.n * legal[0].mean.d === legal[0].mean.n * mean.d,
      held,
    };
  });
}
