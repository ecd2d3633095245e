// Groups that a reader repeats, and a roll's text for each item. The twin of content/games/groups.py.
// The first item's controls have their plain names, and later ones their number, as in "damage-2".

/** @import { GameSpec } from "./calculator.js" */
/** @import { Control, Values } from "./controls.js" */

/**
 * @typedef {{heading: string, names: string[], most: number}} Group With `most` over one, it is a list.
 * @typedef {{group: number, text: string[], join: string, start: string[] | null}} Each
 */

const OPERATORS = ["+", "-", "*", "and", "or"];

/** @param {string} slot @param {number} item */
export function numbered(slot, item) {
  return item === 1 ? slot : slot.replace(/^[^.]+/, `$&-${item}`);
}

/** The parameter that a key or a slot belongs to. @param {string} key */
export function plainName(key) {
  return key.split(/[-.]/)[0];
}

/** What follows that name in a key: "-2", or nothing for the first item. @param {string} key */
export function itemOf(key) {
  return key.slice(plainName(key).length);
}

/** The keys of a group's items after the first, item by item. @param {Group} group */
function laterKeys({ names }, /** @type {number} */ size) {
  return Array.from({ length: size - 1 }, (_, i) => names.map((name) => numbered(name, i + 2)));
}

/** A list is as long as the last item that has a value. @param {Group} group @param {Values} values */
export function sizeOf(group, values) {
  const areHeld = laterKeys(group, group.most).map((keys) => keys.some((key) => key in values));
  return areHeld.lastIndexOf(true) + 2;
}

/** Every key that the calculator can have. @param {GameSpec} spec */
export function everyKey({ controls, groups }) {
  return [...Object.keys(controls), ...groups.flatMap((group) => laterKeys(group, group.most).flat())];
}

/** With those of each item. In a list of several, a heading says which item it is of. @param {GameSpec} spec @param {Values} values */
export function controlsFor({ controls, groups }, values) {
  /** @type {Record<string, Control>} */
  const found = { ...controls };
  for (const group of groups) {
    const size = sizeOf(group, values);
    for (let item = 1; size > 1 && item <= size; item++) {
      for (const name of group.names) {
        const heading = `${group.heading} ${item}, ${inASentence(controls[name].heading)}`;
        found[numbered(name, item)] = { ...controls[name], heading };
      }
    }
  }
  return found;
}

/** @param {string} heading */
export function inASentence(heading) {
  return /^.\p{Lu}|^\S+ \p{Lu}/u.test(heading) ? heading : heading.slice(0, 1).toLowerCase() + heading.slice(1);
}

/** A value for every control: the one given, or else its default. @param {GameSpec} spec @param {Values} values @returns {Values} */
export function completed(spec, values) {
  return Object.fromEntries(
    Object.entries(controlsFor(spec, values)).map(([key, { start }]) => [key, values[key] ?? start]),
  );
}

/** The fewest values that `completed` restores. A later item keeps one, to say that it is there. @param {GameSpec} spec @param {Values} values @returns {Values} */
export function abridged({ controls, groups }, values) {
  /** @param {string} key */
  const marksAnItem = (key) => !(key in controls) && groups.some(({ names }) => names[0] === plainName(key));
  return Object.fromEntries(
    Object.entries(values).filter(([key, value]) => value !== controls[plainName(key)].start || marksAnItem(key)),
  );
}

/** The keys of the controls that a template depends on. @param {GameSpec} spec @param {string[]} pieces @param {Values} values */
export function keysIn(spec, pieces, values) {
  return unrolled(spec, pieces, values).flatMap((piece, i) => (i % 2 ? piece.split(".")[0] : []));
}

/**
 * A template with its text for each item.
 * @param {GameSpec} spec @param {string[]} template Text and slots by turns. @param {Values} values
 * @param {boolean} inWords It is a sentence, and needs no brackets.
 */
export function unrolled(spec, template, values, inWords = false) {
  /** @param {string[]} pieces @param {Map<string, string[]>} local @returns {string[]} */
  function unroll(pieces, local = new Map()) {
    /** @param {string} slot */
    const inner = (slot) => local.get(slot) ?? (Object.hasOwn(spec.each, slot) ? items(slot) : ["", slot, ""]);
    return joined(...pieces.map((piece, i) => (i % 2 ? inner(piece) : [piece])));
  }

  /** @param {string} name */
  function items(name) {
    const { group, text, join, start } = spec.each[name];
    const [{ names }, size] = [spec.groups[group], sizeOf(spec.groups[group], values)];
    const isValue = !inWords && (start !== null || OPERATORS.includes(join.trim().toLowerCase()));
    /** @param {string[]} pieces */
    const apart = (pieces) => (isValue ? joined(["("], pieces, [")"]) : pieces);
    let soFar = unroll(start ?? [""]);
    for (let item = 1; item <= size; item++) {
      const own = unroll(
        text.map((piece, i) => (i % 2 && names.includes(plainName(piece)) ? numbered(piece, item) : piece)),
        new Map(Object.entries({ item: [String(item)], items: [String(size)], [name]: apart(soFar) })),
      );
      soFar = start || size === 1 ? own : joined(soFar, [item > 1 ? join : ""], apart(own));
    }
    return apart(soFar);
  }

  return unroll(template);
}

/** @param {string[][]} parts */
function joined(...parts) {
  const result = [""];
  for (const [first, ...rest] of parts) {
    result[result.length - 1] += first;
    result.push(...rest);
  }
  return result;
}
