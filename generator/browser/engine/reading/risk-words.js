// Gives each word of a question about Risk its role.

import { WordReader, byWords } from "./word-reader.js";
/** @import { Named } from "../data.js" */

/**
 * @typedef {object} Span
 * @property {string} role
 * @property {number} from The first of its words.
 * @property {number} to
 * @property {string} typed
 * @property {number} value Of a number, a stop or a reserve.
 * @property {string} name Of rule sets, or of the key that is changed.
 * @property {string} text A chance, or a key's new value.
 */

/** Longer phrases come before those that they begin with. */
const PHRASES = {
  onTerritory: ["on the territory", "on territory"],
  versus: ["v .", "vs .", "v", "vs", "versus", "against"],
  attackers: ["attacking armies", "attacking troops", "attackers", "attacker"],
  defenders: ["defending armies", "defending troops", "defenders", "defender", "defending"],
  armies: ["armies", "army", "troops"],
  beats: ["to beat", "to take", "to conquer", "to attack", "to win against", "win against", "winning against"].concat(
    "beat beats beating take takes taking conquer conquers conquering attack attacks attacking".split(" "),
  ),
  dice: ["dice", "die"],
  howMany: ["how many"],
  need: ["do i need", "would i need", "will i need", "i need", "are needed", "needed", "need"],
  round: ["one round", "round"],
  rolled: ["rolled", "rolls", "got"],
  battle: ["battle"],
  risk: ["in risk", "risk"],
  we: ["i have", "i", "we"],
  they: ["they have", "he has", "she has", "they", "he", "she"],
  with: ["with", "for", "at", "to have"],
  separator: [",", ";", "/", "and then", "then", "and"],
  filler: ["the", "a", "an", "my", "rules", ..."?:()"],
};
const ODDS = ["chance to win", "chance of winning", "chance of", "chances", "chance", "odds"];
const NUMBERED = {
  stopWith: ["stop with", "stopping with"],
  reserve: ["reserve", "stop until", "keep back", "keeping back"],
  stopAt: ["stop at", "stopping at", "stop", "stopping"],
};

/** A word that has no role is "unused". @param {string} text @param {Named[]} ruleSets @returns {Span[]} */
export function riskSpans(text, ruleSets) {
  const [reader, names] = [new WordReader(text), byWords(ruleSets)];
  /** @type {Span[]} */
  const spans = [];
  while (!reader.isDone) {
    if (spans.every(({ role }) => role === "risk" || role === "filler" || role === "separator"))
      reader.skipOpening("can", "will", "does", "should", "winning", "win");
    if (reader.isDone) break;
    const from = reader.at;
    const found = nextSpan(reader, names, spans.at(-1));
    spans.push({ value: 0, name: "", text: "", ...found, from, to: reader.at, typed: reader.typed(from) });
  }
  return spans;
}

/** @param {WordReader} reader @param {Map<string, Named>} names @param {Span | undefined} last @returns {Partial<Span> & {role: string}} */
function nextSpan(reader, names, last) {
  const name = reader.attempt(() => {
    if (last?.role !== "rules" || !reader.take("+")) reader.take("with a", "with", "under", "using", "rules =");
    // A rule set may be called "5v3", and those numbers are first of all a battle.
    return last || !/^\d/.test(reader.peek()) ? reader.named(names)?.name : undefined;
  });
  if (name) return { role: "rules", name };
  for (const [role, phrases] of Object.entries(NUMBERED)) {
    const value = reader.numberAfter(...phrases);
    if (value !== undefined) return { role, value };
  }
  const keptBack = reader.attempt(() => {
    const value = reader.numberAfter("keeping", "keep");
    return reader.take("back") ? value : undefined;
  });
  if (keptBack !== undefined) return { role: "reserve", value: keptBack };
  const other =
    reader.attempt(() => (last?.role === "unused" ? undefined : change(reader))) ??
    reader.attempt(() => chance(reader, last));
  if (other) return other;
  // In "10 v 5 defender odds", they are not the attacker's.
  if (last?.role !== "defenders" && reader.take(...ODDS)) return { role: "filler" };
  for (const [role, phrases] of Object.entries(PHRASES)) if (reader.take(...phrases)) return { role };
  const value = reader.number();
  if (value !== undefined) return { role: "number", value, name: reader.attempt(() => ownRules(reader, names)) ?? "" };
  const word = reader.words[reader.at++].text;
  return /^\d+,\d/.test(word) ? { role: "thousands", value: Number(word.replaceAll(",", "")) } : { role: "unused" };
}

/** Such as "ties=attacker". @param {WordReader} reader */
function change(reader) {
  reader.take("set");
  const name = reader.unspaced("=");
  if (!/^[a-z][a-z_-]*$/.test(name) || name === "rules" || !reader.take("=")) return undefined;
  return { role: "change", name, text: reader.quoted() ?? reader.unspaced() };
}

/** Such as "80%", or any number straight after "need". @param {WordReader} reader @param {Span | undefined} last */
function chance(reader, last) {
  const from = reader.at;
  if (!/^\d[\d.]*$/.test(reader.peek())) return undefined;
  reader.at += reader.peek(1) === "," && reader.isJoined(2) && reader.peek(3) === "%" ? 3 : 1;
  const text = reader.typed(from);
  if (reader.take("%", "percent")) return { role: "chance", text: `${text}%` };
  return last?.typed === "need" && !reader.take(...PHRASES.armies, ...PHRASES.attackers, ...PHRASES.beats)
    ? { role: "chance", text }
    : undefined;
}

/** Those after the colon of "3:capital+leader". @param {WordReader} reader @param {Map<string, Named>} names */
function ownRules(reader, names) {
  if (!reader.take(":")) return undefined;
  const own = [];
  do own.push(reader.named(names)?.name ?? reader.unspaced(",;/+"));
  while (reader.take("+"));
  return own.includes("") ? undefined : own.join("+");
}
