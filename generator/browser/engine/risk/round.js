// Every round that a rule set allows, for rules that the site has no table of. It sets the sorted attacks against the
// sorted defences, as risk/round.py does where there is a bonus.

import { charge, paced, spread } from "../budget.js";
import { gcd, product, tally } from "../counting/integers.js";
import { limits } from "../limits.js";
import { beats, defenderHolds, mayAttack, ranked } from "./rules.js";
/** @import { Distribution } from "../counting/distribution.js" */
/** @import { Keys } from "./keys.js" */
/** @import { Side } from "./rules.js" */

/**
 * @typedef {object} Rounds A chance is a weight over `scale` to the power of the armies lost.
 * @property {string | bigint} scale
 * @property {[number, number, string | bigint][][][]} rounds By the dice of each side: the losses of each, and their weight.
 * @property {number[]} [cutFrom] For each side, the fewest armies that roll a die with no last outcome.
 * @typedef {{rolls: [number[], bigint][], total: bigint}} SortedRolls
 * @typedef {{lost: number, killed: number, n: bigint, d: bigint}} Result
 */

const STEPS_PER_ROLL = 25;
const LARGEST_TRIAL_FACTOR = 1000n;
const FEWER_DICE = "Roll fewer or smaller dice.";

/** Whether these armies roll a die that may win where its counted faces never do. @param {Rounds} rules @param {number[]} armies Attacking, then defending. */
export function isCut({ cutFrom = [] }, ...armies) {
  return cutFrom.some((fewest, side) => armies[side] >= fewest);
}

/** @param {Keys} keys @param {Record<Side, Distribution[]>} dice @returns {Rounds} */
export function everyRound(keys, dice) {
  const mostPairs = Math.min(dice.attacker.length, dice.defender.length);
  const [attacks, defences] = /** @type {const} */ (["attacker", "defender"]).map((side) =>
    rankedRolls(dice[side], keys, side, mostPairs),
  );
  /** @type {Result[][][]} */
  const results = attacks.map(() => defences.map(() => []));
  const allowed = product([[...attacks.keys()], [...defences.keys()]]).filter(([a, d]) => mayAttack(a, d, keys));
  paced(spread(allowed), ([a, d]) => (results[a][d] = oneRound(attacks[a], defences, d, keys)), FEWER_DICE);
  const scale = results
    .flat(2)
    .map(({ lost, killed, n, d }) => leastRoot(d / gcd(n, d), lost + killed))
    .reduce((a, b) => (a * b) / gcd(a, b), 1n);
  /** @param {Result} result @returns {[number, number, bigint]} */
  const weighted = ({ lost, killed, n, d }) => [lost, killed, (n * scale ** BigInt(lost + killed)) / d];
  const cutFrom = [dice.attacker, dice.defender].map((side) => side.findIndex((die) => die.cut) + 1 || Infinity);
  return { scale, cutFrom, rounds: results.map((row) => row.map((round) => round.map(weighted))) };
}

/**
 * A side's dice as they are compared, for one die, then two, and so on.
 * @param {Distribution[]} dice @param {Keys} keys @param {Side} side @param {number} pairs @returns {SortedRolls[]}
 */
function rankedRolls(dice, keys, side, pairs) {
  const bonus = keys[`${side}_bonus`];
  // A bonus may lift a low die into a pair, and a penalty may sink a high one out.
  const canPair = Math.max(bonus.length, pairs + bonus.filter((amount) => amount < 0).length);
  /** @type {SortedRolls} */
  let highest = { rolls: [[[], 1n]], total: 1n };
  return dice.map((die) => {
    charge(highest.rolls.length * die.outcomes.length * STEPS_PER_ROLL);
    const next = new Map();
    for (const [roll, ways] of highest.rolls)
      for (const [face, n] of die.ways)
        tally(next, String([...roll, face].sort((a, b) => b - a).slice(0, canPair)), ways * n);
    limits.OUTCOMES.check(next.size);
    highest = {
      rolls: [...next].map(([key, ways]) => [key.split(",").map(Number), ways]),
      total: highest.total * die.total,
    };
    return { ...highest, rolls: highest.rolls.map(([roll, ways]) => [ranked(roll, keys, side).slice(0, pairs), ways]) };
  });
}

/** Best for the attacker first. @param {SortedRolls} attack @param {SortedRolls[]} defences @param {number} place Of the defender's full dice. @param {Keys} keys */
function oneRound(attack, defences, place, keys) {
  const d = attack.total * defences[place].total;
  /** @type {Map<string, Result>} */
  const results = new Map();
  for (const holds of [false, true]) {
    const attacks = attack.rolls.filter(([roll]) => defenderHolds(roll, keys) === holds);
    if (!attacks.length) continue;
    const defence = defences[holds ? 0 : place];
    const pairs = Math.min(attacks[0][0].length, defence.rolls[0][0].length);
    /** @type {[number[], bigint[]][]} */
    const start = defence.rolls.map(([roll, ways]) => [roll.slice(0, pairs), [ways]]);
    waysByWins(attacks, start, keys).forEach((ways, killed) => {
      const [lost, n] = [pairs - killed, (ways * defences[place].total) / defence.total];
      const before = results.get(`${lost} ${killed}`)?.n ?? 0n;
      if (n) results.set(`${lost} ${killed}`, { lost, killed, n: before + n, d });
    });
  }
  return [...results.values()].sort((a, b) => a.lost - a.killed - (b.lost - b.killed));
}

/**
 * Attacks with the same highest die settle that rank together, after which defences that differ only there merge.
 * @param {[number[], bigint][]} attacks
 * @param {[number[], bigint[]][]} defences Each with its ways by the ranks that the attacker has won so far.
 * @param {Keys} keys @returns {bigint[]}
 */
function waysByWins(attacks, defences, keys) {
  if (!defences[0][0].length) {
    const attackWays = attacks.reduce((all, [, ways]) => all + ways, 0n);
    return defences[0][1].map((ways) => ways * attackWays);
  }
  /** @type {Map<number, [number[], bigint][]>} */
  const byHighest = new Map();
  for (const [[face, ...lower], ways] of attacks) {
    if (!byHighest.has(face)) byHighest.set(face, []);
    byHighest.get(face)?.push([lower, ways]);
  }
  charge(byHighest.size * defences.length * (4 + defences[0][1].length));
  const lowerDice = defences.map(([roll]) => String(roll.slice(1)));
  /** @type {bigint[]} */
  const total = [];
  for (const [face, lower] of byHighest) {
    /** @type {Map<string, [number[], bigint[]]>} */
    const onward = new Map();
    defences.forEach(([roll, soFar], place) => {
      const merged = onward.get(lowerDice[place]) ?? [roll.slice(1), Array(soFar.length + 1).fill(0n)];
      onward.set(lowerDice[place], merged);
      const won = Number(beats(face, roll[0], keys));
      soFar.forEach((ways, wins) => (merged[1][wins + won] += ways));
    });
    waysByWins(lower, [...onward.values()], keys).forEach((ways, wins) => (total[wins] = (total[wins] ?? 0n) + ways));
  }
  return total;
}

/** A small number whose power is a multiple of this one. @param {bigint} number @param {number} power */
function leastRoot(number, power) {
  let root = 1n;
  for (let factor = 2n; factor <= LARGEST_TRIAL_FACTOR && number > 1n; factor++)
    for (let times = 0; number % factor === 0n; number /= factor) if (times++ % power === 0) root *= factor;
  return root * number;
}
