// Describes rolls as tests/twin/dice.py does. It is run from the scripts' folder, with `input` defined.

import { gcd } from "./engine/counting/integers.js";
import { figureOf } from "./engine/display/dice.js";
import { Rulebook } from "./engine/language/syntax/rulebook.js";
import { Span } from "./engine/language/syntax/source.js";
import { loadLanguage } from "./engine/language/wording.js";
import { Roll } from "./engine/language/roll.js";
import { Rule } from "./engine/language/syntax/tree.js";
import { OddsbookError } from "./engine/errors.js";
import { TooLarge } from "./engine/limits.js";

function plain(part) {
  if (part instanceof Span) return [part.start, part.end];
  if (part instanceof Rule) return part.name;
  if (Array.isArray(part)) return part.map(plain);
  if (part === null || typeof part !== "object") return part;
  const fields = Object.fromEntries(Object.entries(part).map(([key, value]) => [key, plain(value)]));
  if (part.kind === "Define") fields.rules = part.rules.map((rule) => [rule.name, rule.parameters, plain(rule.body)]);
  return fields;
}

function fraction({ n, d }) {
  return `${n / gcd(n, d)}/${d / gcd(n, d)}`;
}

function described([text, depth], rulebook) {
  const found = {};
  try {
    const roll = new Roll(text, depth ?? undefined, rulebook);
    Object.assign(found, { tree: plain(roll.tree), reading: roll.reading, isTest: roll.isTest });
    found.ways = [...roll.distribution.ways].map(([outcome, n]) => [outcome, n.toString(16)]);
    const { cut } = roll.distribution;
    found.cut = cut ? [cut.low, cut.high].map((end) => (Number.isFinite(end) ? end : null)) : null;
    found.figure = figureOf(roll).figure;
    found.given = roll.given ? fraction(roll.given) : null;
    found.depthChances = Object.fromEntries([...roll.depthChances].map(([term, chance]) => [term, fraction(chance)]));
  } catch (error) {
    if (!(error instanceof OddsbookError)) found.crash = error.stack;
    else found.refusal = error instanceof TooLarge ? error.limit.unit : error.message;
  }
  return found;
}

loadLanguage(input.language);
const rulebook = new Rulebook(input.language.definitions);
console.log(JSON.stringify(input.rolls.map((each) => described(each, rulebook))));
