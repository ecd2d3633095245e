// Rewrites a question about some of a pool's dice as one about the whole pool, which need not be listed.

import { is } from "../syntax/tree.js";
/** @import { Kept, Node, Query, Where } from "../syntax/tree.js" */

/** @param {Query} query @returns {Node} */
export function withoutListing(query) {
  const [only, another] = query.pools.flat();
  if (another !== undefined) return query;
  if (is(only, "Where") && !query.symbol) return ofFacesThatPass(query, only);
  return is(only, "Kept") && query.function === "sum" ? totalKept(query, only) : query;
}

/** @param {Query} query @param {Where} where @returns {Node} */
function ofFacesThatPass(query, { pool, test, names }) {
  const [{ span, comparison }, [number]] = [query, query.numbers];
  /** @type {Node[]} */
  const [face, n] = names.map((name) => ({ kind: "Name", name, span }));
  /** @type {(first: Node, sign: string, second: Node) => Node} */
  const operation = (first, sign, second) => ({ kind: "Chain", first, rest: [[sign, second]], span });
  let each;
  if (query.function === "size" || query.function === "largest_set") each = n;
  else if (query.function === "sum") each = operation(face, "*", n);
  else if (query.function === "count" && (typeof number === "number" || is(number, "AnyOf", "Name")))
    each = operation(operation(face, comparison, number), "*", n);
  else return query;
  /** @type {Node} */
  const value = { kind: "If", rows: [[test, each]], otherwise: 0 };
  const joining = query.function === "largest_set" ? "max" : "sum";
  return { kind: "OverFaces", function: joining, value, names, pools: [pool], numbers: [], span };
}

/** @param {Query} query @param {Kept} kept @returns {Node} */
function totalKept(query, { pool, keep: { drops, highest, number } }) {
  const atThatEnd = { ...query, function: highest ? "highest" : "lowest", pools: [pool], numbers: [number] };
  if (!drops) return atThatEnd;
  if (!pool.every((member) => is(member, "Name"))) return query;
  return { kind: "Chain", first: { ...query, pools: [pool] }, rest: [["-", atThatEnd]], span: query.span };
}
