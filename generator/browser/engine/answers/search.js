// Finds pages by players' phrases, and by the words in their titles, keywords, descriptions and headings.

import { loadData } from "../data.js";
import { findGames } from "./games/find.js";
/** @import { Link } from "../display/answer.js" */

const MOST_FOUND = 8;
const FIELD_WORTH = [9, 6, 1]; // Title, keywords, and description with headings.

/** @param {string} text */
function searchWords(text) {
  const plain = text.toLowerCase().normalize("NFKD").replace(/\p{M}/gu, "");
  return plain.match(/[\p{L}\p{N}&]+/gu) ?? [];
}

/** @type {{link: Link, fields: string[][]}[] | undefined} */
let searchIndex;

/** Whatever explains every word comes first, and a game's phrase before mere words. @param {string} typed @returns {Promise<Link[]>} */
export async function findPages(typed) {
  const [games, pages] = await Promise.all([findGames(typed), findByWords(typed)]);
  const ofGames = games.flatMap(({ path, complete, link: filledIn }) => {
    const link = filledIn ?? searchIndex?.find((page) => page.link.path === path)?.link;
    return link ? [{ path, complete, link }] : [];
  });
  const ranked = [...ofGames, ...pages].sort((a, b) => Number(b.complete) - Number(a.complete));
  const once = ranked.filter(({ path }, place) => ranked.findIndex((each) => each.path === path) === place);
  return once.slice(0, MOST_FOUND).map(({ link }) => link);
}

/** @param {string} typed */
async function findByWords(typed) {
  /** @type {[string, string, string, string, string?][]} */
  const pages = await loadData("pages");
  searchIndex ??= pages.map(([path, title, description, keywords, topics = ""]) => ({
    link: { text: title, path, description },
    fields: [`${title} ${title.match(/d\d+/) ?? ""}`, keywords, `${description} ${topics} ${path.split("/")[0]}`].map(
      searchWords,
    ),
  }));
  const wanted = searchWords(typed).map((word) => word.replace(/(\p{L}{3})s$/u, "$1"));
  const scored = searchIndex.map(({ link, fields }) => {
    const scores = wanted.map((word) => worth(fields, word));
    // Most of a question may be beside the point, as in "vampire 5 dice", if one real word names the page.
    const named = scores.some((score, i) => score >= FIELD_WORTH[1] && /^(?!dice|roll)\p{L}{4}/u.test(wanted[i]));
    const complete = scores.length > 0 && scores.every(Boolean);
    return {
      link,
      path: link.path,
      complete,
      score: complete || named ? scores.reduce((a, b) => a + b) + +complete * 20 - fields[0].length / 10 : 0,
    };
  });
  const found = scored.filter(({ score }) => score > 0).sort((a, b) => b.score - a.score);
  return found.slice(0, MOST_FOUND);
}

/** A word counts most in a title, and more whole than as a beginning. @param {string[][]} fields @param {string} word */
function worth(fields, word) {
  /** @param {string[]} words */
  const match = (words) => (words.includes(word) ? 1.5 : +words.some((each) => each.startsWith(word)));
  return Math.max(...fields.map((words, i) => match(words) * FIELD_WORTH[i]));
}
