// The chance that rolled scores meet a set of minimums. The twin of stats/thresholds.py.

/** @import { Distribution } from "../counting/distribution.js" */
/** @import { Ratio } from "../ratio.js" */

const MOST_TRIES_TO_TIE = 7n; // Past this, no chance can hit a whole percentage exactly.

/** For one character. @param {number[]} minimums @param {Distribution} score @param {number} rolls @param {boolean} inOrder */
export function chanceOfOneTry(minimums, score, rolls, inOrder) {
  const { total } = score;
  const short = minimums.map((minimum) => score.waysAtMost(minimum - 1));
  const isEstimate = minimums.some((minimum) => score.chance(minimum, Infinity).isEstimate);
  if (!inOrder) return { n: arrangedWays(short, total, rolls), d: total ** BigInt(rolls), isEstimate };
  return { n: short.reduce((ways, miss) => ways * (total - miss), 1n), d: total ** BigInt(short.length), isEstimate };
}

/** @param {Ratio} once @param {number | bigint} tries @returns {Ratio} */
export function chanceInTries({ n, d, isEstimate }, tries) {
  const every = d ** BigInt(tries);
  return { n: every - (d - n) ** BigInt(tries), d: every, isEstimate };
}

/**
 * Bolshev's recursion. A failing roll has a first minimum that it misses, going down from the highest:
 * exactly the scores before it pass, and every other score falls short of it.
 * @param {bigint[]} short For each minimum, the ways for one score to miss it.
 * @param {bigint} total @param {number} rolls
 */
function arrangedWays(short, total, rolls) {
  const hardestFirst = [...short].sort((a, b) => (a > b ? -1 : 1));
  const passing = [1n];
  for (let met = 1; met <= short.length; met++) {
    const dice = BigInt(met < short.length ? met : rolls);
    let [ways, picks] = [total ** dice, 1n];
    for (let passed = 0n; passed < met; passed++) {
      ways -= picks * passing[Number(passed)] * hardestFirst[Number(passed)] ** (dice - passed);
      picks = (picks * (dice - passed)) / (passed + 1n);
    }
    passing.push(ways);
  }
  return passing[short.length];
}

/**
 * The fewest tries that reach a whole percentage below 100, for a chance above 0. Six 18s need 10**13 tries, too many
 * for an exact power, so it is taken rounded down and rounded up, to more places until both agree.
 * @param {Ratio} once @param {bigint} percent
 */
export function triesNeeded(once, percent) {
  for (let places = 64n + 2n * BigInt((once.d / once.n).toString(2).length); ; places *= 2n) {
    const [least, most] = [0n, 1n].map((up) => triesWhenRounding(once, percent, places, up));
    if (least === most) return least;
    const exact = least <= MOST_TRIES_TO_TIE && chanceInTries(once, least);
    if (exact && exact.n * 100n >= exact.d * percent) return least;
  }
}

/** @param {Ratio} once @param {bigint} percent @param {bigint} places Binary. @param {bigint} up 1 to round up. */
function triesWhenRounding({ n, d }, percent, places, up) {
  const fallsShort = (/** @type {bigint} */ allMiss) => allMiss * 100n > (100n - percent) << places;
  const times = (/** @type {bigint} */ a, /** @type {bigint} */ b) => ((a * b) >> places) + up;
  const squares = [((d - n) << places) / d + up];
  for (let last = squares[0]; fallsShort(last);) squares.push((last = times(last, last)));
  let [tooFew, allMiss] = [0n, 1n << places];
  for (let bit = squares.length - 1; bit >= 0; bit--) {
    const further = times(allMiss, squares[bit]);
    if (fallsShort(further)) [tooFew, allMiss] = [tooFew + (1n << BigInt(bit)), further];
  }
  return tooFew + 1n;
}

/** The mean of the score at a rank, with 0 the highest. @param {Distribution} score @param {number} rolls @param {number} rank */
export function meanAtRank(score, rolls, rank) {
  let [n, previous] = [0n, 0];
  for (const outcome of score.outcomes) {
    n += BigInt(outcome - previous) * chanceOfOneTry(Array(rank + 1).fill(outcome), score, rolls, false).n;
    previous = outcome;
  }
  return { n, d: score.total ** BigInt(rolls) };
}
