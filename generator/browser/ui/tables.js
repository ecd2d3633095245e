// A table hides nothing. Every row is in the page; columns that do not fit can be scrolled to, and are counted.
// This finds tables by itself, so one that a script adds is treated like any other.

import { all, element } from "./dom.js";

const BOXES = ".table > .scroll, .prose table";
const SLACK = 2; // Pixels, for the rounding of widths.
const STYLES_CAN_FOLLOW = CSS.supports("animation-range: exit-crossing 1px");

export function startTables() {
  /** @type {Map<Element, TableBox>} By each part whose size matters. */
  const boxes = new Map();
  const sizes = new ResizeObserver((entries) => {
    // All are measured before any is changed, so that the page is laid out once.
    const changed = [...new Set(entries.flatMap(({ target }) => boxes.get(target) ?? []))];
    const measures = changed.map((box) => box.measure());
    changed.forEach((box, i) => box.show(measures[i]));
  });
  const findBoxes = () => {
    for (const part of [...boxes.keys()].filter((part) => !part.isConnected)) {
      boxes.get(part)?.cue.remove();
      boxes.delete(part);
      sizes.unobserve(part);
    }
    for (const scroller of all(document, BOXES)) {
      const parts = [scroller, ...all(scroller, "tbody")].filter((part) => !boxes.has(part));
      const box = boxes.get(scroller) ?? new TableBox(scroller);
      for (const part of parts) {
        boxes.set(part, box);
        sizes.observe(part);
      }
    }
  };
  findBoxes();
  new MutationObserver(findBoxes).observe(document.body, { childList: true, subtree: true });
  if (!STYLES_CAN_FOLLOW) addEventListener("scroll", keepHeadersInView, { passive: true });
}

class TableBox {
  /** @param {HTMLElement} scroller */
  constructor(scroller) {
    this.scroller = scroller;
    this.back = this.button(-1, "←");
    this.onward = this.button(1, "→");
    // A keyboard scrolls the box itself, and a screen reader never misses a column.
    this.cue = element("p", { class: "more-columns", "aria-hidden": "true" }, this.back, this.onward);
    scroller.onscroll = () => this.show(this.measure());
  }

  /** @param {number} direction @param {string} text */
  button(direction, text) {
    const button = element("button", { type: "button", tabindex: "-1" }, text);
    button.onmousedown = (event) => event.preventDefault(); // It may vanish, so it must not take the focus.
    button.onclick = () => this.turn(direction);
    return button;
  }

  /** The columns that scroll, and the edges between which they can be seen. */
  columns() {
    const headings = all(this.scroller, "thead th");
    const columns = headings.map((heading) => heading.getBoundingClientRect());
    const { left, right } = this.scroller.getBoundingClientRect();
    const pinned = headings[0] && getComputedStyle(headings[0]).position === "sticky" ? columns.shift() : undefined;
    return { columns, left: pinned?.right ?? left, right };
  }

  measure() {
    const { scrollWidth, clientWidth, clientHeight, scrollLeft } = this.scroller;
    if (scrollWidth <= clientWidth) return undefined;
    const { columns, right } = this.columns();
    return {
      isScrolled: scrollLeft > SLACK,
      beyond: columns.filter((column) => column.right > right + SLACK).length,
      headerTravel: clientHeight - 2 * (columns[0]?.height ?? 0),
    };
  }

  /** @param {ReturnType<TableBox["measure"]>} cut Undefined if the whole table fits. */
  show(cut) {
    const { scroller, cue, back, onward } = this;
    scroller.classList.toggle("fits", !cut);
    scroller.classList.toggle("cut", Boolean(cut));
    if (!cut) return cue.remove();
    scroller.classList.toggle("scrolled", cut.isScrolled);
    for (const each of [scroller, cue]) each.style.setProperty("--header-travel", `${Math.max(0, cut.headerTravel)}px`);
    if (!scroller.hasAttribute("tabindex")) {
      scroller.tabIndex = 0;
      scroller.setAttribute("role", "group");
      scroller.setAttribute("aria-label", scroller.querySelector("caption, th")?.textContent ?? "Table");
    }
    back.hidden = !cut.isScrolled;
    onward.hidden = !cut.beyond;
    const words = `${cut.beyond} more ${cut.beyond === 1 ? "column" : "columns"} →`;
    if (onward.textContent !== words) onward.textContent = words;
    if (!cue.isConnected) scroller.after(cue);
  }

  /** Like turning a page: the first column that was cut off comes wholly into view. @param {number} direction */
  turn(direction) {
    const { columns, left, right } = this.columns();
    const steps = columns
      .filter((column) => (direction > 0 ? column.right > right + SLACK : column.left < left - SLACK))
      .map((column) => (direction > 0 ? column.left - left : right - column.right));
    const step = Math.min(right - left, ...steps.filter((each) => each > SLACK));
    this.scroller.scrollBy({ left: direction * step });
  }
}

/** A header cannot stick to the screen from inside a box that scrolls. Newer browsers move it by a style. */
function keepHeadersInView() {
  for (const scroller of all(document, ".scroll.cut")) {
    const covered = parseFloat(getComputedStyle(scroller).getPropertyValue("--header-top")) || 0;
    scroller.style.setProperty("--scrolled-past", `${covered - scroller.getBoundingClientRect().top}px`);
  }
}
