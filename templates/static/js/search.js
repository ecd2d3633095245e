// Finds pages by the words in their titles, keywords and descriptions.

const MOST_FOUND = 8;

/** @param {string} text */
function searchWords(text) {
  const plain = text.toLowerCase().normalize("NFKD").replace(/\p{M}/gu, "");
  return plain.match(/[\p{L}\p{N}&]+/gu) ?? [];
}

/** @type {{link: Link, fields: string[][]}[] | undefined} */
let searchIndex;

/** @param {string} typed @returns {Promise<Link[]>} */
async function findPages(typed) {
  /** @type {[string, string, string, string][]} */
  const pages = await loadData("pages");
  searchIndex ??= pages.map(([path, title, description, keywords]) => ({
    link: { text: title, path, description },
    fields: [title, keywords, `${description} ${path.split("/")[0]}`].map(searchWords),
  }));
  const wanted = searchWords(typed).map((word) => word.replace(/(?<=\p{L}{3})s$/u, ""));
  /** A word counts most in a title, and more whole than as a beginning. @param {string[][]} fields @param {string} word */
  const worth = (fields, word) =>
    Math.max(...fields.map((words, i) => (words.includes(word) ? 1.5 : +words.some((each) => each.startsWith(word))) * [9, 6, 1][i]));
  return searchIndex
    .map(({ link, fields }) => ({ link, length: fields[0].length, scores: wanted.map((word) => worth(fields, word)) }))
    .filter(({ scores }) => scores.length && scores.every(Boolean))
    .map(({ link, length, scores }) => ({ link, score: scores.reduce((a, b) => a + b) - length / 10 }))
    .sort((a, b) => b.score - a.score)
    .slice(0, MOST_FOUND)
    .map(({ link }) => link);
}
