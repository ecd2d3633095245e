// Keeps the focus somewhere that can be seen, and keys from undoing what the reader has asked.

import { all, clicked } from "./dom.js";

const CHOOSING_KEY = /^(Arrow\w+|Page\w+|Home|End|\S)$/u;

export function startKeyboard() {
  document.addEventListener("click", jumpWithinPage);
  document.addEventListener("keydown", openListFirst);
  catchLostFocus();
  for (const bar of all(document, ".verdict")) keepClearOf(bar);
}

/** For a part of the page that is not a control. @param {HTMLElement} place */
export function focusOn(place) {
  if (place.tabIndex < 0) place.tabIndex = -1;
  place.focus({ preventScroll: true });
}

/** The address holds the question, so a link to an anchor must not replace it. @param {MouseEvent} event */
function jumpWithinPage(event) {
  const link = clicked(event, "a[href^='#']");
  const target = document.getElementById(link?.getAttribute("href")?.slice(1) ?? "");
  if (!link || !target || event.ctrlKey || event.metaKey || event.shiftKey) return;
  const isSkip = link.matches(".skip");
  if (!isSkip && !location.hash.includes("=")) return; // Nothing would be lost, and the anchor can be shared.
  event.preventDefault();
  if (!isSkip) history.pushState(null, "", location.href); // So that Back returns, as from any anchor.
  focusOn(target);
  target.scrollIntoView();
}

/**
 * A list with no name fills in other fields. Closed, it would choose at the first arrow or letter, and so
 * overwrite what was typed there. It opens instead, as every list does on a Mac.
 * @param {KeyboardEvent} event
 */
function openListFirst(event) {
  const list = event.target;
  if (!(list instanceof HTMLSelectElement) || list.name || list.value || !list.showPicker) return;
  if (!CHOOSING_KEY.test(event.key) || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  list.showPicker();
}

/** When what has the focus is removed, hidden or disabled, the nearest thing around it takes over. */
function catchLostFocus() {
  /** @type {HTMLElement[]} What has the focus, and then its ancestors. */
  let path = [];
  /** @param {HTMLElement} each */
  const isUsable = (each) => each.isConnected && !each.closest("[hidden], :disabled");
  document.addEventListener("focusin", (event) => {
    path = event.composedPath().filter((each) => each instanceof HTMLElement);
  });
  document.addEventListener("pointerdown", () => (path = [])); // The reader is moving it on purpose.
  new MutationObserver(() => {
    const [focused] = path;
    if (!focused || isUsable(focused) || ![focused, document.body].some((each) => each === document.activeElement))
      return;
    const heir = path.find(isUsable);
    if (heir) focusOn(heir);
  }).observe(document.body, { subtree: true, childList: true, attributeFilter: ["hidden", "disabled"] });
}

/** Tells the styles how much of the screen's top a sticky bar covers. @param {HTMLElement} bar */
function keepClearOf(bar) {
  new ResizeObserver(() => {
    const covered = getComputedStyle(bar).position === "sticky" ? bar.offsetHeight : 0;
    document.documentElement.style.setProperty("--covered", `${covered}px`);
  }).observe(bar);
}
