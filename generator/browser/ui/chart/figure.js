// A chart as a plotly figure, in the house style.

import { barGap, hasMarkers, heatRange, heatUnit, resolved, shortened, SLANT_DEGREES } from "./frame.js";
/** @import { ChartSpec, HeatSpec, PlotSpec } from "../../engine/charts/data.js" */
/** @import { Axis, Frame, Styled } from "./frame.js" */

/** @typedef {{layout: Record<string, any>, traces: Record<string, Record<string, any>>}} HouseStyle From house-style.json. */

/** plotly reads some HTML in labels. @param {string} text */
export function literal(text) {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;").replaceAll("%{", "&#37;{");
}

/** @param {ChartSpec} spec @param {Styled[]} series @param {Frame} frame @param {HouseStyle} style */
export function plotlyFigure(spec, series, frame, style) {
  /** @type {HouseStyle} */
  const { layout, traces } = JSON.parse(JSON.stringify(style), (_, value) =>
    typeof value === "string" ? resolved(value) : value,
  );
  layout.margin = frame.margin;
  placeAxis(layout.xaxis, frame.x, spec.xTitle);
  placeAxis(layout.yaxis, frame.y, spec.yTitle);
  if ("z" in spec) {
    for (const [axis, labels] of Object.entries(spec.labels ?? {}))
      layout[`${axis}axis`].labelalias = Object.fromEntries(labels.map((each, i) => [i + 1, literal(shortened(each))]));
    return { data: [heatTrace(spec, traces.heatmap)], layout: { ...layout, hovermode: "closest" } };
  }

  layout.yaxis.ticksuffix = spec.unit;
  if (typeof spec.x[0] === "string") {
    // A long label is cut short on the axis, and whole in the readout.
    const labelalias = Object.fromEntries(spec.x.map(String).map((each) => [literal(each), literal(shortened(each))]));
    Object.assign(layout.xaxis, { type: "category", labelalias, unifiedhovertitle: { text: "%{x}" } });
  }
  return {
    data: series.map((each) => seriesTrace(spec, each, traces.scatter)),
    layout: { ...layout, barmode: spec.kind === "stack" ? "stack" : "group", bargap: barGap(spec) },
  };
}

/** @param {Record<string, any>} axis @param {Axis} placed @param {string} title */
function placeAxis(axis, { range: [low, high], stepFor, slanted }, title) {
  Object.assign(axis, {
    title: { ...axis.title, text: literal(title) },
    range: [low, high],
    minallowed: low,
    maxallowed: high,
    tick0: 0,
    dtick: stepFor(high - low),
    tickangle: slanted ? -SLANT_DEGREES : 0,
  });
}

/** @param {PlotSpec} spec @param {Styled} series @param {Record<string, any>} scatter */
function seriesTrace(spec, { name, y, text, color, dotted }, scatter) {
  const line = { ...scatter.line, color: resolved(color), dash: dotted ? "dot" : "solid" };
  const shape =
    spec.kind === "lines"
      ? { ...scatter, type: "scatter", connectgaps: true, mode: hasMarkers(spec) ? "lines+markers" : "lines", line }
      : { type: "bar", marker: { color: line.color, line: { width: 0 } } };
  const isAlone = spec.views.every((view) => view.series.length === 1);
  return {
    ...shape,
    name: literal(name),
    x: spec.x.map((each) => (typeof each === "string" ? literal(each) : each)),
    y,
    customdata: text.map(literal),
    hovertemplate: `${isAlone ? "" : `${literal(name)}: `}<b>%{customdata}</b><extra></extra>`,
  };
}

/** @param {HeatSpec} spec @param {Record<string, any>} heatmap */
function heatTrace(spec, heatmap) {
  const [zmin, zmax] = heatRange(spec);
  const change = spec.kind === "change";
  return {
    ...heatmap,
    type: "heatmap",
    x0: 1,
    y0: 1,
    z: spec.z,
    zmin,
    zmax,
    customdata: spec.text.map((row) => row.map(literal)),
    colorbar: { ...heatmap.colorbar, tickvals: [zmin, (zmin + zmax) / 2, zmax], ticksuffix: heatUnit(spec) },
    hovertemplate: `%{y} v %{x}: <b>%{customdata}</b>${change ? " points" : ""}<extra></extra>`,
    ...(spec.kind === "grid" && {
      colorscale: heatmap.colorscale
        .slice(-2)
        .map((/** @type {string[]} */ stop, /** @type {number} */ i) => [i, stop[1]]),
      hovertemplate: `${literal(spec.yTitle)} %{y}, ${literal(spec.xTitle)} %{x}: <b>%{customdata}</b><extra></extra>`,
    }),
  };
}
