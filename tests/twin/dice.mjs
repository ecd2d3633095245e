// Describes rolls as tests/twin/dice.py does. It is run from the scripts' folder, with `input` defined.

import { gcd } from "./engine/counting/integers.js";
import { figureOf } from "./engine/display/dice.js";
import { Rulebook } from "./engine/language/syntax/rulebook.js";
import { Span } from "./engine/language/syntax/source.js";
import { loadLanguage } from "./engine/language/wording.js";
import { Joint, Names } from "./engine/language/results.js";
import { rollsOf } from "./engine/language/sweeps.js";
import { Rule, headingOf } from "./engine/language/syntax/tree.js";
import { OddsbookError } from "./engine/errors.js";
import { TooLarge } from "./engine/limits.js";

function plain(part) {
  if (part instanceof Span) return [part.start, part.end];
  if (part instanceof Rule) return part.name;
  if (Array.isArray(part)) return part.map(plain);
  if (part === null || typeof part !== "object") return part;
  const fields = Object.fromEntries(Object.entries(part).map(([key, value]) => [key, plain(value)]));
  if (part.kind === "Define") fields.rules = part.rules.map((rule) => [headingOf(rule), plain(rule.body)]);
  return fields;
}

function fraction({ n, d }) {
  const common = gcd(n < 0n ? -n : n, d);
  return `${n / common}/${d / common}`;
}

function odds(result) {
  const ways = [...result.ways].map(([outcome, n]) => [outcome, n.toString(16)]);
  if (result instanceof Joint)
    return { ways, fields: Object.fromEntries([...result.fields].map(([name, each]) => [name, odds(each)])) };
  if (result instanceof Names) return { ways, cut: [...result.cut].sort() };
  return { ways, cut: result.cut ? [result.cut.low, result.cut.high] : null };
}

function choice({ when, best, options, isChance }) {
  return [when, best, options.map(({ text, mean }) => [text, fraction(mean)]), isChance];
}

function described([text, depth], rulebook) {
  const found = {};
  try {
    const rolls = rollsOf(text, depth ?? undefined, rulebook);
    const roll = rolls.at(-1);
    Object.assign(found, { tree: plain(roll.tree), reading: (roll.sweep ?? roll).reading, isTest: roll.isTest });
    found.at = rolls.map(({ at }) => Object.fromEntries(at));
    Object.assign(found, odds(roll.result));
    if (roll.kind.sort === "number") found.figure = figureOf(roll).figure;
    found.choices = roll.choices.map(choice);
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
