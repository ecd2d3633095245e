// Draws a calculator's answer, in the markup of blocks/calculator.html.j2.

import { questionLink } from "../answer-parts.js";
import { ChartView } from "../chart/view.js";
import { all, element, fill } from "../dom.js";
import { ROOT } from "../scripts.js";
/** @import { GameAnswer } from "../../engine/answers/games/calculator.js" */
/** @import { ChartSpec } from "../../engine/charts/data.js" */

const MOST_SIDE_BY_SIDE = 3;

export class GameView {
  /** @type {ChartView | undefined} */
  chart;
  against = element("p", { class: "against" });

  /** @param {HTMLElement} box @param {string} name */
  constructor(box, name) {
    /** @param {string} selector */
    const part = (selector) => all(box, selector)[0];
    this.name = name;
    this.verdict = part(".verdict");
    this.output = part("output");
    this.sentence = part(".headline > span");
    this.refusal = part(".refusal");
    this.detail = part(".detail");
    this.choices = part(".choices-in-words");
    this.figures = part(".figures");
    this.curve = part(".curve");
    this.remarks = part(".remarks");
    this.open = part(".open");
  }

  /** An old figure must not stand beside new choices. */
  showWaiting() {
    this.say("…", ["Working it out."], "");
    this.detail.setAttribute("aria-busy", "true");
  }

  /** @param {string} message */
  showRefusal(message) {
    this.say("", [], message);
    this.detail.removeAttribute("aria-busy");
    this.detail.classList.add("refused");
  }

  /** @param {string} text How the figure stands to a pinned one. */
  showAgainst(text) {
    this.against.textContent = text;
    if (text) this.verdict.append(this.against);
    else this.against.remove();
  }

  /** As plain text. Advice leads, as it does on the page. */
  get headline() {
    const [figure, sentence] = [this.output, this.sentence].map((part) => part.textContent ?? "");
    const advice = this.sentence.querySelector(".advice")?.textContent;
    return advice ? { figure: advice, sentence: figure + sentence.slice(advice.length) } : { figure, sentence };
  }

  /** @param {GameAnswer} answer @param {{figure: string, sentence: string}} [cell] A tapped one, which leads in its place. */
  show(answer, cell) {
    const advice = answer.advice !== "" && element("b", { class: "advice" }, answer.advice);
    const changes = answer.changes !== "" && element("small", { class: "changes" }, ` ${answer.changes}`);
    if (cell) this.say(cell.figure, [cell.sentence], "");
    else this.say(answer.figure, [advice, advice && " ", element("span", {}, answer.sentence, changes)], "");
    this.verdict.classList.toggle("for-a-cell", Boolean(cell));
    // The controls are under this, and must not move back and forth as its sentence wraps.
    this.verdict.style.minHeight = `${this.verdict.offsetHeight}px`;
    this.detail.removeAttribute("aria-busy");
    this.detail.classList.remove("refused");
    this.choices.textContent = answer.choices;
    fill(this.figures, [optionsTable(answer), figuresTable(answer)]);
    fill(
      this.remarks,
      answer.notes.map((note) => element("p", { class: "note" }, note)),
    );
    this.open.setAttribute(
      "href",
      ROOT + questionLink(answer.roll).path + (answer.depth === undefined ? "" : `&depth=${answer.depth}`),
    );
    this.curve.hidden = !("chart" in answer);
  }

  /** @param {ChartSpec} spec */
  showChart(spec) {
    this.chart ??= new ChartView(this.curve.appendChild(element("figure", { class: "chart" })), `${this.name}-view`);
    this.chart.show(spec);
  }

  /** @param {string} figure @param {import("../dom.js").Child[]} sentence @param {string} refusal */
  say(figure, sentence, refusal) {
    // Left alone if it is the same, so that a screen reader does not read it out again.
    if (figure !== this.output.textContent) this.output.textContent = figure;
    const words = element("span", {}, ...sentence);
    if (words.textContent !== this.sentence.textContent) fill(this.sentence, [...words.childNodes]);
    this.refusal.textContent = refusal;
    this.refusal.hidden = !refusal;
  }
}

/** @param {GameAnswer} answer */
function optionsTable({ options }) {
  const rows = options.map(({ label, shown, isBest }) => row(label, [shown], isBest));
  const worth = options[0]?.shown.endsWith("%") ? "chances" : "averages";
  const caption = element("caption", {}, `The best and the next best, with their ${worth}`);
  return rows.length > 1 && element("table", { class: "options" }, caption, element("tbody", {}, ...rows));
}

/** A few rolls that each have several figures stand side by side. Otherwise each has a row. @param {GameAnswer} answer */
function figuresTable({ figures, measures, best }) {
  /** @param {string[]} heads @param {HTMLElement[]} rows */
  const table = (heads, rows) => {
    const cells = heads.map((label) => element("th", { scope: "col" }, label));
    const head = heads.length > 1 && element("thead", {}, element("tr", {}, element("td"), ...cells));
    return rows.length > 1 && element("table", {}, head, element("tbody", {}, ...rows));
  };
  const needRows =
    figures.length > Math.max(MOST_SIDE_BY_SIDE, measures.length) || figures.some(({ advice }) => advice);
  if (measures.length < 2 || (needRows && figures.length > 1)) {
    const rows = figures.map(({ label, shown, advice }) => row(label, shown, label === best, advice));
    return table(measures, rows);
  }
  const rows = measures.map((measure, i) =>
    row(
      measure,
      figures.map(({ shown }) => shown[i]),
    ),
  );
  return table(
    figures.map(({ label }) => label),
    rows,
  );
}

/** @param {string} name @param {string[]} texts */
function row(name, texts, isBest = false, advice = "") {
  const heading = element("th", { scope: "row" }, name, advice !== "" && element("small", {}, advice));
  return element("tr", isBest ? { class: "best" } : {}, heading, ...texts.map(cell));
}

/** @param {string} text */
function cell(text) {
  return element("td", text.endsWith("%") ? { style: `--bar:${text.replace(/[<>]/, "")}` } : {}, text);
}
