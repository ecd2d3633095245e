// The text of an expression, stretches of it, and refusals that point at them.

import { OddsbookError, quoted } from "../../errors.js";
import { message } from "../wording.js";

/**
 * `text` is on one line, with single spaces. For a rule, `lines` has where each of its lines starts, and its number.
 * @typedef {{text: string, file?: string, lines?: [number, number][]}} Source
 * @typedef {{text: string, meaning: string}} Offer
 */

export class Span {
  /** @param {Source} source @param {number} start @param {number} end */
  constructor(source, start, end) {
    this.source = source;
    this.start = start;
    this.end = end;
  }

  get typed() {
    return this.source.text.slice(this.start, this.end);
  }

  /** @param {number} start @param {number} end */
  between(start, end) {
    return new Span(this.source, start, end);
  }

  /** What a message quotes: the whole expression, or this stretch's lines and the first one's number. @returns {[Span, number]} */
  context() {
    const { text, lines } = this.source;
    if (!lines?.length) return [this.between(0, text.length), 0];
    const [start, line] = lines.filter(([place]) => place <= this.start).pop() ?? lines[0];
    const next = lines.find(([place]) => place > Math.max(this.start, this.end - 1));
    return [this.between(start, Math.max(next ? next[0] - 1 : text.length, this.end)), line];
  }

  /**
   * A refusal. Each offer is a replacement for this stretch, and the key of what that would mean.
   * @param {string} key @param {import("../wording.js").Values} values @param {...[string, string]} offers
   */
  error(key, values = {}, ...offers) {
    const [{ text }, [context]] = [this.source, this.context()];
    const [before, after] = [text.slice(context.start, this.start), text.slice(this.end, context.end)];
    const all = { typed: this.typed, ...values };
    const rewritten = offers.map(([own, meaning]) => ({ text: before + own + after, meaning: message(meaning, all) }));
    return new NotationError(this, message(key, all), rewritten, key);
  }
}

export class NotationError extends OddsbookError {
  /** @param {Span} span @param {string} cause @param {Offer[]} offers @param {string} key */
  constructor(span, cause, offers, key) {
    const [context, line] = span.context();
    const place = line ? `${[span.source.file, `line ${line}`].filter(Boolean).join(", ")}: ` : "";
    const width = Math.max(...offers.map((offer) => offer.text.length));
    const listed = offers.map(({ text, meaning }) => `\n  ${text.padEnd(width)}   ${meaning}`).join("");
    super(`${place}in ${quoted(context.typed)}, ${cause}${listed && " Write:"}${listed}`);
    this.span = span;
    this.cause = cause;
    this.offers = offers;
    this.key = key;
  }
}
