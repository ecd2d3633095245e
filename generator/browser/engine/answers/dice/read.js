// Typed text as rolls, or as a refusal that shows its place and the figure of each thing that it could mean.

import { ProgramError } from "../../anydice/errors.js";
import { withBudget } from "../../budget.js";
import { figureOf } from "../../display/dice.js";
import { OddsbookError, quoted } from "../../errors.js";
import { workOutTogether } from "../../language/roll.js";
import { NotationError } from "../../language/syntax/source.js";
import { message } from "../../language/wording.js";
import { limits } from "../../limits.js";
import { joined } from "../../reading/meanings.js";
import { readRolls, statementsOf } from "../../reading/pasted.js";
import { located, TypedError } from "../../reading/refusals.js";
import { isDefinition } from "../../reading/spans/statements.js";
import { spelled, tokensOf } from "../../reading/spans/tokens.js";
import { capitalised, Refusal } from "../../refusal.js";
import { listed } from "../../words.js";
/** @import { Distribution } from "../../counting/distribution.js" */
/** @import { Aside } from "../../display/answer.js" */
/** @import { Roll } from "../../language/roll.js" */
/** @import { Rulebook } from "../../language/syntax/rulebook.js" */
/** @import { Place } from "../../refusal.js" */
/** @import { Curve } from "./tables.js" */

/**
 * @typedef {{typed: string, depth?: number}} RollsQuestion
 * @typedef {{label: string, typed: string, roll: Roll}} Labelled
 * @typedef {Labelled & Curve} Named
 * @typedef {{rolls: Named[], asides: Aside[], notes?: string[], unused?: Place[]}} Read
 */

export const LONGEST_NAME = 60; // Characters.
const LONGEST_SPELLING = 30;
const MOST_FIGURES = 4; // For one offer.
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
      const every = readRolls(typed, this.depth, this.rules);
      const notes = every.flatMap((each) => each.notes.map((note) => ({ ...note, about: each })));
      return {
        rolls: named(every.filter(({ isAside }) => !isAside)),
        asides: [
          ...named(every.filter(({ isAside }) => isAside)).map(listedBeside),
          ...notes.flatMap(({ text, roll, about }) => (roll ? this.noteAside(text, roll, about, typed) : [])),
        ],
        notes: notes.flatMap(({ text, roll }) => (roll ? [] : text)),
        unused: every.flatMap(({ unused = [] }) => unused),
      };
    } catch (error) {
      if (error instanceof TypedError) throw this.refusal(error, typed);
      if (error instanceof ProgramError && error.at !== undefined) throw refusalOfProgram(error, error.at, typed);
      throw error instanceof NotationError ? refusalInWorking(error, typed) : error;
    }
  }

  /** @param {TypedError} error @param {string} typed */
  refusal(error, typed) {
    const readings = error.offers.map((offer) => {
      const figures = this.cheaply(() => this.offered(offer.text, error, typed).map(figureOf)) ?? [];
      const [{ figure = "", unit = "" } = {}, ...others] = figures;
      const more = others.length ? `, against ${listed(others.map((each) => each.figure))}` : "";
      const ofFigure = (unit + more).replace(/^, /, "");
      const instead = { spelling: offer.text, question: error.withOffer(typed, offer) };
      return { figure, sentence: `${ofFigure && `${ofFigure}. `}${capitalised(`${offer.meaning} `).trim()}:`, instead };
    });
    const places = error.unused.length ? error.unused : [visible(typed, error.place)];
    return pointing(String(error.cause), typed, places, readings);
  }

  /** @param {string} text @param {Roll} roll @param {Labelled} about @param {string} typed @returns {Aside} */
  noteAside(text, roll, about, typed) {
    const { figure, unit } = this.cheaply(() => figureOf(roll)) ?? { figure: "", unit: "" };
    const at = typed.indexOf(about.typed);
    const question =
      at < 0 ? roll.statement : typed.slice(0, at) + roll.statement + typed.slice(at + about.typed.length);
    const why = text.slice(0, text.lastIndexOf(roll.statement)).trim();
    return {
      figure,
      sentence: figure ? `${unit && `${unit} `}if read the other way. ${why}` : why,
      instead: { spelling: roll.statement, question },
    };
  }

  /** The rolls of an offer, with the typed rules in force. @param {string} spelling @param {TypedError} error @param {string} typed */
  offered(spelling, error, typed) {
    const rules = statementsOf(typed).filter(
      (each) => isDefinition(each) && each.tokens[0].start !== error.replaces[0],
    );
    const text = [...rules.map(({ tokens }) => spelled(tokens)), spelling].join("\n");
    const rolls = readRolls(text, this.depth, this.rules).filter(({ isAside }) => !isAside);
    return rolls.slice(0, MOST_FIGURES).map(({ roll }) => roll);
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
  return withBudget(isAlone ? quoted(rolls[0].roll.statement) : "the comparison", () =>
    rolls.map(({ label, typed, roll }, place) => {
      const text = roll.statement.replace(/\s+/g, " ");
      const wanted = label || (text.length <= LONGEST_NAME ? text : isAlone ? "this roll" : `roll ${place + 1}`);
      const name = taken.has(wanted) ? `${wanted} (${place + 1})` : wanted;
      taken.add(name);
      if (roll.sweep) workOutTogether(roll.sweep.rolls, message("fewer_values"));
      // Only a number has a curve, and the others' answers do not look for one.
      return { label, typed, roll, name, tree: roll.tree, odds: /** @type {Distribution} */ (roll.result) };
    }),
  );
}

/** A roll to hit, say, or half on a success. @param {Named} named @returns {Aside} */
function listedBeside({ label, roll }) {
  const { figure, unit } = figureOf(roll);
  const spelling = roll.text.length <= LONGEST_SPELLING ? roll.text : "Open";
  const sentence = `${unit && `${unit}. `}${capitalised(`${label || "another roll"} `).trim()}:`;
  return {
    figure,
    sentence,
    instead: { spelling, question: joined([{ label, notation: roll.text, isAside: false }]) },
  };
}

/** Some faults, such as a divisor of zero, show only in working a roll out. @param {NotationError} error @param {string} typed */
function refusalInWorking({ span, cause }, typed) {
  const place = !span.source.file && located(span, tokensOf(typed));
  if (!place) return new Refusal(`In ${quoted(span.context()[0].typed)}, ${cause}`);
  return pointing(String(cause), typed, [visible(typed, place)], []);
}

/** @param {ProgramError} error @param {number} at @param {string} typed */
function refusalOfProgram({ lineAndColumn, cause }, at, typed) {
  const [word = ""] = /^(?:[a-z_]+|[A-Z_]+|[0-9]+|\S)/u.exec(typed.slice(at)) ?? [];
  const { help } = pointing(cause, typed, [visible(typed, [at, at + word.length])], []);
  return new Refusal(capitalised(`${lineAndColumn}: ${cause}`), help);
}

/** @param {string} cause @param {string} typed @param {Place[]} places @param {Aside[]} readings */
function pointing(cause, typed, places, readings) {
  const [[start], [, end]] = [places[0], places[places.length - 1]];
  const from = typed.lastIndexOf("\n", start) + 1;
  const text = typed.slice(from, end) + typed.slice(end).split("\n", 1)[0];
  const line = typed.trim().includes("\n") ? `Line ${typed.slice(0, from).split("\n").length}: ` : "";
  const excerpt = { text, places: places.map(([a, b]) => /** @type {Place} */ ([a - from, b - from])) };
  return new Refusal(capitalised(line + cause), { places, excerpt, readings });
}

/** Where the text ends early there is nothing to mark but its last character. @param {string} typed @param {Place} place @returns {Place} */
function visible(typed, [start, end]) {
  if (start < end) return [start, end];
  const last = typed.slice(0, end).trimEnd().length;
  return [Math.max(0, last - 1), last];
}
