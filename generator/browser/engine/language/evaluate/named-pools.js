// Compiles `let p = pool(…)`. Its questions are asked face by face where they can be, and otherwise of each roll.

import { inOrder } from "../../counting/integers.js";
import { hands } from "../../counting/listing.js";
import { NotationError } from "../syntax/source.js";
import { is, sameness } from "../syntax/tree.js";
import { descendants, freeNames } from "../syntax/walk.js";
import { composed, lookup } from "./code.js";
import { LateQuestions } from "./late-questions.js";
import { Operands, blaming, smallerPool } from "./operands.js";
import { planned } from "./planning.js";
import { Asking, countedSymbols } from "./questions.js";
/** @import { LetPool } from "../syntax/tree.js" */
/** @import { Case, Code, Scope } from "./code.js" */
/** @import { Compiler } from "./compiler.js" */
/** @import { Placed, Plan } from "./planning.js" */

const FEW_HANDS = 500; // Listing this many is quicker than asking late questions one by one.

/** @param {Compiler} compiler @param {LetPool} node @param {boolean} last @returns {Code} */
export function letPoolCode(compiler, node, last) {
  const [plan, inner] = [planned(node), node.body];
  if (!plan) return listing(compiler, node, last);
  // With that value known first, a question that waited for it can be asked in advance.
  if (plan.late.length && is(inner, "Let") && !freeNames(inner.value).includes(node.name))
    return compiler.code({ ...inner, body: { ...node, body: inner.body } }, last);
  /** @type {Code | undefined} */
  let listed;
  /** @param {Scope} scope */
  const byListing = (scope) => (listed ??= listing(compiler, node, last)).run(scope);
  if (plan.late.length) {
    const { slots, early } = answerSlots(plan.early);
    const late = new LateQuestions(compiler.knowing(slots), { ...plan, early }, last);
    return {
      ...late.code,
      run: (scope) => (late.countHands(scope) > FEW_HANDS && late.run(scope)) || byListing(scope),
    };
  }
  const { asking, names, knowing } = inAdvance(compiler, plan);
  const [, body] = compiler.evaluation.shared(
    [{ ...asking.code, rollsNoDice: true }, knowing.code(plan.body, last)],
    names,
  );
  /** @param {Scope} scope */
  const run = (scope) => {
    let cases;
    try {
      cases = [...asking.ways(scope)].sort(([a], [b]) => inOrder(a, b));
    } catch (error) {
      if (!(error instanceof NotationError)) throw error;
      return byListing(scope); // The question at fault may be one that the body never comes to.
    }
    return compiler.evaluation.overCases(cases, names, body, scope, smallerPool());
  };
  return composed(run, [asking.code, body], false, names);
}

/** The code that fetches each question's answer from the scope, and the questions that differ. @param {Placed[]} placed */
function answerSlots(placed) {
  const keys = placed.map(sameness);
  const slots = new Map(placed.map(([node], i) => [node, () => lookup(placed[keys.indexOf(keys[i])][0])]));
  return { slots, early: placed.filter((_, i) => keys.indexOf(keys[i]) === i) };
}

/** The plan's questions, the names of their answers in a scope, and a compiler that finds them there. @param {Compiler} compiler @param {Plan} plan */
export function inAdvance(compiler, plan) {
  const { slots, early } = answerSlots(plan.early);
  const names = early.map(([node]) => node);
  return {
    asking: new Asking(compiler, plan.pools, early, countedSymbols(names)),
    names,
    knowing: compiler.knowing(slots),
  };
}

/** Its code gives each sorted roll as a case. Symbols that the body cannot count are left off the dice. @param {Compiler} compiler @param {LetPool} node */
export function handsCode(compiler, { pool, body }) {
  const [operands, inside] = [new Operands(compiler, pool), descendants(body)];
  const symbols = inside.some((each) => is(each, "PoolOf", "Kept", "Where")) ? undefined : countedSymbols(inside);
  /** @param {Scope} scope @returns {Case[]} */
  const run = (scope) => {
    const ways = blaming(smallerPool, () =>
      operands.mixed(scope, (each) => hands(each.pool(pool).parts(symbols), symbols)),
    );
    return [...ways].sort(([a], [b]) => inOrder(a.dice, b.dice)).map(([hand, n]) => [[hand], n]);
  };
  return composed(run, operands.parts, true);
}

/** @param {Compiler} compiler @param {LetPool} node @param {boolean} last */
function listing(compiler, node, last) {
  const [{ evaluation }, names] = [compiler, [node.name]];
  const parts = evaluation.shared([handsCode(compiler, node), compiler.code(node.body, last)], names);
  return composed(
    (scope) => evaluation.overCases(parts[0].run(scope), names, parts[1], scope, smallerPool()),
    parts,
    false,
    names,
  );
}
