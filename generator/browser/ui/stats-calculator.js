// The ability score calculator: the chance of meeting minimums, or what an array is worth.

import { Refusal } from "../engine/refusal.js";
import { readKey } from "./address.js";
import { all } from "./dom.js";
import { Modes } from "./modes.js";
/** @import { Rolling } from "../engine/reading/stats.js" */
/** @import { Calculator, Fields } from "./calculators.js" */

/** @param {Fields} fields @returns {Calculator} */
export function statsCalculator(fields) {
  const modes = new Modes(fields);
  const [minimums, scores] = [/^min\d$/, /^score\d$/].map((name) =>
    fields.inputs.filter((each) => name.test(each.name)),
  );
  const [tries, inOrder, anyOrder, score, rolls] = ["tries", "in-order", "any-order", "score", "rolls"].map((name) =>
    fields.get(name),
  );
  // The two questions start from different methods. Once the reader chooses one, it holds for both.
  const [preset, minimumsMethod, ratingMethod] = ["#preset", "#method", "#rate-method"].map(
    (id) => /** @type {HTMLSelectElement} */ (fields.form.querySelector(id)),
  );
  const [anyOrderLabel, ownRoll, tests] = ["[data-any-order-label]", "[data-own-roll]", "[data-tests]"].map(
    (selector) => all(fields.form, selector)[0],
  );
  /** The reader's own choices, kept while a method fixes them. */
  const own = { tries: "", inOrder: false };
  const method = () => (modes.chosen === "rate" ? ratingMethod : minimumsMethod);
  const presetAllowsAnyOrder = () => preset?.selectedOptions[0]?.dataset.anyOrder !== undefined;
  /** @type {DOMStringMap} */
  let followed = {};

  /** A method fills in its roll and its number of rolls, which the reader may then change. */
  function followRoll() {
    const chosen = method().selectedOptions[0]?.dataset ?? {};
    if (chosen.rolls && chosen.rolls !== followed.rolls) rolls.value = chosen.rolls;
    if (!method().value && followed.score) score.value ||= followed.score;
    ownRoll.hidden = method().value !== "";
    followed = chosen;
  }

  function followMethod() {
    const fixed = minimumsMethod.selectedOptions[0]?.dataset ?? {};
    const order = fixed.order ?? (Number(rolls.value) > minimums.length ? "arranged" : undefined);
    if (!tries.disabled) own.tries = tries.value;
    if (!inOrder.disabled) own.inOrder = inOrder.checked;
    if (tries.disabled || fixed.tries) tries.value = fixed.tries ?? own.tries;
    inOrder.checked = order ? order === "in-order" : own.inOrder;
    [tries.disabled, inOrder.disabled] = [Boolean(fixed.tries), Boolean(order)];
    anyOrderLabel.hidden = order !== "in-order";
    if (anyOrderLabel.hidden) anyOrder.checked = presetAllowsAnyOrder();
  }

  function followMinimums() {
    const typed = minimums.map((input) => input.value).join(" ");
    if (!preset || preset.value === typed.trimEnd()) return;
    preset.value = typed.trimEnd();
    preset.selectedIndex = Math.max(0, preset.selectedIndex);
  }

  /** Undefined unless its box is ticked. @param {string} box @param {string} name */
  function tested(box, name) {
    if (!fields.get(box)?.checked) return undefined;
    const least = fields.number(name);
    if (least === undefined) throw new Refusal(`Give a number for “${fields.get(name).labels?.[0].textContent}”.`);
    return least;
  }

  /** @returns {Rolling} */
  function rolling() {
    const name = method().value || score.value.trim();
    if (!name) throw new Refusal("Give the roll for one score, such as 4d6 drop lowest.");
    const [count, least] = [tested("test-high", "high-count"), tested("test-high", "high-score")];
    const unless = {
      total: tested("test-total", "least-total"),
      modifier: tested("test-modifier", "least-modifier"),
      high: count === undefined || least === undefined ? undefined : { count, score: least },
      other: fields.get("keep-if").value.trim(),
    };
    return { method: name, rolls: fields.number("rolls"), unless };
  }

  preset?.addEventListener("input", () => {
    if (!preset.value) return;
    minimums.forEach((input, i) => (input.value = preset.value.split(" ")[i] ?? ""));
    anyOrder.checked = presetAllowsAnyOrder();
  });
  minimumsMethod.addEventListener("input", () => (ratingMethod.value = minimumsMethod.value));
  ratingMethod.addEventListener("input", () => {
    minimumsMethod.value = ratingMethod.value;
    // A site need not have the method that arrays are rated by.
    minimumsMethod.selectedIndex = Math.max(0, minimumsMethod.selectedIndex);
  });
  fields.form.addEventListener("input", () => (followMinimums(), followRoll(), followMethod()));

  return {
    restored: () => {
      modes.restore();
      if (modes.chosen === "rate" && readKey("rate-method") === undefined)
        ratingMethod.value = readKey("method") ?? ratingMethod.value;
      followed = readKey("rolls") === undefined ? {} : (method().selectedOptions[0]?.dataset ?? {});
      followMinimums();
      followRoll();
      followMethod();
      if (tests.querySelector(":checked") || fields.get("keep-if").value) tests.setAttribute("open", "");
    },
    question: () => {
      if (modes.chosen === "rate") {
        const args = { ...rolling(), scores: scores.flatMap((input) => fields.number(input.name) ?? []) };
        return { kind: "stats", args: { kind: "rate", args } };
      }
      const allowsAnyOrder = anyOrder.checked && !anyOrderLabel.hidden;
      const args = {
        ...rolling(),
        minimums: minimums.map((input) => fields.number(input.name)),
        tries: fields.number("tries") ?? 1,
        inOrder: inOrder.checked && !allowsAnyOrder,
      };
      return { kind: "stats", args: { kind: "minimums", args } };
    },
  };
}
