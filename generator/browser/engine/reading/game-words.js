// A question, a phrase or a label as a list of words, so that the ways of spelling one thing come out alike.

const NUMBERS = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
const SYNONYMS = new Map([
  ...NUMBERS.map((word, number) => /** @type {const} */ ([word, String(number)])),
  ...Object.entries({ v: "vs", versus: "vs", against: "vs", die: "dice", armor: "armour", "&": "and" }),
]);
const FILLER = new Set(
  `a an and are at by calculator can chance d dice do for get have how i if in is it me my need odd of on or probability
  roll rolling the to use using vs what with`.split(/\s+/),
);
// Dice with what is added to them, a number with the sign that starts it, or letters and digits.
const WORD = /\d*d\d+(?:[-+](?:\d*d)?\d+)*(?![\p{L}\d])|(?:^|[\s(])[-+]\d+|[\p{L}\d]+|&/gu;
const EDITION = /^\d+(?:e|st|nd|rd|th)$/;

/**
 * @param {string} text
 * @param {(word: string) => boolean} isName Letters and digits are taken apart, as in ac16, but not in a name such as pf2e.
 */
export function wordsOf(text, isName = () => true) {
  const plain = text
    .toLowerCase()
    .normalize("NFKD")
    .replace(/[\p{M}'’]/gu, "")
    .replace(/[−–—]/g, "-")
    .replace(/\bd ?& ?d\b/g, "dnd")
    .replace(/([a-z])\+(?=\d)/g, "$1 +");
  return (plain.match(WORD) ?? [])
    .map((word) => word.replace(/^[\s(]/, ""))
    .flatMap((word) => (isDice(word) || isNumber(word) || EDITION.test(word) || isName(word) ? word : apart(word)))
    .map((word) => SYNONYMS.get(word) ?? singular(word));
}

/** @param {string} word */
function apart(word) {
  return word.match(/\d+|\D+/g) ?? [];
}

/** @param {string} word */
function singular(word) {
  return word.replace(/(ss)es$|(\p{L}{2}[^s])s$/u, "$1$2");
}

/** @param {string} word */
export function isNumber(word) {
  return /^[-+]?\d+$/.test(word);
}

/** @param {string} word */
export function isDice(word) {
  return /^\d*d\d+(?:[-+]|$)/.test(word);
}

/** It may be left over from a question that is still understood. @param {string} word */
export function isFiller(word) {
  return FILLER.has(word) || EDITION.test(word);
}
