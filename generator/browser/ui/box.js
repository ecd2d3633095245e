// The box on every page. It answers in a panel, and on the lookup page it gives way to the workbench.

import { questionLink } from "./answer-parts.js";
import { prepareToAsk } from "./asker.js";
import { all, clicked } from "./dom.js";
import { ROOT } from "./scripts.js";
import { AnswerView } from "./view.js";
import { Workbench } from "./workbench.js";

export function startBox() {
  const input = document.getElementById("question");
  const result = document.getElementById("result");
  const panel = document.getElementById("panel");
  const [bench] = all(document, ".workbench");
  if (bench) new Workbench(bench).start();
  else if (result && panel && input instanceof HTMLInputElement && input.form)
    startPanel(input.form, input, panel, result);

  document.addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.ctrlKey || event.metaKey || clicked(event, "input, select, textarea")) return;
    const field = document.getElementById("question");
    if (!(field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement)) return;
    event.preventDefault();
    field.focus();
    field.select();
  });
}

/** @param {HTMLFormElement} form @param {HTMLInputElement} input @param {HTMLElement} panel @param {HTMLElement} result */
function startPanel(form, input, panel, result) {
  const view = new AnswerView(result, null, { figureId: "answer" });
  const answer = () => {
    const typed = input.value;
    panel.hidden = false;
    if (!typed.trim()) return view.clear();
    view.show(() => ({ kind: "question", args: { typed } }), [{ ...questionLink(typed), text: "Chart and table" }]);
  };

  input.removeAttribute("maxlength"); // It would cut a long paste short, where the engine says what is wrong.
  input.addEventListener("focus", () => {
    panel.hidden = false;
    prepareToAsk();
  });
  input.addEventListener("input", answer);
  input.addEventListener("paste", (event) => openLines(event, input, event.clipboardData?.getData("text")));
  input.addEventListener("beforeinput", (event) => openLines(event, input, event.data));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (!openFirstFound(result)) location.href = ROOT + questionLink(input.value).path;
  });
  panel.addEventListener("click", (event) => {
    const question = clicked(event, "[data-question]")?.dataset.question;
    if (!question || question.includes("\n")) return;
    event.preventDefault();
    input.value = question;
    (event.detail ? panel : input).focus(); // After a tap, a phone's keyboard would come up over the answer.
    answer();
  });
  form.addEventListener("keydown", (event) => {
    const stops = [input, ...all(panel, "a, summary").filter((stop) => stop.offsetParent)];
    const here = stops.findIndex((stop) => stop === document.activeElement);
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) stops[Math.max(0, here) + step]?.focus();
    else if (event.key === "Escape" && !panel.hidden) {
      input.focus();
      panel.hidden = true;
    } else return;
    event.preventDefault();
  });
  for (const kind of ["pointerdown", "focusin"]) {
    document.addEventListener(kind, (event) => (panel.hidden = !clicked(event, ".box")));
  }
}

/**
 * A field of one line would run pasted lines together, and so add rolls that were to be compared.
 * @param {Event} event @param {HTMLInputElement} input @param {string | null | undefined} pasted
 */
function openLines(event, input, pasted) {
  if (!pasted?.trim().includes("\n")) return;
  event.preventDefault();
  const { value, selectionStart, selectionEnd } = input;
  const typed = value.slice(0, selectionStart ?? 0) + pasted.replaceAll("\r", "") + value.slice(selectionEnd ?? 0);
  location.href = ROOT + questionLink(typed).path;
}

/** Whether the result led with a page. @param {HTMLElement} result */
function openFirstFound(result) {
  const [first] = all(result, ":scope > .found:first-child a, :scope > .headline + .found a");
  first?.click();
  return Boolean(first);
}
