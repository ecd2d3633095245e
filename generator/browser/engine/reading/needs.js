// Compiling every phrase's pattern takes longer than any ordinary answer, and most need a word that the text lacks.

/** @typedef {(string | Needs)[][]} Needs For each of a pattern's alternatives, all that a text must contain, in capitals. */

// Its groups are plain text, an escaped sign, the name of a part, and a quantifier that allows none.
const PIECE =
  /(?:([a-z ,;:]+(?![?*{]))|\\(\W)|<(\w+)>|\\x..|\\.|\[(?:\\.|[^\]\\])*\]|\(\?.|\{[\d,]+\}|.)([?*]|\{0,\d*\})?/g;

/** @param {string} pattern @param {(name: string) => Needs} ofPart @returns {Needs} */
export function needsOf(pattern, ofPart) {
  const pieces = pattern.matchAll(PIECE);

  /** Reads to the end of a group. @returns {{needs: Needs, isOptional: boolean}} */
  function group() {
    /** @type {Needs} */
    const needs = [[]];
    for (let next = pieces.next(); !next.done; next = pieces.next()) {
      const [piece, words, sign, part, quantifier] = next.value;
      if (piece[0] === ")") return { needs, isOptional: Boolean(quantifier) };
      if (piece[0] === "|") needs.unshift([]);
      else if (piece[0] === "(") {
        const inner = group();
        if (!inner.isOptional && piece !== "(?!") needs[0].push(inner.needs);
      } else if (!quantifier) needs[0].push(part ? ofPart(part) : (words ?? sign ?? "").toUpperCase());
    }
    return { needs, isOptional: false };
  }
  return group().needs;
}

/** False only if the pattern cannot match. @param {string} capitals @param {string | Needs} needs @returns {boolean} */
export function meets(capitals, needs) {
  if (typeof needs === "string") return capitals.includes(needs);
  return needs.some((all) => all.every((each) => meets(capitals, each)));
}
