// The odds of a roll that gives a name or a record.

import { relabelled } from "../counting/combine.js";
import { Distribution } from "../counting/distribution.js";
import { inOrder } from "../counting/integers.js";
import { storedFields } from "./resolve/kinds.js";
/** @import { Ratio } from "../ratio.js" */
/** @import { Evaluated } from "./evaluate/evaluation.js" */
/** @import { Kind } from "./resolve/kinds.js" */

/** The exact odds of a roll that gives a name. */
export class Names {
  /**
   * @param {Map<string, bigint>} ways In the order written. @param {bigint} total
   * @param {string[]} cut If an endless roll was cut off, the names that those cases may give.
   */
  constructor(ways, total, cut) {
    this.ways = ways;
    this.total = total;
    this.cut = cut;
    this.outcomes = [...ways.keys()];
  }

  /** Of a name, or of any of several. @param {...any} names @returns {Ratio} */
  chance(...names) {
    const within = this.cut.filter((name) => names.includes(name)).length;
    const n = names.reduce((ways, name) => ways + (this.ways.get(name) ?? 0n), 0n);
    return { n, d: this.total, isEstimate: within > 0 && within < this.cut.length };
  }
}

/** The exact odds of a roll that gives a record: of each field, and of their values together. */
export class Joint {
  /** @param {Map<string, Distribution | Names>} fields @param {[any[], bigint][]} ways @param {bigint} total */
  constructor(fields, ways, total) {
    this.fields = fields;
    this.ways = ways;
    this.total = total;
    this.table = new Map(ways.map(([values, n]) => [JSON.stringify(values), n]));
  }

  /** Of these values, one for each field in the order written. @param {any[]} values @returns {Ratio} */
  chance(values) {
    const isEstimate = [...this.fields.values()].some((field, i) => field.chance(values[i]).isEstimate);
    return { n: this.table.get(JSON.stringify(values)) ?? 0n, d: this.total, isEstimate };
  }
}

/** @param {Evaluated} evaluated @param {Kind} kind */
export function resultOf({ odds, fieldCuts, nameRanks }, kind) {
  if (kind.sort !== "record") return oneValue(odds, kind, nameRanks);
  const places = kind.fields.map(([name]) => storedFields(kind).indexOf(name));
  const fields = places.map((place, i) => {
    const ways = relabelled(odds.table, (record) => record[place]);
    return oneValue(
      new Distribution(ways, odds.total, fieldCuts ? fieldCuts[place] : odds.cut),
      kind.fields[i][1],
      nameRanks,
    );
  });
  const orders = fields.map(({ outcomes }) => new Map(outcomes.map((outcome, rank) => [outcome, rank])));
  const rows = [...odds.table].map(([record, n]) => {
    const values = places.map((place) => record[place]);
    return { values, n, order: values.map((value, i) => orders[i].get(value)) };
  });
  const named = new Map(kind.fields.map(([name], i) => [name, fields[i]]));
  return new Joint(
    named,
    rows.sort(inOrder).map(({ values, n }) => [values, n]),
    odds.total,
  );
}

/** @param {Distribution} odds @param {Kind} kind @param {Map<string, number>} [ranks] */
function oneValue(odds, { sort, names }, ranks) {
  if (sort !== "name") return odds;
  const ways = new Map(names.map((name) => [name, 0n]));
  for (const [name, n] of odds.ways) ways.set(name, n);
  const { cut } = odds;
  const mayBeCut = (/** @type {number} */ rank = Infinity) => cut && cut.low <= rank && rank <= cut.high;
  return new Names(
    ways,
    odds.total,
    names.filter((name) => mayBeCut(ranks?.get(name))),
  );
}
