// What a rule set makes of dice once they are rolled. The twin of risk/rules.py.

/** @import { Keys } from "./keys.js" */

/**
 * @typedef {"attacker" | "defender"} Side
 * @typedef {{attack?: number, defence?: number, loser?: Side}} Pair
 */

/**
 * Pair the dice from the highest down; a die without a partner does nothing.
 * @param {number[]} attack @param {number[]} defence @param {Keys} keys @returns {Pair[]}
 */
export function paired(attack, defence, keys) {
  const [attacking, defending] = [ranked(attack, keys, "attacker"), ranked(defence, keys, "defender")];
  return Array.from({ length: Math.max(attack.length, defence.length) }, (_, rank) => {
    const pair = { attack: attacking[rank], defence: defending[rank] };
    if (rank >= Math.min(attack.length, defence.length)) return pair;
    return { ...pair, loser: beats(pair.attack, pair.defence, keys) ? "defender" : "attacker" };
  });
}

/** Sorted, given their bonuses, and sorted again. @param {number[]} faces @param {Keys} keys @param {Side} side */
export function ranked(faces, keys, side) {
  const [bonus, [lowest = -Infinity, highest = Infinity]] = [keys[`${side}_bonus`], keys.clamp];
  return [...faces]
    .sort((a, b) => b - a)
    .map((face, rank) => Math.min(Math.max(face + (bonus[rank] ?? 0), lowest), highest))
    .sort((a, b) => b - a);
}

/** @param {number} attack @param {number} defence @param {Keys} keys */
export function beats(attack, defence, { ties }) {
  return attack > defence || (attack === defence && ties === "attacker");
}

/** @param {number} attackDice @param {number} defenceDice @param {Keys} keys */
export function mayAttack(attackDice, defenceDice, keys) {
  return !keys.attacker_matches_dice || attackDice >= defenceDice;
}

/** Whether the defender, having seen this attack, rolls only one die. @param {number[]} rankedAttack @param {Keys} keys */
export function defenderHolds(rankedAttack, { defender_holds_at: least }) {
  return least !== null && rankedAttack.length > 1 && rankedAttack[1] >= least;
}
