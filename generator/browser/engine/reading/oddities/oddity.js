// A stretch of notation that may not mean what it says, with the spellings of what it may mean.

import { NotationError } from "../../language/syntax/source.js";
import { message } from "../wording.js";
/** @import { Span } from "../../language/syntax/source.js" */

export const COMPARISONS = [">=", "<=", ">", "<", "==", "!="];

export class Oddity {
  /**
   * @param {string} key Of its message. One that starts with "note" has a plain sense, and only notes the other.
   * @param {Span} span @param {...string[]} spellings Each replaces the span, and has the key of its meaning.
   */
  constructor(key, span, ...spellings) {
    this.key = key;
    this.span = span;
    this.spellings = spellings;
    this.isNote = key.startsWith("note");
  }

  get cause() {
    return message(this.key, { typed: this.span.typed.trim() });
  }

  get offers() {
    const [{ source, start, end }, [context]] = [this.span, this.span.context()];
    const [before, after] = [source.text.slice(context.start, start), source.text.slice(end, context.end)];
    return this.spellings.map(([own, meaning]) => ({
      text: before + own + after,
      meaning: meaning && message(meaning),
    }));
  }

  error() {
    return new NotationError(this.span, this.cause, this.offers, this.key);
  }
}
