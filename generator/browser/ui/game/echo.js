// After a tap on a table far below its calculator, the figure is repeated at the foot of the screen, with the way back.

import { element, fill } from "../dom.js";
import { focusOn } from "../keyboard.js";

/** @type {HTMLElement | undefined} The page has one. */
let bar;
/** @type {IntersectionObserver | undefined} */
let watcher;

/** @param {HTMLElement} section The calculator's. @param {HTMLElement} verdict @param {Element} cell */
export function echo(section, verdict, cell) {
  const shown = (bar ??= document.body.appendChild(element("aside", { class: "echo", "aria-label": "Chosen cell" })));
  const back = element("button", { type: "button" }, "↑ Calculator");
  back.onclick = () => {
    focusOn(section);
    section.scrollIntoView();
  };
  const [figure, ...rest] = [...verdict.querySelectorAll("output, .headline > span, .refusal")].map(
    (part) => part.textContent ?? "",
  );
  fill(shown, [element("b", {}, figure), element("span", {}, rest.join("")), back]);

  const table = cell.closest("table") ?? cell;
  const inView = new Set();
  watcher?.disconnect();
  watcher = new IntersectionObserver((entries) => {
    for (const { target, isIntersecting } of entries) inView[isIntersecting ? "add" : "delete"](target);
    shown.hidden = inView.has(verdict) || !inView.has(table);
  });
  for (const part of [verdict, table]) watcher.observe(part);
}
