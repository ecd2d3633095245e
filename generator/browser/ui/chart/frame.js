// A chart's axes, margins and colours. The sketch and plotly both draw in this frame, so nothing moves between them.

import { roundStep } from "../../engine/display/numbers.js";
import { element } from "../dom.js";
/** @import { ChartSpec, HeatSpec, PlotSpec, Series } from "../../engine/charts/data.js" */

/**
 * @typedef {{at: number, label: string}} Tick
 * @typedef {object} Axis
 * @property {[number, number]} range
 * @property {(span: number) => number} stepFor Between ticks, however far a reader has zoomed in.
 * @property {Tick[]} ticks
 * @property {boolean} [slanted]
 * @typedef {{x: Axis, y: Axis, margin: {t: number, r: number, b: number, l: number}}} Frame
 * @typedef {Series & {color: string, dotted: boolean}} Styled
 */

const BAR_GAP = 0.15;
export const SLANT_DEGREES = 35;
const MOST_MARKERS = 40;
const MOST_SPACED_BARS = 100;
const SERIES_COLOURS = 8;
const RAMP_COLOURS = 5;
const Y_TICKS = 7;
const LONGEST_LABEL = 20;
// In pixels.
const LETTER = 7;
const LINE = 16;
const PAPER_WIDTH = 680; // Ticks are never closer than suits a printed page.

/** Stacked bands have an order, so they share one ramp. Other series each get a colour. @param {PlotSpec} spec @param {Series[]} series */
export function styled({ kind }, series) {
  const last = series.length - 1;
  const ramped = kind === "stack" && last > 0 && last < RAMP_COLOURS;
  return series.map((each, i) => ({
    ...each,
    color: ramped
      ? `var(--ramp-${Math.round((i * (RAMP_COLOURS - 1)) / last) + 1})`
      : `var(--series-${(i % SERIES_COLOURS) + 1})`,
    dotted: i >= SERIES_COLOURS,
  }));
}

/** The value of a `var(--name)`, in a form that plotly and a canvas can read. Other text is left alone. @param {string} text */
export function resolved(text) {
  const name = /^var\((--[\w-]+)\)$/.exec(text)?.[1];
  if (!name) return text;
  const value = getComputedStyle(document.body).getPropertyValue(name).trim();
  if (!CSS.supports("color", value)) return value;
  // Only an element can say what a colour such as light-dark(…) comes to.
  const probe = document.body.appendChild(element("i", { hidden: "", style: `color:${value}` }));
  const { color } = getComputedStyle(probe);
  probe.remove();
  return color;
}

/** Labels stand at 0, 1, 2… @param {PlotSpec} spec */
export function positions({ x }) {
  return x.map((each, i) => (typeof each === "string" ? i : each));
}

/** The room that one total has on the axis. @param {PlotSpec} spec */
export function slotWidth(spec) {
  const gaps = positions(spec).flatMap((at, i, all) => (i ? [at - all[i - 1]] : []));
  return gaps.length ? Math.min(...gaps) : 1;
}

/** @param {PlotSpec} spec */
export function hasMarkers({ x }) {
  return x.length <= MOST_MARKERS;
}

/** @param {PlotSpec} spec */
export function barGap({ x }) {
  return x.length > MOST_SPACED_BARS ? 0 : BAR_GAP;
}

/** The values at the two ends of a heatmap's colours. @param {HeatSpec} spec */
export function heatRange({ kind, z }) {
  if (kind === "heat") return [0, 100];
  if (kind === "grid") return [Math.floor(Math.min(0, ...z.flat())), Math.ceil(Math.max(0, ...z.flat())) || 1];
  const reach = Math.ceil(Math.max(1, ...z.map((row) => Math.max(...row.map(Math.abs)))));
  return [-reach, reach];
}

/** @param {ChartSpec} spec @param {Series[]} series Those shown. @param {number} width @returns {Frame} */
export function frameFor(spec, series, width) {
  const y = "z" in spec ? cellAxis(spec.z.length, spec.labels?.y) : heightAxis(spec, series);
  const [l, r] = [2 * LINE + widest(y.ticks), "z" in spec ? 60 : 12];
  const room = Math.max(Math.min(width, PAPER_WIDTH) - l - r, 100);
  const x = "z" in spec ? cellAxis(spec.z[0].length, spec.labels?.x, room) : baseAxis(spec, room);
  const labels = x.slanted ? LINE + widest(x.ticks) * Math.sin((SLANT_DEGREES * Math.PI) / 180) : LINE;
  // A slanted label reaches to the left of its tick.
  const overhang = x.slanted ? widest(x.ticks.slice(0, 1)) * Math.cos((SLANT_DEGREES * Math.PI) / 180) : 0;
  return { x, y, margin: { t: 36, r, b: Math.round(labels) + 28, l: Math.round(Math.max(l, overhang)) } };
}

/** A heatmap's cells stand at 1, 2, 3… @param {number} cells @param {string[]} [labels] @param {number} [room] Of the base. @returns {Axis} */
function cellAxis(cells, labels, room) {
  /** @type {[number, number]} */
  const range = [0.5, cells + 0.5];
  if (!labels) return room ? totalAxis(range, room) : numberAxis(range, Y_TICKS, 1);
  const short = labels.map(shortened);
  const axis = numberAxis(
    range,
    room ? room / (Math.max(...short.map((each) => each.length)) * LETTER + 6) : 2 * Y_TICKS,
    1,
  );
  return { ...axis, ticks: axis.ticks.map(({ at }) => ({ at, label: short[at - 1] })) };
}

/** What follows each value in a heatmap's key. @param {HeatSpec} spec */
export function heatUnit({ kind, unit = "" }) {
  return kind === "heat" ? "%" : unit;
}

/** @param {Tick[]} ticks */
function widest(ticks) {
  return LETTER * Math.max(0, ...ticks.map(({ label }) => label.length));
}

/** @param {PlotSpec} spec @param {Series[]} series */
function heightAxis({ kind, x, unit }, series) {
  const heights =
    kind === "stack"
      ? x.map((_, i) => series.reduce((height, { y }) => height + y[i], 0))
      : series.flatMap(({ y }) => y.filter(Number.isFinite));
  const [low, high] = [Math.min(0, ...heights), Math.max(0, ...heights)];
  const spare = (high - low) * 0.04;
  const standsOnZero = kind !== "lines" && low === 0;
  return numberAxis([standsOnZero ? 0 : low - spare, high + spare || 1], Y_TICKS, 0, unit);
}

/** @param {PlotSpec} spec @param {number} room */
function baseAxis(spec, room) {
  const [places, half] = [positions(spec), slotWidth(spec) / 2];
  /** @type {[number, number]} */
  const range = [places[0] - half, places[places.length - 1] + half];
  return typeof spec.x[0] === "string" ? labelAxis(range, spec.x.map(String), room) : totalAxis(range, room);
}

/** Totals are whole numbers, so they are never ticked in halves. @param {[number, number]} range @param {number} room */
function totalAxis(range, room) {
  const letters = Math.max(...range.map((end) => String(Math.round(end)).length));
  return numberAxis(range, room / (letters * LETTER + 14), 1);
}

/** @param {[number, number]} range @param {number} mostTicks @param {number} leastStep @returns {Axis} */
function numberAxis(range, mostTicks, leastStep, unit = "") {
  /** @param {number} span */
  const stepFor = (span) => roundStep(Math.max(leastStep, span / mostTicks));
  const step = stepFor(range[1] - range[0]);
  const first = Math.ceil(range[0] / step);
  const ticks = Array.from({ length: Math.floor(range[1] / step) - first + 1 }, (_, i) => {
    const at = Number(((first + i) * step).toPrecision(15));
    return { at, label: String(at).replace(/^-/, "−") + unit };
  });
  return { range, stepFor, ticks };
}

/** Short labels are thinned out to fit, and long ones slanted. @param {[number, number]} range @param {string[]} labels @param {number} room */
function labelAxis(range, labels, room) {
  const every = labels.map((label, at) => ({ at, label: shortened(label) }));
  const upright = widest(every) + 6;
  const slanted = upright * labels.length > room && widest(every) > 4 * LETTER;
  /** @param {number} span */
  const stepFor = (span) => Math.ceil((span * (slanted ? 1.5 * LINE : upright)) / room);
  const step = stepFor(labels.length);
  return { range, stepFor, slanted, ticks: every.filter(({ at }) => at % step === 0) };
}

/** @param {string} label */
export function shortened(label) {
  const letters = [...label];
  return letters.length > LONGEST_LABEL ? `${letters.slice(0, LONGEST_LABEL - 1).join("")}…` : label;
}
