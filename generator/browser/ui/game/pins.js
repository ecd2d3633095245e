// Pinned setups, compared with the one in the controls. They are in the address as NAME-a to NAME-d.

import { labelOf } from "../../engine/answers/games/controls.js";
import { abridged, controlsFor, inASentence, plainName, sizeOf } from "../../engine/answers/games/lists.js";
import { Refusal } from "../../engine/refusal.js";
import { followKeys, readKey, writeKeys } from "../address.js";
import { Asker } from "../asker.js";
import { ChartView } from "../chart/view.js";
import { element, fill } from "../dom.js";
import { button } from "./button.js";
import { valuesFrom } from "./setup.js";
/** @import { GameSpec } from "../../engine/answers/games/calculator.js" */
/** @import { Comparison } from "../../engine/answers/games/comparing.js" */
/** @import { Values } from "../../engine/answers/games/controls.js" */
/** @import { GameCalculator } from "./calculator.js" */

/** @typedef {{name: string, values: Values}} Setup */

const LETTERS = ["A", "B", "C", "D"];
const NOW = "Now";

export class Pins {
  asker = new Asker();
  /** @type {Setup[]} */
  pinned = [];
  list = element("ul", { class: "setups" });
  figures = element("div", { class: "compared", tabindex: "0", role: "group", "aria-label": "Pinned figures" });
  curve = element("div", { class: "curve" });
  /** @type {ChartView | undefined} */
  chart;

  /** @param {GameCalculator} calculator */
  constructor(calculator) {
    this.calculator = calculator;
    this.panel = calculator.part("[data-pins]");
    this.button = /** @type {HTMLButtonElement} */ (calculator.part("[data-tool=pin]"));
    this.panel.append(this.list, this.figures, this.curve);
    this.button.onclick = () => this.pin();
  }

  start() {
    followKeys(
      LETTERS.map((letter) => this.key(letter)),
      () => this.restore(),
    );
  }

  /** @param {string} letter */
  key(letter) {
    return `${this.calculator.spec.name}-${letter.toLowerCase()}`;
  }

  /** The pins, and then what the controls hold. @returns {Setup[]} */
  get setups() {
    return [...this.pinned, { name: NOW, values: this.calculator.values }];
  }

  restore() {
    this.pinned = LETTERS.flatMap((name) => {
      const written = readKey(this.key(name));
      const held = new URLSearchParams(written);
      const read = (/** @type {string} */ key) => held.get(key) ?? undefined;
      return written === undefined ? [] : [{ name, values: valuesFrom(this.calculator.spec, read) }];
    });
    this.update();
    this.calculator.vary.update();
  }

  pin() {
    const { spec, values } = this.calculator;
    const free = LETTERS.find((letter) => this.pinned.every(({ name }) => name !== letter));
    if (free) this.write(free, String(new URLSearchParams(abridged(spec, values))));
    this.panel.scrollIntoView({ block: "nearest" });
  }

  /** @param {string} letter @param {string | undefined} written */
  write(letter, written) {
    writeKeys({ [this.key(letter)]: written });
    this.calculator.touched = undefined;
    this.restore();
  }

  async update() {
    const { calculator, pinned, setups } = this;
    const { spec, view } = calculator;
    const isPinned = pinned.some(({ values }) => !differingKeys(spec, [values, calculator.values]).length);
    this.button.disabled = isPinned || pinned.length === LETTERS.length;
    this.button.textContent = isPinned ? "Pinned" : "Pin";
    this.panel.hidden = !pinned.length;
    view.showAgainst("");
    if (!pinned.length) return this.asker.drop();
    calculator.holdingStill(() => this.drawList());
    this.panel.setAttribute("aria-busy", "true");
    try {
      const late = { chart: (/** @type {any} */ chart) => this.drawChart(chart) };
      const comparison = await this.asker.ask({ kind: "gamePins", args: { spec, setups } }, late);
      calculator.holdingStill(() => this.drawFigures(comparison, setups));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      fill(this.figures, [element("p", { class: "note" }, error.message)]);
    }
    this.panel.removeAttribute("aria-busy");
  }

  drawList() {
    const { calculator, setups } = this;
    const descriptions = described(
      calculator.spec,
      setups.map(({ values }) => values),
    );
    const items = setups.map(({ name, values }, place) =>
      element(
        "li",
        {},
        element("b", {}, name),
        element("span", {}, descriptions[place] || (name === NOW ? "Change something, to compare." : "As now.")),
        name !== NOW && button("Use", () => calculator.choose(values), `Use pin ${name}`),
        name !== NOW && button("✕", () => this.write(name, undefined), `Remove pin ${name}`),
      ),
    );
    fill(this.list, items);
  }

  /** @param {Comparison} comparison @param {Setup[]} setups */
  drawFigures({ rows, refusals }, setups) {
    const head = element("tr", {}, element("td"), ...setups.map(({ name }) => element("th", { scope: "col" }, name)));
    const body = rows.map(({ label, cells }) =>
      element(
        "tr",
        {},
        element("th", { scope: "row" }, label),
        ...cells.map(({ shown, difference }) => element("td", {}, shown, element("small", {}, difference))),
      ),
    );
    const notes = refusals.map(
      (why, i) => Boolean(why) && element("p", { class: "note" }, `${setups[i].name}: ${why}`),
    );
    fill(this.figures, [element("table", {}, element("thead", {}, head), element("tbody", {}, ...body)), ...notes]);
    const cells = rows[0]?.cells ?? [];
    const difference = cells.at(-1)?.difference;
    this.calculator.view.showAgainst(
      difference ? `Against pin ${setups[0].name}, ${cells[0].shown}: ${difference}.` : "",
    );
  }

  /** @param {import("../../engine/charts/data.js").PlotSpec} spec */
  drawChart(spec) {
    this.curve.hidden = !spec.x.length;
    if (this.curve.hidden) return;
    const key = `${this.calculator.spec.name}-view`;
    this.chart ??= new ChartView(this.curve.appendChild(element("figure", { class: "chart" })), key);
    this.chart.show(spec);
  }
}

/** @param {GameSpec} spec @param {Values[]} setups */
function differingKeys(spec, setups) {
  const controls = controlsFor(spec, Object.assign({}, ...setups));
  /** @param {string} key */
  const labels = (key) => setups.map((values) => (key in values ? labelOf(controls[key], values[key]) : undefined));
  return Object.keys(controls).filter((key) => new Set(labels(key)).size > 1);
}

/** Each setup by what sets it apart from the others. @param {GameSpec} spec @param {Values[]} setups */
function described(spec, setups) {
  return setups.map((values) => {
    const controls = controlsFor(spec, values);
    const uneven = spec.groups.filter((group) => new Set(setups.map((each) => sizeOf(group, each))).size > 1);
    const sizes = uneven.map((group) => {
      const size = sizeOf(group, values);
      return `${size === 1 ? "Only" : "Up to"} ${inASentence(group.heading)} ${size}`;
    });
    /** An item that only some setups have is told by how it differs from the first. @param {string} key */
    const repeatsTheFirst = (key) => setups.some((each) => !(key in each)) && values[key] === values[plainName(key)];
    const keys = differingKeys(spec, setups).filter((key) => key in values && !repeatsTheFirst(key));
    /** @type {Map<string, string[]>} An item's differences stand together, under its name. */
    const byHeading = new Map();
    for (const key of keys) {
      const { heading } = controls[key];
      const own = spec.controls[plainName(key)].heading;
      const [under, name] =
        heading === own ? [own, ""] : [heading.slice(0, -`, ${own}`.length), `${inASentence(own)} `];
      byHeading.set(under, [...(byHeading.get(under) ?? []), name + labelOf(controls[key], values[key])]);
    }
    const said = [...byHeading].map(([heading, labels]) => `${heading}: ${labels.join(", ")}`);
    return [...sizes, ...said].map((each) => `${each}.`).join(" ");
  });
}
