// Makes every offer in a refusal a text that can be read, and finds offers for a word that cannot.

import { nearest, OddsbookError } from "../errors.js";
import { Depth, RolledDie } from "../language/evaluate/die.js";
import { lowered, Scanner, tidied } from "../language/syntax/scanner.js";
import { NotationError } from "../language/syntax/source.js";
import { is, varies } from "../language/syntax/tree.js";
import { descendants, keptRanks, termNumbers } from "../language/syntax/walk.js";
import { message } from "../language/wording.js";
import { withoutCriticals } from "./notes.js";
import { phrasebook } from "./phrases.js";
/** @import { Offer } from "../language/syntax/source.js" */

const WORD = "[a-zÀ-ɏͰ-ӿ][a-zÀ-ɏͰ-ӿ'’]*(?![0-9a-zÀ-ɏͰ-ӿ])";
const FIRST_WORD = new RegExp(`^${WORD}`);
const FIRST_WORDS = new RegExp(`^(?!(?:and|or|then|else|in|given)\\b)${WORD}(?: (?!(?:then|else|given)\\b)${WORD})*`);
const AFTER_A_D20 = /d20(?:k[hl]?1?)? ?(?:c[sf][^ +-]*)?$/;
const A_ROLL = "\\b<damage_roll>(?: plus <damage_roll>){0,5}<end>";
const MOST_FOUND = 5;
const MOST_CHOICES = 3; // Made for the user in one offer.
const MOST_CHARACTERS_TRIED = 30_000;
const FEWEST_CHARACTERS = 300; // What one try counts for at least.

/**
 * Some faults, such as rerolling a face that is not there, show only in working the roll out. Find them now.
 * @param {import("../language/roll.js").Roll} roll
 */
export function checkDice(roll) {
  if (descendants(roll.tree).some((node) => is(node, "Term") && isFaulty(node))) void roll.distribution;
}

/** @param {import("../language/syntax/tree.js").Term} term */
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

/** @param {NotationError} error */
export function isUnknownWord(error) {
  return ["unreadable", "unknown_name"].includes(error.key) && FIRST_WORD.test(lowered(error.span.typed));
}

/** It may also be an aside in brackets. @param {NotationError} error */
export function isProse(error) {
  return isUnknownWord(error) || (error.key === "unreadable" && /^\([a-zA-Z]{2}/.test(error.span.typed));
}

/** The refusal's own offers, and those that only pasted text needs. @param {NotationError} error */
export function offersFor(error) {
  const { source, start } = error.span;
  const [before, rest, offers] = [source.text.slice(0, start), source.text.slice(start), [...error.offers]];
  if (AFTER_A_D20.test(lowered(before)) && /^(?:[<>]|c[sf])/.test(lowered(rest)))
    return [...offers, { text: withoutCriticals(source.text), meaning: message("without_criticals") }];
  const words = isUnknownWord(error) && FIRST_WORDS.exec(lowered(rest))?.[0];
  if (!words) return offers;
  const [after, word] = [rest.slice(words.length), unknownWord(error)];
  const close = word.length > 3 && nearest(word, phrasebook().words);
  if (close && close !== word)
    offers.push({
      text: before + words.split(word).join(close) + after,
      meaning: message("with_word", { word: close }),
    });
  const without = tidied(before.replace(/[-+] ?$/, "") + after);
  const isAmidProse = before && /^ ?(?:[0-9(]|d[0-9])/.test(lowered(after));
  if (!isAmidProse && without.match(phrasebook().pattern("<die>|[a-z_]\\(", without)))
    offers.push({ text: without, meaning: message("without_words") });
  return offers;
}

/** In "d20 with advantge" the parser stops at "with", which is not the word at fault. @param {NotationError} error */
function unknownWord({ span }) {
  const rest = lowered(span.source.text.slice(span.start));
  const words = (FIRST_WORDS.exec(rest) ?? FIRST_WORD.exec(rest) ?? [""])[0].split(" ");
  return words.find((word) => !phrasebook().known.has(word)) ?? words[0];
}

/**
 * A word is quoted where it was typed, and not among phrases that were half rewritten.
 * @param {NotationError} error @param {string} typed
 */
export function asTyped(error, typed) {
  if (!isUnknownWord(error)) return error;
  const word = unknownWord(error);
  if (error.span.source.text === typed && lowered(error.span.typed).startsWith(word)) return error;
  const found = new RegExp(`(^|[^a-z])${word}(?![a-z])`).exec(lowered(typed));
  if (!found) return error;
  const scanner = new Scanner({ text: typed });
  scanner.at = found.index + found[1].length;
  return scanner.expected("want_phrase");
}

/** For a sentence that says more than can be read. @param {string} text @returns {Offer[]} */
export function rollsWithin(text) {
  const sums = /\b(?:let|def) /.test(lowered(text)) ? [] : text.match(phrasebook().pattern(A_ROLL, text));
  const rolls = [...new Set(sums)].filter((each) => each.match(phrasebook().pattern("<die>", each)));
  return rolls.slice(0, MOST_FOUND).map((roll) => ({ text: roll, meaning: message("this_roll") }));
}

/** Follows each offer through any further refusals, to a text that can be read. */
export class OfferCheck {
  charactersLeft = MOST_CHARACTERS_TRIED;
  /** @type {NotationError | undefined} The first fault met that nothing mends. */
  deadEnd;

  /** @param {(text: string) => string} read Gives the notation for a text, or refuses it. */
  constructor(read) {
    this.read = read;
  }

  /** @param {Offer[]} offers @param {boolean} forAWord */
  readable(offers, forAWord) {
    const followed = offers.flatMap(({ text, meaning }) => this.followed(text, [meaning], forAWord) ?? []);
    /** @type {Map<string, Offer>} */
    const distinct = new Map();
    for (const offer of followed)
      if (offer.meaning.length < (distinct.get(offer.text)?.meaning.length ?? Infinity))
        distinct.set(offer.text, offer);
    return [...distinct.values()];
  }

  /** @param {string} text @param {string[]} meanings @param {boolean} forAWord @returns {Offer | undefined} */
  followed(text, meanings, forAWord) {
    this.charactersLeft -= Math.max(text.length, FEWEST_CHARACTERS);
    if (this.charactersLeft < 0 || new Set(meanings).size > MOST_CHOICES) return;
    try {
      return { text: this.read(text), meaning: [...new Set(meanings)].join("; ") };
    } catch (error) {
      if (!(error instanceof OddsbookError)) throw error;
      if (!(error instanceof NotationError)) return;
      if (!error.offers.length) this.deadEnd ??= error;
      if (forAWord && isUnknownWord(error)) return; // Word by word, a sentence would turn to nonsense.
      const isNew = (/** @type {Offer} */ offer) => +!meanings.includes(offer.meaning);
      for (const offer of [...error.offers].sort((a, b) => isNew(a) - isNew(b))) {
        const found = this.followed(offer.text, [...meanings, offer.meaning], forAWord);
        if (found) return found;
      }
    }
  }
}
