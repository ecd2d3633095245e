// Brings a page to life.

import { loadDataWith } from "../engine/data.js";
import { startBox } from "./box.js";
import { startCalculator } from "./calculators.js";
import { startCharts } from "./chart/view.js";
import { all } from "./dom.js";
import { startGameCalculators } from "./game/calculator.js";
import { startKeyboard } from "./keyboard.js";
import { startOffline } from "./offline.js";
import { startPrintedTables } from "./printed-tables.js";
import { loadDataScript } from "./scripts.js";
import { startTables } from "./tables.js";

loadDataWith(loadDataScript);
startKeyboard();
startBox();
for (const form of document.forms) if (form.dataset.calculator) startCalculator(form);
startGameCalculators();
for (const button of all(document, "[data-print]")) button.onclick = () => print();
startCharts();
startTables();
startPrintedTables();
startOffline();
