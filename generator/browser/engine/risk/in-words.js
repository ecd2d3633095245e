// A rule set in plain words. The twin of risk/in_words.py.

import { listed, spelled } from "../words.js";
/** @import { Keys } from "./keys.js" */
/** @import { Side } from "./rules.js" */

const RANKS = ["highest", ..."second third fourth fifth sixth".split(" ").map((nth) => `${nth}-highest`)];

/** @param {Keys} keys */
export function rulesInWords(keys) {
  const { clamp, ties, defender_holds_at: holdsAt } = keys;
  const clauses = [
    diceInWords("attacker", keys.attacker_dice),
    diceInWords("defender", keys.defender_dice),
    `The highest dice are compared in pairs, and the ${ties} wins ties.`,
    bonusInWords("attacker", keys.attacker_bonus),
    bonusInWords("defender", keys.defender_bonus),
    clamp.length && `No die counts below ${clamp[0]} or above ${clamp[1]}.`,
    keys.attacker_matches_dice && "The attack ends once the attacker would roll fewer dice than the defender.",
    holdsAt !== null &&
      "The defender sees the attack first, and rolls one die when the attacker's second-highest die " +
        `is ${holdsAt} or more.`,
  ];
  return clauses.filter(Boolean).join(" ");
}

/** @param {number} rank With 0 the highest. */
export function rankName(rank) {
  return RANKS[rank] ?? `number ${rank + 1}`;
}

/** @param {Side} side @param {string[]} dice */
function diceInWords(side, dice) {
  if (new Set(dice).size > 1) return `The ${side} rolls one die for each army, in the order ${listed(dice)}.`;
  const number = dice.length > 1 ? `up to ${spelled(dice.length)}` : "one";
  // One "3d6" is a single total, not three dice.
  if (!/^[dw]/.test(dice[0])) return `The ${side} rolls ${number} of ${dice[0]}, each total counting as one die.`;
  return `The ${side} rolls ${number} ${dice[0]}.`;
}

/** @param {Side} side @param {number[]} bonus */
function bonusInWords(side, bonus) {
  const changes = bonus.flatMap((amount, rank) =>
    amount ? `${amount > 0 ? "+" : "−"}${Math.abs(amount)} on the ${rankName(rank)} die` : [],
  );
  return changes.length && `The ${side} gets ${listed(changes)}, and the dice are then sorted again.`;
}
