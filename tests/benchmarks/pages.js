// Runs in every page before the page's own scripts.

/** Resolves with the time at which `find` first succeeds. */
function whenFound(find) {
  return new Promise((resolve) => {
    const observer = new MutationObserver(() => {
      if (!find()) return;
      observer.disconnect();
      resolve(performance.now());
    });
    observer.observe(document, { childList: true, subtree: true, attributeFilter: ["aria-busy"] });
  });
}

const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
const afterNextPaint = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(() => resolve(performance.now()))));
const firstChart = whenFound(() => document.querySelector(".sketch")).then(afterNextPaint);

// The browser reports only tasks of 50 ms or more.
let longestTask = 0;
new PerformanceObserver((list) => {
  longestTask = Math.max(longestTask, ...list.getEntries().map((task) => task.duration));
}).observe({ type: "longtask", buffered: true });
const firstPaint = new Promise((resolve) =>
  new PerformanceObserver((list) => {
    for (const entry of list.getEntriesByName("first-contentful-paint")) resolve(entry.startTime);
  }).observe({ type: "paint", buffered: true }),
);

function inTime(promise) {
  return Promise.race([promise, sleep(30_000).then(() => Promise.reject(new Error("Nothing appeared in 30 s.")))]);
}

async function timeLoad() {
  return { paint: await inTime(firstPaint), chart: document.querySelector(".chart-block") && (await inTime(firstChart)) };
}

/** Once every chart is drawn, and the page has been left alone for a moment. */
async function longestTaskSoFar() {
  await inTime(firstChart);
  await sleep(1000);
  return longestTask;
}

async function timeLookup(question) {
  const input = document.getElementById("question");
  let last = performance.now();
  let stall = 0;
  const beat = () => {
    stall = Math.max(stall, performance.now() - last);
    last = performance.now();
  };
  const heartbeat = setInterval(beat, 1);
  const verdict = () => document.querySelector("#answer, .refusal");
  const old = verdict();
  const shown = whenFound(() => ![old, null].includes(verdict()));
  input.value = question;
  const started = performance.now();
  input.dispatchEvent(new Event("input", { bubbles: true }));
  const figure = (await inTime(shown)) - started;
  beat();
  const stallToFigure = stall;
  do await sleep(100);
  while (document.querySelector("[aria-busy]") && performance.now() - started < 30_000);
  clearInterval(heartbeat);
  return { figure, stallToFigure, stall, result: verdict().id ? verdict().textContent : "refused" };
}

Object.assign(window, { timeLoad, longestTaskSoFar, timeLookup });
