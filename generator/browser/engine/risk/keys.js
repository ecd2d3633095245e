// A rule set as risk.toml spells it: several stacked, and keys changed. The twin of risk/stacking.py and
// content/risk_keys.py.

import { nearest } from "../errors.js";
import { findNamed, names } from "../reading/word-reader.js";
import { tidy } from "../reading/typed.js";
import { Refusal } from "../refusal.js";
/** @import { Named } from "../data.js" */

/**
 * @typedef {object} Keys
 * @property {string[]} attacker_dice n armies roll the first n.
 * @property {string[]} defender_dice
 * @property {"attacker" | "defender"} ties
 * @property {number[]} attacker_bonus By rank, highest die first.
 * @property {number[]} defender_bonus
 * @property {number[]} clamp The lowest and highest that a die counts, or nothing.
 * @property {boolean} attacker_matches_dice
 * @property {number | null} defender_holds_at
 * @typedef {Named & {isDefault: boolean, keys: Keys}} NamedRules
 */

const NOTHING = ["", "none", "off"];

/** How each key's value is read from text. @type {Record<keyof Keys, (text: string, key: string) => unknown>} */
const READERS = {
  attacker_dice: readDice,
  defender_dice: readDice,
  ties: (text, key) => chosen(text, key, ["defender", "attacker"]),
  attacker_bonus: readNumbers,
  defender_bonus: readNumbers,
  clamp: readClamp,
  attacker_matches_dice: readSwitch,
  defender_holds_at: (text, key) => (NOTHING.includes(text) ? null : readNumber(text, key)),
};
export const KEYS = /** @type {(keyof Keys)[]} */ (Object.keys(READERS));

/** @param {NamedRules[]} ruleSets */
export function classicOf(ruleSets) {
  const classic = ruleSets.find(({ isDefault }) => isDefault);
  if (!classic) throw new Refusal("This site does not cover Risk.");
  return classic;
}

/**
 * Those of "capital+leader". A name may have a + of its own, so the longest that fits is taken.
 * @param {string} text Empty for the classic rules. @param {NamedRules[]} ruleSets @returns {NamedRules[]}
 */
export function ruleSetsNamed(text, ruleSets) {
  const [classic, parts] = [classicOf(ruleSets), text.split("+")];
  if (!text) return [classic];
  for (let length = parts.length; length; length--) {
    const name = parts.slice(0, length).join("+");
    const found = ruleSets.find(({ slug }) => slug === name) ?? findNamed(ruleSets, name);
    if (found) return [found, ...(length < parts.length ? ruleSetsNamed(parts.slice(length).join("+"), ruleSets) : [])];
  }
  const meant = nearest(
    parts[0],
    ruleSets.map(({ name }) => name),
  );
  throw new Refusal(
    `“${parts[0]}” is not a rule set. ${meant ? `Did you mean “${meant}”?` : `They are: ${names(ruleSets)}.`}`,
  );
}

/** The classic keys, with what each set changes from them. Bonuses add; other changes must agree. @param {Keys} classic @param {NamedRules[]} ruleSets */
export function stacked(classic, ruleSets) {
  const keys = { ...classic };
  /** @type {Map<string, string>} */
  const changedBy = new Map();
  for (const { title, keys: own } of ruleSets) {
    for (const key of differingKeys(own, classic)) {
      if (key === "attacker_bonus" || key === "defender_bonus") {
        const lists = [keys[key], own[key], classic[key]];
        keys[key] = Array.from({ length: Math.max(...lists.map(({ length }) => length)) }, (_, rank) => {
          const [soFar, bonus, usual] = lists.map((list) => list[rank] ?? 0);
          return soFar + bonus - usual;
        });
      } else if (changedBy.has(key) && asText(keys[key]) !== asText(own[key])) {
        const subject = key.replaceAll("_", " ");
        throw new Refusal(`“${changedBy.get(key)}” and “${title}” change ${subject} in different ways. Choose one.`);
      } else {
        Object.assign(keys, { [key]: own[key] });
        changedBy.set(key, title);
      }
    }
  }
  return keys;
}

/** @param {Keys} keys @param {Record<string, string>} changes As typed, with commas between the items of a list. @returns {Keys} */
export function withChanges(keys, changes) {
  const read = Object.entries(changes).map(([typed, value]) => {
    const key = /** @type {keyof Keys} */ (chosen(typed, "A rule's key", KEYS));
    return [key, READERS[key](tidy(value), key)];
  });
  return { ...keys, ...Object.fromEntries(read) };
}

/** @param {Keys} keys @param {Keys} others */
export function differingKeys(keys, others) {
  /** @param {Keys} of @param {keyof Keys} key */
  const value = (of, key) => (key.endsWith("bonus") ? String(of[key]).replace(/(^|,)0(,0)*$/, "") : asText(of[key]));
  return KEYS.filter((key) => value(keys, key) !== value(others, key));
}

/** As `withChanges` reads it. @param {Keys[keyof Keys]} value */
export function asText(value) {
  const text = String(value ?? "") || "none";
  return Array.isArray(value) && /^\d+d\d+$/.test(text) ? `[${text}]` : text;
}

/** For the end of risk.toml. @param {string} title @param {Keys} keys @param {NamedRules[]} ruleSets */
export function asToml(title, keys, ruleSets) {
  const classic = classicOf(ruleSets);
  const plain = title
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .toLowerCase()
    .match(/[a-z0-9]+/g);
  let name = plain?.join("-").slice(0, 60) ?? "house-rule";
  while (ruleSets.some(({ slug }) => slug === name)) name += "-2";
  // TOML cannot unset a key, so rules that drop one of the classic's have no base.
  const hasBase = keys.defender_holds_at !== null || classic.keys.defender_holds_at === null;
  const own = hasBase ? differingKeys(keys, classic.keys) : KEYS.filter((key) => keys[key] !== null);
  /** @type {(value: unknown) => string} */
  const spelled = (value) => (Array.isArray(value) ? `[${value.map(spelled).join(", ")}]` : JSON.stringify(value));
  const lines = [
    `[rules.${name}]`,
    `title = ${spelled(title.replace(/[\p{Cc}\p{Cs}]/gu, " "))}`,
    ...(hasBase ? [`base = ${spelled(classic.name)}`] : []),
    ...own.map((key) => `${key} = ${spelled(keys[key])}`),
  ];
  return `${lines.join("\n")}\n`;
}

/** @param {string} text @param {string} subject @param {string[]} choices */
function chosen(text, subject, choices) {
  if (choices.includes(text)) return text;
  const meant = nearest(text, choices);
  const fix = meant ? `Did you mean “${meant}”?` : `Choose from: ${choices.join(", ")}.`;
  throw new Refusal(`${subject} cannot be “${text}”. ${fix}`);
}

/** @param {string} text @param {string} key */
function readSwitch(text, key) {
  if (["yes", "on", "1", "no", "off", "0"].includes(text)) return ["yes", "on", "1"].includes(text);
  return chosen(text, key, ["true", "false"]) === "true";
}

/** @param {string} text @param {string} key */
function readNumber(text, key) {
  if (!/^[-+]?\d{1,12}$/.test(text)) throw new Refusal(`${key} cannot have “${text}”. Give a whole number.`);
  return Number(text);
}

/** @param {string} text @param {string} key */
function readNumbers(text, key) {
  return items(text).map((item) => readNumber(item, key));
}

/** @param {string} text @param {string} key */
function readClamp(text, key) {
  const clamp = readNumbers(text, key);
  if (clamp.length && (clamp.length !== 2 || clamp[0] > clamp[1]))
    throw new Refusal(
      `The clamp cannot be “${text}”. Give the lowest that a die counts and then the highest, as in 1,6.`,
    );
  return clamp;
}

/** @param {string} text @param {string} key */
function readDice(text, key) {
  const [, count, die] = /^([2-9])(d\d+)$/.exec(text) ?? [];
  if (die) {
    const several = Array(Number(count)).fill(die).join(",");
    throw new Refusal(
      `${key}=${text} could be several dice or their total. Write ${several}, or [${text}] for a total.`,
    );
  }
  const dice = items(text);
  if (!dice.length) throw new Refusal(`${key} is empty, but each side needs a die.`);
  const number = dice.find((each) => /^\d+$/.test(each));
  if (number) throw new Refusal(`In ${key}, “${number}” is a number and not a die. Write d${number}.`);
  return dice;
}

/** A comma in brackets, as in d{1,1,6}, parts nothing. @param {string} text */
function items(text) {
  if (NOTHING.includes(text)) return [];
  const found = [""];
  let depth = 0;
  for (const character of text.replace(/^\[(.*)\]$/, "$1")) {
    depth += Number("({[".includes(character)) - Number(")}]".includes(character));
    if (!depth && ",;".includes(character)) found.push("");
    else found[found.length - 1] += character;
  }
  // A comma may end the list, but a gap inside it must not move the later items up a rank.
  if (!found[found.length - 1].trim()) found.pop();
  return found.map((item) => item.replace(/^[ "']+|[ "']+$/g, ""));
}
