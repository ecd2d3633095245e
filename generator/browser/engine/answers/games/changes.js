// What a reader has changed that bears on the figure, and that its sentence does not say.

import { inWords, labelOf } from "./controls.js";
import { inASentence, keysIn, numbered, sizeOf } from "./lists.js";
/** @import { GameSpec, Question } from "./calculator.js" */
/** @import { Values } from "./controls.js" */

/** An item after the first is told by how it differs from the one before. @param {GameSpec} spec @param {Values} values @param {Question[]} questions */
export function changesInWords(spec, values, questions) {
  const { controls } = spec;
  const used = new Set(questions.flatMap(({ roll }) => keysIn(spec, roll, values)));
  const said = new Set(keysIn(spec, spec.sentence, values));
  /** @param {string} name @param {number} item */
  const isNews = (name, item) => {
    const key = numbered(name, item);
    const before = item > 1 ? values[numbered(name, item - 1)] : controls[name].start;
    return used.has(key) && !said.has(key) && labelOf(controls[name], values[key]) !== labelOf(controls[name], before);
  };
  const lists = spec.groups.filter((group) => sizeOf(group, values) > 1);
  const items = lists.flatMap((group) =>
    Array.from({ length: sizeOf(group, values) }, (_, place) => {
      const [item, { heading, names }] = [place + 1, group];
      const news = names
        .filter((name) => isNews(name, item))
        .map(
          (name) => `${inASentence(controls[name].heading)} ${labelOf(controls[name], values[numbered(name, item)])}`,
        );
      const keys = names.map((name) => numbered(name, item));
      const isUntold = item > 1 && keys.some((key) => used.has(key)) && !keys.some((key) => said.has(key));
      return news.length || isUntold ? `${heading} ${item}: ${news.join(", ") || "the same"}.` : "";
    }),
  );
  const others = Object.keys(controls).filter(
    (name) => !lists.some(({ names }) => names.includes(name)) && isNews(name, 1),
  );
  const rest = inWords(controls, Object.fromEntries(others.map((name) => [name, values[name]])));
  return [...items, rest].filter(Boolean).join(" ");
}
