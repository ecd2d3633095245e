// The limits on a job. Their figures and words come from limits.py, with the language's data.

import { OddsbookError } from "./errors.js";
import { grouped } from "./words.js";

export class Limit {
  most = Infinity;
  unit = "";
  fix = "";

  /** With no subject, the open budget gives its own. @param {number} amount */
  check(amount, subject = "") {
    if (amount > this.most) throw new TooLarge(this, amount, subject);
  }
}

/** A job past a limit. Code further out, which knows more, may fill in the subject and the fix. */
export class TooLarge extends OddsbookError {
  /** @param {Limit} limit @param {number} amount */
  constructor(limit, amount, subject = "", fix = "") {
    super();
    this.limit = limit;
    this.amount = amount;
    this.subject = subject;
    this.fix = fix;
  }

  get message() {
    const { most, unit, fix } = this.limit;
    const figure = this.amount < 1e15 ? grouped(Math.max(Math.round(this.amount), most + 1)) : "far too many";
    return `${this.subject || "it"} needs ${figure} ${unit}; the limit is ${grouped(most)}. ${this.fix || fix}`;
  }
}

export const limits = {
  LENGTH: new Limit(),
  PASTED: new Limit(),
  SEVERAL: new Limit(),
  SWEEP: new Limit(),
  EXPANSIONS: new Limit(),
  NESTING: new Limit(),
  DICE: new Limit(),
  SIDES: new Limit(),
  DEPTH: new Limit(),
  DIGITS: new Limit(),
  OUTCOMES: new Limit(),
  MEMORY: new Limit(),
  REMEMBERED: new Limit(),
  WORK: new Limit(),
  CALLS: new Limit(),
  RECURSION: new Limit(),
  PROGRAM: new Limit(),
  OUTPUTS: new Limit(),
  SEQUENCE: new Limit(),
  CALL_DEPTH: new Limit(),
  ROLLS: new Limit(),
  TRIES: new Limit(),
  FRACTION: new Limit(),
  ARMIES: new Limit(),
  TERRITORIES: new Limit(),
  ROUND_DICE: new Limit(),
};

/** @param {Record<string, [number, string, string]>} given */
export function setLimits(given) {
  for (const [name, limit] of Object.entries(limits)) [limit.most, limit.unit, limit.fix] = given[name];
}
