// The bar at the foot of the screen, which answers for a tapped cell while its table is in view.

import { element, fill } from "../dom.js";

export class Echo {
  bar = element("aside", { class: "echo", "aria-label": "Chosen cell", "aria-live": "polite", hidden: "" });
  /** @type {IntersectionObserver | undefined} */
  watcher;

  /**
   * @param {Element} cell @param {{figure: string, sentence: string}} answer @param {{label: string, act: () => void}} button
   * @param {Element} [twin] It says the same, so the bar gives way to it.
   */
  show(cell, { figure, sentence }, { label, act }, twin) {
    const button = element("button", { type: "button" }, label);
    button.onclick = act;
    fill(this.bar, [element("b", {}, figure), element("span", {}, sentence), button]);
    if (!this.bar.isConnected) document.body.append(this.bar);

    const table = cell.closest("table") ?? cell;
    const inView = new Set();
    this.watcher?.disconnect();
    this.watcher = new IntersectionObserver((entries) => {
      for (const { target, isIntersecting } of entries) inView[isIntersecting ? "add" : "delete"](target);
      this.bar.hidden = inView.has(twin) || !inView.has(table);
    });
    for (const part of [table, twin ?? table]) this.watcher.observe(part);
  }

  hide() {
    this.watcher?.disconnect();
    this.bar.hidden = true;
    this.bar.remove();
  }
}
