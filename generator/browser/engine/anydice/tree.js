// A parsed program. `at` is where a node starts in the text, or where its sign stands.

/**
 * @typedef {{kind: "Number", value: number}} Numeral
 * @typedef {{kind: "Variable", name: string, at: number}} Variable
 * @typedef {{kind: "Unary", sign: string, operand: Expression, at: number}} Unary
 * @typedef {{kind: "Binary", sign: string, left: Expression, right: Expression, at: number}} Binary
 * @typedef {{first: Expression, last: Expression | null, copies: Expression | null, at: number}} Element
 * @typedef {{kind: "Listing", elements: Element[]}} Listing
 * @typedef {{kind: "Call", name: string, values: Expression[], at: number}} Call Its name has "?" for each argument.
 * @typedef {Numeral | Variable | Unary | Binary | Listing | Call} Expression
 *
 * @typedef {{kind: "Assignment", name: string, value: Expression}} Assignment
 * @typedef {{kind: "If", branches: [Expression, Block, number][], otherwise: Block}} If
 * @typedef {{kind: "Loop", name: string, values: Expression, body: Block, at: number}} Loop
 * @typedef {{kind: "Result", value: Expression}} Result
 * @typedef {{kind: "Definition", name: string, parameters: string[], kinds: string, body: Block}} Definition
 * @typedef {{kind: "Print", value: Expression, name: string | null, typed: string, at: number}} Print
 * @typedef {{kind: "Setting", name: string, value: Expression | string, at: number}} Setting
 * @typedef {Assignment | If | Loop | Result | Definition | Print | Setting} Statement
 * @typedef {Statement[]} Block
 */

/** @param {Expression} node @returns {Expression[]} */
export function operands(node) {
  if (node.kind === "Unary") return [node.operand];
  if (node.kind === "Binary") return [node.left, node.right];
  if (node.kind === "Call") return node.values;
  if (node.kind !== "Listing") return [];
  return node.elements.flatMap(({ first, last, copies }) => [first, last, copies].filter((part) => part !== null));
}

/** The expression and all its parts. @param {Expression} node */
export function walk(node) {
  const found = [node];
  for (const each of found) for (const part of operands(each)) found.push(part);
  return found;
}
