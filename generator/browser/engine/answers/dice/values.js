// Answers about names, records and sweeps, with any plain rolls beside them.

import { sheetChart } from "../../charts/sheets.js";
import { conditionAside, depthNote, headlineOf } from "../../display/dice.js";
import { whole } from "../../display/numbers.js";
import { sheetsOf } from "../../display/sheets.js";
import { csvText } from "../../display/spreadsheet.js";
import { advice, csvRows, headline, numericFields, tableOf } from "../../display/values.js";
import * as tables from "./tables.js";
/** @import { Answer, Grid } from "../../display/answer.js" */
/** @import { Named, Read } from "./read.js" */

/** @param {Read} read @returns {Answer} */
export function aboutValues({ rolls, asides, notes = [], unused }) {
  const isAlone = rolls.length === 1;
  const [first, ...others] = rolls.map(({ roll, name }) => {
    if (roll.isOneNumber) return headlineOf(roll, name);
    const lead = headline(roll);
    return isAlone ? lead : { ...lead, sentence: lead.sentence.replace(/\.$/, ` (${name}).`) };
  });
  const readings = rolls.map(({ roll, name }) =>
    `${isAlone ? "Read as" : name}: ${(roll.sweep ?? roll).reading}.`.replace(/\?\.$/, "?"),
  );
  const sheets = sheetsOf(rolls.filter(({ roll }) => !roll.isOneNumber));
  const records = rolls.flatMap(({ roll, name }) => {
    const fields = numericFields(roll);
    return fields.length ? { fields, title: isAlone ? "" : name } : [];
  });
  const unswept = rolls.filter(({ roll }) => !roll.sweep);
  const explosions = depthNote(rolls.flatMap(({ roll }) => roll.sweep?.rolls ?? roll));
  const { sentences, tables: whatToDo } = adviceOn(rolls);
  const { sweep, at } = rolls[0].roll;
  const marked = sweep?.need && at.size === 1 ? whole([...at.values()][0]) : undefined;
  return {
    ...first,
    reading: isAlone ? readings[0] : "",
    footnotes: isAlone ? [] : readings,
    asides: [...others, ...unswept.flatMap(({ roll, name }) => conditionAside(roll, isAlone ? "" : name)), ...asides],
    notes: [...sentences, ...notes, explosions],
    unused,
    explodes: Boolean(explosions),
    tables: records.map(({ fields, title }) => ({ ...tables.summaryTable(fields, undefined, "Field"), title })),
    chart: () => (sheets.length ? sheetChart(sheets[0]) : tables.totalsChart(records[0].fields)),
    lateTables: () => [
      ...sheets.map((sheet) => ({ ...tableOf(sheet), marked })),
      ...records.flatMap(({ fields, title }) =>
        fields.map((field) => ({ ...tables.totalsTables([field])[0], title: `${title && `${title}: `}${field.name}` })),
      ),
      ...whatToDo,
    ],
  };
}

/** What to do in each roll that has a choice. @param {Named[]} rolls */
export function adviceOn(rolls) {
  /** @type {{sentences: string[], tables: Grid[]}} */
  const found = { sentences: [], tables: [] };
  for (const { roll, name } of rolls) {
    const { sentence, table } = advice(roll);
    const whose = rolls.length > 1 ? `${name}: ` : "";
    if (sentence) found.sentences.push(whose + sentence);
    if (table) found.tables.push({ ...table, title: whose + (table.title ?? "Options") });
  }
  return found;
}

/** Their columns differ, so several each have a title and a header. @param {Named[]} rolls */
export function valuesCsv(rolls) {
  const blocks = rolls.map(({ roll, name }) => csvText([...(rolls.length > 1 ? [[name]] : []), ...csvRows(roll)]));
  return blocks.join("\n");
}
