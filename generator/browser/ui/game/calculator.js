// Brings an odds block to life. Its state is in the address as NAME.PARAMETER, for each control not at its default.

import { abridged, completed, everyKey } from "../../engine/answers/games/lists.js";
import { Refusal } from "../../engine/refusal.js";
import { followKeys, readKey, writeKeys } from "../address.js";
import { Asker } from "../asker.js";
import { all } from "../dom.js";
import { focusOn } from "../keyboard.js";
import { tablesOf } from "./cells.js";
import { Controls } from "./controls.js";
import { echo } from "./echo.js";
import { GameView } from "./result.js";
/** @import { GameSpec } from "../../engine/answers/games/calculator.js" */
/** @import { Values } from "../../engine/answers/games/controls.js" */

const FLICKER_MS = 150;

export function startGameCalculators() {
  for (const section of all(document, ".odds")) new GameCalculator(section).start();
}

class GameCalculator {
  asker = new Asker();
  waiting = 0;
  hasAsked = false;

  /** @param {HTMLElement} section */
  constructor(section) {
    const [box] = all(section, ".calculator");
    this.section = section;
    /** @type {GameSpec} */
    this.spec = JSON.parse(section.querySelector("script")?.textContent ?? "");
    this.defaults = completed(this.spec, {});
    this.view = new GameView(box, this.spec.name);
    this.controls = new Controls(all(box, "form")[0], this.spec, (touched) => this.changed(touched));
    this.tables = tablesOf(this.spec.name, async (values, cell) => {
      await this.choose({ ...this.controls.values, ...values }, cell);
      echo(section, this.view.verdict, cell);
    });
    this.reset = all(box, ".reset")[0];
    this.reset.onclick = () => this.choose(this.defaults);
  }

  start() {
    followKeys(
      everyKey(this.spec).map((name) => this.key(name)),
      () => this.restore(),
    );
    // The figure for the defaults is in the page. The rest of that answer can wait until it is near.
    const near = new IntersectionObserver(
      (entries) => {
        if (!entries.some(({ isIntersecting }) => isIntersecting)) return;
        near.disconnect();
        if (!this.hasAsked) this.answer(this.defaults, { isShown: true });
      },
      { rootMargin: "100%" },
    );
    near.observe(this.section);
    const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
    if (arrival?.type === "navigate") this.comeIntoView(); // A reload keeps its own place.
    // The box can link to the page that is already open.
    addEventListener("hashchange", () => document.querySelector("#panel:not([hidden])") && this.comeIntoView());
  }

  /** A link that fills this calculator in should also lead to it. */
  comeIntoView() {
    if (!location.hash.startsWith(`#${this.spec.name}.`)) return;
    focusOn(this.section);
    if (this.view.verdict.getBoundingClientRect().top > innerHeight / 2) this.section.scrollIntoView();
  }

  /** @param {string} parameter */
  key(parameter) {
    return `${this.spec.name}.${parameter}`;
  }

  restore() {
    const asked = everyKey(this.spec).map((name) => [name, readKey(this.key(name))]);
    const values = completed(this.spec, Object.fromEntries(asked.filter(([, value]) => value !== undefined)));
    this.controls.set(values);
    if (this.hasAsked || !this.areDefaults(values)) this.answer(values);
    else for (const table of this.tables) table.mark(values);
  }

  /** @param {Values} values */
  areDefaults(values) {
    return !Object.keys(abridged(this.spec, values)).length;
  }

  /** @param {Values} values @param {Element} [touched] */
  choose(values, touched) {
    this.controls.set(values);
    return this.changed(touched);
  }

  /** @param {Element} [touched] */
  changed(touched) {
    const { values } = this.controls;
    const kept = abridged(this.spec, values);
    writeKeys(Object.fromEntries(everyKey(this.spec).map((name) => [this.key(name), kept[name]])));
    return this.answer(values, { touched });
  }

  /** @param {Values} values @param {{touched?: Element, isShown?: boolean}} options */
  async answer(values, { touched, isShown = false } = {}) {
    /** @param {() => void} draw */
    const show = (draw) => holdingStill(touched, draw);
    this.hasAsked = true;
    show(() => (this.reset.hidden = this.areDefaults(values)));
    for (const table of this.tables) table.mark(this.controls.values);
    if (!isShown) for (const table of this.tables) table.reveal();
    clearTimeout(this.waiting);
    if (!isShown) this.waiting = setTimeout(() => show(() => this.view.showWaiting()), FLICKER_MS);
    try {
      const late = { chart: (/** @type {any} */ spec) => show(() => this.view.showChart(spec)) };
      const answer = await this.asker.ask({ kind: "game", args: { spec: this.spec, values } }, late);
      show(() => this.view.show(answer));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (!isShown) show(() => this.view.showRefusal(error.message));
    }
    clearTimeout(this.waiting);
  }
}

/** What is drawn above must not move what is under the reader's finger. @param {Element | undefined} touched @param {() => void} draw */
function holdingStill(touched, draw) {
  const before = touched?.getBoundingClientRect().top ?? 0;
  draw();
  const moved = (touched?.getBoundingClientRect().top ?? 0) - before;
  if (Math.abs(moved) >= 1) scrollBy(0, moved);
}
