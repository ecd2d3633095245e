// The figure as a curve across the range of one number, which the address names as NAME-vary.

import { labelOf } from "../../engine/answers/games/controls.js";
import { controlsFor } from "../../engine/answers/games/lists.js";
import { roundStep } from "../../engine/display/numbers.js";
import { Refusal } from "../../engine/refusal.js";
import { followKeys, readKey, writeKeys } from "../address.js";
import { Asker } from "../asker.js";
import { ChartView } from "../chart/view.js";
import { element, fill } from "../dom.js";
/** @import { Point } from "../../engine/answers/games/comparing.js" */
/** @import { Stepper } from "../../engine/answers/games/controls.js" */
/** @import { PlotSpec } from "../../engine/charts/data.js" */
/** @import { GameCalculator } from "./calculator.js" */
/** @import { Setup } from "./pins.js" */

/** @typedef {{name: string, points: Point["figures"][]}} Curve */

const MOST_STEPS = 40;
const REDRAW_MS = 400;

export class Vary {
  asker = new Asker();
  choice = element("select");
  status = element("p", { class: "note", role: "status" });
  curve = element("div", { class: "curve" });
  /** @type {ChartView | undefined} */
  chart;
  /** What the curve is for, so that a step along it does not work it out again. */
  drawnFor = "";

  /** @param {GameCalculator} calculator */
  constructor(calculator) {
    this.calculator = calculator;
    this.key = `${calculator.spec.name}-vary`;
    this.panel = calculator.part("[data-vary]");
    this.button = calculator.part("[data-tool=vary]");
    this.button.hidden = !this.steppers.size;
    this.button.onclick = () => {
      this.choose(this.panel.hidden ? [...this.steppers.keys()][0] : undefined);
      this.panel.scrollIntoView({ block: "nearest" });
    };
    this.choice.onchange = () => this.choose(this.choice.value);
  }

  start() {
    followKeys([this.key], () => this.update());
  }

  get steppers() {
    const controls = Object.entries(controlsFor(this.calculator.spec, this.calculator.values));
    return new Map(controls.flatMap(([key, control]) => (control.kind === "stepper" ? [[key, control]] : [])));
  }

  /** @param {string | undefined} key */
  choose(key) {
    writeKeys({ [this.key]: key });
    this.calculator.touched = undefined;
    this.update();
  }

  async update() {
    const { steppers, calculator } = this;
    const key = readKey(this.key) ?? "";
    const stepper = steppers.get(key);
    const setups = distinctApartFrom(key, calculator.pins.setups);
    const wanted = stepper ? JSON.stringify([key, setups]) : "";
    this.panel.hidden = !stepper;
    this.button.setAttribute("aria-expanded", String(Boolean(stepper)));
    if (wanted === this.drawnFor) return;
    this.drawnFor = wanted;
    if (!stepper) return this.asker.drop();

    if (!this.curve.isConnected)
      fill(this.panel, [element("label", {}, "Across ", this.choice), this.curve, this.status]);
    fill(
      this.choice,
      [...steppers].map(([value, { heading }]) => element("option", { value }, heading)),
    );
    this.choice.value = key;
    this.curve.setAttribute("aria-busy", "true");
    try {
      await this.workOut(key, stepper, setups);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.status.textContent = error.message;
    }
  }

  /** A point at a time, so that a slow curve grows in view. @param {string} key @param {Stepper} stepper @param {Setup[]} setups */
  async workOut(key, stepper, setups) {
    const { spec } = this.calculator;
    const x = stepsOf(stepper);
    /** @type {Curve[]} */
    const curves = setups.map(({ name }) => ({ name, points: [] }));
    let [drawnAt, ending] = [performance.now(), ""];
    for (const [place, number] of x.entries()) {
      for (const [i, { values }] of setups.entries()) {
        const args = { spec, values: { ...values, [key]: String(number) } };
        const { figures, isTooLarge } = await this.asker.ask({ kind: "gamePoint", args });
        curves[i].points.push(figures);
        if (isTooLarge)
          ending = `From ${labelOf(stepper, String(number))} on, it is too much to work out exactly here.`;
      }
      if (ending) break;
      if (performance.now() - drawnAt < REDRAW_MS) continue;
      this.draw(stepper, x, curves, `Working it out: ${place + 1} of ${x.length}.`);
      drawnAt = performance.now();
    }
    this.draw(stepper, x, curves, ending);
  }

  /** @param {Stepper} stepper @param {number[]} steps @param {Curve[]} curves @param {string} status */
  draw({ heading }, steps, curves, status) {
    const places = [...steps.keys()].filter((place) => curves.some(({ points }) => points[place]?.length));
    const x = places.map((place) => steps[place]);
    const known = curves.map(({ name, points }) => ({ name, points: places.map((place) => points[place] ?? []) }));
    const views = viewsOf(known, Boolean(this.calculator.spec.best));
    this.curve.removeAttribute("aria-busy");
    this.curve.hidden = !views.length;
    this.status.textContent = status || (views.length ? "" : "There is no figure for these choices.");
    if (!views.length) return;
    this.chart ??= new ChartView(this.curve.appendChild(element("figure", { class: "chart" })), `${this.key}-view`);
    this.chart.show({ kind: "lines", xTitle: heading, yTitle: "", unit: "", x, views });
  }
}

/** Setups that differ only in the number that varies have one curve, under all their names. @param {string} key @param {Setup[]} setups */
function distinctApartFrom(key, setups) {
  /** @type {Map<string, Setup>} */
  const distinct = new Map();
  for (const setup of setups.filter(({ values }) => key in values)) {
    const values = { ...setup.values, [key]: "" };
    const sameness = JSON.stringify(Object.entries(values).sort());
    const name = [distinct.get(sameness)?.name, setup.name].filter(Boolean).join(", ");
    distinct.delete(sameness); // The one in the controls stays last.
    distinct.set(sameness, { name, values });
  }
  return [...distinct.values()];
}

/** Every value of a short range, and round ones of a long one, with both its ends. @param {Stepper} stepper */
function stepsOf({ least, most, step }) {
  const stride = step * roundStep(Math.max(1, (most - least) / step / MOST_STEPS));
  const first = step === 1 ? Math.ceil(least / stride) * stride : least;
  const steps = Array.from({ length: Math.floor((most - first) / stride) + 1 }, (_, i) => first + i * stride);
  return [...new Set([least, ...steps, most])];
}

/**
 * The large figure, for each pin too, and then the other chances and averages. A player's options stand together.
 * @param {Curve[]} curves @param {boolean} areOptions @returns {PlotSpec["views"]}
 */
function viewsOf(curves, areOptions) {
  const now = curves[curves.length - 1];
  const [large] = curves.flatMap(({ points }) => points.flat());
  if (!large) return [];
  /** @param {string} name @param {Curve} curve @param {string} label */
  const line = (name, { points }, label) => {
    const found = points.map((point) => point.find((figure) => figure.label === label));
    return { name, y: found.map((figure) => figure?.y ?? 0), text: found.map((figure) => figure?.text ?? "–") };
  };
  /** @param {string} yTitle @param {boolean} isChance */
  const axes = (yTitle, isChance) => ({ yTitle, unit: isChance ? "%" : "" });
  const pinned = curves.map((curve) => line(curves.length > 1 ? curve.name : large.label, curve, large.label));
  const first = { name: large.label, series: pinned, axes: axes(large.label, large.isChance) };
  const others = [true, false].flatMap((isChance) => {
    const figures = now.points.flatMap((point) => point.slice(1)).filter((figure) => figure.isChance === isChance);
    const series = [...new Set(figures.map(({ label }) => label))].map((label) => line(label, now, label));
    const name =
      series.length === 1 ? series[0].name : areOptions ? "Each option" : isChance ? "Other chances" : "Other averages";
    return series.length ? [{ name, series, axes: axes(isChance ? "Chance" : "Average", isChance) }] : [];
  });
  return areOptions && curves.length === 1 ? [...others, first] : [first, ...others];
}
