// What a reader has changed that bears on the figure, and that its sentence does not say.

import { inWords, labelOf } from "./controls.js";
import { leadingQuestions } from "./leading.js";
import { inASentence, keysIn, numbered, sizeOf } from "./lists.js";
/** @import { GameSpec } from "./calculator.js" */
/** @import { Control, Values } from "./controls.js" */

const SIDE = /^(?:My|Your|Their) /;

/** An item after the first is told by how it differs from the one before. @param {GameSpec} spec @param {Values} values */
export function changesInWords(spec, values) {
  const { controls } = spec;
  const used = new Set(leadingQuestions(spec).flatMap(({ roll }) => keysIn(spec, roll, values)));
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
  const unlisted = Object.keys(controls).filter((name) => !lists.some(({ names }) => names.includes(name)));
  const hasNews = unlisted.some((name) => isNews(name, 1));
  /** Beside a change, both armies are told whole. @param {string} name */
  const isInAnArmy = (name) => isAUnit(controls[name]) && Number(values[name]) > 0 && used.has(name) && !said.has(name);
  const told = unlisted.filter((name) => isNews(name, 1) || (hasNews && isInAnArmy(name)));
  return [...items, ...bySide(spec, values, told)].filter(Boolean).join(" ");
}

/** @param {Control} control */
function isAUnit({ kind, heading }) {
  return kind === "stepper" && SIDE.test(heading);
}

/** "My army: infantry 2, tanks 3." and then any others. @param {GameSpec} spec @param {Values} values @param {string[]} told */
function bySide({ controls, groups }, values, told) {
  const armies = groups.map(({ names }) => names.filter((name) => told.includes(name) && isAUnit(controls[name])));
  /** @param {string} name */
  const unit = (name) => `${controls[name].heading.replace(SIDE, "")} ${labelOf(controls[name], values[name])}`;
  const others = told.filter((name) => !armies.flat().includes(name));
  return [
    ...armies.map((names, place) => (names.length ? `${groups[place].heading}: ${names.map(unit).join(", ")}.` : "")),
    inWords(controls, Object.fromEntries(others.map((name) => [name, values[name]]))),
  ];
}
