// Readies the dice language, with the content's named rules.

import { loadData } from "../data.js";
import { Rulebook } from "./syntax/rulebook.js";
import { loadLanguage } from "./wording.js";

/** @type {Rulebook | undefined} */
let rules;

/** Await this before reading any dice. */
export async function loadRules() {
  const language = await loadData("language");
  if (!rules) {
    loadLanguage(language);
    rules = new Rulebook(language.definitions);
  }
  return rules;
}
