// The dice form's answer: each roll against one target, and each roll against the others.

import { chanceOf } from "../../display/answer.js";
import { whole } from "../../display/numbers.js";
import { loadRules } from "../../language/load.js";
import { isProgram } from "../../reading/programs.js";
import { capitalised, Refusal } from "../../refusal.js";
import { named, RollReader } from "./read.js";
import { aboutRolls, areNumbers, headToHead } from "./rolls.js";
import { COMPARISON_WORDS } from "./sides.js";
import { chances } from "./tables.js";
import { withModifier } from "./taps.js";
/** @import { Answer, Aside } from "../../display/answer.js" */
/** @import { Distribution } from "../../counting/distribution.js" */
/** @import { Read } from "./read.js" */

const AS_VIEWS = ["==", ">=", "<="];

/** @param {{rolls: {typed: string, modifier: number}[], comparison: string, target?: number}} form @returns {Promise<Answer>} */
export async function answerRolls({ rolls: fields, comparison, target }) {
  const reader = new RollReader(await loadRules());
  const read = fields.flatMap(({ typed, modifier }, field) =>
    typed.trim() ? [readField(reader, typed, modifier, field)] : [],
  );
  const rolls = named(read.flatMap((each) => each.rolls));
  const words = `${COMPARISON_WORDS[comparison]} ${whole(target ?? 0)}`;
  /** @param {Distribution} odds */
  const chanceIn = (odds) => chances(odds, target ?? 0)[AS_VIEWS.indexOf(comparison)];
  const goal = target === undefined ? undefined : { heading: capitalised(words), target, chanceIn };

  const answer = aboutRolls({ rolls, asides: read.flatMap((each) => each.asides) }, goal);
  answer.asText = {
    typed: rolls.map(({ label, roll }) => (label ? `${label}: ${roll.statement}` : roll.statement)).join("\n"),
  };
  if (!areNumbers(rolls)) return answer;
  const [first, second] = rolls.filter(({ roll }) => !roll.isTest);
  if (first && rolls.length === 1 && goal)
    return { ...answer, ...chanceOf(chanceIn(first.odds), `that ${first.name} is ${words}.`) };
  if (!second) return answer;
  const duel = headToHead(first, second);
  return { ...answer, ...duel, asides: answer.asides?.filter(({ sentence }) => sentence !== duel.sentence) };
}

/**
 * The modifier goes on once the text has been read, so that an unfinished "2d6-" cannot swallow it.
 * @param {RollReader} reader @param {string} typed @param {number} modifier @param {number} field @returns {Read}
 */
function readField(reader, typed, modifier, field) {
  /** @param {Aside} aside */
  const forField = (aside) => (aside.instead ? { ...aside, instead: { ...aside.instead, field } } : aside);
  if (isProgram(typed)) throw new Refusal("That is an AnyDice program. Paste it in the lookup box.");
  try {
    const { rolls, asides } = reader.read(typed);
    if (!modifier) return { rolls, asides: asides.map(forField) };
    if (!areNumbers(rolls)) throw new Refusal("A modifier goes only on a single number. Set it to 0.");
    for (const aside of asides) if (aside.figure) aside.sentence = `before the modifier, ${aside.sentence}`;
    const modified = rolls.map((each) => ({
      ...each,
      roll: reader.read(withModifier(each.roll.text, modifier)).rolls[0].roll,
    }));
    return { rolls: modified, asides: asides.map(forField) };
  } catch (error) {
    if (error instanceof Refusal) error.help.readings = error.help.readings?.map(forField);
    throw error;
  }
}
