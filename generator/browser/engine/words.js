// Small pieces of English that readings and messages share.

const NUMBERS = "zero one two three four five six seven eight nine ten eleven twelve".split(" ");

/** @param {number} number */
export function spelled(number) {
  return NUMBERS[number] ?? String(number);
}

/** "12,345". The first call of toLocaleString takes longer than most answers. @param {number | bigint} whole */
export function grouped(whole) {
  return String(whole).replace(/\B(?=(\d{3})+$)/g, ",");
}

/** @param {string[]} items */
export function listed(items, last = "and") {
  return items.length > 1 ? `${items.slice(0, -1).join(", ")} ${last} ${items.at(-1)}` : items.join("");
}

/** @param {number} number @param {string} one */
export function counted(number, one, many = `${one}s`) {
  return `${number} ${number === 1 ? one : many}`;
}
