// Parses AnyDice's language. parser.py has the grammar.

import { quoted } from "../errors.js";
import { limits } from "../limits.js";
import { message, placed, refusal } from "./errors.js";
import { tokens } from "./scanner.js";

/**
 * @typedef {import("./tree.js").Expression} Expression
 * @typedef {import("./tree.js").Statement} Statement
 * @typedef {import("./scanner.js").Token} Token
 */

const LOOSEST_FIRST = ["& |", "= != < > <= >=", "+ -", "* /", "^", "@", "d"];
const LEVELS = new Map(LOOSEST_FIRST.flatMap((signs, level) => signs.split(" ").map((sign) => [sign, level])));
const UNARY = ["-", "+", "!", "#", "d"];
const CLOSING = new Map(Object.entries({ "(": ")", "{": "}", "[": "]" }));
const CONTROLS = /\p{Cc}/gu; // A name is one line of plain text.

/** A text that is one expression is read as its output. @param {string} text */
export function parse(text) {
  const parser = new Parser(text);
  try {
    return parser.program();
  } catch (error) {
    throw placed(error, parser.next.at);
  }
}

class Parser {
  place = 0;
  nesting = 0;
  inFunction = false;

  /** @param {string} text */
  constructor(text) {
    this.tokens = tokens(text);
    this.next = this.tokens[0];
  }

  /** @returns {Statement[]} */
  program() {
    if (["number", "sign"].includes(this.next.kind) && !this.tokens.some((token) => token.text === "output")) {
      const lone = this.output(this.next.at);
      if (this.next.kind !== "end") throw this.expected(message("want_operator"));
      return [lone];
    }
    const statements = [];
    while (this.next.kind !== "end") statements.push(this.statement());
    return statements;
  }

  advance() {
    const token = this.next;
    this.next = this.tokens[++this.place];
    return token;
  }

  /** @param {string} text */
  take(text) {
    return this.next.text === text && Boolean(this.advance());
  }

  /** @param {string} text */
  require(text) {
    if (!this.take(text)) throw this.expected(`"${text}"`);
  }

  /** @param {string} kind */
  requireKind(kind) {
    if (this.next.kind !== kind) throw this.expected(message(`want_${kind}`));
    return this.advance().text;
  }

  /** @param {string} wanted */
  expected(wanted) {
    const found = this.next.kind === "end" ? message("the_end") : quoted(this.next.text, 30);
    return refusal("expected", this.next.at, { wanted, found });
  }

  enter() {
    limits.NESTING.check(++this.nesting, "the program");
  }

  /** @param {Token} opening */
  isClosed(opening) {
    const closing = CLOSING.get(opening.text) ?? "";
    if (this.next.kind === "end") throw refusal("open_bracket", opening.at, { opening: opening.text, closing });
    return this.take(closing);
  }

  /** @param {Token} opening */
  close(opening) {
    if (!this.isClosed(opening)) throw this.expected(`"${CLOSING.get(opening.text)}"`);
  }

  /** @returns {Statement} */
  statement() {
    const { kind, text: word, at } = this.next;
    if (kind === "variable") {
      this.advance();
      this.require(":");
      return { kind: "Assignment", name: word, value: this.expression() };
    }
    if (this.inFunction && ["output", "function", "set"].includes(word)) throw refusal("inside_function", at, { word });
    if (this.take("output")) return this.output(at);
    if (this.take("if")) return this.conditional();
    if (this.take("function")) return this.definition();
    if (this.take("loop")) {
      const name = this.requireKind("variable");
      this.require("over");
      return { kind: "Loop", name, at: this.next.at, values: this.expression(), body: this.block() };
    }
    if (this.take("set")) {
      const name = this.string();
      this.require("to");
      return { kind: "Setting", name, value: this.next.kind === "string" ? this.string() : this.expression(), at };
    }
    if (this.take("result")) {
      if (!this.inFunction) throw refusal("outside_function", at);
      this.require(":");
      return { kind: "Result", value: this.expression() };
    }
    throw this.expected(message(this.inFunction ? "want_inner_statement" : "want_statement"));
  }

  string() {
    return this.requireKind("string").slice(1, -1).replace(CONTROLS, " ");
  }

  block() {
    const [opening, statements] = [this.next, /** @type {Statement[]} */ ([])];
    this.require("{");
    this.enter();
    while (!this.isClosed(opening)) statements.push(this.statement());
    this.nesting--;
    return statements;
  }

  /** @param {number} at @returns {Statement} */
  output(at) {
    const [first, value] = [this.place, this.expression()];
    const own = this.tokens.slice(first, this.place);
    const typed = own.map((token, i) => (i && token.at > own[i - 1].end ? " " : "") + token.text).join("");
    return { kind: "Print", value, name: this.take("named") ? this.string() : null, typed, at };
  }

  /** @returns {Statement} */
  conditional() {
    /** @type {import("./tree.js").If["branches"]} */
    const branches = [];
    for (;;) {
      const { at } = this.next;
      branches.push([this.expression(), this.block(), at]);
      if (!this.take("else")) return { kind: "If", branches, otherwise: [] };
      if (!this.take("if")) return { kind: "If", branches, otherwise: this.block() };
    }
  }

  /** @returns {Statement} */
  definition() {
    this.require(":");
    const [words, parameters] = /** @type {string[][]} */ ([[], []]);
    let kinds = "";
    while (this.next.text !== "{") {
      if (this.next.kind === "variable") {
        words.push("?");
        parameters.push(this.advance().text);
        kinds += this.take(":") ? this.parameterKind() : "?";
      } else if (this.next.kind === "word" || this.next.text === "d") words.push(this.advance().text);
      else throw this.expected(message("want_signature"));
    }
    this.inFunction = true;
    const body = this.block();
    this.inFunction = false;
    return { kind: "Definition", name: words.join(" "), parameters, kinds, body };
  }

  parameterKind() {
    if (!["n", "s", "d", "?"].includes(this.next.text)) throw this.expected(message("want_kind"));
    return this.advance().text;
  }

  /** @returns {Expression} */
  expression(loosest = 0) {
    let left = this.operand();
    for (let level; (level = LEVELS.get(this.next.text) ?? -1) >= loosest;) {
      const { text: sign, at } = this.advance();
      left = { kind: "Binary", sign, left, right: this.expression(level + 1), at };
    }
    return left;
  }

  /** @returns {Expression} */
  operand() {
    const { kind, text, at } = this.next;
    if (kind === "number") {
      limits.DIGITS.check(text.replace(/^0+/, "").length, "it");
      return { kind: "Number", value: Number(this.advance().text) };
    }
    if (kind === "variable") return { kind: "Variable", name: this.advance().text, at };
    if (!UNARY.includes(text) && !CLOSING.has(text))
      throw text === "legacy" ? refusal("legacy", at) : this.expected(message("want_value"));
    this.enter();
    const first = this.advance();
    /** @type {Expression} */
    const node = CLOSING.has(text) ? this.bracketed(first) : { kind: "Unary", sign: text, operand: this.operand(), at };
    this.nesting--;
    return node;
  }

  /** @param {Token} opening @returns {Expression} */
  bracketed(opening) {
    if (opening.text === "{") return this.listing(opening);
    if (opening.text === "[") return this.call(opening);
    const inner = this.expression();
    this.close(opening);
    return inner;
  }

  /** @param {Token} opening @returns {Expression} */
  listing(opening) {
    const elements = [];
    while (!this.isClosed(opening)) {
      const [{ at }, first] = [this.next, this.expression()];
      const last = this.take("..") ? this.expression() : null;
      elements.push({ first, last, copies: this.take(":") ? this.expression() : null, at });
      if (this.take(",")) continue;
      this.close(opening);
      break;
    }
    return { kind: "Listing", elements };
  }

  /** @param {Token} opening @returns {Expression} */
  call(opening) {
    const [words, values] = /** @type {[string[], Expression[]]} */ ([[], []]);
    while (!this.isClosed(opening)) {
      if (this.next.kind === "word") words.push(this.advance().text);
      else if (this.next.kind === "string" || [")", "}"].includes(this.next.text)) throw this.expected('"]"');
      else {
        words.push("?");
        values.push(this.expression());
      }
    }
    return { kind: "Call", name: words.join(" "), values, at: opening.at };
  }
}
