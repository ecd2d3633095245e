// Runs in every page before the page's own scripts.

const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** Resolves once this calculator has drawn an answer or a refusal. */
function whenAnswered(calculator) {
  return new Promise((resolve, reject) => {
    const isDone = ({ target }) => target.matches(".choices-in-words, .refusal:not([hidden])");
    const observer = new MutationObserver((changes) => changes.some(isDone) && resolve(observer.disconnect()));
    observer.observe(calculator, { childList: true, subtree: true });
    pause(30_000).then(() => reject(new Error("No answer came in 30 s.")));
  });
}

function use(target) {
  if (!target.matches("[type=text]")) return target.click();
  target.value += "+1";
  target.dispatchEvent(new Event("input", { bubbles: true }));
}

async function timeEach(targets) {
  const calculators = [...document.querySelectorAll(".odds")];
  for (const each of calculators) {
    each.scrollIntoView();
    await pause(500); // For the answer to its defaults.
  }
  const times = [];
  for (const target of targets) {
    const sets = target.closest("[data-sets]")?.dataset.sets;
    const own = sets ? document.getElementById(JSON.parse(sets).calculator) : target.closest(".odds");
    const [answered, started] = [whenAnswered(own), performance.now()];
    use(target);
    await answered;
    times.push(performance.now() - started);
    await pause(50); // For its chart.
  }
  return times;
}

const steps = () =>
  [...document.querySelectorAll(".odds")].flatMap(
    (each) =>
      each.querySelector("[data-step='1']") ?? each.querySelector("[type=radio]:not(:checked), [type=text]") ?? [],
  );

function sampledCells(body) {
  const cells = [...body.querySelectorAll("td")].filter((cell) => cell.textContent !== "–");
  return [cells[0], cells[cells.length >> 1], cells.at(-1)];
}

window.timeSteps = () => timeEach(steps());
// A cell sets the controls only if nothing has been entered, so the cells come first.
window.timeTaps = () => timeEach([...[...document.querySelectorAll(".tappable")].flatMap(sampledCells), ...steps()]);
