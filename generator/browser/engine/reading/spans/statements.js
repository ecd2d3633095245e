// Groups tokens into statements: a line, with any that continue it, or a frame over however many lines.

import { limits } from "../../limits.js";
import { data } from "../wording.js";
import { claimsOf, diceOf, hasRole, STARTS_A_ROLL } from "./claims.js";
import { actions, isFrame } from "./frames.js";
import { deepens, placeOf } from "./tokens.js";
/** @import { Claim } from "./claims.js" */
/** @import { Lexicon } from "./lexicon.js" */
/** @import { Token } from "./tokens.js" */

/** @typedef {{tokens: Token[], comment?: Token, frame?: Claim[]}} Statement Its tokens have no comment. A frame has its claims. */

const BULLETS = ["-", "*", "•"];
const OF_A_FRAME = ["unknown", "average", "reach", "heading", "hit", "failure", "half_on_success", "deals", "plus"];

/** A def with no expression after it. @param {Statement} statement */
export function isDefinition({ tokens }) {
  return tokens[0].word === "def" && openBindings(lastWord(tokens) === "in" ? tokens.slice(0, -1) : tokens) > 0;
}

/** @param {Token[]} tokens @param {Lexicon} lexicon */
export function statements(tokens, lexicon) {
  /** @type {Statement[]} */
  const found = [];
  for (let line of withoutBullets(linesOf(tokens))) {
    const last = found.at(-1);
    if (last && continues(last, line.tokens, lexicon)) {
      found.pop();
      line = { tokens: [...last.tokens, ...line.tokens], comment: last.comment ?? line.comment };
    }
    limits.LENGTH.check(line.tokens.length, "the expression");
    found.push(line);
  }
  return withFrames(found, lexicon);
}

/** Whether it has words that only the rule language uses. The parser alone reads those. @param {Token[]} tokens */
export function isProgramText(tokens) {
  const words = tokens.map(({ word }) => word);
  /** @param {...string} wanted */
  const hasAll = (...wanted) => wanted.every((word) => words.includes(word));
  const binds = words.some((word, index) => (word === "let" || word === "def") && words.includes("=", index));
  const isProse = words.some((word, index) => word === "." && (tokens[index + 1]?.isSpaced ?? true));
  return binds || hasAll("for", "in", "..") || (hasAll("if", "then", "else") && !isProse);
}

/** @param {Token[]} tokens */
function lastWord(tokens) {
  return tokens[tokens.length - 1].word;
}

/** A semicolon ends a def as a new line would, for those who have only one line to type in. @param {Token[]} tokens */
function linesOf(tokens) {
  /** @type {Token[][]} */
  const lines = [];
  for (const [index, token] of tokens.entries()) {
    if (token.line !== tokens[index - 1]?.line) lines.push([]);
    lines[lines.length - 1].push(token);
  }
  return lines.flatMap((line) => {
    const comment = line.at(-1)?.kind === "comment" ? line.pop() : undefined;
    /** @type {Token[][]} */
    const pieces = [[]];
    for (const token of line) {
      if (token.word === ";" && line[0].word === "def") pieces.push([]);
      else pieces[pieces.length - 1].push(token);
    }
    return pieces.filter((piece) => piece.length).map((piece) => /** @type {Statement} */ ({ tokens: piece, comment }));
  });
}

/** A dash that opens each line, after any heading. @param {Statement[]} lines */
function withoutBullets(lines) {
  const listed = lines.length && lastWord(lines[0].tokens) === ":" ? lines.slice(1) : lines;
  const isList = lines.length > 1 && listed.every(({ tokens }) => BULLETS.includes(tokens[0].word) && tokens[1]);
  return lines.map((line) => (hasBullet(line.tokens, isList) ? { ...line, tokens: line.tokens.slice(1) } : line));
}

/** @param {Token[]} line @param {boolean} isList */
function hasBullet([first, second, third], isList) {
  if (!second || !BULLETS.includes(first.word)) return false;
  const isBonus = first.word === "-" && second.kind === "number" && third?.word !== "(";
  return first.word === "•" || (isList && !isBonus);
}

/** @param {Statement} last @param {Token[]} line @param {Lexicon} lexicon */
function continues(last, line, lexicon) {
  const [before, words] = [last.tokens, line.map(({ word }) => word)];
  if (lastWord(before) === "in" && isDefinition(last) && openBindings(before) === 0) return false;
  const isOpen = before.reduce((depth, token) => depth + deepens(token), 0) > 0;
  if (isOpen || data().words.lines.ends.includes(lastWord(before))) return true;
  const hasLabel = words.includes(":", 1) && !words.slice(0, words.indexOf(":")).includes("(");
  if (hasLabel && words[0] !== "damage") return false; // A label starts a roll.
  const claims = claimsOf(line, lexicon);
  const roles = claims.map(({ role }) => role);
  if (goesWithAnAttack(before, claims, lexicon)) return true;
  if (["+", "-", "/"].includes(words[0])) {
    // A line with words of its own is a question, and so is each of several that start with a sign.
    const isArithmetic = roles.every((role) => [...STARTS_A_ROLL, "operator", "close", "damage"].includes(role));
    const isInARule = isProgramText(before) && !roles.some((role) => ["ac", "dc", "attack"].includes(role));
    return isInARule || (isArithmetic && !["+", "-"].includes(before[0].word) && roles[0] === "operator");
  }
  const isWrappedProse = ["damage", "later"].includes(roles[0]) && !STARTS_A_ROLL.includes(roles[1]);
  const isAside = words[0] === "(" && roles[0] === "filler" && !isProgramText(before) && !isProgramText(line);
  return isWrappedProse || isAside || data().words.lines.starts.includes(words[0]);
}

/** Its damage, armour class or advantage, on a line of its own. @param {Token[]} before @param {Claim[]} claims That line's. @param {Lexicon} lexicon */
function goesWithAnAttack(before, claims, lexicon) {
  /** @param {Claim[]} among @param {string[]} roles */
  const has = (among, ...roles) => among.some((claim) => hasRole(claim, ...roles));
  /** @param {string[]} roles */
  const hasOnly = (...roles) => claims.every((claim) => hasRole(claim, ...roles));
  const isOfTheD20 = has(claims, "ac", "advantage") && hasOnly("ac", "advantage", "on", "and", "separator");
  const isBareDamage = hasOnly("dice", "number", "operator") && isOtherDice(claims[0]);
  if (has(claims, "attack") || !(isOfTheD20 || isBareDamage || has(claims, "damage"))) return false;
  const earlier = claimsOf(before, lexicon);
  if (isBareDamage && (before.some(({ word }) => word === ":") || earlier.some(isOtherDice))) return false;
  return has(earlier, "attack") && (isOfTheD20 || !has(earlier, "damage"));
}

/** Than a d20. @param {Claim} claim */
function isOtherDice({ role, value }) {
  return role === "dice" && !diceOf(value).isOneD20;
}

/** How many lets, defs and fors still wait for their "in". @param {Token[]} tokens */
function openBindings(tokens) {
  return tokens.reduce((open, { word }) => open + +["let", "def", "for"].includes(word) - +(word === "in"), 0);
}

/** A line break inside a frame is a space. @param {Statement[]} lines @param {Lexicon} lexicon */
function withFrames(lines, lexicon) {
  /** @type {Statement[]} */
  const found = [];
  /** @type {Statement[]} */
  let run = [];
  for (const line of lines) {
    if (standsAlone(line, run.at(-1), lexicon)) {
      found.push(...framesIn(run, lexicon), ...(isProgramText(line.tokens) ? [line] : framesIn([line], lexicon)));
      run = [];
    } else run.push(line);
  }
  return [...found, ...framesIn(run, lexicon)];
}

/** @param {Statement} line @param {Statement | undefined} before @param {Lexicon} lexicon */
function standsAlone({ tokens }, before, lexicon) {
  if (isProgramText(tokens) || tokens[0].kind === "template") return true;
  const words = tokens.map(({ word }) => word);
  const start = ["hit", "failure", "damage"].includes(words[0]) ? 0 : words.indexOf(":") + 1;
  const claims = claimsOf(lexicon.translated(tokens.slice(start)), lexicon);
  /** @param {...string} roles */
  const has = (...roles) => claims.some((claim) => hasRole(claim, ...roles));
  const isRoll = has("dice", "notation") && !has(...OF_A_FRAME) && lastWord(tokens) !== ".";
  return has("emote") || (isRoll && (start > 0 || !before || lastWord(before.tokens) === "."));
}

/** @param {Statement[]} run @param {Lexicon} lexicon @returns {Statement[]} */
function framesIn(run, lexicon) {
  const tokens = run.flatMap((line) => line.tokens);
  const claims = claimsOf(lexicon.translated(tokens), lexicon);
  if (!claims.length || !isFrame(claims)) return run;
  return actions(claims).map((frame) => {
    const [start, end] = placeOf(frame.flatMap((claim) => claim.tokens));
    return { tokens: tokens.filter((token) => start <= token.start && token.start < end), frame };
  });
}
