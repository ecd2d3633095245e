// Decides what kind of question was typed. Every word must be understood, or nothing is answered.

/**
 * @typedef {{text: string, path: string, description?: string}} Link
 * @typedef {{header: string[], rows: string[][], marked?: string}} Grid
 * @typedef {object} Answer
 * @property {string} figure
 * @property {string} sentence
 * @property {Ratio} [exact]
 * @property {string} reading
 * @property {string[]} [notes]
 * @property {[string, string][]} [facts]
 * @property {Link[]} [links]
 * @property {Grid[]} [tables]
 * @property {() => Promise<[string, string][]>} [lateFacts] The late parts are worked out once the figure is showing.
 * @property {() => Grid[]} [lateTables]
 * @property {() => PlotSpec} [chart]
 */

/** Why there is no figure, and what to do instead. */
class Refusal extends Error {
  /**
   * @param {string} message
   * @param {{offers?: string[], commands?: [string, string][], links?: Link[], found?: Link[]}} help
   */
  constructor(message, help = {}) {
    super(message);
    this.help = help;
  }
}

/** Takes options such as "6 tries" out of a question, wherever they stand. */
class Options {
  /** @param {string} text */
  constructor(text) {
    this.rest = text.replace(/(^| )--(?=[a-z])/g, "$1");
  }

  /** @param {RegExp} pattern @returns {string | undefined} Its first group. */
  take(pattern) {
    const found = new RegExp(`(?:^|[ ,]+)${pattern.source}(?=$|[ ,])`).exec(this.rest);
    if (found) this.rest = this.rest.replace(found[0], "").replace(/^[ ,]+|[ ,]+$/g, "");
    return found?.[1];
  }
}

/** @param {number} amount @param {number} most @param {string} unit @param {string} [command] */
function withinLimit(amount, most, unit, command) {
  if (amount <= most) return;
  throw new Refusal(`That is past the limit here of ${most.toLocaleString("en")} ${unit}.`, {
    commands: command ? [["The command line goes further:", command]] : [],
  });
}

/** @param {Ratio} exact @param {string} sentence */
function chanceOf(exact, sentence) {
  return { figure: percent(exact), sentence: `${sentence} ${rarity(exact)}`.trim(), exact };
}

/** @param {Named[]} known */
function names(known) {
  return known.map((each) => each.name).join(", ");
}

/** Undefined if the text is only words. @param {string} text Tidied. @param {Task} task */
async function calculated(text, task) {
  const stats = /^(?:stats?|scores?):? ?(?=-?\d)/.exec(text);
  if (stats) return answerStats(readStats(text.slice(stats[0].length)), task);
  if (VERSUS.test(text)) return answerBattle(readBattle(text), task);
  return /(?:^|[^a-z])[dw] ?(?:[\d%{]|f(?![a-z]))|\ddf/.test(text) ? answerDice(text, task) : undefined;
}

/** @param {string} typed @param {Task} task @returns {Promise<Answer>} */
async function answerQuestion(typed, task) {
  const text = tidy(typed).replace(/^(?:oddsbook )?(?:dice (?=\d|d\d))?/, "");
  let refusal;
  try {
    const answer = await calculated(text, task);
    if (answer) return answer;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    refusal = error;
  }
  const offers = refusal?.help.offers ?? (await rephrased(text, task));
  // Words may name a page even beside dice, as in "savage worlds d8".
  const found = !refusal || /(?:^| )[a-z]{4}/.test(text) ? await findPages(typed) : [];
  if (refusal && !(found.length && /^(?!stat|score|risk)[a-z]{3}/.test(text))) {
    throw new Refusal(refusal.message, { ...refusal.help, offers, found: found.slice(0, 3) });
  }
  const nothing = `No page matches “${typed.trim()}”. Try dice, stats, a battle or another word.`;
  throw new Refusal(found.length || offers.length ? "" : nothing, { offers, found });
}
