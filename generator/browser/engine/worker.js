// The worker's side of the conversation with a page. ui/asker.js has the other side.

import { KINDS } from "./answers/kinds.js";
import { loadAhead, loadDataWith } from "./data.js";
import { OddsbookError } from "./errors.js";
import { capitalised, Refusal } from "./refusal.js";
import { PRACTICE_PHRASE, PRACTICE_ROLLS } from "./warm-up.js";
/** @import { Request } from "./answers/kinds.js" */

/**
 * @typedef {{message: string, help: Refusal["help"]}} PlainRefusal
 * @typedef {{request: Request, late: string[]}} Job `late` names the parts that are wanted after the answer, in order.
 * @typedef {{job: Job} | {data: string, value?: unknown, problem?: string}} ToWorker
 * @typedef {{answer: any} | {part: string, value: any} | {refusal: PlainRefusal} | {fault: string} | {begun: true} | {done: true}} Reply
 */

/**
 * A part of an answer that is a function is slow, or not always wanted. It is called once the rest has been sent.
 * @param {Job} job @param {(reply: Reply) => void} send
 */
export async function work({ request, late }, send) {
  send({ begun: true });
  try {
    const answer = await /** @type {(args: unknown) => any} */ (KINDS[request.kind])(request.args);
    send({ answer: withoutFunctions(answer) });
    for (const part of late) if (typeof answer[part] === "function") send({ part, value: await answer[part]() });
  } catch (error) {
    if (error instanceof Refusal) send({ refusal: { message: error.message, help: error.help } });
    else if (error instanceof OddsbookError) send({ refusal: { message: capitalised(error.message), help: {} } });
    else send({ fault: String(error instanceof Error ? error.stack : error) });
  }
  send({ done: true });
}

/** Their keys stay, to show what is to come. @param {unknown} answer */
function withoutFunctions(answer) {
  if (Object.getPrototypeOf(answer ?? 0) !== Object.prototype) return answer;
  const parts = Object.entries(Object(answer));
  return Object.fromEntries(parts.map(([name, part]) => [name, typeof part === "function" ? undefined : part]));
}

/** @param {Pick<MessagePort, "postMessage" | "onmessage">} page */
export function serve(page) {
  /** @type {Map<string, Promise<unknown>>} */
  const tables = new Map();
  /** @type {Map<string, (sent: {value?: unknown, problem?: string}) => void>} */
  const awaited = new Map();

  /** From a folder, only a page can load a script. @param {string} name */
  const fromPage = (name) =>
    new Promise((resolve, reject) => {
      awaited.set(name, ({ value, problem }) => {
        if (problem === undefined) return resolve(value);
        tables.delete(name);
        reject(new Refusal(problem));
      });
      page.postMessage({ needs: name });
    });
  loadDataWith((name) => {
    const table = tables.get(name) ?? fromPage(name);
    tables.set(name, table);
    return table;
  });

  const practice = [...PRACTICE_ROLLS, PRACTICE_PHRASE];
  const practise = async () => {
    const typed = practice.shift();
    if (!typed) return;
    await work({ request: { kind: "question", args: { typed } }, late: [] }, () => {});
    setTimeout(practise);
  };

  page.onmessage = (/** @type {MessageEvent<ToWorker>} */ { data: sent }) => {
    if (!("job" in sent)) return awaited.get(sent.data)?.(sent);
    practice.length = 0;
    work(sent.job, (reply) => page.postMessage(reply));
  };
  loadAhead().then(practise);
}
