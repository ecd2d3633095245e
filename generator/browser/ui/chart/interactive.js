// plotly, once a reader has turned to a chart: exact values, zoom and a picture to keep.

import { loadData } from "../../engine/data.js";
import { element } from "../dom.js";
import { loadScript } from "../scripts.js";
import { pointer } from "./attention.js";
import { literal, plotlyFigure } from "./figure.js";
import { positions, resolved } from "./frame.js";
/** @import { ChartSpec } from "../../engine/charts/data.js" */
/** @import { HouseStyle } from "./figure.js" */
/** @import { Frame, Styled } from "./frame.js" */

const PICTURE = { format: "png", width: 900, height: 520, scale: 2 };
/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowDown: [0, -1], ArrowUp: [0, 1] };

/** @returns {any} */
function plotly() {
  return Reflect.get(window, "Plotly");
}

/** @returns {Promise<HouseStyle>} */
export async function loadPlotly() {
  const [style] = await Promise.all([loadData("house-style"), loadScript("static/plotly.min.js")]);
  return style;
}

export class InteractiveChart {
  /** @type {any} plotly keeps its state on the element. */
  graph = element("div", { class: "interactive" });
  /** The column and row that the arrow keys have reached. */
  cursor = [-1, 0];

  /** @param {ChartSpec} spec @param {Styled[]} series @param {Frame} frame */
  constructor(spec, series, frame) {
    this.spec = spec;
    this.series = series;
    this.frame = frame;
    // Where there is also a mouse, a tap ends with it leaving the chart, and plotly would clear the readout.
    /** @param {Event} event */
    const keepReadout = (event) => pointer.pointerType === "touch" && event.stopPropagation();
    this.graph.addEventListener("mouseout", keepReadout, { capture: true });
  }

  /** @param {HTMLElement} parent @param {HouseStyle} style @param {string} title @param {string} caption Both for a saved picture. */
  async draw(parent, style, title, caption) {
    const { data, layout } = plotlyFigure(this.spec, this.series, this.frame, style);
    const save = {
      name: "save",
      title: "Save a picture",
      icon: plotly().Icons.camera,
      click: () => this.save(title, caption),
    };
    parent.append(this.graph);
    await plotly().newPlot(
      this.graph,
      data,
      // A finger must scroll the page, until its owner picks a tool.
      { ...layout, dragmode: matchMedia("(pointer: coarse)").matches ? false : "zoom" },
      {
        displayModeBar: true,
        modeBarButtons: [["zoom2d", "pan2d", "zoomIn2d", "zoomOut2d", "resetScale2d", save]],
        displaylogo: false,
        showSendToCloud: false,
        showTips: false,
        showAxisRangeEntryBoxes: false,
        scrollZoom: false,
      },
    );
    this.graph.on?.("plotly_relayout", () => this.fitTicks());
  }

  remove() {
    plotly().purge(this.graph);
    this.graph.remove();
  }

  /** Shows the readout for where the pointer is. */
  readAtPointer() {
    const area = this.graph.querySelector(".nsewdrag").getBoundingClientRect();
    const [xpx, ypx] = [pointer.clientX - area.left, pointer.clientY - area.top];
    if (xpx >= 0 && xpx <= area.width && ypx >= 0 && ypx <= area.height) plotly().Fx.hover(this.graph, { xpx, ypx });
  }

  /** An arrow key moves the readout. @param {KeyboardEvent} event */
  readNext(event) {
    const { spec } = this;
    const move = ARROWS[event.key];
    if (!move || event.altKey || event.metaKey || (move[1] && !("z" in spec))) return;
    event.preventDefault();
    const sizes = "z" in spec ? [spec.z[0].length, spec.z.length] : [spec.x.length, 1];
    this.cursor = this.cursor.map((at, i) => Math.max(0, Math.min(at + move[i], sizes[i] - 1)));
    const [column, row] = this.cursor;
    const place = "z" in spec ? { xval: column + 1, yval: row + 1 } : { xval: positions(spec)[column] };
    plotly().Fx.hover(this.graph, place);
  }

  /** After a zoom. plotly's own choice would tick whole totals in halves. */
  fitTicks() {
    for (const name of /** @type {const} */ (["x", "y"])) {
      const { range, dtick } = this.graph.layout[`${name}axis`];
      const step = this.frame[name].stepFor(range[1] - range[0]);
      if (step !== dtick) plotly().relayout(this.graph, { [`${name}axis.dtick`]: step });
    }
  }

  /** A picture must explain itself, so it gets what the page had around the chart. @param {string} title @param {string} caption */
  save(title, caption) {
    const { margin } = this.frame;
    const layout = {
      ...this.graph.layout,
      title: { text: literal(title), subtitle: { text: literal(caption) } },
      margin: { ...margin, t: 64, l: margin.l + 16, b: margin.b + 12 },
      showlegend: this.series.length > 1,
      paper_bgcolor: resolved("var(--paper)"),
    };
    const filename = title.match(/[\p{L}\p{N}]+/gu)?.join("-") ?? "chart";
    return plotly().downloadImage({ data: this.graph.data, layout }, { ...PICTURE, filename });
  }
}
