// Sends requests to workers, so that typing never waits for an answer. engine/worker.js has the other side.

import { loadAhead, loadData } from "../engine/data.js";
import { Refusal } from "../engine/refusal.js";
/** @import { KINDS, Request } from "../engine/answers/kinds.js" */
/** @import { Job, Reply } from "../engine/worker.js" */

const PATIENCE_MS = 150; // A new question waits this long for a dropped one, and then goes to another worker.
const GRACE_MS = 600; // More for the dropped one. On a slow phone, it may only be compiling what the next one needs too.
const MOST_IDLE = 2;

/** @typedef {{job: Job, onReply: (reply: Reply) => void, onFinish: () => void}} Task */

/** @type {Runner[]} */
const idle = [];
/** @type {string | undefined} */
let program;

/** One worker, which runs one job at a time. */
class Runner {
  /** @type {Task | undefined} */
  running;
  isAbandoned = false;
  isOverdue = false;
  clock = 0;
  tablesAwaited = 0;
  /** @type {Worker | MessagePort | undefined} */
  port;

  constructor() {
    this.start();
    loadAhead();
  }

  /** A page opened from a folder cannot start a worker from a file, so this one is made from the engine's text. */
  async start() {
    let engine;
    try {
      engine = await loadData("engine");
      program ??= URL.createObjectURL(new Blob([`(${engine})(self);`], { type: "text/javascript" }));
      const worker = new Worker(program);
      worker.onerror = this.workInThePage.bind(this, engine);
      this.connect(worker);
    } catch (error) {
      if (engine) return this.workInThePage(engine);
      if (idle.includes(this)) idle.splice(idle.indexOf(this), 1); // The next question tries to load it again.
      if (!this.isAbandoned)
        this.running?.onReply({ refusal: { message: /** @type {Refusal} */ (error).message, help: {} } });
      this.finish();
    }
  }

  /** Where a host's security policy forbids the worker. @param {(port: MessagePort) => void} engine */
  workInThePage(engine) {
    const { port1, port2 } = new MessageChannel();
    this.stop();
    engine(port2);
    this.connect(port1);
  }

  /** @param {Worker | MessagePort} port */
  connect(port) {
    this.port = port;
    port.onmessage = (/** @type {MessageEvent} */ { data: sent }) =>
      "needs" in sent ? this.supply(sent.needs) : this.receive(sent);
    if (this.running) port.postMessage({ job: this.running.job });
  }

  stop() {
    if (this.port instanceof Worker) this.port.terminate();
    else this.port?.close();
  }

  /** @param {Task} task */
  run(task) {
    Object.assign(this, { running: task, isAbandoned: false, isOverdue: false });
    this.port?.postMessage({ job: task.job });
  }

  abandon() {
    this.isAbandoned = true;
    if (!this.isOverdue || !this.running) return;
    const { onFinish } = this.running;
    this.running.onFinish = () => {};
    clearTimeout(this.clock);
    this.clock = setTimeout(() => {
      this.stop();
      this.finish();
    }, GRACE_MS);
    onFinish();
  }

  /** Only work counts against a job. Ending a worker that is starting, or waiting for data, would gain nothing. */
  startClock() {
    clearTimeout(this.clock);
    if (!this.running || this.tablesAwaited) return;
    this.clock = setTimeout(() => {
      this.isOverdue = true;
      prepareToAsk();
      if (this.isAbandoned) this.abandon();
    }, PATIENCE_MS);
  }

  finish() {
    const { running } = this;
    clearTimeout(this.clock);
    this.running = undefined;
    running?.onFinish();
  }

  /** @param {Reply} reply */
  receive(reply) {
    if (!this.running) return;
    if ("begun" in reply) this.startClock();
    else if ("done" in reply) {
      if (idle.push(this) > MOST_IDLE) idle.shift()?.stop();
      this.finish();
    } else if (!this.isAbandoned) this.running.onReply(reply);
  }

  /** @param {string} name */
  async supply(name) {
    clearTimeout(this.clock);
    this.tablesAwaited++;
    const sent = await loadData(name).then(
      (value) => ({ value }),
      (error) => ({ problem: error.message }),
    );
    this.port?.postMessage({ data: name, ...sent });
    this.tablesAwaited--;
    this.startClock();
  }
}

/** Call this when a question is likely, so that its answer does not wait for a worker to start. */
export function prepareToAsk() {
  if (!idle.length) idle.push(new Runner());
}

/** Asks one question at a time. A new one drops the last, whose promise is then never settled. */
export class Asker {
  /** @type {Runner | undefined} */
  runner;
  /** @type {Omit<Task, "onFinish"> | undefined} It waits for the runner, so that fast typing starts no crowd of workers. */
  waiting;

  drop() {
    this.waiting = undefined;
    this.runner?.abandon();
  }

  sendWaiting() {
    const { waiting } = this;
    this.waiting = undefined;
    this.runner = waiting && (idle.pop() ?? new Runner());
    if (waiting) this.runner?.run({ ...waiting, onFinish: () => this.sendWaiting() });
  }

  /**
   * @template {Request} Asked
   * @param {Asked} request
   * @param {Record<string, (value: any) => void>} late What to do with each late part of the answer, in order.
   * @returns {Promise<Awaited<ReturnType<typeof KINDS[Asked["kind"]]>>>}
   */
  ask(request, late = {}) {
    this.drop();
    const job = { request, late: Object.keys(late) };
    return new Promise((resolve, reject) => {
      /** @param {Reply} reply */
      const onReply = (reply) => {
        if ("answer" in reply) resolve(reply.answer);
        else if ("part" in reply) late[reply.part](reply.value);
        else if ("refusal" in reply) reject(new Refusal(reply.refusal.message, reply.refusal.help));
        else if ("fault" in reply) {
          console.error(reply.fault);
          reject(new Refusal("Something went wrong in working that out. Try asking it another way."));
        }
      };
      this.waiting = { job, onReply };
      if (!this.runner) this.sendWaiting();
    });
  }
}
