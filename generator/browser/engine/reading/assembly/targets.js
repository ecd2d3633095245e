// Finishes a draft: its unwritten d20, the words that came before its dice, and its test.

import { counting } from "../../language/syntax/modifiers.js";
import { diceOf } from "../spans/claims.js";
import { message, notation } from "../wording.js";
import { changeDice, giveAdvantage } from "./dice-words.js";
import { Misfit } from "./doubts.js";
import { Draft, notationOf, testParts } from "./drafts.js";
/** @import { Claim } from "../spans/claims.js" */
/** @import { Doubts } from "./doubts.js" */
/** @import { Part } from "./drafts.js" */

const D20_WORDS = ["attack", "check", "save", "ac", "dc", "target"];

/** A bonus with no die is added to a d20. @param {Draft} draft @param {Doubts} doubts */
export function addUnwrittenD20(draft, doubts) {
  const { marks, parts, total } = draft;
  const [about] = [...D20_WORDS.flatMap((role) => marks[role] ?? []), ...draft.advantages.map(({ claim }) => claim)];
  if (draft.isMarked("damage") || !(about || draft.isMarked("natural"))) return;
  if (total.length === 1 && total[0].role === "number" && about) {
    doubts.choose("unsigned_bonus", about.tokens, "as_bonus");
    parts.splice(0, 1, { role: "operator", value: "+" }, { ...parts[0], isSpaced: false });
  }
  if (!parts.length && !draft.isMarked("natural", "critical")) {
    if (!draft.isMarked("ac", "dc")) return;
    doubts.choose("target_alone", (marks.ac ?? marks.dc).tokens, "with_no_bonus");
  }
  if (draft.isBonus) parts[0] = { ...parts[0], isSpaced: parts[1].isSpaced };
  if (draft.isBonus || !total.length) {
    parts.unshift({ role: "dice", value: "d20" });
    for (const advantage of draft.advantages) advantage.end++;
  }
}

/** All but an armour class, which also bears on the damage. @param {Draft} draft @param {Doubts} doubts */
export function finish(draft, doubts) {
  const { marks } = draft;
  if (marks.change) changeDice(draft, marks.change, doubts);
  if (marks.half) halve(draft, marks.half);
  if (draft.asked.length) {
    const test = draft.asked[0].role === "comparison" ? draft.asked : showing(draft, marks.on, doubts);
    // It could be about the total, or about every die.
    if (test[0].value === "!=" && draft.dice.some(({ number }) => number > 1)) throw new Misfit(marks.on.tokens);
    draft.parts.push(...test);
  }
  for (const { claim, end } of draft.advantages) giveAdvantage(draft, claim, end, doubts);
  const natural = marks.natural ?? marks.critical;
  if (natural) {
    if (draft.parts.length !== 1 || !draft.hasD20 || draft.isMarked("ac", "dc")) throw new Misfit(natural.tokens);
    draft.parts.push(...testParts("==", natural.value || "20"));
  }
  if (marks.dc) testAgainst(draft, marks.dc, doubts);
  if (marks.faces) countFaces(draft, marks.faces, doubts);
  if (marks.of_total) totalOfTwo(draft, marks.of_total, doubts);
  if (marks.doubles) {
    if (draft.parts.length !== 1 || !(draft.dice[0]?.number > 1)) throw new Misfit(marks.doubles.tokens);
    draft.parts = [{ role: "notation", value: notation("doubles", { roll: notationOf(draft.parts) }) }];
  }
  if (marks.opposite && !marks.ac) {
    if (!marks.dc || draft.parts.at(-2)?.value !== ">=") throw new Misfit(marks.opposite.tokens);
    draft.respell(draft.parts.length - 2, "<");
  }
  if (marks.between) {
    const [low, high] = marks.between.numbers;
    if (draft.hasTest) throw new Misfit(marks.between.tokens);
    draft.parts = [{ role: "notation", value: notation("between", { roll: notationOf(draft.parts), low, high }) }];
  }
}

/** @param {Draft} draft @param {Claim} claim */
export function halve(draft, claim) {
  const { total } = draft;
  if (!total.length) throw new Misfit(claim.tokens);
  const rolled = notationOf(total);
  const value = draft.dice.length === 1 && /^[a-z\d]+$/i.test(rolled) ? `${rolled}/2` : `(${rolled})/2`;
  draft.parts.splice(0, total.length, { role: "notation", value });
  delete draft.marks.half;
}

/** Beside a save, "half" is another roll, and the whole damage still leads. @param {Draft[]} drafts @param {Claim} claim */
export function halfOnASuccess(drafts, claim) {
  const damage = drafts.filter(({ hasDice, hasD20 }) => hasDice && !hasD20).at(-1);
  if (!damage || damage.hasTest || damage.isAside) throw new Misfit(claim.tokens);
  damage.marks.damage ??= claim;
  const half = Object.assign(new Draft([...damage.parts]), { label: message("label_half"), isAside: true });
  halve(half, claim);
  return half;
}

/** @param {Draft} draft @param {Claim} dc @param {Doubts} doubts */
function testAgainst(draft, dc, doubts) {
  if (draft.hasTest || draft.isMarked("ac")) throw new Misfit(dc.tokens);
  if (draft.hasD20 || doubts.choose("needs_a_d20", dc.tokens, "this_roll", "to_reach_it") === "to_reach_it")
    addTotalTest(draft, dc.value);
}

/** With the brackets that say that the total is meant, where a pool could be counted. @param {Draft} draft @param {string} target */
export function addTotalTest(draft, target) {
  if (draft.parts.length === 1 && !draft.hasD20) draft.respell(0, `(${draft.parts[0].value})`, "notation");
  draft.parts.push(...testParts(">=", target));
}

/**
 * In "7 on 2d6" the number is the total, but in "a 6 on 3d6" it may be a face.
 * @param {Draft} draft @param {Claim} on @param {Doubts} doubts @returns {Part[]}
 */
function showing(draft, on, doubts) {
  const isList = draft.asked.every(({ role, value }, i) => (i % 2 ? role === "or" : /^\d+$/.test(value)));
  if (draft.hasTest || !isList) throw new Misfit(on.tokens);
  const numbers = draft.asked.filter((_, i) => i % 2 === 0).map(({ value }) => value);
  const test = [{ role: "comparison", value: "==" }, ...draft.asked].map((part) => ({ ...part, isSpaced: true }));
  if (!draft.is("dice")) return test;
  const term = draft.parts[0].value;
  const { number, sides, modifiers } = diceOf(term);
  if (number === 1 || /[kd]/.test(modifiers) || numbers.some((each) => Number(each) > sides)) return test;
  const meanings = Number(numbers.at(-1)) >= number ? ["any_die", "the_total"] : ["any_die"];
  if (doubts.choose("face_or_total", on.tokens, ...meanings) === "the_total") {
    draft.respell(0, `(${term})`, "notation");
    return test;
  }
  draft.respell(
    0,
    numbers.length === 1 ? `${term}cs=${numbers[0]}` : `count(${term}, {${numbers.join(", ")}})`,
    "notation",
  );
  return testParts(">=", "1");
}

/** Two sixes on 4d6. @param {Draft} draft @param {Claim} claim @param {Doubts} doubts */
function countFaces(draft, claim, doubts) {
  if (!draft.is("dice")) throw new Misfit(claim.tokens);
  const [howMany, face] = ["0", ...claim.numbers].slice(-2);
  let sign = claim.value === "none" ? "==" : claim.value;
  if (!sign) {
    const couldBeMore = Number(howMany) < draft.dice[0].number;
    sign = couldBeMore && doubts.isStretched("note_exactly", claim.tokens) ? "==" : ">=";
  }
  draft.parts = [{ role: "notation", value: `${draft.parts[0].value}cs=${face}` }, ...testParts(sign, howMany)];
}

/**
 * A test in words, or after a space, is of the total, unless the dice are many enough to be a pool. Then the parser offers both.
 * @param {Draft} draft @param {Claim} claim @param {Doubts} doubts
 */
function totalOfTwo(draft, claim, doubts) {
  if (!draft.is("dice", "comparison", "number")) return;
  const [term, sign, target] = draft.parts.map(({ value }) => value);
  const { number, sides, modifiers } = diceOf(term);
  const isFew = number === 2 || (number === 3 && sign.startsWith("<"));
  const isAFace = /^\d+$/.test(target) && Number(target) > 0 && Number(target) <= sides;
  if (!isFew || modifiers || !isAFace || sign === "!=") return;
  if (sign.startsWith(">") && doubts.isStretched("note_each_die", claim.tokens))
    draft.parts = [{ role: "notation", value: `${term}cs${counting(sign, Number(target))}` }];
  else draft.respell(0, `(${term})`, "notation");
}
