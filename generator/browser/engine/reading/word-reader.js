// Goes over the words of a question about battles or ability scores. A word is used only by being taken.

/** @import { Named } from "../data.js" */

/**
 * @typedef {{text: string, start: number, end: number}} Word
 * @typedef {{kind: "offers", args: {message: string, offers: {question: string, sentence?: string}[]}}} OffersRequest
 *   For words with no one sense: the questions that they could mean.
 */

const WORD = /\d*[dw]\d[\p{L}\d]*|\d{1,3}(?:,\d{3})+(?!\d)|\d+(?:\.\d+)?|\p{L}+(?:['’]\p{L}+)?|\S/gu;
const A_DIE = /^\d*[dw]\d/;
const NUMBERS = (
  "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen " +
  "eighteen nineteen twenty"
).split(" ");
const MOST_WORDS_IN_A_NAME = 16;
const OPENING_FILLER = [
  ..."what what's what’s whats are is the my odds chance chances probability of to for that".split(" "),
  "how likely",
];

export class WordReader {
  at = 0;

  /** @param {string} text Tidied. */
  constructor(text) {
    this.text = text;
    /** @type {Word[]} */
    this.words = [...text.matchAll(WORD)].map(({ 0: word, index }) => ({
      text: word,
      start: index,
      end: index + word.length,
    }));
  }

  get isDone() {
    return this.at >= this.words.length;
  }

  peek(ahead = 0) {
    return this.words[this.at + ahead]?.text ?? "";
  }

  /** Whether no space stands before a word. */
  isJoined(ahead = 0) {
    const [before, word] = [this.words[this.at + ahead - 1], this.words[this.at + ahead]];
    return Boolean(before && word && before.end === word.start);
  }

  /** What was typed from one word up to another. @param {number} from */
  typed(from, to = this.at) {
    return to > from ? this.text.slice(this.words[from].start, this.words[to - 1].end) : "";
  }

  /** Takes nothing unless `read` finds something. @template T @param {() => T} read */
  attempt(read) {
    const from = this.at;
    const found = read();
    if (found === undefined || found === false) this.at = from;
    return found;
  }

  /** The first of these phrases that comes next, which may be spelled as a flag. @param {...string} phrases */
  take(...phrases) {
    return phrases.some((phrase) =>
      this.attempt(() => {
        if (this.peek() === "-" && this.peek(1) === "-" && /^\p{L}/u.test(phrase)) this.at += 2;
        return phrase.split(" ").every((word, place) => {
          if (place && word !== "-" && this.peek() === "-" && this.isJoined()) this.at++;
          return this.words[this.at++]?.text === word;
        });
      }),
    );
  }

  /** Such as "what are the odds of". @param {...string} more */
  skipOpening(...more) {
    while (this.take(...OPENING_FILLER, ...more));
  }

  /** In digits or in a word, with any minus sign. "1,000" is left, since in a list it may be two numbers. */
  number() {
    return this.attempt(() => {
      const isNegative = this.peek() === "-" && this.isJoined(1) && !(this.isJoined() && /\d$/.test(this.peek(-1)));
      if (isNegative) this.at++;
      const word = this.words[this.at++]?.text ?? "";
      if (/^\d+$/.test(word)) return isNegative ? -Number(word) : Number(word);
      return !isNegative && NUMBERS.includes(word) ? NUMBERS.indexOf(word) : undefined;
    });
  }

  /** The number of an option, as in "tries 6" or "--tries=6". @param {...string} phrases */
  numberAfter(...phrases) {
    return this.attempt(() => (this.take(...phrases) ? (this.take("="), this.number()) : undefined));
  }

  /** Up to a space that is not in brackets or quotes, or to one of `stops`. */
  unspaced(stops = "") {
    const from = this.at;
    for (let depth = 0; !this.isDone && (depth > 0 || this.at === from || this.isJoined()); this.at++) {
      if (!depth && stops.includes(this.peek())) break;
      depth += Number("([{".includes(this.peek())) - Number(")]}".includes(this.peek()));
    }
    return this.typed(from);
  }

  /** What stands between quotes, if they come next. */
  quoted() {
    return this.attempt(() => {
      if (!this.take('"', "'", "“", "‘")) return undefined;
      const from = this.at;
      for (; !this.isDone; this.at++) if (`"'”’`.includes(this.peek())) return this.typed(from, this.at++);
    });
  }

  /** The longest name or title that comes next. @template {Named} T @param {Map<string, T>} names From `byWords`. */
  named(names) {
    const ahead = this.words.slice(this.at, this.at + MOST_WORDS_IN_A_NAME).map(({ text }) => text);
    for (let length = ahead.length; length && !"-_,!".includes(ahead[0]); length--) {
      const found = !"-_,".includes(ahead[length - 1]) && names.get(spelling(ahead.slice(0, length)));
      if (!found) continue;
      this.at += length;
      return found;
    }
  }
}

/** Rule sets or methods, by their names and titles. @template {Named} T @param {T[]} known */
export function byWords(known) {
  /** @param {"title" | "name"} key @returns {[string, T][]} */
  const entries = (key) => known.map((each) => [spelling(each[key].toLowerCase().match(WORD) ?? []), each]);
  return new Map([...entries("title").reverse(), ...entries("name")]);
}

/** The one that the whole text names, whatever its case and hyphens. @template {Named} T @param {T[]} known @param {string} text */
export function findNamed(known, text) {
  const reader = new WordReader(text.toLowerCase().trim());
  const found = reader.named(byWords(known));
  return known.find(({ name }) => name === text) ?? (reader.isDone ? found : undefined);
}

/** @param {Named[]} known */
export function names(known) {
  return known.map(({ name }) => name).join(", ");
}

/** @param {string} word */
export function isDie(word) {
  return A_DIE.test(word);
}

/** A name without its spaces and punctuation, but for signs and what parts two numbers. @param {string[]} words */
function spelling(words) {
  return words.reduce((so, typed, place) => {
    const [word, afterDigit] = [typed.replace("−", "-"), /\d$/.test(so)];
    const isSign = word === "-" && /^\d/.test(words[place + 1] ?? "") && !/\p{L}$/u.test(so);
    if ("-_,!".includes(word) && !isSign && !(word === "!" && afterDigit)) return so;
    return so + (afterDigit && /^[dw]?\d/.test(word) ? " " : "") + word;
  }, "");
}
