// The tree that an expression is read into, as in tree.py. A plain number is its own node.

/**
 * @typedef {import("./source.js").Span} Span
 * @typedef {(number: Node) => number} Value Gives each of a term's numbers, once they are known.
 * @typedef {{kind: "AnyOf", ranges: [number, number][]}} AnyOf `7 or 11`, or `{2, 5..6}`. It stands only after == or !=.
 * @typedef {{comparison: string, number: Node}} Condition
 * @typedef {{kind: "Reroll", condition: Condition, untilClear: boolean, span: Span}} Reroll
 * @typedef {{kind: "Explode", style: string, condition: Condition | null, span: Span}} Explode
 * @typedef {{kind: "Clamp", side: string, bound: Node}} Clamp
 * @typedef {Reroll | Explode | Clamp} Modifier
 * @typedef {{kind: "Keep", drops: boolean, highest: boolean, number: Node}} Keep
 * @typedef {{kind: "Successes", success: Condition, failure: Condition | null}} Successes
 * @typedef {{first: Node | null, last: Node | null, symbols: string[], weight: Node}} Entry
 * @typedef {{kind: "Die", sides: Node | null, faces: Entry[], modifiers: Modifier[]}} Die
 * @typedef {{kind: "Deck", faces: Entry[]}} Deck
 * @typedef {Die | Deck | {kind: "Repeat" | "DeckOf", roll: Node} | {kind: "Group", members: Node[]}} TermSource
 * @typedef {{kind: "Term", count: Node, source: TermSource, keeps: Keep[], successes: Successes | null, span: Span}} Term
 * @typedef {{kind: "Name", name: string, span: Span}} Name
 * @typedef {{kind: "Label", text: string, span: Span}} Label
 * @typedef {{kind: "Record", fields: [string, Node][], span: Span}} RecordNode
 * @typedef {{kind: "Field", record: Node, name: string, span: Span, place: number}} Field
 * @typedef {Node[]} Pool
 * @typedef {{kind: "PoolOf", pool: Pool, span: Span}} PoolOf
 * @typedef {{kind: "Kept", pool: Pool, keep: Keep, span: Span}} Kept
 * @typedef {{kind: "Where", pool: Pool, test: Node, names: string[], span: Span}} Where
 * @typedef {{kind: "OverSplits", function: string, value: Node, names: string[], pool: Pool, span: Span}} OverSplits
 * @typedef {{name: string, parameters: string[], marks: string[], isBare: boolean}} Heading
 * @typedef {{kind: "Query", function: string, pools: Pool[], numbers: Node[], comparison: string, symbol: string, span: Span}} Query
 * @typedef {{kind: "OverFaces", function: string, value: Node, names: string[], pools: Pool[], numbers: Node[], span: Span}} OverFaces
 * @typedef {{kind: "OverRange", function: string, value: Node, name: string, first: Node, last: Node, span: Span, empty: Node}} OverRange
 * @typedef {{kind: "Chain", first: Node, rest: [string, Node][], span: Span}} Chain
 * @typedef {{kind: "Call", function: string, arguments: Node[], span: Span}} Call
 * @typedef {{kind: "Let", name: string, value: Node, body: Node}} Let
 * @typedef {{kind: "LetPool", name: string, pool: Pool, body: Node}} LetPool
 * @typedef {{kind: "If", rows: [Node, Node][], otherwise: Node}} If
 * @typedef {{kind: "Given", value: Node, test: Node, span: Span}} Given
 * @typedef {{kind: "Define", rules: Rule[], body: Node}} Define
 * @typedef {{kind: "Invoke", rule: Rule, arguments: Node[], span: Span}} Invoke
 * @typedef {Query | OverFaces} Question
 * @typedef {AnyOf | Name | Label | RecordNode | Field | Term | PoolOf | Kept | Where | Question | OverRange | OverSplits
 *   | Chain | Call | Let | LetPool | If | Given | Define | Invoke} Branch
 * @typedef {number | Branch} Node
 */

let rulesMade = 0;

/** A named rule. It can be called before it has been read, so its body is fetched when first needed. */
export class Rule {
  id = rulesMade++;
  /** @type {Node | undefined} */
  knownBody;
  /** @type {Map<string, any>} Resolved, by the kinds of its arguments. */
  instances = new Map();

  /** @param {Heading} heading @param {() => Node} readBody */
  constructor(heading, readBody = () => 0) {
    this.heading = heading;
    this.name = heading.name;
    this.readBody = readBody;
  }

  get parameters() {
    return this.heading.parameters;
  }

  /** @returns {Node} */
  get body() {
    return (this.knownBody ??= this.readBody());
  }
}

/** @param {string} name @param {string[]} parameters @returns {Heading} */
export function plainHeading(name, parameters = []) {
  return { name, parameters, marks: [], isBare: false };
}

/** As it is written. @param {Rule} rule */
export function headingOf({ heading: { name, parameters, marks, isBare } }) {
  return isBare ? name : `${name}(${parameters.map((each, i) => `${marks[i]} ${each}`.trim()).join(", ")})`;
}

/**
 * @template {Branch["kind"]} Kind
 * @param {Node | null} node @param {...Kind} kinds @returns {node is Extract<Branch, {kind: Kind}>}
 */
export function is(node, ...kinds) {
  return typeof node === "object" && kinds.includes(/** @type {Kind} */ (node?.kind));
}

/** Equal for parts of a tree that are the same, wherever they were typed. @param {unknown} part */
export function sameness(part) {
  return JSON.stringify(part, (key, value) => (key === "span" ? undefined : value instanceof Rule ? value.id : value));
}

/** @param {Node | null} first @returns {Entry} */
export function plainEntry(first) {
  return { first, last: null, symbols: [], weight: 1 };
}

export const FATE_FACES = [-1, 0, 1].map(plainEntry);

/** @param {Die} die */
export function explosionOf(die) {
  return die.modifiers.find((modifier) => modifier.kind === "Explode");
}

/** Whether an explosion puts more dice in the pool, where compounding adds to the same die. @param {Die} die */
export function addsDice(die) {
  return (explosionOf(die)?.style ?? "!!") !== "!!";
}

/** Whether it may be rolled more than once. @param {Die} die */
export function varies(die) {
  return die.modifiers.some((modifier) => modifier.kind !== "Clamp");
}
