// Translates AnyDice's output lines and built-in functions into notation, as anydice.py does.

import { quoted } from "../errors.js";
import { lowered, Scanner, SIGNED } from "../language/syntax/scanner.js";
import { Span } from "../language/syntax/source.js";
import { limits } from "../limits.js";

/** @typedef {[first: number, last: number, copies: number]} Range */

const PROGRAM = /(?:^|[\n{\\])[ \t]*(?:output(?![a-z_:]| ?:)|loop [a-z_]+ over|function ?:|set ["“])/;
const EXPRESSION =
  /\[ ?(?:highest|lowest|middle|count|absolute|explode|maximum|sort|reverse) |[0-9}] ?@ ?[0-9d(]|\\.*\\/;
const STRING_OR_COMMENT = /["“][^"”\n]*["”]|(\\[^\\]*\\?)/g;
const STRING = / ?["“]([^"”]*)["”]/y;
const NUMBER = / ?([0-9]+)/y;
const WORD = / ?([a-z_]+)/y;
const OPERATOR = / ?(>=|<=|!=|==?|[-+*/<>&|@]|d(?![a-z_]))/y;
const [EITHER, COMPARISON, SUM, PRODUCT, POSITION, DICE, ATOM] = [0, 1, 2, 3, 4, 5, 6];
/** @type {Record<string, number>} */
const LEVELS = { "&": EITHER, "|": EITHER, "+": SUM, "-": SUM, "*": PRODUCT, "/": PRODUCT, "@": POSITION, d: DICE };
const FUNCTIONS = ["highest", "lowest", "middle", "count", "absolute", "explode"];

class Value {
  /**
   * `level` is that of its loosest operator, `dice` how many single dice AnyDice still tells apart in it, and `ranges`
   * those of a sequence.
   * @param {string} text @param {{level?: number, rolled?: boolean, dice?: number, ranges?: Range[]}} kind
   */
  constructor(text, { level = ATOM, rolled = true, dice = 0, ranges } = {}) {
    this.text = text;
    this.level = level;
    this.rolled = rolled;
    this.dice = dice;
    this.ranges = ranges;
  }

  /** As an operand that must bind at least this tightly. @param {number} level */
  at(level) {
    return this.level >= level ? this.text : `(${this.text})`;
  }

  /** Anything but plain dice is one die. */
  get pool() {
    return this.dice ? this.text : `repeat(1, ${this.text})`;
  }
}

/** @param {string} typed */
export function isProgram(typed) {
  return PROGRAM.test(lowered(typed));
}

/** @param {string} text */
export function isExpression(text) {
  const joinsTests = /[&|]/.test(text) && /[<>=]/.test(text);
  return joinsTests || EXPRESSION.test(lowered(text));
}

/** Every other character keeps its place. @param {string} typed */
export function withoutComments(typed) {
  return typed.replace(STRING_OR_COMMENT, (found, comment) => (comment ? found.replace(/[^\n]/g, " ") : found));
}

export class Translator extends Scanner {
  nesting = 0;

  /**
   * @param {import("../language/syntax/source.js").Source} source
   * @param {(notation: string) => [number, number]} extent Its lowest and highest outcomes.
   */
  constructor(source, extent) {
    super(source);
    this.extent = extent;
  }

  program() {
    const outputs = [];
    while (this.at < this.text.length) {
      if (!this.takeWord("output")) throw this.unread("want_output");
      const start = this.nextStart();
      const output = { notation: this.value().text, span: this.since(start), label: "" };
      if (this.takeWord("named")) {
        const name = this.take(STRING);
        if (!name) throw this.expected("want_label");
        output.label = this.text.slice(this.at - 1 - name[1].length, this.at - 1).trim();
      }
      outputs.push(output);
    }
    return outputs;
  }

  loneExpression() {
    const notation = this.value().text;
    if (this.at < this.text.length) throw this.unread("want_anydice_operator");
    return notation;
  }

  nextWord() {
    return this.peek(WORD)?.[1] ?? "";
  }

  /** What AnyDice has and this does not is refused by name. @param {string} wanted */
  unread(wanted) {
    const [start, word] = [this.nextStart(), this.nextWord()];
    const span = new Span(this.source, start, start + (word.length || 1));
    if (["loop", "function", "set", "if"].includes(word)) return span.error(`anydice_${word}`);
    if (word && this.text.slice(span.end).trimStart().startsWith(":")) return span.error("anydice_variable");
    return ["^", "#", "!"].includes(span.typed) ? span.error("anydice_operator") : this.expected(wanted);
  }

  value(loosest = EITHER) {
    const start = this.nextStart();
    return this.notASequence(this.expression(loosest), start);
  }

  /** @param {Value} value @param {number} start */
  notASequence(value, start) {
    if (value.ranges)
      throw this.since(start).error("anydice_sequence", {}, [`d${this.since(start).typed}`, "as_faces"]);
    return value;
  }

  /** @returns {Value} */
  expression(loosest = EITHER) {
    const start = this.nextStart();
    let [left, last] = [this.unary(), ""];
    for (let found; (found = this.peek(OPERATOR));) {
      const [sign, level] = [found[1], LEVELS[found[1]] ?? COMPARISON];
      if (level < loosest) break;
      if (sign !== "@") this.notASequence(left, start);
      if (last === "|" && sign === "&") throw this.since(start).error("anydice_and_or");
      this.take(OPERATOR);
      last = sign;
      if (sign === "d") left = this.dice(left, this.unary());
      else if (sign === "@") left = this.positions(left, this.value(level + 1), start);
      else left = this.operation(left, sign, this.value(level + 1));
      limits.LENGTH.check(left.text.length, "the expression");
    }
    return left;
  }

  unary() {
    limits.NESTING.check(++this.nesting, quoted(this.text, 40));
    const value = this.operand();
    limits.LENGTH.check(value.text.length, "the expression");
    this.nesting--;
    return value;
  }

  /** @returns {Value} */
  operand() {
    const start = this.nextStart();
    const number = this.take(NUMBER);
    if (number) return new Value(String(this.number(number[1])), { rolled: false });
    if (this.takeWord("d")) return this.dice(new Value("", { rolled: false }), this.unary());
    if (this.takeSign("-")) {
      const value = this.value(DICE);
      return new Value(`-${value.at(ATOM)}`, { level: PRODUCT, rolled: value.rolled });
    }
    if (this.takeSign("+")) return this.unary();
    if (this.takeSign("{")) return this.sequence(start);
    const closer = this.takeSign("(") ? ")" : this.takeSign("[") ? "]" : "";
    if (!closer) throw this.unread("want_dice");
    const value = closer === ")" ? this.expression() : this.function(start);
    this.require(closer);
    return value;
  }

  /** @param {number} start */
  sequence(start) {
    /** @type {Range[]} */
    const ranges = [];
    while (!ranges.length || this.takeSign(",")) {
      const first = this.writtenNumber();
      const last = this.takeSign("..") ? this.writtenNumber() : first;
      ranges.push([first, last, this.takeSign(":") ? this.writtenNumber() : 1]);
    }
    this.require("}");
    return new Value(this.since(start).typed, { ranges });
  }

  writtenNumber() {
    const found = this.take(SIGNED);
    if (!found) throw this.unread("want_number");
    return this.number(found[1]);
  }

  /** @param {Value} count @param {Value} die @returns {Value} */
  dice(count, die) {
    const dice = count.rolled ? 0 : this.extent(count.text || "1")[0];
    if (dice < 0)
      return new Value(`-${this.dice(new Value(String(-dice), { rolled: false }), die).text}`, { level: PRODUCT });
    const many = count.rolled ? `(${count.text})` : count.text && dice;
    if (die.ranges) return new Value(`${many}d${die.text}`, { dice });
    if (die.rolled) return new Value(`repeat(${count.rolled ? count.text : dice}, ${die.text})`, { dice });
    return new Value(`${many}d${this.extent(die.text)[0]}`, { dice });
  }

  /** @param {Value} left @param {string} sign @param {Value} right */
  operation(left, sign, right) {
    const [level, rolled] = [LEVELS[sign] ?? COMPARISON, left.rolled || right.rolled];
    if (level === EITHER) {
      const first = sign === "|" ? left.text : left.at(COMPARISON);
      // A bare number here would be one more to match.
      const second = /^-?[0-9]+$/.test(right.text) ? `(${right.text})` : right.at(COMPARISON);
      return new Value(`${first} ${sign === "&" ? "and" : "or"} ${second}`, { level, rolled });
    }
    if (level === COMPARISON) {
      // The brackets say that it is of the total.
      const first = left.dice > 1 || /[kd][hl][0-9]+$/.test(left.text) ? `(${left.text})` : left.at(SUM);
      return new Value(`${first} ${sign === "=" ? "==" : sign} ${right.at(SUM)}`, { level, rolled });
    }
    if (sign === "/" && Math.min(this.extent(left.text)[0], this.extent(right.text)[0]) < 0)
      return new Value(towardsZero(left.text, right.text), { rolled });
    return new Value(`${left.at(level)}${sign}${right.at(level + 1)}`, { level, rolled });
  }

  /** @param {Value} places @param {Value} dice @param {number} start */
  positions(places, dice, start) {
    if (!dice.rolled) throw this.since(start).error("anydice_digit");
    if (!places.ranges) return new Value(`nth(${dice.pool}, ${places.text})`);
    const [first, last, copies] = places.ranges[0];
    if (places.ranges.length === 1 && copies === 1 && 1 <= first && first <= last && last <= dice.dice)
      return ranks(dice, first - 1, last - first + 1);
    const parts = places.ranges.map(([first, last, copies]) =>
      times(copies, first === last ? `nth(p, ${first})` : `sum(nth(p, k) for k in ${first}..${last})`),
    );
    return new Value(`(let p = pool(${dice.pool}) in ${parts.join(" + ")})`);
  }

  /** @param {number} start */
  function(start) {
    const name = this.nextWord();
    if (!FUNCTIONS.includes(name))
      throw new Span(this.source, start, this.text.indexOf("]", start) + 1 || this.text.length).error("anydice_call");
    this.take(WORD);
    if (name === "absolute") {
      const { text, rolled } = this.value();
      return new Value(`abs(${text})`, { rolled });
    }
    if (name === "explode") return this.exploded(this.value());
    if (name === "count") {
      const faces = this.takeSign("{") ? this.sequence(this.at) : this.plainNumber();
      this.require("in");
      return this.count(merged(faces.ranges ?? []), this.value());
    }
    if (name === "middle" || !this.takeWord("of")) return this.kept(name);
    const first = this.value();
    this.require("and");
    const second = this.value();
    const text = `${name === "highest" ? "max" : "min"}(${first.text}, ${second.text})`;
    return new Value(text, { rolled: first.rolled || second.rolled });
  }

  plainNumber() {
    const number = this.writtenNumber();
    return new Value(String(number), { rolled: false, ranges: [[number, number, 1]] });
  }

  /** @param {string} name */
  kept(name) {
    const number = name === "middle" ? this.plainNumber() : this.value();
    this.require("of");
    const dice = this.value();
    const kept = number.rolled ? 0 : this.extent(number.text)[0];
    if (kept <= 0 || kept > dice.dice)
      return new Value(`${name === "lowest" ? name : "highest"}(${dice.pool}, ${number.text})`);
    if (name === "lowest") return new Value(`${dice.text}kl${kept}`);
    return ranks(dice, name === "middle" ? Math.floor((dice.dice - kept) / 2) : 0, kept);
  }

  /** A face that is listed twice counts twice. @param {Range[]} ranges @param {Value} dice */
  count(ranges, dice) {
    const [first, last, copies] = ranges[0];
    if (ranges.length === 1 && copies === 1) {
      if (first === last) return new Value(`count(${dice.pool}, ${first})`);
      if (last >= this.extent(`highest(${dice.pool})`)[1]) return new Value(`count(${dice.pool}, >=${first})`);
      if (first <= this.extent(`lowest(${dice.pool})`)[0]) return new Value(`count(${dice.pool}, <=${last})`);
    }
    const tests = ranges.map(([first, last, copies]) =>
      times(copies, first === last ? `(face == ${first})` : `(face >= ${first} and face <= ${last})`),
    );
    return new Value(`sum(n * (${tests.join(" + ")}) for face, n in ${dice.pool})`);
  }

  /** AnyDice explodes the highest total, twice at most, whatever the depth is here. @param {Value} die */
  exploded(die) {
    const top = this.extent(die.text)[1];
    const then = (/** @type {string} */ next) => `(let r = ${die.text} in if r < ${top} then r else r + ${next})`;
    return new Value(then(then(die.at(SUM))));
  }
}

/** @param {string} left @param {string} right */
function towardsZero(left, right) {
  if (/^[0-9]+$/.test(right)) return `(let n = ${left} in if n < 0 then ceil(n/${right}) else n/${right})`;
  return `(let n = ${left} in let m = ${right} in if n*m < 0 then ceil(n/m) else n/m)`;
}

/** @param {Value} dice @param {number} dropped @param {number} kept */
function ranks(dice, dropped, kept) {
  return new Value(`${dice.text}${dropped ? `dh${dropped}` : ""}kh${kept}`);
}

/** @param {number} copies @param {string} text */
function times(copies, text) {
  return copies === 1 ? text : `${copies}*${text}`;
}

/** {5, 6} is {5..6}. @param {Range[]} ranges */
function merged(ranges) {
  /** @type {Range[]} */
  const all = [];
  for (const [first, last, copies] of [...ranges].sort((a, b) => a[0] - b[0] || a[1] - b[1] || a[2] - b[2])) {
    const before = all[all.length - 1];
    if (before && before[1] + 1 === first && first <= last && before[0] < first && before[2] === copies)
      before[1] = last;
    else all.push([first, last, copies]);
  }
  return all;
}
