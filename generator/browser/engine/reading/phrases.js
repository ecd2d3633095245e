// Rewrites what people type and paste as notation, by the patterns in phrases.toml and the content's own words.

import { lowered, tidied } from "../language/syntax/scanner.js";
import { Span } from "../language/syntax/source.js";
import { phraseData } from "../language/wording.js";
import { limits } from "../limits.js";
import { meets, needsOf } from "./needs.js";
/** @import { Needs } from "./needs.js" */

/**
 * @typedef {{find: string, write?: string, other?: string, note?: string, total?: boolean, once?: boolean,
 *   again?: boolean, refuse?: string, offers?: [string, string][], average?: boolean}} Phrase
 * @typedef {{lists: Record<string, string[]>, means: Record<string, string>, parts: Record<string, string>,
 *   line: Phrase[], roll: Phrase[]}} Phrases
 * @typedef {{damage_types: string[], means: [string, string][]}} Vocabulary The words that a content folder adds.
 */

const MOST_PASSES = 12;
const PART = /<([a-z][a-z0-9_]*)>/g;
const NO_MATCH = /[]/g;
const WORD_CHARACTER = "\\wÀ-ɏͰ-ӿ";

export class Phrasebook {
  /** @type {Map<string, string>} */
  expansions = new Map();
  /** @type {Map<string, RegExp>} By their source. */
  patterns = new Map();
  /** @type {Map<string, Needs>} */
  knownNeeds = new Map();

  /** @param {Phrases} builtIn @param {Vocabulary} own */
  constructor(builtIn, own) {
    /** @type {Phrases["lists"]} */
    this.lists = { ...builtIn.lists, damage_types: [...builtIn.lists.damage_types, ...own.damage_types] };
    this.parts = builtIn.parts;
    this.line = [...substitutions(own.means), ...builtIn.line];
    this.roll = [...substitutions(Object.entries(builtIn.means)), ...builtIn.roll];
    /** Those that a mistyped word may have meant. */
    this.words = new Set(Object.values(this.lists).flat().join(" ").split(" "));
    const finds = [...this.line, ...this.roll].map((phrase) => phrase.find);
    const patterns = [...Object.values(this.lists).map(anyOf), ...Object.values(this.parts), ...finds];
    /** Every word of every phrase. */
    this.known = new Set(
      patterns
        .join(" ")
        .replace(PART, " ")
        .match(/[a-z]+/g),
    );
  }

  /** Compiling is slow, so the pattern is cut down to what this text could match. @param {string} find @param {string} text */
  pattern(find, text) {
    const capitals = text.toUpperCase();
    if (!meets(capitals, this.needs(find))) return NO_MATCH;
    const source = this.expanded(find).replace(PART, (_, list) => {
      const present = this.lists[list].filter((words) => capitals.includes(words.toUpperCase()));
      return present.length ? `(?:${anyOf(present)})` : "(?:[])";
    });
    const pattern = this.patterns.get(source) ?? new RegExp(source, "gi");
    this.patterns.set(source, pattern);
    return pattern;
  }

  /** @param {string} find @returns {Needs} */
  needs(find) {
    const needs =
      this.knownNeeds.get(find) ??
      needsOf(find, (name) =>
        name in this.parts ? this.needs(this.parts[name]) : this.lists[name].map((words) => [words.toUpperCase()]),
      );
    this.knownNeeds.set(find, needs);
    return needs;
  }

  /** With its parts written out, but not yet its lists. @param {string} find @returns {string} */
  expanded(find) {
    const expanded =
      this.expansions.get(find) ??
      find.replace(PART, (slot, name) => (name in this.parts ? this.expanded(this.parts[name]) : slot));
    this.expansions.set(find, expanded);
    return expanded;
  }

  /**
   * The text after these phrases. The phrase `other` writes its other spelling.
   * @param {string} text @param {Phrase[]} phrases @param {Phrase} [other]
   */
  rephrased(text, phrases, other) {
    const names = [...lowered(text).matchAll(/\b(?:let|def) ([a-z_][a-z0-9_]*)/g)].map((found) => found[1]);
    /** @type {Set<Phrase>} */
    const used = new Set();
    for (let passes = 0; passes < MOST_PASSES; passes++) {
      const before = text;
      for (const phrase of phrases.filter((each) => !(passes && each.once))) {
        for (let left = phrase.again ? limits.SEVERAL.most : 1; left; left--) {
          const written = this.applied(phrase, (phrase === other ? phrase.other : phrase.write) ?? "", text, names);
          if (written === text) break;
          text = tidied(written);
          limits.LENGTH.check(text.length, "the expression");
          used.add(phrase);
        }
      }
      if (text === before) break;
    }
    return { text, used: [...used] };
  }

  /** @param {Phrase} phrase @param {string} template @param {string} text @param {string[]} names */
  applied(phrase, template, text, names) {
    return text.replace(this.pattern(phrase.find, text), (...found) => {
      // A word that the text has defined is a name, and no phrase.
      if (
        names.length &&
        lowered(found[0])
          .match(/[a-z_][a-z0-9_]*/g)
          ?.some((word) => names.includes(word))
      )
        return found[0];
      if (!phrase.refuse || (phrase.average && isAverage(found[2], found[3]))) return filled(template, found);
      const start = found[found.length - 2];
      const offers = (phrase.offers ?? []).map(
        ([spelling, meaning]) => /** @type {[string, string]} */ ([filled(spelling, found), meaning]),
      );
      throw new Span({ text }, start, start + found[0].length).error(phrase.refuse, {}, ...offers);
    });
  }
}

/** @type {WeakMap<Vocabulary, Phrasebook>} */
const books = new WeakMap();

export function phrasebook() {
  const { phrases, vocabulary } = phraseData();
  const book = books.get(vocabulary) ?? new Phrasebook(phrases, vocabulary);
  books.set(vocabulary, book);
  return book;
}

/** @param {string} template @param {string[]} found */
function filled(template, found) {
  return template.replace(/\$([1-9])/g, (_, group) => found[group] ?? "");
}

/** A pattern for these very words. @param {string} words */
function literal(words) {
  return words.replace(/[^a-z0-9 \x80-\uffff]/gi, (sign) => `\\x${sign.charCodeAt(0).toString(16).padStart(2, "0")}`);
}

/** @param {string[]} phrases */
function anyOf(phrases) {
  return [...phrases]
    .sort((a, b) => b.length - a.length)
    .map(literal)
    .join("|");
}

/** The longest first, so that "mit vorteil" is found before "mit". @param {[string, string][]} means @returns {Phrase[]} */
function substitutions(means) {
  return [...means]
    .sort(([a], [b]) => b.length - a.length)
    .map(([words, meaning]) => {
      const pieces = words.split(/(\{[a-z]+\})/);
      const find = pieces.map((piece, place) => (place % 2 ? "(\\d+)" : literal(piece))).join("");
      for (let place = 1; place < pieces.length; place += 2)
        meaning = meaning.split(pieces[place]).join(`$${(place + 3) / 2}`);
      return { find: `(^|[^${WORD_CHARACTER}])${find}(?![(:${WORD_CHARACTER}])`, write: `$1${meaning}`, once: true };
    });
}

/** Stat blocks round the average down. Only sums of plain dice and numbers are printed so. @param {string} printed @param {string} dice */
function isAverage(printed, dice) {
  let doubled = 0;
  for (const part of lowered(dice)
    .replace(/ /g, "")
    .match(/[-+]?[^-+]+/g) ?? []) {
    const found = /^([-+]?)(?:([0-9]{0,6})d)?([0-9]{1,6})$/.exec(part);
    if (!found) return false;
    const [, sign, count, number] = found;
    const size = count === undefined ? 2 * +number : +(count || 1) * (+number + 1);
    doubled += sign === "-" ? -size : size;
  }
  return [Math.floor(doubled / 2), doubled / 2].includes(+printed);
}
