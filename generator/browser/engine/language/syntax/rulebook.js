// Named rules that every expression may call: the content's, and those typed on lines of their own.

import { OddsbookError } from "../../errors.js";
import { message } from "../wording.js";
import { DEF, Parser } from "./parser.js";
import { lowered, sourceOfLines } from "./scanner.js";
import { Rule } from "./tree.js";

/** @typedef {{name: string, text: string, file: string, line: number, about: string}} Definition */

/**
 * Each rule starts a line with "def", and runs to the next that is indented no further.
 * @param {string} block @param {string} file @param {number} firstLine
 */
export function definitionsIn(block, file, firstLine) {
  /** @type {Definition[]} */
  const found = [];
  /** @type {string[]} */
  let comments = [];
  let indent = 0;
  for (const [place, line] of block.split("\n").entries()) {
    const [, code, comment] = /^([^#]*)#?(.*)$/s.exec(line) ?? [];
    const start = /^(\s*)def\s+([a-z_][a-z0-9_]*)/.exec(lowered(code));
    if (start && (!found.length || start[1].length <= indent)) {
      indent = start[1].length;
      found.push({ name: start[2], text: code, file, line: firstLine + place, about: comments.join(" ") });
    } else if (found.length) found[found.length - 1].text += `\n${code}`;
    else if (code.trim())
      throw new Parser(sourceOfLines(code, file, firstLine + place), new Map()).expected("want_def");
    comments = comment && !code.trim() ? [...comments, comment.trim()] : [];
  }
  return found.map((each) => ({ ...each, text: each.text.trimEnd().replace(/\sin$/, "") }));
}

/** @param {Definition} definition */
function placeOf({ file, line }) {
  return file ? `${file}, line ${line}` : `line ${line}`;
}

/** Rules by name. None is read until it is called. */
export class Rulebook {
  /** @type {Map<string, Definition>} */
  definitions = new Map();
  /** @type {Map<string, Rule>} */
  rules = new Map();

  /** @param {Iterable<Definition>} definitions */
  constructor(definitions = []) {
    for (const each of definitions) {
      const first = this.definitions.get(each.name);
      if (first)
        throw new OddsbookError(
          message("defined_twice", { name: each.name, place: placeOf(each), first: placeOf(first) }),
        );
      this.definitions.set(each.name, each);
    }
  }

  keys() {
    return this.definitions.keys();
  }

  /** @param {string} name */
  get(name) {
    const definition = this.definitions.get(name);
    if (definition && !this.rules.has(name)) {
      const parser = new Parser(sourceOfLines(definition.text, definition.file, definition.line), this);
      if (!parser.take(DEF)) throw parser.expected("want_def");
      const heading = parser.heading();
      const readBody = () => {
        const body = new Parser(parser.source, this);
        body.at = parser.at;
        return body.ruleBody(heading.parameters, () => body.toTheEnd());
      };
      this.rules.set(name, new Rule(heading, readBody));
    }
    return this.rules.get(name);
  }
}
