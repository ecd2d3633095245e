// Reads a frame. Every die goes to a listed roll, and the one that leads is the damage of a hit or a failed save.

import { hasRole } from "../spans/claims.js";
import { attackIn, endOfProse, nameBefore, openingName } from "../spans/frames.js";
import { spelled } from "../spans/tokens.js";
import { labelled, message } from "../wording.js";
import { amountsIn } from "./amounts.js";
import { Assembler, filledIn } from "./assembler.js";
import { Misfit } from "./doubts.js";
import { Draft, partOf } from "./drafts.js";
import { questionsOf } from "./questions.js";
import { halve } from "./targets.js";
/** @import { Claim } from "../spans/claims.js" */
/** @import { Amount } from "./amounts.js" */
/** @import { Doubts } from "./doubts.js" */
/** @import { Understood } from "./questions.js" */

const FRAME_WORDS = ["heading", "strike", "attack", "hit", "failure", "template", "field", "emote"];
const LINKING_WORDS = ["filler", "separator", "on", "and", "or", "subject", "deals", "damage", "open", "close"];
const CLAUSE_ENDS = ["plus", "and", "or", "average", "dice", "separator", "open", "close"];
const LONGEST_LABEL = 9; // Words.

/** @param {Claim[]} typed @param {Doubts} doubts @returns {Understood} */
export function readFrame(typed, doubts) {
  const claims = typed.map((claim) => (claim.role === "placeholder" ? filledIn(claim, doubts) : claim));
  const end = endOfProse(claims);
  return new FrameReader(claims.slice(0, end), doubts).read(claims.slice(end));
}

/** @param {Claim[]} claims @param {(claim: Claim) => boolean} isEnd */
function upTo(claims, isEnd) {
  const end = claims.findIndex(isEnd);
  return end < 0 ? claims : claims.slice(0, end);
}

class FrameReader {
  /** @type {Amount[]} */
  amounts = [];
  /** @type {Draft[]} */
  drafts = [];
  /** @type {Draft | undefined} */
  main;
  /** @type {Draft[]} */
  alternatives = [];

  /** @param {Claim[]} claims @param {Doubts} doubts */
  constructor(claims, doubts) {
    this.claims = claims;
    this.doubts = doubts;
    this.used = new Set([...claims.keys()].filter((index) => hasRole(claims[index], ...FRAME_WORDS)));
    this.isMacro = claims.some((claim) => hasRole(claim, "template", "emote"));
    this.attack = attackIn(claims);
    this.name = this.readName();
  }

  /** @returns {string} */
  readName() {
    if (this.isMacro) return "";
    const name = this.attack ? nameBefore(this.claims, this.attack.start) : openingName(this.claims);
    const words = upTo(name.slice(0, -1), ({ word }) => word === "(");
    for (const claim of words) this.used.add(this.claims.indexOf(claim));
    return spelled(words.flatMap(({ tokens }) => tokens));
  }

  /** @param {Claim[]} asked @returns {Understood} */
  read(asked) {
    this.readBonus();
    this.amounts = amountsIn(this.claims, this.attack?.hit, this.used);
    this.addHalves(new Map(this.amounts.map((amount, index) => [amount, this.place(amount, this.amounts[index - 1])])));
    const main = this.main ?? this.leadWithoutDamage(asked);
    if (new Assembler(asked, this.doubts, main).assembled().length > 1)
      throw new Misfit(asked[asked.length - 1].tokens);
    const { questions, unused } = questionsOf(this.drafts, this.doubts, this.name);
    return { questions, unused: [...this.prose(), ...unused] };
  }

  /** What is left over, where that is more than the words that link the rest. */
  prose() {
    /** @type {Claim[][]} */
    const runs = [[]];
    for (const [index, claim] of this.claims.entries()) {
      if (this.used.has(index)) runs.push([]);
      else runs[runs.length - 1].push(claim);
    }
    const worded = runs.filter((run) => run.some((claim) => !hasRole(claim, ...LINKING_WORDS)));
    return worded.flat().flatMap(({ tokens }) => tokens);
  }

  readBonus() {
    if (this.attack?.bonus === undefined) return;
    const { start, bonus } = this.attack;
    const [heading, sign, number] = [start, bonus, bonus + 1].map((index) => this.claims[index]);
    const draft = new Draft([
      { role: "operator", value: sign.value },
      { role: "number", value: number.tokens[0].word },
    ]);
    draft.marks = { attack: heading, ...(heading.role === "strike" && { strike: heading }) };
    const trait = this.claims.find(({ role }) => role === "critical_trait");
    if (trait && draft.marks.strike) draft.marks.critical_trait = trait;
    this.drafts.push(draft);
    this.used.add(bonus).add(bonus + 1);
  }

  /** Adds the amount to a roll, or makes it a roll of its own. @param {Amount} amount @param {Amount | undefined} last */
  place(amount, last) {
    for (const index of amount.used) this.used.add(index);
    const parts = amount.parts.map((index) => partOf(this.claims[index]));
    const sums = last ? this.sumsJoined(amount, last) : [];
    if (sums.length) {
      this.used.add(amount.start - 1);
      const plus = { role: "operator", value: "+", isSpaced: true };
      for (const sum of sums) sum.parts.push(plus, { ...parts[0], isSpaced: true }, ...parts.slice(1));
      if (sums[0] === this.main && amount.conditionAfter !== undefined) sums[0].label = this.mainLabel(amount);
      return sums[0];
    }
    const draft = new Draft(parts, this.labelOf(amount), true);
    if (this.isMacro && !amount.isDamage && draft.hasD20) draft.marks.attack = this.claims[amount.start];
    else if (this.leads(amount)) {
      [this.main, draft.isAside, draft.marks.damage] = [draft, false, this.claims[amount.start]];
      if (!this.isMacro) draft.label = this.mainLabel(amount);
    } else if (amount.joiner === "or" && this.main && last?.sentence === amount.sentence) this.alternatives.push(draft);
    this.drafts.push(draft);
    return draft;
  }

  /** Of an attack, only damage that every hit or failed save deals. Of anything else, the first damage. @param {Amount} amount */
  leads(amount) {
    if (this.main || amount.isDirect) return !this.main && (!amount.isLater || this.amounts.length === 1);
    const isFirst = amount === this.amounts.find(({ isDamage }) => isDamage);
    if (!this.attack) return isFirst;
    const isCertain = amount.conditionBefore === undefined && amount.conditionAfter === undefined && !amount.isExtra;
    return isFirst && isCertain && amount.start > this.attack.start && !amount.isLater;
  }

  /**
   * Only "plus", "and", a sign or a list's comma adds, and never damage that comes later or only sometimes.
   * @param {Amount} amount @param {Amount} last @returns {Draft[]}
   */
  sumsJoined(amount, last) {
    if (["", "or"].includes(amount.joiner) || amount.isLater || last.sentence !== amount.sentence) return [];
    const [previous, condition] = [this.drafts[this.drafts.length - 1], amount.conditionAfter];
    if (amount.isAdjacent && !last.isLater) {
      const isDamage = (last.isDamage || last.isDirect) && (amount.isDamage || this.endsAClause(amount));
      const isTimedTogether = condition !== undefined && this.claims[condition].role === "timing" && !last.isDirect;
      const isSameType = this.claims[amount.end - 1].word === this.claims[last.end - 1].word;
      const sharesCondition = previous.isAside || (isTimedTogether && !isSameType);
      return isDamage && (condition === undefined || sharesCondition) ? [previous] : [];
    }
    if (!this.main || !amount.isDamage || condition !== undefined) return [];
    if (amount.isAdjacent) return [this.main]; // It follows persistent damage.
    const hits = [this.main, ...this.alternatives];
    return hits.includes(previous) && !amount.followsAClause && amount.joiner !== "comma" ? hits : [];
  }

  /** So that "plus 1d6." is damage, but "and 1d4 rounds" or "plus 1d4 Strength damage" is not. @param {Amount} amount */
  endsAClause({ end, joiner }) {
    const next = this.claims[end];
    const isStrike = this.attack && this.claims[this.attack.start].role === "strike";
    if (isStrike && (!next || hasRole(next, "unknown", "filler"))) return true; // A Strike's types need no "damage".
    return joiner !== "comma" && (!next || next.word === "." || hasRole(next, "plus", "and", "separator"));
  }

  /** Damage that has a condition says so. @param {Amount} amount */
  mainLabel({ conditionBefore, conditionAfter, isDirect, isLater }) {
    const condition = conditionAfter ?? conditionBefore;
    if (isLater) return labelled("later", this.name);
    if (condition !== undefined && !isDirect) {
      const words = this.wordsFrom(condition);
      return `${labelled("damage", this.name)} ${words.slice(0, 1).toLowerCase()}${words.slice(1)}`;
    }
    const isHit = isDirect || !this.claims.some((claim) => hasRole(claim, "failure", "save"));
    return labelled(isHit ? "damage" : "failed_save", this.name);
  }

  /** To the end of the clause, shortened. @param {number} start */
  wordsFrom(start) {
    const clause = upTo(
      this.claims.slice(start),
      (each) => [".", ":", "(", ")"].includes(each.word) || hasRole(each, ...CLAUSE_ENDS),
    );
    const words = spelled(clause.flatMap(({ tokens }) => tokens))
      .replace(/-+$/, "")
      .split(" ")
      .filter(Boolean);
    return words.slice(0, LONGEST_LABEL).join(" ") + (words.length > LONGEST_LABEL ? "…" : "");
  }

  /** The words that say what the dice are for. @param {Amount} amount */
  labelOf({ start, parts }) {
    const field = this.claims.filter(({ role }, index) => role === "field" && index < start).at(-1);
    if (field) return field.tokens[0].text.slice(2, -1).trim();
    if (this.isMacro) return "";
    const before = this.claims[Math.max(0, start - 1)];
    return this.wordsFrom(parts[parts.length - 1] + 1) || (before.role === "unknown" ? before.word : "");
  }

  /** Half on a success is of the last damage before those words, unless that is a hit's, which no save decides. @param {Map<Amount, Draft>} owners */
  addHalves(owners) {
    const damages = this.amounts.filter(({ isDamage, isLater }) => isDamage && !isLater);
    const settled = this.amounts.filter(({ isDirect }) => isDirect).map((amount) => owners.get(amount));
    for (const [index, claim] of this.claims.entries()) {
      if (claim.role !== "half_on_success") continue;
      const whole = owners.get(damages.filter(({ start }) => start < index).at(-1) ?? damages[0]);
      if (!whole || settled.includes(whole)) continue;
      const label = message(whole === this.main ? "label_half" : "label_rider_half");
      const half = new Draft([...whole.parts], label, true);
      halve(half, claim);
      this.drafts.splice(this.drafts.indexOf(whole) + 1, 0, half);
      this.used.add(index);
      settled.push(whole);
    }
  }

  /** A macro leads with its first roll, and an attack with its chance to hit an armour class. @param {Claim[]} asked */
  leadWithoutDamage(asked) {
    const [first] = this.drafts;
    const hasTarget = this.attack?.bonus !== undefined && asked.some(({ role }) => role === "ac");
    if (!first || !(this.isMacro || hasTarget))
      throw new Misfit(this.claims[0].tokens, first ? "no_main_damage" : "no_dice");
    first.isAside = false;
    return first;
  }
}
