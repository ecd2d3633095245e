// Players' own phrasings of battles and ability scores.
// Each could mean something else, so it is offered for a tap and never answered unasked.

/** @import { Catalog } from "../data.js" */

/** @typedef {[RegExp, string][]} Phrases */

/** @type {Phrases} */
const ANY_QUESTION = [[/^(?:what (?:are|is) the )?(?:odds|chance|probability)(?: of| to)? |\?$/g, ""]];

/** @type {Phrases} */
const RISK = [
  [/^(\d+) (?:attackers?|armies) (?:v|vs|against) (\d+)(?: defenders?| armies)?/, "$1 v $2"],
  [/^risk (\d+) (\d+)/, "$1 v $2"],
  [/^(?:how many|armies|attackers)\b[a-z ]*?([\d.]+) ?%[a-z ]*(\d+)(?: defenders?| armies)?/, "need $1% v $2"],
  [
    /^(?:how many|armies|attackers)\b[a-z ]* (?:beat|take|conquer|against|v|vs) (\d+)(?: defenders?| armies)?/,
    "need 80% v $1",
  ],
  [/^(?:i |attacker )?rolled ([\d ,]*\d),? (?:and )?(?:they|he|she|defender) (?:rolled|got) /, "rolled $1 v "],
  [/ stop until (?=\d)/, " reserve "],
];

/** @type {Phrases} */
const SCORES = [
  [/^(?:how good (?:is|are)|is|are) (?:my )?((?:\d+[ ,/]+){5}\d+)(?: (?:any )?good)?$/, "rate $1"],
  [/^(?:point[- ]buy(?: cost)?(?: of| for)?|array) (?=\d)/, "rate "],
  [/^(?:stats? )?(?=(?:str|dex|con|int|wis|cha)\w* \d|(?:\d+[ ,]+){2,5}\d+$)/, "stats "],
  [/\b(?:str|dex|con|int|wis|cha)[a-z]* (?=\d)/g, ""],
];

/** Only into questions about what the site covers. @param {string} text @param {Catalog} catalog */
export function rephrasings(text, { methods, ruleSets }) {
  const phrases = [...ANY_QUESTION, ...(ruleSets.length ? RISK : []), ...(methods.length ? SCORES : [])];
  const offer = phrases.reduce((so, [pattern, plain]) => so.replace(pattern, plain), text).trim();
  if (offer === text) return [];
  // Six numbers may be scores that the reader has, or ones that they want.
  return /^stats(?:[ ,]+\d+){6}$/.test(offer) ? [offer.replace("stats", "rate"), offer] : [offer];
}
