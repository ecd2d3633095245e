// A refusal of typed text. It quotes only what was typed, and every offer in it is a text that can be read.

import { OddsbookError, quoted } from "../errors.js";
import { NotationError, Span } from "../language/syntax/source.js";
import { placeOf, spelled, typedPlace } from "./spans/tokens.js";
/** @import { Offer } from "../language/syntax/source.js" */
/** @import { Place, Token } from "./spans/tokens.js" */

const MOST_CHOICES = 3; // Made for the user in one offer.
const MOST_CHARACTERS_TRIED = 30_000;
const FEWEST_CHARACTERS = 300; // What one try counts for at least.
const MOST_QUOTED = 4;

/** It knows its places in the text as it was typed. */
export class TypedError extends NotationError {
  /**
   * @param {{span: Span, cause: unknown, offers: Offer[], key: string}} fault
   * @param {Place} place Of the fault. @param {Place} replaces What each offer stands in for.
   * @param {Place[]} unused Words that were not understood.
   */
  constructor({ span, cause, offers, key }, place, replaces, unused = []) {
    super(span, String(cause), offers, key);
    this.place = place;
    this.replaces = replaces;
    this.unused = unused;
  }

  /** The whole text, with an offer taken. @param {string} typed @param {Offer} offer */
  withOffer(typed, offer) {
    return typed.slice(0, this.replaces[0]) + offer.text + typed.slice(this.replaces[1]);
  }
}

/** @param {Token[]} statement @param {Place} place @param {string} cause @param {Offer[]} offers @param {string} key */
export function refusal(statement, place, cause, offers, key) {
  const text = spelled(statement);
  return new TypedError({ span: new Span({ text }, 0, text.length), cause, offers, key }, place, placeOf(statement));
}

/** Where a stretch of notation was typed, if it was typed as it stands. @param {Span} span @param {Token[]} tokens */
export function located(span, tokens) {
  const [text, fault, [context]] = [spelled(tokens).toLowerCase(), span.typed.toLowerCase(), span.context()];
  let start = text.indexOf(context.typed.toLowerCase());
  if (start >= 0) start += span.start - context.start;
  else if (fault.trim() && text.split(fault).length === 2) start = text.indexOf(fault);
  else return undefined;
  return typedPlace(tokens, start, start + fault.length);
}

/** The places of the tokens, with neighbours joined, and without the punctuation around them. @param {Token[]} tokens @param {Token[]} among */
export function runsOfWords(tokens, among) {
  const starts = new Set(tokens.map(({ start }) => start));
  /** @type {Token[][]} */
  const runs = [[]];
  for (const token of among) {
    if (!starts.has(token.start)) runs.push([]);
    else if (token.kind !== "sign" || /[^\0-\x7f]/.test(token.word)) runs[runs.length - 1].push(token);
  }
  return runs.filter((run) => run.length).map(placeOf);
}

/** @param {string} typed @param {Place[]} places */
export function quotedPlaces(typed, places) {
  const quotes = places.slice(0, MOST_QUOTED).map((place) => quoted(typed.slice(...place).replace(/\s+/g, " "), 60));
  return quotes.join(", ") + (places.length > MOST_QUOTED ? " and more" : "");
}

/** Follows each offer through any further refusals, to a text that can be read. */
export class OfferCheck {
  charactersLeft = MOST_CHARACTERS_TRIED;

  /** @param {(text: string) => void} read Refuses a text that cannot be read. */
  constructor(read) {
    this.read = read;
  }

  /** @param {Offer[]} offers */
  readable(offers) {
    const followed = offers.flatMap(({ text, meaning }) => this.followed(text, [meaning]) ?? []);
    return followed.filter((offer, index) => followed.findIndex(({ text }) => text === offer.text) === index);
  }

  /** @param {string} text @param {string[]} meanings @returns {Offer | undefined} */
  followed(text, meanings) {
    this.charactersLeft -= Math.max(text.length, FEWEST_CHARACTERS);
    if (this.charactersLeft < 0 || new Set(meanings).size > MOST_CHOICES) return undefined;
    try {
      this.read(text);
      return { text, meaning: [...new Set(meanings)].join("; ") };
    } catch (error) {
      if (!(error instanceof OddsbookError)) throw error;
      const offers = error instanceof NotationError ? [...error.offers] : [];
      for (const offer of offers.sort((a, b) => +meanings.includes(b.meaning) - +meanings.includes(a.meaning))) {
        const found = this.followed(offer.text, [...meanings, offer.meaning]);
        if (found) return found;
      }
    }
  }
}
