// A tapped cell answers for itself. It also sets the calculator's controls, unless that would undo what the reader entered.

import { inWords } from "../../engine/answers/games/controls.js";
import { abridged, completed } from "../../engine/answers/games/lists.js";
import { followKeys, readKey, writeKeys } from "../address.js";
import { focusOn } from "../keyboard.js";
import { holds, tablesOf } from "./cells.js";
import { Echo } from "./echo.js";
/** @import { Values } from "../../engine/answers/games/controls.js" */
/** @import { GameCalculator } from "./calculator.js" */
/** @import { Cell } from "./cells.js" */

const KEY = "cell";

/** @type {TappedCell[]} One for each calculator. They share the key, so a page has one tapped cell. */
const everyOne = [];

export class TappedCell {
  echo = new Echo();
  /** @type {Values} What the reader chose, as against what a tap set. */
  entered = {};
  /** @type {Cell | undefined} */
  cell;

  /** @param {GameCalculator} calculator */
  constructor(calculator) {
    this.calculator = calculator;
    this.tables = tablesOf(calculator.spec.name, (cell) => this.tap(cell));
    everyOne.push(this);
  }

  start() {
    followKeys([KEY], () => this.follow());
  }

  /** The controls' values, unless a list has several items, which no table is for. */
  get tabulable() {
    const { values, spec } = this.calculator;
    return Object.keys(values).every((key) => key in spec.controls) ? values : undefined;
  }

  /** The tapped cell, if the controls are at its case. */
  get inControls() {
    const { cell, tabulable } = this;
    return cell && tabulable && holds(tabulable, cell.values) ? cell : undefined;
  }

  /** After the address has changed. */
  follow() {
    const { spec, values } = this.calculator;
    this.cell = this.tables.map((table) => table.find(readKey(KEY) ?? "")).find(Boolean);
    const fromCell = this.inControls?.values ?? {};
    this.entered = Object.fromEntries(Object.entries(abridged(spec, values)).filter(([key]) => !(key in fromCell)));
    this.calculator.redraw();
  }

  /** After the reader has changed a control. */
  forget() {
    if (this.cell) writeKeys({ [KEY]: undefined });
    this.cell = undefined;
    this.entered = abridged(this.calculator.spec, this.calculator.values);
  }

  /** @param {Cell} cell */
  tap(cell) {
    writeKeys({ [KEY]: cell.id });
    for (const other of everyOne.filter((each) => each !== this && each.cell)) {
      other.cell = undefined;
      other.calculator.redraw(cell.element);
    }
    this.cell = cell;
    if (this.tabulable && holds(this.entered, cell.values)) this.use(cell);
    else this.calculator.redraw(cell.element);
  }

  /** @param {Cell} cell */
  use(cell) {
    const { spec, values } = this.calculator;
    const firstItems = Object.entries(values).filter(([key]) => key in spec.controls);
    this.calculator.setControls(completed(spec, { ...Object.fromEntries(firstItems), ...cell.values }), cell.element);
  }

  /** @param {{figure: string, sentence: string}} [headline] The calculator's, if it is for the controls as they stand. */
  draw(headline) {
    const { cell, calculator } = this;
    for (const table of this.tables) table.mark(this.tabulable, cell);
    if (!cell) return this.echo.hide();
    if (this.inControls) {
      const { section, view } = calculator;
      const back = () => {
        focusOn(section);
        section.scrollIntoView();
      };
      return this.echo.show(cell.element, headline ?? cell, { label: "↑ Calculator", act: back }, view.verdict);
    }
    const unlike = Object.entries(cell.assumed).filter(([key, value]) => !holds(calculator.values, { [key]: value }));
    const sentence = `${cell.sentence} ${inWords(calculator.spec.controls, Object.fromEntries(unlike))}`.trim();
    const act = () => {
      this.entered = {};
      this.use(cell);
    };
    this.echo.show(cell.element, { ...cell, sentence }, { label: "Use these values", act });
  }
}
