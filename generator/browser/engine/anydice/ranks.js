// The total of the dice at some ranks in a pool, without listing its rolls.

import { charge, productSteps } from "../budget.js";
import { Distribution, certain } from "../counting/distribution.js";
import { tally } from "../counting/integers.js";
import { keptTotal } from "../counting/pools.js";
import { Dice, EMPTY, checked } from "./values.js";

/**
 * Rank 0 is the highest die. A rank that is listed twice counts twice, and one outside the pool adds nothing.
 * @param {Dice} dice @param {number[]} ranks
 */
export function totalOfRanks(dice, ranks) {
  if (dice === EMPTY) return EMPTY;
  charge(ranks.length);
  const inside = ranks.filter((rank) => rank >= 0 && rank < dice.count).sort((a, b) => a - b);
  if (!inside.length) return new Dice(certain(0));
  const [start, stop] = [inside[0], inside[inside.length - 1] + 1];
  if (inside.every((rank, i) => rank === start + i) && (start === 0 || stop === dice.count))
    return new Dice(keptTotal([[dice.die, dice.count]], { start, stop }));
  const times = Array(stop).fill(0);
  for (const rank of inside) times[rank]++;
  checked((dice.largest / dice.count) * inside.length);
  return new Dice(faceByFace(dice.die, dice.count, times));
}

/**
 * Go down the faces, until every rank that counts has one. The other dice may then show anything lower.
 * @param {Distribution} die @param {number} count @param {number[]} times
 */
function faceByFace(die, count, times) {
  const [reach, counted] = [times.length, [0]];
  for (const each of times) counted.push(counted[counted.length - 1] + each);
  const steps = productSteps((count * die.bits) / 2, (count * die.bits) / 2);
  /** By the dice placed, and their total. @type {Map<number, bigint>[]} */
  const waiting = times.map((_, placed) => new Map(placed ? [] : [[0, 1n]]));
  const done = new Map();
  let lower = die.total;
  for (const [face, ways] of [...die.ways].reverse()) {
    lower -= ways;
    for (let placed = reach - 1; placed >= 0; placed--) {
      const [left, totals] = [BigInt(count - placed), waiting[placed]];
      if (!totals.size) continue;
      charge((reach - placed + 1) * (totals.size + 4) * steps);
      let [finishing, picks] = [(ways + lower) ** left, 1n];
      for (let showing = 0; showing < reach - placed; showing++) {
        finishing -= picks * lower ** (left - BigInt(showing));
        if (showing)
          addTo(waiting[placed + showing], totals, face * (counted[placed + showing] - counted[placed]), picks);
        picks = (picks * ways * (left - BigInt(showing))) / BigInt(showing + 1);
      }
      addTo(done, totals, face * (counted[reach] - counted[placed]), finishing);
    }
  }
  return new Distribution(done, die.total ** BigInt(count));
}

/** @param {Map<number, bigint>} target @param {Map<number, bigint>} totals @param {number} gain @param {bigint} weight */
function addTo(target, totals, gain, weight) {
  for (const [total, ways] of totals) tally(target, total + gain, ways * weight);
}
