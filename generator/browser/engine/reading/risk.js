// Reads a typed question about Risk. It is answered only if every word is used, in one way.

import { nearest } from "../errors.js";
import { Refusal } from "../refusal.js";
import { riskSpans } from "./risk-words.js";
import { WordReader, isDie } from "./word-reader.js";
/** @import { Catalog, Named } from "../data.js" */
/** @import { Span } from "./risk-words.js" */
/** @import { OffersRequest } from "./word-reader.js" */

/**
 * @typedef {object} Ruling
 * @property {string} rules The rule sets, as in "capital+leader". Empty for the classic rules.
 * @property {Record<string, string>} [changes] New values for their keys, as typed. They hold in every territory.
 * @property {boolean} [isCompared] Whether the answer stands beside the classic one.
 * @typedef {{defenders: number, rules: string}} Territory With no rules of its own, it has the plan's.
 * @typedef {object} Route
 * @property {Territory[]} route
 * @property {boolean} onTerritory Whether the attackers count the army that stays behind.
 * @property {number} stopAt In armies that can roll.
 * @property {number} reserve
 * @typedef {Ruling & Route} Plan
 * @typedef {Plan & {attackers: number, otherStop?: string}} BattleQuestion `otherStop` asks it with the stop counted alike.
 * @typedef {Plan & {target: string}} NeedQuestion
 * @typedef {Ruling & {attackers: number, defenders: number, countsDice?: boolean}} RoundQuestion Or else armies.
 * @typedef {Ruling & {attack: number[], defence: number[], onlyAllowedDice?: boolean}} RolledQuestion
 * @typedef {{kind: "battle", args: BattleQuestion} | {kind: "need", args: NeedQuestion}
 *   | {kind: "round", args: RoundQuestion} | {kind: "rolled", args: RolledQuestion} | OffersRequest} RiskRequest
 * @typedef {Record<string, Span[]>} Slots
 */

/**
 * Each kind of question, as the roles of its words in order. `a|b` is either and `?` may be missing.
 * ATTACKERS and DEFENDERS are one number, ROUTE, ATTACK and DEFENCE are lists, and CHANCE is a percentage.
 */
const SHAPES = [
  ["need", "need with? CHANCE versus|beats? ROUTE defenders|armies?"],
  ["need", "howMany? attackers|armies? need? with CHANCE versus|beats ROUTE defenders|armies?"],
  ["need", "howMany? attackers|armies? need? versus|beats ROUTE defenders|armies? with CHANCE"],
  ["needWithNoChance", "howMany attackers|armies? need? versus|beats ROUTE defenders|armies?"],
  ["needWithNoChance", "attackers|armies need? versus|beats ROUTE defenders|armies?"],
  ["battle", "battle|we? ATTACKERS attackers|armies? versus|beats ROUTE defenders|armies?"],
  ["battle", "attackers ATTACKERS versus? defenders ROUTE"],
  ["battleByEither", "we ATTACKERS armies they DEFENDERS armies?"],
  ["battle", "ATTACKERS attackers ROUTE defenders"],
  ["battle", "we? beats with ATTACKERS attackers|armies? versus ROUTE defenders|armies?"],
  ["battle", "we? beats ROUTE defenders|armies? with ATTACKERS attackers|armies?"],
  ["battle", "battle ATTACKERS ROUTE"],
  ["defence", "DEFENDERS defenders versus? ATTACKERS attackers|armies?"],
  ["round", "round ATTACKERS versus? DEFENDERS"],
  ["round", "round? ATTACKERS dice versus DEFENDERS dice?"],
  ["round", "round? ATTACKERS versus DEFENDERS dice"],
  ["rolled", "rolled? ATTACK versus DEFENCE"],
  ["rolled", "attackers rolled ATTACK versus? defenders rolled? DEFENCE"],
  ["rolled", "defenders rolled DEFENCE versus? attackers rolled? ATTACK"],
  ["rolled", "we rolled ATTACK defenders rolled DEFENCE"],
  ["rolledByEither", "we rolled ATTACK they rolled DEFENCE"],
  ["rolledByEither", "we rolled ATTACK versus DEFENCE"],
];
const OF_A_ROUTE = ["stopAt", "stopWith", "reserve", "onTerritory"];
/** These may stand anywhere, and are no part of a shape. */
const FLOATING = [...OF_A_ROUTE, "rules", "change", "risk", "filler", "unused"];
const USUAL_TARGETS = [50, 80, 95];
/** @type {Record<string, string>} */
const HOW_TO_ASK = {
  need: "Give the chance that you want and then the defenders, as in need 80% v 25.",
  round: "Give the attackers and then the defenders, as in round 3 v 2.",
  rolled: "Give each side's dice with a v between, as in rolled 6,3,2 v 5,3.",
};

/** Undefined if it is not about Risk. @param {string} text Tidied. @param {Catalog} catalog @returns {RiskRequest | undefined} */
export function readRisk(text, { ruleSets }) {
  const spans = riskSpans(text, ruleSets);
  const namesRisk = spans.some(({ role }) => role === "risk");
  const unused = spans.filter(({ role }) => role === "unused");
  if (!namesRisk && unused.some(({ typed }) => isDie(typed))) return undefined;
  const ordered = spans.filter(({ role }) => !FLOATING.includes(role));
  const found = shapeOf(ordered, namesRisk);
  if (!found) {
    const [first, ...rest] = spans.filter(({ role }) => role !== "risk");
    const isUnfinished = rest.length && rest.every(({ role }) => /^(number|chance|versus|separator)$/.test(role));
    if (isUnfinished && Object.hasOwn(HOW_TO_ASK, first.typed)) throw new Refusal(HOW_TO_ASK[first.typed]);
    const has = (/** @type {string} */ role) => find(spans, role);
    if (first?.role === "number" && has("versus") && has("rules") && !unused.length)
      throw new Refusal("Put a rule set after the last number, or after a colon for one territory: 10 v 5:capital, 3.");
    return undefined;
  }
  const { kind, slots } = found;
  const lastNumber = Math.max(
    ...Object.values(slots)
      .flat()
      .map(({ from }) => from),
  );
  // Other games have attacks too: "4 infantry attack 3 tanks".
  const isOfRisk = namesRisk || spans.some(({ role }) => role === "armies");
  if (!isOfRisk && spans.some(({ role, from }) => (role === "unused" || role === "change") && from < lastNumber))
    return undefined;
  const hasRoute = !/^(round|rolled)/.test(kind);
  const left = spans.filter(({ role }) => role === "unused" || (!hasRoute && OF_A_ROUTE.includes(role)));
  if (left.length) return withWordsLeft(spelled(kind, slots, spans), left, text, ruleSets);
  return requestOf(kind, slots, spans, text);
}

/** @param {Span[]} spans @param {boolean} namesRisk */
function shapeOf(spans, namesRisk) {
  for (const [kind, shape] of namesRisk ? [...SHAPES, ["battle", "ATTACKERS ROUTE"]] : SHAPES) {
    const slots = filled(shape, spans);
    // One signed number, as in "-1 vs 15", is some other game's bonus.
    if (slots && (spans[0].role !== "number" || slots.ATTACK?.length !== 1)) return { kind, slots };
  }
  // "rolled 6,6 6,5", as at the terminal, where the space parts the sides.
  const [first, ...dice] = spans;
  const gaps = dice.flatMap(({ role }, at) => (role === "number" && dice[at + 1]?.role === "number" ? at + 1 : []));
  if (first?.role !== "rolled" || gaps.length !== 1) return undefined;
  const [attack, defence] = [filled("ATTACK", dice.slice(0, gaps[0])), filled("DEFENCE", dice.slice(gaps[0]))];
  return attack && defence && { kind: "rolled", slots: { ...attack, ...defence } };
}

/** The slots of a shape, if the spans are just that. @param {string} shape @param {Span[]} spans */
function filled(shape, spans) {
  /** @type {Slots} */
  const slots = {};
  let at = 0;
  for (const part of shape.split(" ")) {
    while (at && spans[at]?.role === "separator") at++;
    if (/^[a-z]/.test(part)) {
      if (part.replace("?", "").split("|").includes(spans[at]?.role)) at++;
      else if (!part.endsWith("?")) return undefined;
      continue;
    }
    const taken = (slots[part] = /** @type {Span[]} */ ([]));
    while (fits(spans[at], part)) {
      taken.push(spans[at++]);
      if (!["ROUTE", "ATTACK", "DEFENCE"].includes(part)) break;
      while (spans[at]?.role === "separator" && spans[at].from === spans[at - 1].to) at++;
      // In "5 capital 3", the rule set could be for one territory or for both.
      if (spans[at]?.from !== spans[at - 1].to) break;
    }
    if (!taken.length) return undefined;
  }
  return spans.slice(at).every(({ role }) => role === "separator") ? slots : undefined;
}

/** @param {Span | undefined} span @param {string} slot */
function fits(span, slot) {
  if (!span || slot === "CHANCE") return span?.role === "chance";
  if (span.name && slot !== "ROUTE" && slot !== "DEFENDERS") return false;
  if (slot === "ATTACK" || slot === "DEFENCE") return span.role === "number";
  return span.role === "thousands" || (span.role === "number" && span.value >= 0);
}

/** @param {string} kind @param {Slots} slots @param {Span[]} spans @param {string} text @returns {RiskRequest} */
function requestOf(kind, slots, spans, text) {
  /** @param {string} slot */
  const values = (slot) => slots[slot].map(({ value }) => value);
  const ruling = rulingOf(spans);
  if (kind === "round") {
    const [[attackers], [{ value: defenders, name }]] = [values("ATTACKERS"), slots.DEFENDERS];
    const rules = [ruling.rules, name].filter(Boolean).join("+");
    return { kind, args: { ...ruling, rules, attackers, defenders, countsDice: Boolean(find(spans, "dice")) } };
  }
  if (kind === "rolled") return { kind, args: { ...ruling, attack: values("ATTACK"), defence: values("DEFENCE") } };
  if (kind === "need") return { kind, args: { ...ruling, ...routeOf(slots, spans), target: slots.CHANCE[0].text } };
  if (kind === "battle") {
    const [route, stop] = [routeOf(slots, spans), find(spans, "stopAt")];
    const hasOtherStop = stop && route.onTerritory && route.stopAt === stop.value;
    const otherStop = hasOtherStop ? text.replace(stop.typed, `stop with ${stop.value}`) : undefined;
    return { kind, args: { ...ruling, ...route, attackers: values("ATTACKERS")[0], otherStop } };
  }
  /** @type {Record<string, string>} */
  const messages = {
    needWithNoChance: "That depends on how sure you want to be.",
    defence: "Chances are given for the attacker.",
    battleByEither: "That depends on who attacks. The attackers come first.",
    rolledByEither: "That depends on who attacked. The attacker's dice come first.",
  };
  const offers = spelled(kind, slots, spans).map((question) => ({ question }));
  return { kind: "offers", args: { message: messages[kind], offers } };
}

/** @param {Span[]} spans @returns {Ruling} */
function rulingOf(spans) {
  const rules = spans.filter(({ role }) => role === "rules").map(({ name }) => name);
  /** @type {Map<string, string>} */
  const changes = new Map();
  for (const { name, text } of spans.filter(({ role }) => role === "change")) {
    const key = name.replaceAll("-", "_");
    if ((changes.get(key) ?? text) !== text) throw new Refusal(`That sets ${key} twice. Keep one.`);
    changes.set(key, text);
  }
  return { rules: rules.join("+"), changes: Object.fromEntries(changes) };
}

/**
 * "stop with" counts as the attackers do. "stop at" counts armies that can roll, unless the attackers were given as
 * "11 on the territory".
 * @param {Slots} slots @param {Span[]} spans @returns {Route}
 */
function routeOf(slots, spans) {
  const [stop, otherStop] = spans.filter(({ role }) => role === "stopAt" || role === "stopWith");
  if (otherStop) throw new Refusal("That says when to stop twice. Give one stop.");
  const [reserve, otherReserve] = spans.filter(({ role }) => role === "reserve");
  if (otherReserve) throw new Refusal("That keeps armies back twice. Give one reserve.");
  const counted = find(spans, "onTerritory");
  const countsAlike = counted && (stop?.role === "stopWith" || counted.from < slots.ROUTE[0].from);
  return {
    route: territoriesOf(slots.ROUTE),
    onTerritory: Boolean(counted),
    stopAt: stop ? stop.value - Number(Boolean(countsAlike) && stop.value > 0) : 0,
    reserve: reserve?.value ?? 0,
  };
}

/** @param {Span[]} spans @returns {Territory[]} */
function territoriesOf(spans) {
  const thousands = find(spans, "thousands")?.typed;
  if (thousands)
    throw new Refusal(`“${thousands}” could be one number or two. Drop the comma, or put a space after it.`);
  return spans.map(({ value, name }) => ({ defenders: value, rules: name }));
}

/** What was understood, as questions that are sure to be read. @param {string} kind @param {Slots} slots @param {Span[]} spans */
function spelled(kind, slots, spans) {
  /** @param {string} slot */
  const list = (slot) => slots[slot]?.map(({ value, name }) => (name ? `${value}:${name}` : value)).join(", ");
  const [attackers, defenders] = [
    list("ATTACKERS") ?? list("ATTACK"),
    list("ROUTE") ?? list("DEFENDERS") ?? list("DEFENCE"),
  ];
  const needs = (slots.CHANCE?.map(({ text }) => text) ?? USUAL_TARGETS.map((target) => `${target}%`)).map(
    (chance) => `need ${chance} v ${defenders}`,
  );
  const [opening] = /^(round|rolled)/.exec(kind) ?? [];
  const questions = kind.startsWith("need") ? needs : [`${opening ?? ""} ${attackers} v ${defenders}`.trim()];
  if (kind.endsWith("ByEither")) questions.push(`${opening ?? ""} ${defenders} v ${attackers}`.trim());
  const options = spans
    .filter(({ role }) => role === "rules" || role === "change" || (!opening && OF_A_ROUTE.includes(role)))
    .map(({ role, name, typed }) => (role === "rules" ? name : typed));
  return questions.map((question) => [question, ...options].join(" "));
}

/** @param {string[]} questions @param {Span[]} left @param {string} text @param {Named[]} ruleSets @returns {OffersRequest} */
function withWordsLeft(questions, left, text, ruleSets) {
  const words = new WordReader(text).typed(left[0].from, left[left.length - 1].to);
  const names = ruleSets.map(({ name }) => name);
  const meant = nearest(words.replaceAll(" ", "-"), names);
  const isLast = text.endsWith(words) && /^\D+$/.test(words) && left.every(({ role }) => role === "unused");
  const known = meant ? `Did you mean “${meant}”?` : `They are: ${names.join(", ")}.`;
  const message = meant || isLast ? `“${words}” is not a rule set. ${known}` : `“${words}” was not understood.`;
  const offers = questions.map((question) => ({ question: `${question} ${meant}`.trim() }));
  return { kind: "offers", args: { message, offers } };
}

/** @param {Span[]} spans @param {string} role */
function find(spans, role) {
  return spans.find((span) => span.role === role);
}

/** @param {string} text Such as "5, 3:capital, 4". */
export function readRoute(text) {
  const slots = filled("ROUTE", riskSpans(text, []));
  if (!slots) throw new Refusal(`“${text}” is not a number of defenders. Give one, or a route such as 3, 4.`);
  return territoriesOf(slots.ROUTE);
}

/** @param {string} text Such as "6, 3, 2". */
export function readFaces(text) {
  const slots = text ? filled("ATTACK", riskSpans(text, [])) : { ATTACK: [] };
  if (!slots) throw new Refusal(`“${text}” is not a roll. List its faces, as in 6, 3, 2.`);
  return slots.ATTACK.map(({ value }) => value);
}
