// Reads an expression into a tree, by precedence climbing. parser.py has the grammar.

import { OddsbookError, nearest, quoted } from "../../errors.js";
import { limits } from "../../limits.js";
import { FUNCTIONS, message } from "../wording.js";
import { afterSign } from "./any-of.js";
import * as calls from "./calls.js";
import { LABEL, refuseCountOrTotal } from "./modifiers.js";
import * as pools from "./pools.js";
import { Scanner, WORD } from "./scanner.js";
import * as terms from "./terms.js";
import { headingOf, is, plainHeading } from "./tree.js";
import * as values from "./values.js";

/**
 * @typedef {import("./tree.js").Node} Node
 * @typedef {import("./tree.js").Rule} Rule
 * @typedef {Map<string, import("./tree.js").Term[] | null>} Names For a name that is plainly a pool's, its terms.
 * @typedef {{get(name: string): Rule | undefined, keys(): Iterable<string>}} Rules
 */

export const CHAT_COMMAND = /[/!.](?:roll|r|gmroll|gmr|gr) /y;
const NUMBER = / ?([0-9]+)/y;
const ELSE_IF = / ?else if(?![a-z0-9_])/y;
export const DEF = / ?def (?!(?:and|or|if|then|else|in|given)\b)(?=[a-z_][a-z0-9_]* ?[(=])/y;
const MARK = / ?(pool|roll) (?=[a-z_])/y;
const IN_DEF = new RegExp(` ?in(?= )${DEF.source}`, "y");
const OPERATOR =
  / ?(>=|<=|==|!=|[-+*/<>=]|(?:and|or)(?![a-z0-9_])|x(?![a-z_])|x(?=[dw][0-9%]))| (?=(?:[0-9]+ ?)?[dw](?: ?[0-9%f{]|\())/y;
const SPACE_BEFORE_A_DIE = / (?=[dw](?: ?[0-9%f{]|\())/y;
const BEFORE_A_TEST = / ?[a-z_]*\(/y;
const LIKE_A_DIE = /^[dw](?:[0-9][a-z0-9]*|f)?$/;
const [COMPARISON, SUM] = [3, 4];
/** @type {Record<string, number>} */
const PRECEDENCE = {
  or: 1,
  and: 2,
  ">=": 3,
  "<=": 3,
  ">": 3,
  "<": 3,
  "==": 3,
  "!=": 3,
  "+": 4,
  "-": 4,
  "*": 5,
  "/": 5,
};
const KEYWORDS = ["let", "in", "if", "then", "else", "and", "or"];

/** @param {import("./source.js").Source} source @param {Rules} rules Those that it may call without defining them. */
export function parse(source, rules) {
  if (!source.text) throw new OddsbookError(message("empty"));
  const parser = new Parser(source, rules);
  parser.take(CHAT_COMMAND);
  return parser.toTheEnd();
}

/** @param {RegExpExecArray} found */
function operator(found) {
  return { "=": "==", x: "*" }[found[1]] ?? found[1] ?? "+";
}

export class Parser extends Scanner {
  nesting = 0;
  inARule = false;
  /** @type {Names} */
  names = new Map();
  /** @type {Map<string, Rule>} */
  rules = new Map();
  /** @type {import("./tree.js").Invoke[] | undefined} Within a run of defs: calls of rules still to come. */
  earlyCalls;

  /** @param {import("./source.js").Source} source @param {Rules} rules */
  constructor(source, rules) {
    super(source);
    this.outerRules = rules;
  }

  toTheEnd() {
    const node = this.body();
    if (this.at < this.text.length) throw this.expected("want_operator");
    return node;
  }

  /** The whole expression, or a rule's: the only places that can end in a condition. @returns {Node} */
  body() {
    if (this.takeWord("let")) return this.nested(() => this.let(() => this.body()));
    if (this.take(DEF)) return this.nested(() => this.define(() => this.body()));
    const value = this.expression();
    const start = this.nextStart();
    return this.takeWord("given") ? { kind: "Given", value, test: this.expression(), span: this.since(start) } : value;
  }

  /** @template T @param {() => T} read */
  nested(read) {
    if (++this.nesting > limits.NESTING.most) limits.NESTING.check(this.nesting, quoted(this.text, 40));
    const parsed = read();
    this.nesting--;
    return parsed;
  }

  /** @param {Names} outer @param {string[]} numbers More names. @param {() => Node} read */
  within(outer, numbers, read) {
    const before = this.names;
    this.names = new Map(outer);
    for (const name of numbers) this.names.set(name, null);
    const node = read();
    this.names = before;
    return node;
  }

  /** @param {string[]} parameters @param {() => Node} read */
  ruleBody(parameters, read) {
    const outer = this.inARule;
    this.inARule = true;
    const node = this.within(new Map(), parameters, read);
    this.inARule = outer;
    return node;
  }

  /** @returns {Node} */
  expression(loosest = 1) {
    const start = this.nextStart();
    let node = this.operand();
    for (let found; (found = this.peek(OPERATOR)) && PRECEDENCE[operator(found)] >= loosest;)
      node = this.chain(node, PRECEDENCE[operator(found)], start);
    return node;
  }

  arithmetic() {
    return this.expression(SUM);
  }

  /** @param {Node} first @param {number} level @param {number} start @returns {Node} */
  chain(first, level, start) {
    /** @type {[string, Node][]} */
    const rest = [];
    for (let found; (found = this.peek(OPERATOR)) && PRECEDENCE[operator(found)] === level;) {
      if (!found[1] && typeof first === "number" && !rest.length)
        throw this.spanOf(found).error("number_beside_dice", {}, ["+", "to_add"], ["*", "to_multiply"]);
      if (rest.length && level === COMPARISON) throw this.since(start).error("chained_comparison");
      this.at += found[0].length;
      const test = values.anyName(this, first, operator(found), start);
      if (test) return test;
      rest.push([operator(found), afterSign(this, operator(found)) ?? this.expression(level + 1)]);
      if (level === COMPARISON) refuseCountOrTotal(first, ...rest[0], this.since(start));
    }
    return { kind: "Chain", first, rest, span: this.since(start) };
  }

  /** @returns {Node} */
  operand() {
    const [start, number, word] = [this.nextStart(), this.take(NUMBER), this.nextWord()];
    /** @type {Node} */
    let node;
    if (number) node = terms.diceOr(this, this.number(number[1]), start);
    else if (word) node = this.worded(word, start);
    else if (this.takeSign("(")) {
      if (this.peek(values.FIELD_NAME)) node = this.nested(() => values.record(this, start));
      else node = terms.afterBrackets(this, this.bracketed(), start);
    } else if (this.take(values.QUOTED)) node = values.label(this, start);
    else if (this.takeSign("{")) node = terms.group(this, start);
    else if (this.takeSign("+")) node = this.nested(() => this.operand());
    else if (this.takeSign("-")) {
      const inner = this.nested(() => this.operand());
      const span = this.since(start);
      node = typeof inner === "number" ? 0 - inner : { kind: "Call", function: "negate", arguments: [inner], span };
    } else throw this.expected("want_dice");
    this.take(LABEL);
    return values.withSuffixes(this, node, start);
  }

  /** What stands in brackets, after the opening one. */
  bracketed() {
    const node = this.nested(() => this.expression());
    this.close(")");
    return node;
  }

  /** @param {string} closer */
  arguments(closer) {
    const found = [this.expression()];
    while (this.takeSign(",")) found.push(this.expression());
    this.close(closer);
    return found;
  }

  /** @param {string} closer */
  close(closer) {
    const start = this.nextStart();
    if (this.takeWord("given")) throw this.since(start).error("given_inside");
    this.require(closer);
  }

  /** @param {string} word @param {number} start @returns {Node} */
  worded(word, start) {
    const isAName = word.includes("_") || this.names.has(word);
    if (!isAName && this.peek(terms.DIE) && (LIKE_A_DIE.test(word) || !this.rule(word)))
      return terms.diceOr(this, 1, start);
    if (this.take(DEF)) return this.nested(() => this.define(() => this.expression()));
    if (KEYWORDS.includes(word) && word !== "let" && word !== "if") throw this.expected("want_dice");
    this.take(WORD);
    if (word === "let") return this.nested(() => this.let(() => this.expression()));
    if (word === "if") return this.nested(() => this.conditional());
    if (word === "not" && this.negates()) {
      const first = this.nested(() => this.expression(COMPARISON));
      return { kind: "Chain", first, rest: [["==", 0]], span: this.since(start) };
    }
    if (this.takeSign("(")) return this.nested(() => calls.call(this, word, start));
    const named = this.meaningOf(word, this.since(start));
    if (!named) throw this.unknown(word, start);
    // Outside a rule, format 1 adds the two.
    const space = (this.inARule || named.kind === "Invoke") && this.peek(SPACE_BEFORE_A_DIE);
    if (space) {
      const span = this.spanOf(space).between(start, this.at + 1);
      throw span.error("name_beside_dice", {}, [`(${word})`, "that_many_dice"], [`${word} + `, "to_add_them"]);
    }
    return named;
  }

  /** The word is not reserved, and before dice or a number it is more likely prose. */
  negates() {
    const word = this.nextWord();
    const isBeforeATest = this.peek(BEFORE_A_TEST) || (word && (this.names.has(word) || this.rule(word)));
    return isBeforeATest && !this.names.has("not") && !this.rule("not");
  }

  /** @param {string} word @param {import("./source.js").Span} span @returns {import("./tree.js").Name | import("./tree.js").Invoke | undefined} */
  meaningOf(word, span) {
    if (this.names.has(word)) return { kind: "Name", name: word, span };
    const rule = this.namedRoll(word);
    if (rule) return { kind: "Invoke", rule, arguments: [], span };
    if (!this.earlyCalls || !this.lowered.slice(this.at).replaceAll(" =", "=").includes(`def ${word}=`)) return;
    this.earlyCalls.push({ kind: "Invoke", rule: calls.forwardReference(this.earlyCalls, word), arguments: [], span });
    return this.earlyCalls.at(-1);
  }

  /** Takes the next word if it has a value. */
  namedValue() {
    const [start, word] = [this.nextStart(), this.nextWord()];
    const named = word ? this.meaningOf(word, this.since(start).between(start, start + word.length)) : undefined;
    if (named) this.take(WORD);
    return named;
  }

  /** @param {string} name */
  namedRoll(name) {
    const rule = LIKE_A_DIE.test(name) ? undefined : this.rule(name);
    return rule?.heading.isBare ? rule : undefined;
  }

  /** @param {string} word @param {number} start */
  unknown(word, start) {
    const sweep = new RegExp(`\\bfor ${word} in\\b[^()]*$`).exec(this.lowered);
    if (sweep) return this.spanOf(sweep).error("sweep_for_one_roll");
    const [span, rule] = [this.since(start), this.rule(word)];
    const call = rule ? headingOf(rule) : FUNCTIONS.get(word)?.example;
    if (call) return span.error("needs_brackets", { call });
    const found = /^(\w+?)(d[0-9].*)$/.exec(word);
    if (found && this.meaningOf(found[1], span))
      return span.error("name_in_brackets", {}, [`(${found[1]})${found[2]}`, "that_many_dice"]);
    if (word[0] === "d" && this.meaningOf(word.slice(1), span))
      return span.error("name_in_brackets", {}, [`d(${word.slice(1)})`, "that_many_sides"]);
    const name = nearest(word, [
      ...this.names.keys(),
      ...[...this.rules.keys()].filter((each) => this.namedRoll(each)),
    ]);
    return span.error("unknown_name", { hint: message(name ? "did_you_mean" : "name_hint", { name }) });
  }

  /** @param {string} name */
  rule(name) {
    return this.rules.get(name) ?? this.outerRules.get(name);
  }

  /** @returns {Node} */
  conditional() {
    /** @type {[Node, Node][]} */
    const rows = [];
    do {
      const test = this.expression();
      this.require("then");
      rows.push([test, this.expression()]);
    } while (this.take(ELSE_IF));
    this.close("else");
    return { kind: "If", rows, otherwise: this.expression() };
  }

  newName() {
    const name = this.nextWord();
    if (!name || KEYWORDS.includes(name) || LIKE_A_DIE.test(name)) throw this.expected("want_name");
    this.take(WORD);
    return name;
  }

  newNames() {
    const [start, names] = [this.nextStart(), [this.newName()]];
    while (this.takeSign(",")) names.push(this.newName());
    if (new Set(names).size < names.length) throw this.since(start).error("name_twice");
    return names;
  }

  /** @param {() => Node} readBody @returns {Node} */
  let(readBody) {
    const opening = this.since(this.at - "let".length);
    const name = this.newName();
    this.require("=");
    const value = this.expression();
    if (!opening.start && this.at === this.text.length) throw opening.error("let_alone", {}, ["def", "to_name_a_roll"]);
    this.close("in");
    if (!is(value, "PoolOf")) return { kind: "Let", name, value, body: this.within(this.names, [name], readBody) };
    const names = new Map(this.names).set(name, pools.termsIn(this, value.pool));
    return { kind: "LetPool", name, pool: value.pool, body: this.within(names, [], readBody) };
  }

  /** A rule's name and parameters, up to its body. */
  heading() {
    const heading = plainHeading(this.newName());
    if (this.takeSign("=")) return { ...heading, isBare: true };
    this.require("(");
    const [start, { parameters, marks }] = [this.nextStart(), heading];
    while (parameters.length ? this.takeSign(",") : this.lowered[start] !== ")") {
      marks.push(this.take(MARK)?.[1] ?? "");
      parameters.push(this.newName());
    }
    if (new Set(parameters).size < parameters.length) throw this.since(start).error("name_twice");
    this.require(")");
    this.require("=");
    return heading;
  }

  /** A run of defs, which may call each other in any order. @param {() => Node} readBody @returns {Node} */
  define(readBody) {
    const [outer, outerEarly] = [this.rules, this.earlyCalls];
    /** @type {import("./tree.js").Invoke[]} */
    const early = (this.earlyCalls = []);
    this.rules = new Map(outer);
    /** @type {Rule[]} */
    const rules = [];
    do {
      const start = this.nextStart();
      const heading = this.heading();
      const { name, parameters } = heading;
      if (rules.some((rule) => rule.name === name)) throw this.since(start).error("defined_twice_here", { name });
      const rule = calls.forwardReference(early, name);
      rules.push(rule);
      this.rules.set(name, rule);
      rule.heading = heading;
      rule.knownBody = this.ruleBody(parameters, () => this.body());
    } while (this.take(IN_DEF));
    this.earlyCalls = outerEarly;
    for (const call of early) calls.checkCall(this, call);
    this.require("in");
    const body = readBody();
    this.rules = outer;
    return { kind: "Define", rules, body };
  }
}
