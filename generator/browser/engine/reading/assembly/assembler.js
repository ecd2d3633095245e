// Assembles claims into drafts of rolls. It sees roles, not text, and refuses any claim that it has no place for.

import { claimOf, hasRole, STARTS_A_ROLL } from "../spans/claims.js";
import { labelled } from "../wording.js";
import { changeDice, mayBeD6s } from "./dice-words.js";
import { Misfit } from "./doubts.js";
import { Draft, notationOf, partOf, testParts } from "./drafts.js";
import { halfOnASuccess, halve } from "./targets.js";
/** @import { Claim } from "../spans/claims.js" */
/** @import { Token } from "../spans/tokens.js" */
/** @import { Doubts } from "./doubts.js" */

const FILLER = ["filler", "question", "subject", "deals", "extra", "hit", "failure"];
const MARKS = ["chance", "dc", "ac", "natural", "critical", "faces", "between", "opposite", "doubles"];
/** @type {Record<string, string[]>} */
const STRETCHED = { under: ["<", "<="], beats: [">", ">="] };
const NOTHING = claimOf("end", "", []);

export class Assembler {
  at = 0;
  /** @type {Token[]} */
  unused = [];
  /** Whether a comma or a "vs" has come since the draft's last part. */
  isParted = false;
  /** Where the draft's last "plus" is, after which damage may turn out to be persistent. */
  lastJoin = 0;

  /** @param {Claim[]} claims @param {Doubts} doubts */
  constructor(claims, doubts, first = new Draft()) {
    this.claims = claims.filter((claim) => !hasRole(claim, ...FILLER));
    this.doubts = doubts;
    this.drafts = [first];
    /** @type {[string[], (claim: Claim) => void][]} */
    this.steps = [
      [["dice", "notation", "open", "number"], this.operand],
      [MARKS, (claim) => this.draft.mark(claim)],
      [["attack", "check", "save"], this.d20Word],
      [["operator", "plus"], this.operator],
      [["test", "target"], this.test],
      [["unit", "percent", "successes"], this.unit],
      [["half", "rounding", "minimum"], this.wholeRollWord],
      [["advantage"], (claim) => this.draft.advantages.push({ claim, end: this.draft.parts.length })],
      [["and", "or"], this.conjunction],
      [["average"], this.average],
      [["change"], this.change],
      [["close"], this.add],
      [["comparison"], this.comparison],
      [["damage"], this.damage],
      [["hits_on"], this.hitsOn],
      [["label"], this.label],
      [["label_or_words"], this.labelOrWords],
      [["later"], this.later],
      [["on"], this.on],
      [["placeholder"], (claim) => this.operand(filledIn(claim, doubts))],
      [["plain_dice"], this.plainDice],
      [["reroll"], this.reroll],
      [["separator"], () => (this.isParted = true)],
      [["versus"], this.versus],
    ];
  }

  get draft() {
    return this.drafts[this.drafts.length - 1];
  }

  /** @param {number} distance */
  near(distance) {
    return this.claims[this.at + distance] ?? NOTHING;
  }

  assembled() {
    for (; this.at < this.claims.length; this.at++) {
      const claim = this.near(0);
      const [, step] = this.steps.find(([roles]) => roles.includes(claim.role)) ?? [];
      if (!step) throw new Misfit(claim.tokens);
      step.call(this, claim);
    }
    if (this.draft.parts.length && !this.draft.isComplete) throw new Misfit(this.claims[this.claims.length - 1].tokens);
    return this.drafts;
  }

  /** @param {Claim} claim */
  startRoll(claim) {
    if (this.draft.parts.length) {
      if (!this.draft.isComplete) throw new Misfit(claim.tokens);
      this.drafts.push(new Draft());
    }
    [this.isParted, this.lastJoin] = [false, 0];
  }

  /** @param {Claim} claim */
  add(claim) {
    const before = this.near(-1);
    const isSpaced = before.role === "comparison" || (before.role === "average" ? before : claim).tokens[0].isSpaced;
    this.draft.parts.push({ role: claim.role, value: claim.value, isSpaced });
    this.isParted = false;
  }

  /** @param {Claim} claim */
  label(claim) {
    this.startRoll(claim);
    this.draft.label = claim.value;
  }

  /** @param {Claim} claim */
  labelOrWords(claim) {
    this.startRoll(claim);
    if (this.doubts.choose("label_or_words", claim.tokens.slice(0, -1), "as_words", "this_roll") === "as_words") return;
    while (this.near(1).tokens[0]?.start < claim.tokens[claim.tokens.length - 1].start) this.at++;
  }

  /** @param {Claim} claim */
  operand(claim) {
    const [{ isComplete }, before] = [this.draft, this.near(-1)];
    if (isComplete && (this.isParted || this.beginsAnother(claim))) this.startRoll(claim);
    else if (isComplete) {
      const countsDice = before.role === "close" && !claim.tokens[0].isSpaced;
      if (claim.role !== "dice" || !(countsDice || hasRole(before, "dice", "number"))) throw new Misfit(claim.tokens);
    }
    if (claim.role !== "number" || !claim.value.includes(",")) return this.add(claim);
    if (!["*", "x"].includes(before.value) && before.role !== "comparison")
      this.doubts.choose("thousands", claim.tokens, "as_one_number");
    this.add({ ...claim, value: claim.value.replaceAll(",", "") });
  }

  /** @param {Claim} claim */
  plainDice(claim) {
    if (!mayBeD6s(claim, this.claims)) throw new Misfit(claim.tokens, "which_size");
    this.operand((this.claims[this.at] = { ...claim, role: "dice" }));
  }

  /** Dice in brackets are an alternative, as for two hands, and dice after a roll to hit are its damage. @param {Claim} claim */
  beginsAnother({ role }) {
    const { draft } = this;
    if (role === "open" && draft.hasDice) return true;
    const isToHit = (draft.hasD20 || draft.isBonus) && draft.isMarked("attack", "ac", "save");
    return isToHit && role !== "number" && this.near(-1).role !== "dice";
  }

  /** @param {Claim} claim */
  average(claim) {
    const { value, tokens, word } = claim;
    const isLikeABonus = this.near(-1).role === "operator" && this.near(-2).role === "dice";
    if (
      isLikeABonus &&
      (!value || this.doubts.choose("average_or_bonus", tokens, "side_by_side", "to_add") !== "to_add")
    )
      return this.operand({ ...claim, role: "number", value: word });
    if (this.draft.isComplete) {
      if (!(this.isParted || this.beginsAnother({ ...claim, role: "dice" }))) throw new Misfit(tokens);
      this.startRoll(claim);
    }
    if (value) return;
    const closing = this.claims.slice(this.at).findIndex(({ role }) => role === "close");
    if (this.near(-1).role === "damage" || this.near(closing + 1).role === "damage")
      return void this.unused.push(...tokens);
    const meaning = this.doubts.choose("not_the_average", tokens, "the_dice_alone", "to_multiply", "to_add");
    if (meaning === "the_dice_alone") return;
    const sign = { role: "operator", value: meaning === "to_add" ? "+" : "*" };
    this.draft.parts.push({ role: "number", value: word, isSpaced: tokens[0].isSpaced }, sign);
  }

  /** @param {Claim} claim */
  operator(claim) {
    const [{ draft }, before] = [this, this.near(-1)];
    const isSign = claim.role === "operator" && ["+", "-"].includes(claim.value);
    if (isSign && draft.isComplete && (this.isParted || this.startsABonus(claim))) this.startRoll(claim);
    else if (isSign && before.role === "on" && draft.marks.ac && draft.hasDice && !draft.hasD20) {
      this.startRoll(claim); // The bonus in "2d6+4 vs AC 15 with +7".
      this.draft.mark(draft.marks.ac);
      delete draft.marks.ac;
    } else if (draft.isComplete && before.role === "attack" && this.near(1).role !== "number") {
      if (claim.value !== "-" || !this.claims.slice(this.at).some(({ role }) => role === "damage"))
        throw new Misfit(claim.tokens);
      return this.startRoll(claim); // The dash in "+5 to hit – 1d8+3 slashing".
    } else if (draft.isComplete && hasRole(before, "dc", "ac", "target")) {
      throw new Misfit(claim.tokens); // It could be added to the roll or to the target.
    } else if (["*", "/"].includes(claim.value) && claim.tokens[0].kind === "word" && draft.parts.length > 1)
      draft.wrap(claim, "(", ")");
    if (claim.role === "plus" || before.role === "damage") this.lastJoin = this.draft.parts.length;
    this.add({ ...claim, role: "operator" });
  }

  /** As in "1d8+3 +5 to hit". @param {Claim} sign */
  startsABonus(sign) {
    const isSetApart = sign.tokens[0].isSpaced && this.near(1).role === "number" && !this.near(1).tokens[0].isSpaced;
    // An earlier roll has the bonus to hit.
    if (this.near(2).role === "ac" && this.drafts.slice(0, -1).some((each) => each.isMarked("attack"))) return false;
    return isSetApart && hasRole(this.near(2), "attack", "ac") && this.draft.hasDice && !this.draft.hasD20;
  }

  /** @param {Claim} claim */
  d20Word(claim) {
    const isBeforeARoll = hasRole(this.near(1), ...STARTS_A_ROLL) || ["+", "-"].includes(this.near(1).value);
    const isAfterAnother = this.isParted || this.draft.isMarked("damage");
    if (this.draft.isComplete && isBeforeARoll && isAfterAnother) this.startRoll(claim);
    this.draft.mark(claim);
  }

  /** @param {Claim} claim */
  damage(claim) {
    const [{ draft }, next] = [this, this.near(1)];
    const isAfterAD20 = draft.hasD20 || draft.isBonus;
    if (hasRole(next, ...STARTS_A_ROLL) && next.role !== "open" && (this.isParted || isAfterAD20))
      this.startRoll(claim);
    else if (isAfterAD20 && (draft.isMarked("attack", "ac") || draft.dice.length !== 1)) {
      if (next.role !== "open") throw new Misfit(claim.tokens);
      this.startRoll(claim);
    }
    this.draft.mark(claim);
  }

  /** Persistent damage is no part of the hit. @param {Claim} claim */
  later(claim) {
    const [{ draft }, asDamage] = [this, { ...claim, role: "damage" }];
    if (this.lastJoin) {
      draft.mark(asDamage);
      this.drafts.push(new Draft(draft.parts.splice(this.lastJoin).slice(1)));
    } else if (draft.dice.length !== 1) throw new Misfit(claim.tokens);
    this.draft.label ||= labelled("later", "");
    this.draft.isAside = this.drafts.length > 1;
    this.draft.mark(asDamage);
    this.lastJoin = 0;
    // What follows may be the hit's or its own.
    if ([1, 2].some((distance) => hasRole(this.near(distance), "plus", "and"))) throw new Misfit(claim.tokens);
  }

  /** @param {Claim} claim */
  conjunction(claim) {
    const followsDamage = this.near(-1).role === "damage" || (this.isParted && this.near(-2).role === "damage");
    if (claim.role === "and" && hasRole(this.near(1), "advantage", "ac", "dc")) return;
    if (followsDamage && claim.role === "and") {
      this.isParted = false;
      this.operator({ ...claim, role: "plus", value: "+" });
    } else if (followsDamage || this.isParted || (this.drafts.length > 1 && !this.draft.hasTest)) {
      this.isParted = true; // It closes a list.
    } else if (this.draft.isComplete) this.draft.parts.push({ role: claim.role, value: claim.value, isSpaced: true });
    else throw new Misfit(claim.tokens);
  }

  /** Whatever came before the dice is asked of them: "8 or more on 2d6". @param {Claim} claim */
  on(claim) {
    const [{ draft }, next] = [this, this.near(1)];
    const isAsked = draft.isComplete && !draft.hasDice && !draft.isBonus && !draft.asked.length;
    if (isAsked && (hasRole(next, "dice", "plain_dice", "notation", "change") || ["+", "-"].includes(next.value))) {
      [draft.asked, draft.parts] = [draft.parts, []];
      draft.mark(claim);
    }
  }

  /** @param {Claim} claim */
  comparison(claim) {
    const senses = STRETCHED[claim.value];
    const sign = senses ? senses[+this.doubts.isStretched(`note_${claim.value}`, claim.tokens)] : claim.value;
    this.startTest(claim);
    this.draft.parts.push({ role: "comparison", value: sign, isSpaced: true });
  }

  /** @param {Claim} claim */
  startTest(claim) {
    const { draft } = this;
    if (draft.parts.length && !draft.isComplete && !hasRole(draft.parts.at(-1), "and", "or"))
      throw new Misfit(claim.tokens);
    const others = this.drafts.slice(0, -1).filter((each) => !each.isMarked("attack", "ac", "save"));
    const isOneOfSeveral = others.some(({ parts }) => !/[<>=]/.test(notationOf(parts)));
    if (isOneOfSeveral && !draft.label && !draft.isAside && !draft.hasTest)
      throw new Misfit(claim.tokens, "test_of_which");
    const isSpacedSign = claim.role === "comparison" && claim.tokens[0].isSpaced; // Roll20's sign touches its dice.
    if (isSpacedSign || (claim.role !== "target" && claim.tokens.at(-1)?.kind === "word")) draft.marks.of_total = claim;
    this.isParted = false;
  }

  /** @param {Claim} claim */
  test(claim) {
    this.startTest(claim);
    if (claim.role === "target") this.draft.mark(claim);
    this.draft.parts.push(...testParts(claim.role === "target" ? ">=" : claim.value, claim.numbers[0]));
  }

  /** Before a number it gives a target, and before a roll a comparison. @param {Claim} claim */
  versus(claim) {
    const [{ draft }, number] = [this, this.near(1)];
    if (number.role !== "number" || this.near(2).role === "operator") {
      if (!draft.isComplete) throw new Misfit(claim.tokens);
      this.isParted = true;
      return;
    }
    this.at++;
    const tokens = [...claim.tokens, ...number.tokens];
    if (draft.isMarked("damage")) this.doubts.choose("needs_a_d20", tokens, "to_reach_it");
    const [dice, more] = draft.dice;
    const isPercentile = !more && dice?.number === 1 && dice.sides === 100;
    this.test(claimOf("target", number.value, tokens, [number.value]));
    if (isPercentile && this.doubts.isStretched("note_percentile", tokens)) draft.respell(draft.parts.length - 2, "<=");
  }

  /** Several dice that hit on one of their faces are counted. @param {Claim} claim */
  hitsOn(claim) {
    const [{ draft }, [face]] = [this, claim.numbers];
    const isPool =
      draft.parts.length === 1 && draft.dice.some(({ number, sides }) => number > 1 && Number(face) <= sides);
    const isOneFace = claim.tokens.at(-1)?.kind === "face";
    if (isPool) draft.respell(0, `${draft.parts[0].value}cs${isOneFace ? "=" : ">="}${face}`);
    else this.test({ ...claim, role: "test", value: isOneFace ? "==" : ">=" });
  }

  /** @param {Claim} claim */
  change(claim) {
    const [{ draft }, isBeforeDice] = [this, this.near(1).role === "dice"];
    if (draft.hasDice && !(this.isParted && isBeforeDice) && draft.isComplete) {
      changeDice(draft, claim, this.doubts);
      this.isParted = false;
    } else if (isBeforeDice && !this.isParted && draft.hasDice) {
      this.at++; // "d6 + best 3 of 4d6"
      const alone = new Draft([partOf(this.near(0))]);
      changeDice(alone, claim, this.doubts);
      draft.parts.push(...alone.parts);
    } else {
      if (this.isParted) this.startRoll(claim);
      this.draft.mark(claim);
    }
  }

  /** @param {Claim} claim */
  reroll(claim) {
    let modifier = this.near(1).value;
    if (this.near(1).role === "how_often") this.at++;
    else
      modifier = this.doubts.choose("reroll_how_often", claim.tokens, "once", "until_clear") === "once" ? "ro" : "rr";
    this.change({ ...claim, role: "change", value: modifier + claim.value });
  }

  /** @param {Claim} claim */
  wholeRollWord(claim) {
    const { draft } = this;
    if (claim.role === "half" && (!draft.parts.length || (this.isParted && hasRole(this.near(1), ...STARTS_A_ROLL)))) {
      this.startRoll(claim);
      return this.draft.mark(claim);
    }
    if (claim.role === "half" && this.drafts.some((each) => each.isMarked("save", "check", "dc")))
      return void this.drafts.push(halfOnASuccess(this.drafts, claim));
    if (!draft.isComplete || draft.hasTest) throw new Misfit(claim.tokens);
    if (claim.role === "half" || draft.marks.half) halve(draft, claim);
    if (claim.role === "minimum") draft.wrap(claim, `max(${claim.value}, `, ")");
    else if (claim.role === "rounding") {
      if (!notationOf(draft.parts).includes("/")) throw new Misfit(claim.tokens);
      draft.wrap(claim, `${claim.value}(`, ")");
    }
  }

  /** It says only what the result is counted in. @param {Claim} claim */
  unit(claim) {
    const { draft } = this;
    /** @type {Record<string, boolean>} */
    const fits = {
      unit: !draft.marks.damage && !draft.hasTest,
      percent: draft.dice.length === 1 && draft.dice[0].sides === 100,
      successes: /cs/i.test(notationOf(draft.parts)),
    };
    if (!draft.isComplete || !fits[claim.role]) throw new Misfit(claim.tokens);
  }
}

/** A macro's prompt or a value from a character sheet, as the number that is offered for it. @param {Claim} placeholder @param {Doubts} doubts */
export function filledIn(placeholder, doubts) {
  const [, usual] = /^\?[^|]*\|(-?\d+)\}$/.exec(placeholder.word) ?? [];
  doubts.choose("macro_value", placeholder.tokens, usual ? "its_default" : "as_zero");
  return { ...placeholder, role: "number", value: usual ?? "0" };
}
