// Shows an answer or a refusal. The figure appears first; slower parts and the chart follow.

import { Refusal } from "../engine/refusal.js";
import * as parts from "./answer-parts.js";
import { Asker } from "./asker.js";
import { ChartView } from "./chart/view.js";
import { all, element, fill } from "./dom.js";
import { drawnDice } from "./drawn-dice.js";
/** @import { Answer, Grid, Link } from "../engine/display/answer.js" */
/** @import { Request } from "../engine/answers/kinds.js" */
/** @import { ChartSpec } from "../engine/charts/data.js" */
/** @import { Child } from "./dom.js" */

/**
 * @typedef {() => Request | Promise<Request>} Question Gives what to ask the worker, or throws a Refusal.
 * @typedef {ReturnType<typeof lateSlots>} LateSlots
 */

const FLICKER_MS = 100;
const LONGEST_READING = 500; // Characters. A longer one would push the chart out of sight.

export class AnswerView {
  asker = new Asker();
  /** Counts the questions, so that a stale one can tell. */
  turn = 0;
  waiting = 0;

  /**
   * @param {HTMLElement} verdict Gets the figure.
   * @param {HTMLElement | null} detail Gets the chart and the tables. Without it, they are left out.
   * @param {{figureId?: string, notesInDetail?: boolean, onShown?: (shown: Answer | Refusal) => void}} options
   */
  constructor(verdict, detail, options) {
    this.verdict = verdict;
    this.detail = detail;
    this.options = options;
    this.chart = detail && new ChartView(element("figure", { class: "chart" }), "view", () => this.followChart());
  }

  clear() {
    this.drop();
    this.place([], [], []);
  }

  /** @param {Question} question @param {Link[]} onward */
  async show(question, onward = []) {
    this.drop();
    const turn = this.turn;
    this.markStale();
    try {
      const request = await question();
      if (turn !== this.turn) return;
      const slots = lateSlots();
      const answer = /** @type {Answer} */ (await this.asker.ask(request, this.lateParts(slots)));
      this.showAnswer(answer, onward, slots);
      this.options.onShown?.(answer);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (turn !== this.turn) return;
      this.showRefusal(error);
      this.options.onShown?.(error);
    }
  }

  drop() {
    this.turn++;
    this.asker.drop();
    clearTimeout(this.waiting);
  }

  /** An old figure must not stand beside a new question, but a quick answer should not flicker. */
  markStale() {
    this.verdict.querySelector(".headline strong")?.removeAttribute("id");
    this.detail?.setAttribute("aria-busy", "true");
    this.waiting = setTimeout(() => {
      fill(this.verdict, [parts.headline(element("strong", {}, "…"), "Working it out.")]);
    }, FLICKER_MS);
  }

  /** @param {LateSlots} slots */
  lateParts({ facts, links, figure, tables }) {
    /** @param {[string, string][]} late */
    const lateFacts = (late) => facts.append(...late.map(parts.factItem));
    /** @param {Link[]} late */
    const lateLinks = (late) => links.append(...late.map(parts.anchor));
    /** @param {ChartSpec} spec */
    const chart = (spec) => {
      fill(figure, [this.chart?.figure]);
      this.chart?.show(spec);
    };
    /** @param {Grid[]} late */
    const lateTables = (late) => {
      // A calculator keeps its long tables folded, so that the rest of its section stays within reach.
      const isFolded = this.options.notesInDetail && late.some((grid) => !grid.isOpen);
      const shown = late.map(parts.titledTable);
      const summary = element("summary", {}, "Table of totals");
      fill(tables, isFolded ? [element("details", { class: "fraction" }, summary, ...shown)] : shown);
      this.followChart();
    };
    return { ...(this.detail && { chart, lateTables }), lateLinks, lateFacts };
  }

  followChart() {
    if (!this.detail) return;
    for (const table of all(this.detail, "[data-view]")) table.hidden = table.dataset.view !== this.chart?.view.name;
  }

  /** @param {Answer} answer @param {Link[]} onward @param {LateSlots} slots */
  showAnswer(answer, onward, { facts, links, figure, tables }) {
    const { figureId, notesInDetail } = this.options;
    const { asText } = answer;
    /** @param {string} text */
    const note = (text) => element("p", { class: "note" }, text);
    if (asText && notesInDetail)
      links.append(parts.anchor({ ...parts.questionLink(asText.typed), text: "Open in the lookup page" }));
    facts.prepend(...(answer.facts ?? []).map(parts.factItem));
    links.prepend(...[...(answer.found ? [] : onward), ...(answer.links ?? [])].map(parts.anchor));
    // The last chart holds its place until the next one comes, so that the page does not jump.
    if (this.chart?.figure.isConnected && "chart" in answer) fill(figure, [this.chart.figure]);
    const isLong = Boolean(asText) && answer.reading.length > LONGEST_READING;
    const notes = [!isLong && answer.reading, ...(answer.notes ?? [])].flatMap((text) => text || []);
    const summary = element("summary", {}, "How this was read");
    this.place(
      [parts.headline(element("strong", figureId ? { id: figureId } : {}, answer.figure), answer.sentence)],
      [
        parts.foundList(answer.found ?? []),
        answer.pairs && drawnDice(answer.pairs),
        parts.asideList(answer.asides ?? []),
        isLong && element("details", { class: "fraction" }, summary, note(answer.reading)),
        ...notes.map(note),
        facts,
        answer.exact && parts.fractionOnRequest(answer.exact),
        links,
      ],
      [
        ...(answer.tables ?? []).map(parts.titledTable),
        figure,
        tables,
        ...(answer.footnotes ?? []).map(note),
        asText && parts.csvOnRequest(asText),
      ],
    );
  }

  /** @param {Refusal} refusal */
  showRefusal({ message, help }) {
    const offers = (help.offers ?? []).map((question) => parts.offer({ spelling: question, question }));
    this.place(
      [message !== "" && element("p", { class: "refusal" }, message)],
      [
        help.excerpt && parts.excerptOf(help.excerpt),
        parts.asideList(help.readings ?? []),
        parts.chips(offers, "Did you mean"),
        parts.foundList(help.found ?? []),
      ],
      [],
    );
  }

  /** @param {Child[]} head The figure. @param {Child[]} notes What explains it. @param {Child[]} large Charts and tables. */
  place(head, notes, large) {
    const { notesInDetail } = this.options;
    clearTimeout(this.waiting);
    fill(this.verdict, notesInDetail ? head : [...head, ...notes]);
    if (this.detail) fill(this.detail, notesInDetail ? [...notes, ...large] : large);
    this.detail?.removeAttribute("aria-busy");
  }
}

/** Where the parts of an answer go that come after its figure. */
function lateSlots() {
  return {
    facts: element("dl", { class: "facts" }),
    links: element("p", { class: "chips" }),
    figure: element("div"),
    tables: element("div"),
  };
}
