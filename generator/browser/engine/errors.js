// The one error that means bad input, and the wording that its messages share.

export class OddsbookError extends Error {}

/** Quote a user's text, shortened, with control characters made visible. @param {string} text */
export function quoted(text, most = 120) {
  const characters = [...text];
  const shown = characters.length <= most ? text : `${characters.slice(0, most - 1).join("")}…`;
  return `"${shown.replace(/(?! )[\p{C}\p{Z}]/gu, escaped)}"`;
}

/** @param {string} character */
function escaped(character) {
  const hex = (character.codePointAt(0) ?? 0).toString(16);
  const [letter, width] = hex.length <= 2 ? ["x", 2] : hex.length <= 4 ? ["u", 4] : ["U", 8];
  return { "\n": "\\n", "\r": "\\r", "\t": "\\t" }[character] ?? `\\${letter}${hex.padStart(width, "0")}`;
}

/** The known name that a mistyped one most likely meant, if any is close. @param {string} name @param {Iterable<string>} known */
export function nearest(name, known) {
  let [fewest, best] = [Infinity, ""];
  for (const each of [...known].sort()) {
    const found = Math.abs(each.length - name.length) <= 3 ? slips(name.toLowerCase(), each.toLowerCase()) : Infinity;
    if (found < fewest) [fewest, best] = [found, each];
  }
  return fewest <= Math.max(1, Math.min(3, Math.floor(Math.max(name.length, best.length) / 3))) ? best : "";
}

/** The fewest letters added, dropped, changed or swapped. @param {string} typed @param {string} meant */
function slips(typed, meant) {
  const rows = [Array.from({ length: meant.length + 1 }, (_, j) => j)];
  for (let i = 1; i <= typed.length; i++) {
    const row = (rows[i] = [i]);
    for (let j = 1; j <= meant.length; j++) {
      row[j] = Math.min(row[j - 1] + 1, rows[i - 1][j] + 1, rows[i - 1][j - 1] + +(typed[i - 1] !== meant[j - 1]));
      if (i > 1 && j > 1 && typed[i - 1] === meant[j - 2] && typed[i - 2] === meant[j - 1])
        row[j] = Math.min(row[j], rows[i - 2][j - 2] + 1);
    }
  }
  return rows[typed.length][meant.length];
}
