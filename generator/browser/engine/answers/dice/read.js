// Typed text as rolls, or as a refusal that shows its place and the figure of each thing that it could mean.

import { withBudget } from "../../budget.js";
import { figureOf } from "../../display/dice.js";
import { percent } from "../../display/numbers.js";
import { OddsbookError, quoted } from "../../errors.js";
import { NotationError } from "../../language/syntax/source.js";
import { message } from "../../language/wording.js";
import { limits } from "../../limits.js";
import { isDefinition, statements } from "../../reading/lines.js";
import { readRolls, TypedError } from "../../reading/pasted.js";
import { capitalised, Refusal } from "../../refusal.js";
/** @import { Aside } from "../../display/answer.js" */
/** @import { Roll } from "../../language/roll.js" */
/** @import { Rulebook } from "../../language/syntax/rulebook.js" */
/** @import { Offer } from "../../language/syntax/source.js" */
/** @import { Place } from "../../refusal.js" */
/** @import { Curve } from "./tables.js" */

/**
 * @typedef {{typed: string, depth?: number}} RollsQuestion
 * @typedef {{label: string, typed: string, roll: Roll}} Labelled
 * @typedef {Labelled & Curve} Named
 * @typedef {{rolls: Named[], asides: Aside[]}} Read
 */

export const LONGEST_NAME = 60; // Characters.
const STEPS_FOR_ASIDES = 4e6; // Figures that nobody asked for must not hold up the answer.

export class RollReader {
  stepsLeft = STEPS_FOR_ASIDES;

  /** @param {Rulebook} rules @param {number} [depth] */
  constructor(rules, depth) {
    this.rules = rules;
    this.depth = depth;
  }

  /** @param {string} typed @returns {Read} */
  read(typed) {
    try {
      const rolls = readRolls(typed, this.depth, this.rules);
      const asides = rolls.flatMap((each) => each.notes.map((note) => this.noteAside(note, each, typed)));
      return { rolls: named(rolls), asides };
    } catch (error) {
      if (error instanceof TypedError) return this.totalFirst(error, typed);
      throw error instanceof NotationError ? refusalInWorking(error, typed) : error;
    }
  }

  /** `2d6 >= 5` counts dice in some rollers. The total is the answer, and the count stands beside it. @param {TypedError} error @param {string} typed */
  totalFirst(error, typed) {
    const [count, total] = ["to_count", "to_compare_total"].map((key) =>
      error.offers.find(({ meaning }) => meaning === message(key)),
    );
    if (error.key !== "count_or_total" || !count || !total) throw this.refusal(error, typed);
    const [start, end] = error.replaces;
    try {
      const { rolls, asides } = this.read(error.withOffer(typed, total));
      return { rolls, asides: [this.countAside(count, error, typed), ...asides] };
    } catch (later) {
      const { place } = later instanceof Refusal ? later.help : {};
      const growth = total.text.length - (end - start);
      if (place && place.start > start) Object.assign(place, { start: place.start - growth, end: place.end - growth });
      throw later;
    }
  }

  /** @param {TypedError} error @param {string} typed */
  refusal(error, typed) {
    const readings = error.offers.map((offer) => {
      const { figure, unit } = this.cheaply(() => figureOf(this.offered(offer.text, error, typed))) ?? {
        figure: "",
        unit: "",
      };
      const instead = { spelling: offer.text, question: error.withOffer(typed, offer) };
      return { figure, sentence: `${unit && `${unit}. `}${capitalised(`${offer.meaning} `).trim()}:`, instead };
    });
    return pointing(error.cause, typed, visible(typed, error.place), readings);
  }

  /** @param {Offer} offer @param {TypedError} error @param {string} typed @returns {Aside} */
  countAside(offer, error, typed) {
    const counted = this.cheaply(() => {
      const roll = this.offered(offer.text, error, typed);
      const some = percent({ n: roll.distribution.waysAtLeast(1), d: roll.distribution.total });
      return { ...figureOf(roll), more: roll.isTest ? "" : `successes on average, and ${some} for at least one, ` };
    });
    return {
      figure: counted?.figure ?? "",
      sentence: `${counted?.more ?? ""}if each die is tested and not the total, as in some rollers:`,
      instead: { spelling: offer.text, question: error.withOffer(typed, offer) },
    };
  }

  /** @param {{text: string, roll?: Roll}} note @param {Labelled} about @param {string} typed @returns {Aside} */
  noteAside({ text, roll }, about, typed) {
    if (!roll) return { figure: "", sentence: text };
    const { figure, unit } = this.cheaply(() => figureOf(roll)) ?? { figure: "", unit: "" };
    const at = typed.indexOf(about.typed);
    const question = at < 0 ? roll.text : typed.slice(0, at) + roll.text + typed.slice(at + about.typed.length);
    const why = text.slice(0, text.lastIndexOf(roll.text)).trim();
    return {
      figure,
      sentence: figure ? `${unit && `${unit} `}if read the other way. ${why}` : why,
      instead: { spelling: roll.text, question },
    };
  }

  /** The roll that an offer changes, with the typed rules in force. @param {string} spelling @param {TypedError} error @param {string} typed */
  offered(spelling, error, typed) {
    const rules = statements(typed).filter((each) => isDefinition(each) && each.start !== error.replaces[0]);
    const rolls = readRolls([...rules.map(({ text }) => text), spelling].join("\n"), this.depth, this.rules);
    const asTyped = typed
      .slice(...error.replaces)
      .split(/[,;:]/)
      .map((piece) => piece.trim());
    return (rolls.find(({ roll }) => !asTyped.includes(roll.text)) ?? rolls[0]).roll;
  }

  /** Undefined if the work is refused, or is more than is left for asides. @template T @param {() => T} work */
  cheaply(work) {
    return withBudget("", (budget) => {
      budget.spent = limits.WORK.most - this.stepsLeft;
      try {
        return this.stepsLeft > 0 ? work() : undefined;
      } catch (error) {
        if (!(error instanceof OddsbookError)) throw error;
      } finally {
        this.stepsLeft = limits.WORK.most - budget.spent;
      }
    });
  }
}

/** Works the rolls out, under one budget, and gives each a name of its own. @param {Labelled[]} rolls @returns {Named[]} */
export function named(rolls) {
  const isAlone = rolls.length === 1;
  const taken = new Set();
  return withBudget(isAlone ? quoted(rolls[0].roll.text) : "the comparison", () =>
    rolls.map(({ label, typed, roll }, place) => {
      const text = roll.text.replace(/\s+/g, " ");
      const wanted = label || (text.length <= LONGEST_NAME ? text : isAlone ? "this roll" : `roll ${place + 1}`);
      const name = taken.has(wanted) ? `${wanted} (${place + 1})` : wanted;
      taken.add(name);
      return { label, typed, roll, name, tree: roll.tree, odds: roll.distribution };
    }),
  );
}

/** Some faults, such as a divisor of zero, show only in working a roll out. @param {NotationError} error @param {string} typed */
function refusalInWorking({ span, cause }, typed) {
  const [context] = span.context();
  const [whole, fault] = [context.typed, span.typed].map((text) => text.trim().toLowerCase());
  const around = typed.toLowerCase().indexOf(whole);
  const start = around >= 0 ? around + span.start - context.start : typed.toLowerCase().indexOf(fault);
  if (start < 0 || !fault || span.source.file) return new Refusal(`In ${quoted(context.typed)}, ${cause}`);
  return pointing(cause, typed, { start, end: start + span.typed.length }, []);
}

/** @param {string} cause @param {string} typed @param {Place} place @param {Aside[]} readings */
function pointing(cause, typed, place, readings) {
  const from = typed.lastIndexOf("\n", place.start) + 1;
  const text = typed.slice(from, place.end) + typed.slice(place.end).split("\n", 1)[0];
  const line = typed.trim().includes("\n") ? `Line ${typed.slice(0, from).split("\n").length}: ` : "";
  const excerpt = { text, place: { start: place.start - from, end: place.end - from } };
  return new Refusal(capitalised(line + cause), { place, excerpt, readings });
}

/** Where the text ends early there is nothing to mark but its last character. @param {string} typed @param {[number, number]} stretch @returns {Place} */
function visible(typed, [start, end]) {
  if (start < end) return { start, end };
  const last = typed.slice(0, end).trimEnd().length;
  return { start: Math.max(0, last - 1), end: last };
}
