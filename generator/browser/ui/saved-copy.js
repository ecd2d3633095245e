// Saves the site on the device, keeps that copy up to date, and knows what state it is in.

import { download, dropDamaged, Mismatch, publishedCopy } from "../saved/download.js";
import { bytesIn, Store } from "../saved/store.js";
/** @import { Copy } from "../saved/store.js" */

/**
 * @typedef {object} Status
 * @property {Copy} [saved] The copy that would be served now, with no connection.
 * @property {boolean} wanted The reader asked for a copy, and the browser has kept at least part of it.
 * @property {boolean} lost The browser has cleared a copy.
 * @property {number} [bytes] The size of what the host has.
 * @property {number} [bytesLeft] Only while saving.
 * @property {"connection" | "host" | "space"} [trouble] Why saving stopped.
 */

const RETRY_MS = [2000, 5000, 15_000, 60_000];

export class SavedCopy {
  /** @type {Copy | undefined} */
  published;
  /** @type {number | undefined} */
  bytesLeft;
  /** @type {Status["trouble"]} */
  trouble;
  /** @type {{done: Promise<void>, stop: AbortController} | undefined} */
  running;
  failures = 0;
  retry = 0;
  /** @type {Omit<Status, "bytes" | "bytesLeft" | "trouble">} */
  stored = { wanted: false, lost: false };

  /** @param {string} scope @param {(status: Status) => void} onChange */
  constructor(scope, onChange) {
    this.store = new Store(scope);
    this.onChange = onChange;
    this.otherTabs = new BroadcastChannel(this.store.name);
    this.otherTabs.onmessage = ({ data }) => {
      if (data === "removing") this.stop();
      else this.look();
    };
  }

  async registration() {
    const found = await navigator.serviceWorker.getRegistration(this.store.scope);
    return found?.scope === this.store.scope ? found : undefined;
  }

  /** Asks the browser what it really holds. Nothing is remembered, because it may clear the cache at any time. */
  async look() {
    const { store } = this;
    const [registration, wanted, copy] = await Promise.all([this.registration(), store.isWanted(), store.wholeCopy()]);
    this.stored = { saved: registration?.active ? copy : undefined, wanted, lost: Boolean(registration) && !wanted };
    this.tell();
  }

  tell() {
    const { stored, published, bytesLeft, trouble } = this;
    this.onChange({ ...stored, bytes: published && bytesIn(published.packs), bytesLeft, trouble });
  }

  /** Goes on with a copy that the reader has asked for. Otherwise it only finds out the size. */
  async refresh() {
    await this.look();
    if (this.stored.wanted) return this.update(false);
    this.published = await publishedCopy(this.store.scope).catch(() => this.published);
    this.tell();
  }

  async save() {
    navigator.storage?.persist?.();
    await this.stop();
    await this.update(true);
  }

  async remove() {
    this.otherTabs.postMessage("removing");
    await this.stop();
    await this.alone(undefined, async () => {
      await (await this.registration())?.unregister();
      await this.store.remove();
    });
    this.trouble = undefined;
    this.otherTabs.postMessage("changed");
    await this.look();
  }

  async stop() {
    this.running?.stop.abort();
    await this.running?.done;
    clearTimeout(this.retry);
  }

  /** @param {boolean} asked By the reader, just now. */
  update(asked) {
    const stop = new AbortController();
    this.running ??= { stop, done: this.attempt(asked, stop.signal).finally(() => (this.running = undefined)) };
    return this.running.done;
  }

  /** @param {boolean} asked @param {AbortSignal} signal */
  async attempt(asked, signal) {
    clearTimeout(this.retry);
    if (asked) this.progress(this.published ? bytesIn(this.published.packs) : 0);
    try {
      if (asked) await this.store.want();
      await this.alone(signal, () => this.bringUpToDate(asked, signal));
      this.trouble = undefined;
      this.failures = 0;
    } catch (error) {
      // Finding no connection is what a saved copy is for, and no trouble.
      const wasNeeded = this.bytesLeft !== undefined || !this.stored.saved;
      if (wasNeeded && !signal.aborted) this.failed(error);
    }
    this.bytesLeft = undefined;
    await this.look();
  }

  /** @param {boolean} asked @param {AbortSignal} signal */
  async bringUpToDate(asked, signal) {
    const { store } = this;
    if (!(await store.isWanted())) return;
    const copy = (this.published = await publishedCopy(store.scope, signal));
    if (asked) await dropDamaged(store, copy);
    if (!(await this.registration())?.active) await startWorker(store.scope);
    if ((await store.wholeCopy())?.build !== copy.build) {
      await download(store, copy, { signal, onProgress: (bytesLeft) => this.progress(bytesLeft) });
      this.otherTabs.postMessage("changed");
    }
  }

  /** @param {number} bytesLeft */
  progress(bytesLeft) {
    this.bytesLeft = bytesLeft;
    this.tell();
  }

  /** @param {unknown} error */
  failed(error) {
    const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
    this.trouble = isFull ? "space" : error instanceof Mismatch ? "host" : "connection";
    const wait = RETRY_MS[this.failures++];
    if (wait && !isFull) this.retry = setTimeout(() => this.update(false), wait);
  }

  /** One tab at a time changes the copy. @param {AbortSignal | undefined} signal @param {() => Promise<void>} work */
  alone(signal, work) {
    return navigator.locks.request(this.store.name, { signal }, work);
  }
}

/** @param {string} scope */
async function startWorker(scope) {
  const registration = await navigator.serviceWorker.register(`${scope}service-worker.js`, { updateViaCache: "none" });
  const worker = registration.installing ?? registration.waiting;
  if (!worker) return;
  await new Promise((resolve, reject) => {
    worker.onstatechange = () => {
      if (worker.state === "activated") resolve(undefined);
      if (worker.state === "redundant") reject(new Error("The service worker did not start"));
    };
  });
}
