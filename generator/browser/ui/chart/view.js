// A chart on the page: its views, its legend and its sketch. plotly is large, so it takes over only on demand.

import { loadData } from "../../engine/data.js";
import { Refusal } from "../../engine/refusal.js";
import { followKeys, readKey, writeKeys } from "../address.js";
import { all, element, fill } from "../dom.js";
import { whenTurnedTo } from "./attention.js";
import { frameFor, styled } from "./frame.js";
import { InteractiveChart, loadPlotly } from "./interactive.js";
import { sketch } from "./sketch.js";
/** @import { ChartSpec, PlotSpec } from "../../engine/charts/data.js" */
/** @import { HouseStyle } from "./figure.js" */

const DARK = matchMedia("screen and (prefers-color-scheme: dark)");
const HINT = `${matchMedia("(pointer: coarse)").matches ? "Tap" : "Click"} for exact values`;

export class ChartView {
  /** @type {ChartSpec | undefined} */
  spec;
  /** @type {Set<string>} The series that the reader has hidden. */
  hidden = new Set();
  /** Whether the reader has turned to this chart. */
  wanted = false;
  /** @type {HouseStyle | undefined} Set once plotly is ready to take over. */
  style;
  /** @type {InteractiveChart | undefined} */
  interactive;
  drawnWidth = 0;

  /**
   * @param {HTMLElement} figure
   * @param {string} key Holds the chosen view in the address.
   * @param {(view: string) => void} [onView] Told the name of each view that is drawn.
   */
  constructor(figure, key, onView) {
    this.figure = figure;
    this.key = key;
    this.onView = onView;
    this.views = element("div", { class: "views", role: "group", "aria-label": "Chart view" });
    this.legend = element("div", { class: "legend", role: "group", "aria-label": "Series shown" });
    this.hint = element("span", { class: "hint" });
    this.plot = element("div", {
      class: "plot",
      role: "group",
      tabindex: "0",
      "aria-label": "Chart. For exact values, press Enter and then the arrow keys.",
    });
    this.caption = element("figcaption", { class: "note" });
    figure.append(this.views, this.legend, this.plot, this.caption);

    whenTurnedTo(this.plot, (byPointer) => this.makeInteractive(byPointer));
    this.plot.addEventListener("keydown", (event) => this.interactive?.readNext(event));
    new ResizeObserver(() => this.plot.clientWidth === this.drawnWidth || this.draw()).observe(this.plot);
    DARK.addEventListener("change", () => this.draw());
    followKeys([key], () => this.showView());
  }

  /** A new chart starts as a sketch again, so that typing never waits for plotly. @param {ChartSpec} spec */
  show(spec) {
    this.spec = spec;
    this.wanted = false;
    this.style = undefined;
    this.hidden.clear();
    this.hint.textContent = HINT;
    const names = "views" in spec ? spec.views.map(({ name }) => name) : [];
    fill(this.views, names.length > 1 ? names.map((name, place) => this.viewButton(name, place)) : []);
    this.showView();
  }

  /** The view that the address names, or else the first, with the chart as that view draws it. */
  get view() {
    const { spec } = this;
    if (!spec || !("views" in spec)) return { name: "", series: [], spec };
    const { name, series, axes } =
      spec.views.find(({ name }) => inAddress(name) === readKey(this.key)) ?? spec.views[0];
    return { name, series: styled(spec, series), spec: { ...spec, ...axes } };
  }

  /** @param {string} name @param {number} place */
  viewButton(name, place) {
    const button = element("button", { type: "button" }, name);
    button.onclick = () => {
      writeKeys({ [this.key]: place ? inAddress(name) : undefined });
      this.showView();
    };
    return button;
  }

  /** @param {{name: string, color: string, dotted: boolean}} series */
  legendButton({ name, color, dotted }) {
    const swatch = element("i", { style: `color:${color}`, class: dotted ? "dotted" : "" });
    const button = element("button", { type: "button", "aria-pressed": String(!this.hidden.has(name)) }, swatch, name);
    button.onclick = () => {
      if (!this.hidden.delete(name)) this.hidden.add(name);
      button.setAttribute("aria-pressed", String(!this.hidden.has(name)));
      this.draw();
    };
    return button;
  }

  showView() {
    const { name, series, spec } = this.view;
    if (!spec) return;
    this.caption.textContent = "views" in spec ? leftOut(spec) : "";
    for (const button of all(this.views, "button")) {
      button.setAttribute("aria-pressed", String(button.textContent === name));
    }
    this.views.dataset.chosen = name;
    const heading = "legend" in spec && Boolean(spec.legend) && element("b", {}, spec.legend);
    if (series.length < 2) this.hidden.clear();
    fill(this.legend, series.length > 1 ? [heading, ...series.map((each) => this.legendButton(each))] : []);
    this.onView?.(name);
    this.draw();
  }

  async draw() {
    const { spec } = this.view;
    if (!spec || !this.figure.isConnected) return;
    const series = this.view.series.filter(({ name }) => !this.hidden.has(name));
    this.drawnWidth = this.plot.clientWidth;
    const frame = frameFor(spec, series, this.drawnWidth);
    this.interactive?.remove();
    fill(this.plot, [this.hint, sketch(spec, series, frame)]);
    // Printing shows the sketch, so plotly need not be drawn for it.
    const isInteractive = this.style && !matchMedia("print").matches;
    this.interactive = isInteractive ? new InteractiveChart(spec, series, frame) : undefined;
    if (this.style) await this.interactive?.draw(this.plot, this.style, this.title, this.caption.textContent ?? "");
  }

  get title() {
    const heading = this.figure.closest(".chart-block")?.querySelector("h2") ?? document.querySelector("h1");
    const { name, series } = this.view;
    const subject = this.figure.closest(".chart-block")
      ? heading?.textContent
      : series.map(({ name }) => name).join(", ");
    return [subject, name].filter(Boolean).join(": ");
  }

  /** @param {boolean} byPointer */
  async makeInteractive(byPointer) {
    if (this.wanted) return;
    this.wanted = true;
    this.hint.textContent = "Loading…";
    try {
      const style = await loadPlotly();
      if (!this.wanted) return;
      this.style = style;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.wanted = false;
      this.hint.textContent = "Exact values could not be loaded. Try again.";
      return;
    }
    await this.draw();
    if (byPointer) this.interactive?.readAtPointer();
  }
}

/** @param {string} view */
function inAddress(view) {
  return view.toLowerCase().replaceAll(" ", "-");
}

/** @param {PlotSpec} spec */
function leftOut({ tails = [], thinned }) {
  const spans = tails.map(([first, last]) => (first === last ? first : `${first} to ${last}`)).join(" and ");
  const sentences = [
    tails.length === 1 && `The axis leaves out a thin tail, ${spans}, with a chance of 0.1% or less.`,
    tails.length === 2 && `The axis leaves out two thin tails, ${spans}, each with a chance of 0.1% or less.`,
    thinned && "Not every total is drawn.",
  ];
  return sentences.filter(Boolean).join(" ");
}

/** The charts that were worked out when the site was built. */
export function startCharts() {
  for (const block of all(document, ".chart-block")) {
    const [figure] = all(block, ".chart");
    const followers = all(document, "[data-follows]").filter((each) => each.dataset.follows === block.id);
    const key = block.id === "chart-main" ? "view" : `${block.id.replace(/^chart-/, "")}.view`;
    const { source } = figure.dataset;
    const inline = source ? undefined : JSON.parse(figure.textContent ?? "");
    const chart = new ChartView(figure, key, (view) => {
      for (const follower of followers) follower.hidden = follower.dataset.view !== view;
    });
    if (!source) chart.show(inline);
    else
      loadData(source).then(
        (spec) => chart.show(spec),
        (error) => (chart.caption.textContent = error.message),
      );
  }
}
