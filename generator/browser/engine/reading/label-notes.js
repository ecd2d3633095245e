// A label is only a name. But one such as "Half" or "3 rays" may be meant as an order, so that reading is noted.

import { piecesOf } from "./spans/pieces.js";
import { spelled } from "./spans/tokens.js";
import { message, notation } from "./wording.js";
/** @import { Lexicon } from "./spans/lexicon.js" */
/** @import { Token } from "./spans/tokens.js" */

/**
 * What to say, and the notation of `roll` if the statement's only label were obeyed.
 * @param {Token[]} tokens @param {string} roll @param {Lexicon} lexicon @returns {[string, string] | undefined}
 */
export function labelNote(tokens, roll, lexicon) {
  const labels = piecesOf(tokens).flatMap(({ label }) => (label.length ? [label.slice(0, -1)] : []));
  if (labels.length !== 1) return undefined;
  const words = lexicon.translated(labels[0]).map(({ word }) => word);
  const [text, terms] = [words.join(" "), roll.replaceAll(" ", "").split("+")];
  const said = message("note_label", { typed: spelled(labels[0]) });
  if (lexicon.lists.halving.includes(text)) return [said, notation("halved", { roll })];
  if (lexicon.lists.doubling.includes(text)) return [said, notation("doubled", { roll })];
  if (lexicon.lists.critical.includes(text) && terms.every((term) => /^[a-z\d]+$/i.test(term)))
    return [said, [roll, ...terms.filter((term) => !/^\d+$/.test(term))].join("+")];
  if (words.length === 2 && /^\d+$/.test(words[0]) && lexicon.lists.repeated.includes(words[1]))
    return [said, notation("repeated", { roll, times: words[0] })];
  return undefined;
}
