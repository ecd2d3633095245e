// The odds of a roll that gives a name or a record.

import { relabelled } from "../counting/combine.js";
import { Distribution } from "../counting/distribution.js";
import { inOrder } from "../counting/integers.js";
import { storedFields } from "./resolve/kinds.js";
/** @import { Interval } from "../counting/intervals.js" */
/** @import { Ratio } from "../ratio.js" */
/** @import { Kind } from "./resolve/kinds.js" */

/** The exact odds of a roll that gives a name. */
export class Names {
  /** @param {Map<string, bigint>} ways In the order written. @param {bigint} total @param {boolean} isCut */
  constructor(ways, total, isCut) {
    this.ways = ways;
    this.total = total;
    this.isCut = isCut;
    this.outcomes = [...ways.keys()];
  }

  /** @param {any} name @returns {Ratio} */
  chance(name) {
    return { n: this.ways.get(name) ?? 0n, d: this.total, isEstimate: this.isCut };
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

/** @param {Distribution} odds @param {Kind} kind @param {(Interval | undefined)[]} [fieldCuts] */
export function resultOf(odds, kind, fieldCuts) {
  if (kind.sort !== "record") return oneValue(odds, kind);
  const places = kind.fields.map(([name]) => storedFields(kind).indexOf(name));
  const fields = places.map((place, i) => {
    const ways = relabelled(odds.table, (record) => record[place]);
    return oneValue(new Distribution(ways, odds.total, fieldCuts ? fieldCuts[place] : odds.cut), kind.fields[i][1]);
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

/** @param {Distribution} odds @param {Kind} kind */
function oneValue(odds, { sort, names }) {
  if (sort !== "name") return odds;
  const ways = new Map(names.map((name) => [name, 0n]));
  for (const [name, n] of odds.ways) ways.set(name, n);
  return new Names(ways, odds.total, Boolean(odds.cut));
}
