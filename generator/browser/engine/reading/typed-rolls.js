// Makes a roll of typed notation, and refuses at once whatever would be refused later or is seldom meant.

import { OddsbookError } from "../errors.js";
import { Depth, RolledDie } from "../language/evaluate/die.js";
import { rollsOf } from "../language/sweeps.js";
import { Rulebook } from "../language/syntax/rulebook.js";
import { tidied } from "../language/syntax/scanner.js";
import { is, varies } from "../language/syntax/tree.js";
import { descendants, keptRanks, termNumbers } from "../language/syntax/walk.js";
import { oddities } from "./oddities/find.js";
/** @import { Roll } from "../language/roll.js" */
/** @import { Definition } from "../language/syntax/rulebook.js" */
/** @import { Term } from "../language/syntax/tree.js" */
/** @import { Place } from "./spans/tokens.js" */

/**
 * @typedef {{text: string, roll?: Roll}} Note Its text ends with the other spelling, and the roll is that spelling.
 * @typedef {object} TypedRoll
 * @property {string} label Empty if it was given none.
 * @property {string} typed
 * @property {Roll} roll Its text is the plain notation.
 * @property {Note[]} notes
 * @property {boolean} [isAside] It is listed beside the answer, as a roll to hit is beside its damage.
 * @property {Place[]} [unused] The places of the prose that was left over.
 */

export const MOST_NOTES = 10;

/** The defs in a text. They hide the content's rules from that text, but not from each other. */
export class TypedRules extends Rulebook {
  /** @param {Definition[]} definitions @param {Rulebook} outer */
  constructor(definitions, outer) {
    super(definitions);
    this.outer = outer;
  }

  /** @param {string} name */
  get(name) {
    return super.get(name) ?? this.outer.get(name);
  }

  keys() {
    return new Set([...super.keys(), ...this.outer.keys()]).keys();
  }
}

export class Roller {
  /** @param {number | undefined} depth @param {Rulebook} rules */
  constructor(depth, rules) {
    this.depth = depth;
    this.rules = rules;
  }

  /** Some faults, such as rerolling a face that is not there, show only in working the roll out. Find them now. @param {string} notation */
  roll(notation) {
    const [roll] = rollsOf(notation, this.depth, this.rules);
    if (descendants(roll.tree).some((node) => is(node, "Term") && isFaulty(node))) void roll.result;
    return roll;
  }

  /** @param {string} notation @returns {TypedRoll} */
  typedRoll(notation) {
    const roll = this.roll(notation);
    const found = oddities(roll.tree, { text: tidied(notation) });
    for (const oddity of found) if (!oddity.isNote) throw oddity.error();
    const notes = found.slice(0, MOST_NOTES).flatMap(({ cause, offers }) => this.notes(cause, offers[0].text));
    return { label: "", typed: notation, roll, notes };
  }

  /** @param {string} text @param {string} notation @returns {Note[]} */
  notes(text, notation) {
    try {
      return [{ text: `${text} ${notation}`, roll: this.roll(notation) }];
    } catch (error) {
      if (!(error instanceof OddsbookError)) throw error;
      return []; // No note is better than one whose spelling is refused.
    }
  }
}

/** @param {Term} term */
function isFaulty(term) {
  const { count, source, keeps, span } = term;
  if (termNumbers(term).some((number) => number !== count)) return false;
  try {
    if (source.kind === "Die" && varies(source)) new RolledDie(source, Number, span, new Depth(1)).totals();
  } catch (error) {
    if (error instanceof OddsbookError) return true;
    throw error;
  }
  return typeof count === "number" && !keptRanks(keeps, count);
}
