// A group of controls that the reader repeats, reorders and removes. Items stay where they are, and their values move.

import { inASentence, numbered, plainName } from "../../engine/answers/games/lists.js";
import { all, element, fill } from "../dom.js";
/** @import { Values } from "../../engine/answers/games/controls.js" */
/** @import { Group } from "../../engine/answers/games/lists.js" */

export class ItemList {
  /** @param {HTMLElement} holder @param {Group} group */
  constructor(holder, group) {
    this.holder = holder;
    this.group = group;
    this.addButton = all(holder, ".add")[0];
    this.blank = /** @type {HTMLElement} */ (this.items[0].cloneNode(true));
  }

  get items() {
    return all(this.holder, ".group");
  }

  /** @param {number} size */
  resize(size) {
    const { items } = this;
    if (size === items.length) return;
    for (const item of items.slice(size)) item.remove();
    for (let number = items.length + 1; number <= size; number++) this.addButton.before(this.newItem(number));
    this.items.forEach((item, place) => this.head(item, place + 1, size));
    this.addButton.hidden = size === this.group.most;
  }

  /** @param {number} number */
  newItem(number) {
    const item = /** @type {HTMLElement} */ (this.blank.cloneNode(true));
    for (const attribute of ["name", "id", "for"]) {
      for (const part of all(item, `[${attribute}]`))
        part.setAttribute(attribute, `${part.getAttribute(attribute)}-${number}`);
    }
    return item;
  }

  /** @param {HTMLElement} item @param {number} number @param {number} size */
  head(item, number, size) {
    const { heading } = this.group;
    const [legend] = all(item, "legend");
    fill(legend, [size > 1 ? `${heading} ${number}` : heading]);
    item.querySelector(".item-keys")?.remove();
    if (size === 1) return;
    const which = `${inASentence(heading)} ${number}`;
    /** @param {string} act @param {string} sign @param {string} label */
    const key = (act, sign, label) => element("button", { type: "button", "data-act": act, "aria-label": label }, sign);
    const keys = [
      number > 1 && key("up", "↑", `Move ${which} up`),
      number < size && key("down", "↓", `Move ${which} down`),
      key("remove", "✕", `Remove ${which}`),
    ];
    legend.after(element("div", { class: "item-keys" }, ...keys));
  }

  /**
   * The form's values after a tap on one of the list's buttons, and the place of the item to go on from.
   * A new item is a copy of the last, since the next weapon or attack mostly differs in one thing.
   * @param {HTMLElement} button @param {Values} values @param {boolean} hasRoomForCopy If not, a new item has no values.
   */
  afterTap(button, values, hasRoomForCopy) {
    const { names } = this.group;
    const order = this.items.map((_, place) => place + 1);
    const from = this.items.findIndex((item) => item.contains(button));
    const { act } = button.dataset;
    const to = act === "up" ? from - 1 : act === "down" ? from + 1 : act ? Math.max(0, from - 1) : order.length;
    if (!act) order.push(hasRoomForCopy ? order.length : 0);
    else if (act === "remove") order.splice(from, 1);
    else [order[from], order[to]] = [order[to], order[from]];
    const others = Object.entries(values).filter(([key]) => !names.includes(plainName(key)));
    const moved = order.flatMap((old, place) =>
      names.map((name) => [numbered(name, place + 1), values[numbered(name, old)]]),
    );
    return { values: /** @type {Values} */ (Object.fromEntries([...others, ...moved])), place: to };
  }
}
