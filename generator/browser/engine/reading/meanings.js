// What a statement means: its questions if it has one meaning, or else a refusal that offers each.

import { nearest } from "../errors.js";
import { amountsIn } from "./assembly/amounts.js";
import { Assembler } from "./assembly/assembler.js";
import { Doubts, Misfit } from "./assembly/doubts.js";
import { notationOf, partOf } from "./assembly/drafts.js";
import { questionsOf } from "./assembly/questions.js";
import { readFrame } from "./assembly/stat-blocks.js";
import { quotedPlaces, refusal, runsOfWords } from "./refusals.js";
import { claimsOf, hasRole } from "./spans/claims.js";
import { placeOf, spelled } from "./spans/tokens.js";
import { MOST_NOTES } from "./typed-rolls.js";
import { message } from "./wording.js";
/** @import { Offer } from "../language/syntax/source.js" */
/** @import { Question, Understood } from "./assembly/questions.js" */
/** @import { Claim } from "./spans/claims.js" */
/** @import { Lexicon } from "./spans/lexicon.js" */
/** @import { Token } from "./spans/tokens.js" */

const MOST_FOUND = 5;
const MOST_LEFT_OUT = 4; // Words. Without more, a sentence turns to nonsense.
const FEWEST_RESPELLED = 5; // Letters. A shorter word is close to too many others.
const LINKING_WORDS = ["filler", "on", "separator", "question", "subject", "deals", "chance"];

/** The statement that asks those of these questions that are no asides. @param {Question[]} questions */
export function joined(questions) {
  const pieces = questions
    .filter(({ isAside }) => !isAside)
    .map(({ label, notation }) => {
      const plain = label.replace(/[,;:#/{}[\]()\s]+/g, " ").trim();
      return plain ? `${plain}: ${notation}` : notation;
    });
  return pieces.join(", ");
}

/** @param {Claim[]} claims @param {Doubts} doubts @returns {Understood} */
function readWords(claims, doubts) {
  const assembler = new Assembler(claims, doubts);
  const drafts = assembler.assembled();
  const { questions, unused } = questionsOf(drafts, doubts);
  const tokens = claims.flatMap((claim) => claim.tokens);
  const hasWords = claims.some(
    (claim) => !hasRole(claim, "label", "separator", "number", "operator", "dice", "notation"),
  );
  for (const draft of drafts) {
    if (!draft.parts.length || (hasWords && !drafts.some(({ hasDice }) => hasDice)))
      throw new Misfit(tokens, "no_dice");
    const isBare = draft.isBonus && !draft.hasDice && !Object.keys(draft.marks).length;
    if (isBare && drafts.some(({ hasDice }) => hasDice)) throw new Misfit(tokens, "bare_bonus");
    if (hasWords && !draft.hasDice && !draft.label && !draft.marks.damage) throw new Misfit(tokens, "lone_number");
    const hasTarget = draft.hasTest || draft.marks.ac;
    if (draft.marks.chance && draft.isMarked("attack", "check", "save") && !hasTarget)
      throw new Misfit(draft.marks.chance.tokens, "no_target");
  }
  return { questions, unused: [...assembler.unused, ...unused] };
}

/** Undefined if some claim fits nowhere. @template T @param {() => T} read */
function ifItFits(read) {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof Misfit)) throw error;
  }
}

export class Reading {
  /** @param {string} typed @param {Token[]} tokens @param {Claim[]} claims @param {boolean} isFrame */
  constructor(typed, tokens, claims, isFrame) {
    this.typed = typed;
    this.tokens = tokens;
    this.claims = claims;
    this.read = isFrame ? readFrame : readWords;
    this.unknown = isFrame ? [] : claims.filter(({ role }) => role === "unknown");
  }

  /** Each note has the index of the question that it is about, its text, and the other sense's notation. @param {Lexicon} lexicon */
  meaning(lexicon) {
    const doubts = new Doubts();
    let understood;
    try {
      understood = this.read(this.claims, doubts);
    } catch (error) {
      throw error instanceof Misfit ? this.refuseMisfit(error, lexicon) : error;
    }
    for (const [order, { key, tokens, meanings }] of doubts.met.entries()) {
      if (!meanings.length) continue;
      const offers = meanings.flatMap((_, pick) => this.offer({ [order]: pick }) ?? []);
      throw refusal(
        this.tokens,
        placeOf(tokens),
        message(key, { typed: this.typed.slice(...placeOf(tokens)) }),
        offers,
        key,
      );
    }
    const notes = doubts.met.slice(0, MOST_NOTES).flatMap(({ key }, order) => {
      const others = this.read(this.claims, new Doubts({ [order]: 1 })).questions;
      const changed = [...others.keys()].filter(
        (index) => others[index].notation !== understood.questions[index].notation,
      );
      return changed.map((index) => ({ index, text: message(key), notation: others[index].notation }));
    });
    return { ...understood, notes };
  }

  /** @param {Record<number, number>} picks @returns {Offer | undefined} */
  offer(picks) {
    const doubts = new Doubts(picks);
    const understood = ifItFits(() => this.read(this.claims, doubts));
    const meanings = new Set(doubts.met.flatMap((doubt, order) => doubt.meanings[picks[order] ?? 0] ?? []));
    return (
      understood && { text: joined(understood.questions), meaning: [...meanings].map((key) => message(key)).join("; ") }
    );
  }

  /** Whatever rolls were found are offered. @param {Misfit} misfit @param {Lexicon} lexicon */
  refuseMisfit(misfit, lexicon) {
    const leftOver = this.unknown.length ? this.unknown.flatMap(({ tokens }) => tokens) : misfit.tokens;
    const runs = runsOfWords(leftOver, this.tokens);
    const places = runs.length ? runs : [placeOf(leftOver)];
    const key = this.unknown.length ? "unknown_words" : misfit.key;
    const cause = message(key, {
      words: quotedPlaces(this.typed, places),
      typed: this.typed.slice(...placeOf(leftOver)),
    });
    const offers = [this.respelled(lexicon) ?? [], this.withoutUnknownWords() ?? this.rollsFound()].flat();
    const error = refusal(this.tokens, places[0], cause, offers, key);
    if (key === "unknown_words" || key === "misplaced") error.unused = places;
    return error;
  }

  /** @param {Lexicon} lexicon @returns {Offer | undefined} */
  respelled(lexicon) {
    const word = this.unknown.length === 1 ? this.unknown[0].word : "";
    const close = word.length >= FEWEST_RESPELLED && nearest(word, lexicon.words);
    if (!close || close[0] !== word[0]) return undefined;
    const tokens = this.tokens.map((token) => (token.word === word ? { ...token, text: close, word: close } : token));
    const fits = ifItFits(() => readWords(claimsOf(tokens, lexicon), new Doubts()));
    return fits && { text: spelled(tokens), meaning: message("with_word", { word: close }) };
  }

  /** @returns {Offer | undefined} */
  withoutUnknownWords() {
    const known = this.claims.filter(({ role }) => role !== "unknown");
    const hasRoll = known.some((claim) => hasRole(claim, "dice", "notation", "ac", "dc"));
    const areFew = this.unknown.length > 0 && this.unknown.length <= MOST_LEFT_OUT;
    if (!areFew || !hasRoll || !ifItFits(() => readWords(known, new Doubts()))) return undefined;
    const [from, to] = placeOf(
      known.filter((claim) => !hasRole(claim, ...LINKING_WORDS)).flatMap(({ tokens }) => tokens),
    );
    const unknown = this.unknown.map(({ tokens }) => tokens[0].start);
    const tokens = this.tokens.filter(({ start }) => from <= start && start < to && !unknown.includes(start));
    return { text: spelled(tokens), meaning: message("without_words") };
  }

  rollsFound() {
    const { claims } = this;
    const sums = amountsIn(claims, undefined, new Set()).map(({ parts }) =>
      notationOf(parts.map((index) => partOf(claims[index]))),
    );
    const calls = claims.filter(({ role }) => role === "notation").map(({ value }) => value);
    return [...new Set([...sums, ...calls])]
      .slice(0, MOST_FOUND)
      .map((text) => ({ text, meaning: message("this_roll") }));
  }
}

/**
 * A comment that starts like a roll may be none. Gives the key of that doubt, and what could be meant.
 * @param {Token[]} tokens @param {Token} comment
 */
export function commentOffers(tokens, comment) {
  const [before, [, sign, rest] = []] = [
    spelled(tokens),
    /^(#|\/\/) ?((?:\d|[dw][\d%]).*)/i.exec(comment.text) ?? undefined,
  ];
  if (!sign) return undefined;
  /** @param {string} text @param {string} meaning */
  const offer = (text, meaning) => ({ text, meaning: message(meaning) });
  if (sign === "//")
    return { key: "divides_in_avrae", offers: [offer(`${before}/${rest}`, "to_divide"), offer(before, "as_comment")] };
  if (/^\d+$/.test(before))
    return {
      key: "repeats_in_bots",
      offers: [offer(`repeat(${before}, ${rest})`, "to_total_repeats"), offer(rest, "to_roll_once")],
    };
  return { key: "comment_or_roll", offers: [offer(before, "as_comment"), offer(`${before} + ${rest}`, "to_add")] };
}
