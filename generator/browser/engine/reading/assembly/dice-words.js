// What words such as "drop the lowest" and "with advantage" do to the dice that they stand beside.

import { diceOf, hasRole } from "../spans/claims.js";
import { Misfit } from "./doubts.js";
import { notationOf } from "./drafts.js";
/** @import { Claim } from "../spans/claims.js" */
/** @import { Doubts } from "./doubts.js" */
/** @import { Draft } from "./drafts.js" */

/** Of "two dice": nothing else in the text hints at a game's own pool, or is out of their reach. @param {Claim} dice @param {Claim[]} claims */
export function mayBeD6s(dice, claims) {
  if (claims.some((each) => hasRole(each, "target", "versus", "dc", "ac", "advantage"))) return false;
  const faces = claims
    .filter((each) => hasRole(each, "faces", "hits_on", "reroll"))
    .flatMap(({ numbers }) => numbers.slice(-1));
  const totals = claims.filter(({ role, value }) => role === "number" && /^\d+$/.test(value));
  return (
    faces.every((face) => Number(face) <= 6) &&
    totals.every(({ value }) => Number(value) <= 6 * Number(dice.numbers[0]))
  );
}

/** The claim's value is a modifier. @param {Draft} draft @param {Claim} claim @param {Doubts} doubts */
export function changeDice(draft, claim, doubts) {
  const places = draft.diceBefore(draft.parts.length);
  if (!places.length) throw new Misfit(claim.tokens);
  const terms = places.map((place) => diceOf(draft.parts[place].value));
  const isKeep = /^[kd]/.test(claim.value);
  const cannotBeLast = isKeep && terms[terms.length - 1].number === 1;
  const couldBeAll = terms.length > 1 && !terms.some(({ modifiers }) => modifiers);
  const isOfAll =
    couldBeAll &&
    (cannotBeLast || doubts.choose("which_dice", claim.tokens, "all_the_dice", "last_dice") === "all_the_dice");
  if (isOfAll && isKeep) return keepAmong(draft, places, claim);
  if (cannotBeLast) throw new Misfit(claim.tokens);
  for (const place of isOfAll ? places : places.slice(-1)) draft.respell(place, draft.parts[place].value + claim.value);
}

/** d8+d6 keep highest, or the lower of d6 and d8. @param {Draft} draft @param {number[]} places @param {Claim} claim */
function keepAmong(draft, places, claim) {
  const parts = draft.parts.slice(places[0], places[places.length - 1] + 1);
  const [kind, number] = [claim.value.slice(0, 2), claim.value.slice(2)];
  const [terms, joiners] = [0, 1].map((odd) => parts.filter((_, i) => i % 2 === odd).map(({ value }) => value));
  const isList = parts.length === 2 * places.length - 1 && joiners.every((each) => ["+", "and", "or"].includes(each));
  if (!isList || !/^\d+$/.test(number)) throw new Misfit(claim.tokens);
  const rolled = terms.reduce((sum, term) => sum + diceOf(term).number, 0);
  const kept = kind.startsWith("k") ? Number(number) : rolled - Number(number);
  const isHighest = kind === "kh" || kind === "dl";
  if (kept <= 0 || kept > rolled) throw new Misfit(claim.tokens);
  const value =
    kept === 1 && (rolled === places.length || !joiners.includes("+"))
      ? `${isHighest ? "max" : "min"}(${terms.join(", ")})`
      : `${isHighest ? "highest" : "lowest"}(pool(${terms.join(", ")}), ${kept})`;
  draft.parts.splice(places[0], parts.length, { role: "notation", value, isSpaced: parts[0].isSpaced });
}

/**
 * It goes to the d20 of the sum that it follows, or else to that sum's only dice.
 * @param {Draft} draft @param {Claim} claim @param {number} end @param {Doubts} doubts
 */
export function giveAdvantage(draft, claim, end, doubts) {
  const before = draft.diceBefore(end);
  const all = before.length ? before : draft.diceBefore(draft.total.length);
  const twenties = all.filter((place) => diceOf(draft.parts[place].value).sides === 20);
  const [place, another] = twenties.length ? twenties : all;
  if (place === undefined || another !== undefined) throw new Misfit(claim.tokens);
  const term = draft.parts[place].value;
  const [{ number, sides, modifiers }, die] = [diceOf(term), term.replace(/^\d+/, "")];
  if (modifiers.includes("k")) throw new Misfit(claim.tokens);
  let keep = claim.value;
  if (notationOf(draft.parts.slice(draft.total.length)).startsWith("<") && place < draft.total.length) {
    const keeps = keep === "kh" ? ["to_keep_lower", "to_keep_higher"] : ["to_keep_higher", "to_keep_lower"];
    keep = doubts.choose("advantage_rolling_under", claim.tokens, ...keeps) === "to_keep_lower" ? "kl" : "kh";
  }
  const meanings = [number === 2 && sides === 20 ? "one_of_two" : "to_add_a_die", "to_roll_twice"];
  const meaning = number === 1 ? "one_of_two" : doubts.choose("advantage_on_several", claim.tokens, ...meanings);
  if (meaning === "one_of_two") draft.respell(place, `2${die}${keep}1`);
  else if (meaning === "to_roll_twice") draft.respell(place, `repeat(2, ${term})${keep}1`, "notation");
  else draft.respell(place, `${number + 1}${die}${keep === "kh" ? "dl" : "dh"}1`);
}
