// Brings an odds block to life. Its state is in the address as NAME.PARAMETER, for each control not at its default.

import { abridged, completed } from "../../engine/answers/games/lists.js";
import { Refusal } from "../../engine/refusal.js";
import { followKeys, readKey, writeKeys } from "../address.js";
import { Asker } from "../asker.js";
import { all } from "../dom.js";
import { focusOn } from "../keyboard.js";
import { Controls } from "./controls.js";
import { markHeld } from "./hand.js";
import { Mine } from "./mine.js";
import { Pins } from "./pins.js";
import { GameView } from "./result.js";
import { keysRead, valuesFrom } from "./setup.js";
import { TappedCell } from "./tapped.js";
import { Vary } from "./vary.js";
/** @import { GameAnswer, GameSpec } from "../../engine/answers/games/calculator.js" */
/** @import { Values } from "../../engine/answers/games/controls.js" */

const FLICKER_MS = 150;

export function startGameCalculators() {
  const calculators = all(document, ".odds").map((section) => new GameCalculator(section));
  for (const each of calculators) each.start(calculators);
}

export class GameCalculator {
  asker = new Asker();
  waiting = 0;
  hasAsked = false;
  /** @type {GameAnswer | undefined} For the values as they stand. */
  known;
  /** @type {Element | undefined} What the reader last touched, which must stay where it is. */
  touched;

  /** @param {HTMLElement} section */
  constructor(section) {
    const [box] = all(section, ".calculator");
    this.section = section;
    /** @type {GameSpec} */
    this.spec = JSON.parse(section.querySelector("script")?.textContent ?? "");
    this.values = completed(this.spec, {});
    this.view = new GameView(box, this.spec.name);
    this.controls = new Controls(all(box, "form")[0], this.spec, (touched) => this.choose(undefined, touched));
    this.tapped = new TappedCell(this);
    this.pins = new Pins(this);
    this.vary = new Vary(this);
    this.mine = new Mine(this);
    this.reset = all(box, ".reset")[0];
    this.reset.onclick = () => {
      this.view.verdict.style.minHeight = ""; // It has kept the height of its longest sentence.
      this.choose(completed(this.spec, {}));
    };
  }

  /** @param {GameCalculator[]} onThePage */
  start(onThePage) {
    followKeys(
      keysRead(this.spec).map((name) => this.key(name)),
      () => this.restore(),
    );
    for (const part of [this.tapped, this.pins, this.vary]) part.start();
    this.mine.start(onThePage);
    // The figure for the defaults is in the page. The rest of that answer can wait until it is near.
    const near = new IntersectionObserver(
      (entries) => {
        if (!entries.some(({ isIntersecting }) => isIntersecting)) return;
        near.disconnect();
        if (!this.hasAsked) this.answer({ isShown: true });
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

  /** One of its tools' buttons, or the place where it draws. @param {string} selector */
  part(selector) {
    return all(this.section, selector)[0];
  }

  get isAtDefaults() {
    return !Object.keys(abridged(this.spec, this.values)).length;
  }

  restore() {
    this.values = valuesFrom(this.spec, (name) => readKey(this.key(name)));
    this.known = undefined;
    this.touched = undefined;
    this.controls.set(this.values);
    this.tapped.follow();
    if (this.hasAsked || !this.isAtDefaults) this.answer();
  }

  /** The reader's own choice. @param {Values | undefined} values If they are not yet in the form. @param {Element} [touched] */
  choose(values, touched) {
    if (values) this.controls.set(values);
    this.values = this.controls.values;
    this.tapped.forget();
    this.publish(touched);
  }

  /** For a tapped cell. @param {Values} values @param {Element} touched */
  setControls(values, touched) {
    this.controls.set(values);
    this.values = this.controls.values;
    this.publish(touched);
  }

  /** @param {Element} [touched] */
  publish(touched) {
    const kept = abridged(this.spec, this.values);
    writeKeys(Object.fromEntries(keysRead(this.spec).map((name) => [this.key(name), kept[name]])));
    this.touched = touched;
    this.answer();
  }

  /** What is drawn above must not move what is under the reader's finger. @param {() => void} draw */
  holdingStill(draw) {
    const before = this.touched?.getBoundingClientRect().top ?? 0;
    draw();
    const moved = (this.touched?.getBoundingClientRect().top ?? 0) - before;
    if (Math.abs(moved) >= 1) scrollBy(0, moved);
  }

  /** The answer that is known, led by the tapped cell's figure if that is of something else. @param {Element} [touched] */
  redraw(touched = this.touched) {
    const { known } = this;
    const cell = this.tapped.inControls;
    const leading = cell && !cell.isLarge ? cell : undefined;
    this.touched = touched;
    if (known) this.holdingStill(() => this.view.show(known, leading));
    markHeld(this.controls.form, known?.options[0]?.held);
    this.tapped.draw(known && this.view.headline);
  }

  /** @param {{isShown?: boolean}} options The page already has this figure. */
  async answer({ isShown = false } = {}) {
    const { spec, values, view } = this;
    this.hasAsked = true;
    this.known = undefined;
    this.holdingStill(() => (this.reset.hidden = this.isAtDefaults));
    this.redraw();
    clearTimeout(this.waiting);
    if (!isShown) {
      for (const table of this.tapped.tables) table.reveal();
      this.waiting = setTimeout(() => this.holdingStill(() => view.showWaiting()), FLICKER_MS);
    }
    const late = { chart: (/** @type {any} */ chart) => this.holdingStill(() => view.showChart(chart)) };
    const asked = this.asker.ask({ kind: "game", args: { spec, values } }, late);
    this.controls.stops.update(values);
    if (!isShown) for (const tool of [this.pins, this.vary]) tool.update();
    try {
      this.known = await asked;
      this.redraw();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (!isShown) this.holdingStill(() => view.showRefusal(error.message));
    }
    clearTimeout(this.waiting);
  }
}
