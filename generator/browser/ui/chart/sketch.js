// A light picture of a chart, which paints with the page and is what prints.
// Places are percentages and colours are the style sheet's, so it suits any paper without being drawn again.

import { whole } from "../../engine/display/numbers.js";
import { element, svgElement } from "../dom.js";
import { barGap, hasMarkers, heatRange, heatUnit, positions, resolved, SLANT_DEGREES, slotWidth } from "./frame.js";
/** @import { ChartSpec, HeatSpec, PlotSpec } from "../../engine/charts/data.js" */
/** @import { Axis, Frame, Styled } from "./frame.js" */

/** @param {ChartSpec} spec @param {Styled[]} series @param {Frame} frame */
export function sketch(spec, series, frame) {
  const { t, r, b, l } = frame.margin;
  const marks = "z" in spec ? [] : (spec.kind === "lines" ? lines : bars)(spec, series, frame);
  return element(
    "div",
    { class: "sketch", role: "img", "aria-label": `${spec.yTitle} by ${spec.xTitle.toLowerCase()}` },
    element(
      "div",
      { class: "area", style: `inset:${t}px ${r}px ${b}px ${l}px` },
      ...("z" in spec ? [heatmap(spec), colourKey(spec)] : []),
      svgElement("svg", {}, ...axes(spec, frame), ...marks),
    ),
  );
}

/** @param {Axis} axis @param {number} value @returns {number} From the axis's low end, in percent. */
function along({ range: [low, high] }, value) {
  return Number((((value - low) / (high - low)) * 100).toFixed(3));
}

/** @param {ChartSpec} spec @param {Frame} frame */
function axes(spec, { x, y, margin }) {
  /** @param {string} name @param {number} left @param {number} up @param {string} transform @param {string} text */
  const label = (name, left, up, transform, text) =>
    svgElement("svg", { x: `${left}%`, y: `${100 - up}%` }, svgElement("text", { class: name, transform }, text));
  const rules = y.ticks.map(({ at }) => `${100 - along(y, at)}%`);
  return [
    ...("z" in spec ? [] : rules.map((level) => svgElement("line", { x2: "100%", y1: level, y2: level }))),
    ...y.ticks.map((tick) => label("y-tick", 0, along(y, tick.at), "translate(-2 4)", tick.label)),
    ...x.ticks.map((tick) =>
      x.slanted
        ? label("x-tick slanted", along(x, tick.at), 0, `translate(2 12) rotate(-${SLANT_DEGREES})`, tick.label)
        : label("x-tick", along(x, tick.at), 0, "translate(0 14)", tick.label),
    ),
    label("x-title", 50, 0, `translate(0 ${margin.b - 6})`, spec.xTitle),
    label("y-title", 0, 50, `translate(${14 - margin.l}) rotate(-90)`, spec.yTitle),
  ];
}

/** @param {PlotSpec} spec @param {Styled[]} series @param {Frame} frame */
function bars(spec, series, { x, y }) {
  const stacked = spec.kind === "stack";
  const group = slotWidth(spec) * (1 - barGap(spec));
  const width = stacked ? group : group / series.length;
  const floors = spec.x.map(() => 0);
  return series.map(({ color, y: heights }, place) => {
    const shapes = positions(spec).map((at, i) => {
      const left = at - group / 2 + (stacked ? 0 : place * width);
      const ends = [floors[i], floors[i] + heights[i]].map((value) => along(y, value));
      if (stacked) floors[i] += heights[i];
      return svgElement("rect", {
        x: `${along(x, left)}%`,
        y: `${100 - Math.max(...ends)}%`,
        // Totals that are far apart would leave each bar too thin to see.
        width: `${Math.max(along(x, left + width) - along(x, left), 0.1)}%`,
        height: `${Math.abs(ends[1] - ends[0])}%`,
      });
    });
    return svgElement("g", { class: `series${barGap(spec) ? "" : " touching"}`, style: `color:${color}` }, ...shapes);
  });
}

/** @param {PlotSpec} spec @param {Styled[]} series @param {Frame} frame */
function lines(spec, series, { x, y }) {
  return series.map(({ color, dotted, y: heights }) => {
    const points = positions(spec)
      .map((at, i) => [along(x, at), 100 - along(y, heights[i])])
      .filter(([, top]) => !Number.isNaN(top));
    const line = svgElement("polyline", { points: points.join(" "), class: dotted ? "dotted" : "" });
    const markers = hasMarkers(spec) ? points : [];
    return svgElement(
      "g",
      { class: "series", style: `color:${color}` },
      svgElement("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none" }, line),
      ...markers.map(([cx, cy]) => svgElement("circle", { cx: `${cx}%`, cy: `${cy}%`, r: "2.5" })),
    );
  });
}

/** A pixel for each cell. The page shows through the middle values, as it does on paper. @param {HeatSpec} spec */
function heatmap(spec) {
  const [rows, columns] = [spec.z.length, spec.z[0].length];
  const canvas = element("canvas", { width: String(columns), height: String(rows) });
  const context = canvas.getContext("2d", { willReadFrequently: true });
  if (!context) return canvas;
  const [hurts, helps] = ["var(--heat-1)", "var(--heat-2)"].map((colour) => {
    context.fillStyle = resolved(colour);
    context.fillRect(0, 0, 1, 1);
    return context.getImageData(0, 0, 1, 1).data;
  });
  const [low, high] = heatRange(spec);
  const image = context.createImageData(columns, rows);
  [...spec.z].reverse().forEach((values, row) =>
    values.forEach((value, column) => {
      const share = (value - low) / (high - low);
      const strength = spec.kind === "grid" ? share : 2 * share - 1;
      const pixel = 4 * (row * columns + column);
      image.data.set(strength < 0 ? hurts : helps, pixel);
      image.data[pixel + 3] = 255 * Math.abs(strength);
    }),
  );
  context.putImageData(image, 0, 0);
  return canvas;
}

/** @param {HeatSpec} spec */
function colourKey(spec) {
  const [low, high] = heatRange(spec);
  const labels = [high, (low + high) / 2, low].map((value) => whole(value) + heatUnit(spec));
  return element(
    "div",
    { class: spec.kind === "grid" ? "colour-key one-way" : "colour-key" },
    ...labels.map((label) => element("span", {}, label)),
  );
}
