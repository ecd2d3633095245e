// The ability score calculator: the chance of meeting minimums, or what an array is worth.

import { all } from "./dom.js";
import { Modes } from "./modes.js";
/** @import { Calculator, Fields } from "./calculators.js" */

/** @param {Fields} fields @returns {Calculator} */
export function statsCalculator(fields) {
  const modes = new Modes(fields);
  const [minimums, scores] = [/^min\d$/, /^score\d$/].map((name) =>
    fields.inputs.filter((each) => name.test(each.name)),
  );
  const [tries, inOrder, anyOrder] = ["tries", "in-order", "any-order"].map((name) => fields.get(name));
  const [preset, method] = ["#preset", "#method"].map(
    (id) => /** @type {HTMLSelectElement | null} */ (fields.form.querySelector(id)),
  );
  const [anyOrderLabel] = all(fields.form, "[data-any-order-label]");
  /** The reader's own choices, kept while a method fixes them. */
  const own = { tries: "", inOrder: false };
  const presetAllowsAnyOrder = () => preset?.selectedOptions[0]?.dataset.anyOrder !== undefined;

  function followMethod() {
    const fixed = method?.selectedOptions[0]?.dataset ?? {};
    if (!tries.disabled) own.tries = tries.value;
    if (!inOrder.disabled) own.inOrder = inOrder.checked;
    if (tries.disabled || fixed.tries) tries.value = fixed.tries ?? own.tries;
    inOrder.checked = fixed.order ? fixed.order === "in-order" : own.inOrder;
    [tries.disabled, inOrder.disabled] = [Boolean(fixed.tries), Boolean(fixed.order)];
    anyOrderLabel.hidden = fixed.order !== "in-order";
    if (anyOrderLabel.hidden) anyOrder.checked = presetAllowsAnyOrder();
  }

  function followMinimums() {
    const typed = minimums.map((input) => input.value).join(" ");
    if (!preset || preset.value === typed.trimEnd()) return;
    preset.value = typed.trimEnd();
    preset.selectedIndex = Math.max(0, preset.selectedIndex);
  }

  preset?.addEventListener("input", () => {
    if (!preset.value) return;
    minimums.forEach((input, i) => (input.value = preset.value.split(" ")[i] ?? ""));
    anyOrder.checked = presetAllowsAnyOrder();
  });
  fields.form.addEventListener("input", () => (followMinimums(), followMethod()));

  return {
    restored: () => (modes.restore(), followMinimums(), followMethod()),
    question: () => {
      if (modes.chosen === "rate") {
        const args = { scores: scores.flatMap((input) => fields.number(input.name) ?? []), method: "" };
        return { kind: "stats", args: { kind: "rate", args } };
      }
      const allowsAnyOrder = anyOrder.checked && !anyOrderLabel.hidden;
      const args = {
        minimums: minimums.map((input) => fields.number(input.name)),
        method: method?.value ?? "",
        tries: fields.number("tries") ?? 1,
        inOrder: inOrder.checked && !allowsAnyOrder,
      };
      return { kind: "stats", args: { kind: "minimums", args } };
    },
  };
}
