// A list of rule sets, and a second beside it that stacks another on the one chosen.

import { all, element } from "./dom.js";

/** @param {HTMLSelectElement} select */
function singleSets(select) {
  return [...select.options].filter((option) => option.value && !("stack" in option.dataset));
}

/** Gives a stack such as "capital+leader" an option, if it has none. Returns whether the list has those rules. @param {HTMLSelectElement} select @param {string} rules */
export function offerRules(select, rules) {
  if ([...select.options].some(({ value }) => value === rules)) return true;
  const [sets, titles] = [singleSets(select), /** @type {string[]} */ ([])];
  for (let rest = `${rules}+`; rest;) {
    const [longest] = sets
      .filter(({ value }) => rest.startsWith(`${value}+`))
      .sort((a, b) => b.value.length - a.value.length);
    if (!longest) return false;
    titles.push(longest.text);
    rest = rest.slice(longest.value.length + 1);
  }
  for (const old of all(select, "[data-stack]")) old.remove();
  select.prepend(element("option", { value: rules, "data-stack": "" }, titles.join(" + ")));
  return true;
}

/** Call this before anything else hears of the input. @param {Event} event */
export function stackChosen({ target }) {
  if (!(target instanceof HTMLSelectElement) || !("addRules" in target.dataset) || !target.value) return;
  const select = listBeside(target);
  const rules = `${select.value}+${target.value}`;
  target.value = "";
  if (offerRules(select, rules)) select.value = rules;
}

/** There is nothing to stack on the usual rules. @param {HTMLFormElement} form */
export function showStackers(form) {
  for (const stacker of all(form, "[data-add-rules]"))
    stacker.hidden = listBeside(stacker).value === stacker.dataset.addRules;
}

/** @param {HTMLElement} stacker */
function listBeside(stacker) {
  return /** @type {HTMLSelectElement} */ (stacker.parentElement?.querySelector("select"));
}
