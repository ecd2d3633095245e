// Questions whose numbers depend on other answers, such as `count(a, >=highest(b))`. late_questions.py has the method.

import { charge, paced, spread } from "../../budget.js";
import { Mixture, relabelled } from "../../counting/combine.js";
import { Distribution, fromWays } from "../../counting/distribution.js";
import { inOrder, product, sumOf } from "../../counting/integers.js";
import { limits } from "../../limits.js";
import { NotationError } from "../syntax/source.js";
import { casesOf, composed, lookup, rolled } from "./code.js";
import { smallerPool } from "./operands.js";
import { Asker, Asking, countedSymbols } from "./questions.js";
/** @import { Asked } from "../../counting/face-by-face.js" */
/** @import { Scope } from "./code.js" */
/** @import { Compiler } from "./compiler.js" */
/** @import { Placed, Plan } from "./planning.js" */

let lateCodes = 0;
const AT_FAULT = Symbol(); // Thrown for a question that is refused, since it may be one that the body never comes to.

/** What is known of one group of pools in a case. */
class Answered {
  /**
   * @param {string[]} late The late questions that have been asked, each with its numbers.
   * @param {any[]} answers To the early questions, and then to those. @param {bigint} ways @param {bigint} total
   */
  constructor(late, answers, ways, total) {
    this.late = late;
    this.answers = answers;
    this.ways = ways;
    this.total = total;
  }

  toString() {
    return JSON.stringify([this.late, this.answers]);
  }
}

class Unasked {
  /** @param {Asking} group @param {string} key @param {Asked} asked */
  constructor(group, key, asked) {
    this.group = group;
    this.key = key;
    this.asked = asked;
  }
}

export class LateQuestions {
  /** @param {Compiler} compiler @param {Plan} plan @param {boolean} last */
  constructor(compiler, plan, last) {
    this.evaluation = compiler.evaluation;
    const [symbols, links] = [countedSymbols([...plan.early, ...plan.late].map(([node]) => node)), linked(plan)];
    this.groups = links.map(
      (places) =>
        new Asking(
          compiler,
          places.map((place) => plan.pools[place]),
          within(places, plan.early),
          symbols,
        ),
    );
    const late = links.flatMap((places, group) => within(places, plan.late).map((placed) => ({ placed, group })));
    const knowing = compiler.knowing(
      new Map(
        late.map(({ placed, group }) => [
          placed[0],
          (here) => lateCode(new Asker(here, ...placed, symbols), this.groups[group]),
        ]),
      ),
    );
    this.names = this.groups.flatMap((group) => group.askers.map(({ node }) => node));
    const [asking, binds] = [
      this.groups.map(({ code }) => ({ ...code, rollsNoDice: true })),
      [...this.names, ...this.groups],
    ];
    this.body = this.evaluation.shared([...asking, knowing.code(plan.body, last)], binds)[asking.length];
    this.code = composed((scope) => this.run(scope), [...asking, this.body], false, binds);
  }

  /** @param {Scope} scope */
  countHands(scope) {
    return this.groups.reduce((count, group) => count * group.countHands(scope), 1);
  }

  /** Undefined if a question is at fault. @param {Scope} scope @returns {Distribution | undefined} */
  run(scope) {
    const [{ groups, names, evaluation, body }, mixture] = [this, new Mixture()];
    const [inner, tables] = [
      evaluation.innerScope(scope, [...names, ...groups], 1),
      new Tables(groups, scope, evaluation.budget),
    ];
    /** @param {Answered[]} first */
    const work = (first) => {
      first.flatMap(({ answers }) => answers).forEach((answer, i) => inner.set(names[i], answer));
      for (let known, waiting = [first]; (known = waiting.pop());) {
        charge(body.steps + 40);
        known.forEach((each, i) => inner.set(groups[i], each));
        try {
          const { table, total } = rolled(body)(inner);
          mixture.add(
            known.reduce((n, each) => n * each.ways, 1n),
            table,
            known.reduce((n, each) => n * each.total, total),
          );
        } catch (error) {
          if (!(error instanceof Unasked) || !groups.includes(error.group)) throw error;
          const group = groups.indexOf(error.group);
          tables.asked.set(error.key, error.asked);
          for (const part of tables.parts(group, [...known[group].late, error.key], known[group].answers))
            waiting.push(known.map((each, i) => (i === group ? part : each)));
        }
      }
    };
    try {
      const firsts = groups.map((_, group) => tables.parts(group, [], []));
      limits.OUTCOMES.check(firsts.reduce((count, each) => count * each.length, 1));
      paced(spread(product(firsts)), work, smallerPool());
    } catch (error) {
      if (error === AT_FAULT) return;
      throw error;
    }
    const [ways, total] = evaluation.mixed(mixture);
    return new Distribution(ways, total / mixture.weight); // The weights were chances already.
  }
}

/** The joint answers of each group, for each list of late questions. */
class Tables {
  /** @type {Map<string, Asked>} */
  asked = new Map();
  /** @type {Map<string, Map<string, Answered[]>>} */
  known = new Map();

  /** @param {Asking[]} groups @param {Scope} scope @param {import("../../budget.js").Budget} budget */
  constructor(groups, scope, budget) {
    this.groups = groups;
    this.scope = scope;
    this.budget = budget;
    this.loops = budget.loops.length;
  }

  /** The cases that agree with the answers so far. @param {number} group @param {string[]} late @param {any[]} answers */
  parts(group, late, answers) {
    const key = JSON.stringify([group, late]);
    const rows = this.known.get(key) ?? this.table(this.groups[group], late);
    this.known.set(key, rows);
    return rows.get(JSON.stringify(answers)) ?? [];
  }

  /** @param {Asking} group @param {string[]} late */
  table(group, late) {
    let ways;
    try {
      ways = this.budget.once(this.loops, () =>
        group.ways(
          this.scope,
          late.flatMap((key) => this.asked.get(key) ?? []),
        ),
      );
    } catch (error) {
      throw error instanceof NotationError || error instanceof Unasked ? AT_FAULT : error;
    }
    /** @type {Map<string, Answered[]>} */
    const rows = new Map();
    const total = sumOf(ways.values());
    for (const [row, n] of [...ways].sort(([a], [b]) => inOrder(a, b))) {
      const before = JSON.stringify(late.length ? row.slice(0, -1) : []);
      if (!rows.has(before)) rows.set(before, []);
      rows.get(before)?.push(new Answered(late, row, n, total));
    }
    return rows;
  }
}

/** @param {Asker} asker @param {Asking} group */
function lateCode(asker, group) {
  const number = lateCodes++;
  const [numbers, outer] = [asker.compiler.parts(asker.numbers), [...asker.inner.needs]];
  /** @param {any[]} values @param {Scope} scope */
  const answer = (values, scope) => {
    const { late, answers } = scope.get(group);
    const key = [number, ...values, ...outer.map((name) => scope.get(name))].join("\0");
    if (!late.includes(key)) throw new Unasked(group, key, asker.given(values, scope));
    return answers.at(late.indexOf(key) - late.length);
  };
  const parts = [...numbers, asker.inner, lookup(group)];
  if (numbers.every((each) => each.rollsNoDice))
    return composed(
      (scope) =>
        answer(
          numbers.map((each) => each.run(scope)),
          scope,
        ),
      parts,
      true,
    );
  return composed(
    (scope) => fromWays(relabelled(new Map(casesOf(numbers, scope)), (each) => answer(each, scope))),
    parts,
  );
}

/** Pools that no question joins are independent, and are counted apart. @param {Plan} plan */
function linked({ pools, early, late }) {
  let groups = pools.map((_, place) => [place]);
  for (const [, places] of [...early, ...late]) {
    const joined = groups.filter((group) => group.some((place) => places.includes(place)));
    groups = [...groups.filter((group) => !joined.includes(group)), joined.flat().sort(inOrder)];
  }
  return groups.sort(inOrder);
}

/** @param {number[]} group @param {Placed[]} placed @returns {Placed[]} */
function within(group, placed) {
  const ours = placed.filter(([, [first]]) => group.includes(first));
  return ours.map(([node, places]) => [node, places.map((place) => group.indexOf(place))]);
}
