// The rules and functions that could be meant at a place in some text.

/**
 * @typedef {{name: string, parameters: string[], about: string, isBare?: boolean}} Callable A bare one takes no brackets.
 * @typedef {{functions: Record<string, {example: string, about: string}>, definitions: {text: string, about: string}[]}} Known
 */

const FEWEST_LETTERS = 2; // One would answer the d of every die.
const MOST_SUGGESTED = 12;
const BEFORE_A_VALUE = /(?:^|[-+*/^<>=(,;:{]|\b(?:in|if|then|else|given|where|vs))\s*$/i;
const HEADING = /\bdef\s+([a-z_]\w*)\s*(?:\(([^()]*)\)|=)/gi;

/** The content's rules, and the functions that they do not hide. @param {Known} language */
export function callables({ functions, definitions }) {
  const rules = definitions.flatMap(({ text, about }) => rulesIn(text, about.replaceAll("`", "")).slice(0, 1));
  const builtIn = Object.entries(functions).map(([name, { example, about }]) => ({
    name,
    parameters: parametersIn(example.slice(name.length + 1, -1)),
    about,
  }));
  return { rules, functions: builtIn.filter(({ name }) => !rules.some((rule) => rule.name === name)) };
}

/** @param {Callable} callable */
export function signature({ name, parameters, isBare }) {
  return isBare ? name : `${name}(${parameters.join(", ")})`;
}

/**
 * The names that would finish the word at the caret, and where that word starts.
 * @param {string} text @param {number} caret @param {Callable[]} known
 */
export function completions(text, caret, known) {
  const line = text.slice(0, caret).split("\n").pop() ?? "";
  const word = line.split(/\W/).pop()?.toLowerCase() ?? "";
  const start = caret - word.length;
  const before = line.slice(0, line.length - word.length);
  // After dice or a plain word, as in "4d6 drop lowest", no call could stand.
  const mayBeACall = BEFORE_A_VALUE.test(before) || (/\b(?:and|or)\s+$/i.test(before) && /[<>=]/.test(before));
  const isProse = line.includes("#") || line.split('"').length % 2 === 0;
  if (word.length < FEWEST_LETTERS || !mayBeACall || isProse || /[\w(]/.test(text[caret] ?? ""))
    return { start, names: [] };
  const inScope = withTyped(text, known);
  const begun = inScope.filter(({ name }) => name.startsWith(word));
  const within = inScope.filter(({ name }) => !name.startsWith(word) && name.includes(`_${word}`));
  return { start, names: [...begun, ...within].slice(0, MOST_SUGGESTED) };
}

/**
 * The innermost call whose brackets hold the caret, and which of its arguments that is.
 * @param {string} text @param {number} caret @param {Callable[]} known
 */
export function callAround(text, caret, known) {
  /** @type {{name: string, argument: number}[]} */
  const open = [];
  const code = text.slice(0, caret).replace(/#.*/g, "").toLowerCase();
  let word = "";
  for (const [token] of code.matchAll(/\w+|\S/g)) {
    if ("([{".includes(token)) open.unshift({ name: token === "(" ? word : "", argument: 0 });
    else if (")]}".includes(token)) open.shift();
    else if (token === "," && open.length) open[0].argument++;
    word = token;
  }
  const inScope = withTyped(text, known);
  for (const { name, argument } of open) {
    const callable = inScope.find((each) => each.name === name);
    if (callable) return { callable, argument };
  }
}

/** A typed rule hides any other of its name. @param {string} text @param {Callable[]} known */
function withTyped(text, known) {
  const typed = rulesIn(text.replace(/#.*/g, ""), "Your own rule");
  return [...typed, ...known].filter(({ name }, i, every) => every.findIndex((each) => each.name === name) === i);
}

/** @param {string} text @param {string} about @returns {Callable[]} */
function rulesIn(text, about) {
  return [...text.matchAll(HEADING)].map(([, name, list]) => ({
    name: name.toLowerCase(),
    parameters: parametersIn(list ?? ""),
    ...(list === undefined && { isBare: true }),
    about,
  }));
}

/** @param {string} list */
function parametersIn(list) {
  return list
    .split(",")
    .map((each) => each.trim())
    .filter(Boolean);
}
