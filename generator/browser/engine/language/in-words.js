// An expression in plain words. Whatever could take in the words after it stands in brackets.

import { listed, spelled } from "../words.js";
import { FATE_FACES, headingOf, is, sameness } from "./syntax/tree.js";
import { isArithmetic, mayRoll, numberKept } from "./syntax/walk.js";
import { FUNCTIONS, filled, words } from "./wording.js";

/**
 * @typedef {import("./syntax/tree.js").Node} Node
 * @typedef {import("./syntax/tree.js").Term} Term
 * @typedef {import("./syntax/tree.js").Die} Die
 * @typedef {import("./syntax/tree.js").Pool} Pool
 */

const TESTS = [">=", "<=", ">", "<", "==", "!=", "is", "is not", "and", "or"];

/** An instruction for a single term, and otherwise a description of the result. @param {Node} node */
export function reading(node) {
  if (!is(node, "Term") || node.source.kind !== "Die")
    return isComparison(node) ? words("test", { test: phrase(node) }) : noun(node);
  const changes = modifiers(node.source);
  const plain = words("roll", { dice: dice(node) }) + (changes && `, ${changes}`);
  const [rolled, kept] = [plain + (changes && ","), keeping(node)];
  if (node.successes) {
    const first = kept ? words("roll_and_keep", { rolled: plain, kept }) : rolled;
    return words("roll_and_count", { rolled: first, successes: counted(node.successes) });
  }
  if (numberKept(node) === 1) return kept ? words("roll_and_take", { rolled, kept }) : plain;
  return words("roll_and_add", { rolled, kept: kept || words("them") });
}

/** Whether it asks yes or no: its results are comparisons, perhaps beside a plain 0 or 1. @param {Node} tree */
export function isTest(tree) {
  const results = new Set([tree]);
  let compares = false;
  for (const node of results) {
    if (is(node, "Let", "LetPool", "Define")) results.add(node.body);
    else if (is(node, "Given")) results.add(node.value);
    else if (is(node, "Invoke")) results.add(node.rule.body);
    else if (is(node, "If")) for (const each of [node.otherwise, ...node.rows.map((row) => row[1])]) results.add(each);
    else if (is(node, "OverSplits")) results.add(node.value);
    else if (is(node, "Call", "OverRange") && ["best", "worst"].includes(node.function))
      for (const each of node.kind === "Call" ? node.arguments : [node.value]) results.add(each);
    else if (isComparison(node)) compares = true;
    else if (node !== 0 && node !== 1) return false;
  }
  return compares;
}

/** @param {Node} node */
function isComparison(node) {
  return is(node, "Chain") && TESTS.includes(node.rest[0][0]);
}

/** @param {Node} node @returns {string} */
function noun(node) {
  return isComparison(node) ? words("inner_test", { test: phrase(node) }) : phrase(node);
}

/** A phrase that can stand anywhere in a longer one. @param {Node} node */
function bracketed(node) {
  const closed =
    typeof node === "number" ||
    is(node, "AnyOf", "Name", "Label") ||
    (node.kind === "Field" && is(node.record, "Name")) ||
    (node.kind === "Invoke" && !node.arguments.length) ||
    (node.kind === "Term" && isPlain(node) && !node.successes) ||
    (node.kind === "Query" && node.pools.every((each) => each.length === 1 && is(each[0], "Name"))) ||
    isComparison(node);
  return closed ? noun(node) : `(${noun(node)})`;
}

/** @param {Term} term */
function isPlain({ source, count }) {
  return source.kind === "Die" && (typeof source.sides === "number" || isFate(source)) && typeof count === "number";
}

/** @param {Die} die */
function isFate(die) {
  return sameness(die.faces) === sameness(FATE_FACES);
}

/** One of a term's or a question's numbers. If it is rolled, all the dice share that roll. @param {Node} node */
function number(node) {
  if (is(node, "Invoke") && node.rule.heading.isBare && isArithmetic(node.rule)) return node.rule.name;
  return mayRoll(node) ? `(${words("rolled_once", { value: noun(node) })})` : bracketed(node);
}

/** @param {Node} node @returns {string} */
function phrase(node) {
  if (typeof node === "number") return String(node);
  switch (node.kind) {
    case "AnyOf":
      return listed(
        node.ranges.map(([first, last]) => (first < last ? words("range", { first, last }) : String(first))),
        "or",
      );
    case "Name":
      return node.name;
    case "Term":
      if (node.successes) return words("count", { successes: counted(node.successes), pool: keptDice(node) });
      return node.keeps.length || numberKept(node) === 1 ? keptDice(node) : words("sum", { list: keptDice(node) });
    case "Chain":
      return chain(node);
    case "Call": {
      const values = node.arguments.map(bracketed);
      const ofTwo = ["min", "max"].includes(node.function) && values.length === 2;
      return words(node.function + (ofTwo ? "_of_two" : ""), { a: values[0], b: values.at(-1), list: listed(values) });
    }
    case "Query":
      return query(node);
    case "OverRange": {
      const [value, first, last] = [node.value, node.first, node.last].map(bracketed);
      return words(node.function, { list: words("over_range", { value, name: node.name, first, last }) });
    }
    case "OverFaces": {
      const counts = listed(node.pools.map((each, i) => words("shown", { name: node.names[i + 1], pool: pool(each) })));
      const [[face], name, value] = [node.names, node.names.at(-1), bracketed(node.value)];
      if (node.function === "fold")
        return words("fold", { name, start: bracketed(node.numbers[0]), value, face, counts });
      const list = words("over_faces", { value, face, counts });
      return words(node.function, { list });
    }
    case "OverSplits": {
      const [value, [held, rest]] = [bracketed(node.value), node.names];
      return words(node.function, { list: words("over_splits", { value, pool: pool(node.pool), held, rest }) });
    }
    case "PoolOf":
      return members(node.pool);
    case "Kept":
      return words("of", { a: keep(node.keep), b: pool(node.pool) });
    case "Where":
      return words("where", { pool: pool(node.pool), test: test(node.test) });
    case "Label":
      return words("label", { text: node.text });
    case "Record":
      return words("record", {
        fields: listed(node.fields.map(([name, value]) => words("argument", { name, value: bracketed(value) }))),
      });
    case "Field":
      return words("field", { name: node.name, record: bracketed(node.record) });
    case "If":
      return node.rows.reduceRight(
        (rest, [when, result]) => words("if", { test: test(when), then: enclosed(result), rest }),
        noun(node.otherwise),
      );
    case "Let": {
      const values = { name: node.name, value: bracketed(node.value), body: noun(node.body) };
      return words(mayRoll(node.value) ? "let" : "let_number", values);
    }
    case "LetPool":
      return words("let_pool", { name: node.name, pool: members(node.pool), body: noun(node.body) });
    case "Given":
      return words("given", { value: enclosed(node.value), test: test(node.test) });
    case "Define":
      return words("define", { rules: listed(node.rules.map(definition)), body: noun(node.body) });
    case "Invoke":
      return invocation(node);
  }
}

/** @param {import("./syntax/tree.js").Rule} rule */
function definition(rule) {
  const key = !rule.heading.isBare ? "rule" : isArithmetic(rule) ? "named_number" : "named_roll";
  return words(key, { name: rule.name, heading: headingOf(rule), body: bracketed(rule.body) });
}

/** @param {import("./syntax/tree.js").Invoke} node */
function invocation(node) {
  const { name, parameters, marks, isBare } = node.rule.heading;
  const given = node.arguments.map((each, i) => {
    const value = marks[i] === "pool" ? pool([each]) : marks[i] ? bracketed(each) : number(each);
    return words(marks[i] ? `marked_${marks[i]}` : "argument", { name: parameters[i], value });
  });
  return isBare ? name : words(given.length ? "invoke_with" : "invoke", { name, arguments: listed(given) });
}

/** @param {Node} node */
function enclosed(node) {
  return is(node, "If", "Let", "LetPool", "Define") ? bracketed(node) : noun(node);
}

/** @param {Node} node */
function test(node) {
  return isComparison(node) ? phrase(node) : words("true", { a: bracketed(node) });
}

/** @param {Node} node */
function isLogic(node) {
  return is(node, "Chain") && ["and", "or"].includes(node.rest[0][0]);
}

/** @param {import("./syntax/tree.js").Chain} node */
function chain(node) {
  /** @param {Node} part */
  const operand = (part) => {
    if (isLogic(node)) return isLogic(part) ? `(${test(part)})` : test(part);
    return isComparison(node) ? enclosed(part) : bracketed(part);
  };
  const divides = node.rest.some(([sign]) => sign.endsWith("/"));
  return node.rest.reduce(
    (text, [sign, part], place) => words(sign, { a: place && divides ? `(${text})` : text, b: operand(part) }),
    operand(node.first),
  );
}

/** @param {import("./syntax/tree.js").Query} node */
function query({ function: name, pools, numbers, comparison, symbol }) {
  const [a, b] = pools.map(pool);
  if (symbol) return words("symbols", { symbol, pool: a });
  const builtIn = FUNCTIONS.get(name);
  const n = numbers.length ? number(numbers[0]) : "";
  const template = (numbers[0] === 1 && builtIn?.reading_of_one) || builtIn?.reading;
  return filled(template ?? "", { a, b, n: comparison ? words(`faces ${comparison}`, { n }) : n });
}

/** @param {Pool} all @returns {string} */
function pool(all) {
  return all.length === 1 && (is(all[0], "Term") ? isPlain(all[0]) : is(all[0], "Name"))
    ? members(all)
    : `(${members(all)})`;
}

/** @param {Pool} all @returns {string} */
function members(all) {
  if (all.length > 1) return listed(all.map((member) => pool([member])));
  return is(all[0], "Term") ? keptDice(all[0]) : phrase(all[0]);
}

/** @param {Term} term */
function keptDice(term) {
  const changes = term.source.kind === "Die" ? modifiers(term.source) : "";
  const rolled = dice(term) + (changes && ` (${changes})`);
  return term.keeps.length ? words("of", { a: keeping(term), b: rolled }) : rolled;
}

/** @param {Term} term */
function dice({ source, count }) {
  if (source.kind === "Group") return listed(source.members.map(bracketed));
  const [dice, rolls, cards] = count === 1 ? ["die", "roll", "card"] : ["dice", "rolls", "cards"];
  let things;
  if (source.kind === "Repeat") things = words("rolls", { rolls, roll: bracketed(source.roll) });
  else if ("roll" in source) things = words("cards", { cards, faces: bracketed(source.roll) });
  else if (source.kind === "Deck") things = words("cards", { cards, faces: entries(source.faces) });
  else if (source.sides === null)
    things = words(isFate(source) ? "fate" : "marked", { dice, faces: entries(source.faces) });
  else things = words(typeof source.sides === "number" ? "numbered" : "sided", { dice, sides: number(source.sides) });
  return typeof count === "number"
    ? `${spelled(count)} ${things}`
    : words("as_many", { things, count: bracketed(count) });
}

/** @param {import("./syntax/tree.js").Entry[]} all */
function entries(all) {
  const each = all.map(({ first, last, symbols, weight }) => {
    const ends = [first, last].flatMap((end) => (end === null ? [] : [number(end)]));
    const numbers = ends.length === 2 ? [words("range", { first: ends[0], last: ends[1] })] : ends;
    const face = [...numbers, ...symbols].join(" & ");
    return weight === 1 ? face : words("copies", { face, weight: number(weight) });
  });
  return each.join(", ");
}

/** Rerolls and clamps after a penetrating explosion see each face before one is taken off. @param {Die} die */
function modifiers(die) {
  const penaltyLast = die.modifiers.slice(0, -1).some((each) => each.kind === "Explode" && each.style === "!p");
  const steps = die.modifiers.map((each) => {
    if (each.kind === "Clamp") return words(`clamp_${each.side}`, { n: number(each.bound) });
    const shown = each.condition ? faces(each.condition) : words("highest_face");
    if (each.kind === "Reroll") return words(each.untilClear ? "reroll_until" : "reroll", { faces: shown });
    return words(penaltyLast ? "!p, changed" : each.style, { faces: shown });
  });
  return (penaltyLast ? [...steps, words("penalty")] : steps).join(words("then"));
}

/** @param {import("./syntax/tree.js").Condition} condition */
function faces(condition) {
  return words(`faces ${condition.comparison}`, { n: number(condition.number) });
}

/** @param {import("./syntax/tree.js").Successes} counting */
function counted({ success, failure }) {
  const successes = words("successes", { faces: faces(success) });
  return failure ? words("failures", { successes, faces: faces(failure) }) : successes;
}

/** Dropping reads as the keeping that it amounts to, where the numbers are known. @param {Term} term */
function keeping(term) {
  const [[first], left] = [term.keeps, numberKept(term)];
  const keeps =
    term.keeps.length === 1 && first.drops && left
      ? [{ drops: false, highest: !first.highest, number: left }]
      : term.keeps;
  return keeps.map(keep).reduce((b, a) => (b ? words("of", { a, b }) : a), "");
}

/** @param {{drops: boolean, highest: boolean, number: Node}} which */
function keep({ drops, highest, number: amount }) {
  let kept = words(highest ? "keep_highest" : "keep_lowest");
  if (amount !== 1) kept += ` ${typeof amount === "number" ? spelled(amount) : number(amount)}`;
  return drops ? words("drop", { kept }) : kept;
}
