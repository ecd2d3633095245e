// Fetches a copy, pack by pack. What has arrived stays, so saving that was cut off goes on from there.

import { bytesIn, PACK_LIST } from "./store.js";
/** @import { Copy, Pack, Store } from "./store.js" */

const AT_ONCE = 6;
const SILENCE_MS = 30_000; // A connection that is lost may never say so.

/** The host's files do not match its own list, as in the middle of an upload. */
export class Mismatch extends Error {}

/** What the host has now. @param {string} scope @param {AbortSignal} [signal] @returns {Promise<Copy>} */
export async function publishedCopy(scope, signal) {
  const copy = await new Response(await fetchWhole(scope + PACK_LIST, "no-cache", signal)).json().catch(() => {});
  if (!copy?.packs?.length) throw new Mismatch();
  return copy;
}

/**
 * Stores what is missing of a copy, and then puts it to use.
 * @param {Store} store @param {Copy} copy
 * @param {{signal?: AbortSignal, onProgress?: (bytesLeft: number) => void}} options
 */
export async function download(store, copy, { signal, onProgress } = {}) {
  const waiting = (await store.missing(copy)).sort((a, b) => a.bytes - b.bytes);
  let left = bytesIn(waiting);
  onProgress?.(left);

  async function work() {
    for (let pack; (pack = waiting.pop());) {
      const bytes = await fetchWhole(store.address(pack), "no-store", signal, (count) => onProgress?.((left -= count)));
      if (!(await matches(pack, bytes))) throw new Mismatch();
      signal?.throwIfAborted();
      await store.write(store.address(pack), bytes);
    }
  }
  for (const result of await Promise.allSettled(Array.from({ length: AT_ONCE }, work))) {
    if (result.status === "rejected") throw result.reason;
  }
  signal?.throwIfAborted();
  if ((await store.missing(copy)).length) throw new Error("The cache was cleared meanwhile");
  await store.use(copy);
}

/** Drops each stored pack that no longer matches its hash. @param {Store} store @param {Copy} copy */
export async function dropDamaged(store, copy) {
  for (const pack of copy.packs) {
    const bytes = await (await store.read(store.address(pack)))?.arrayBuffer().catch(() => undefined);
    if (!bytes || !(await matches(pack, bytes))) await store.discard(store.address(pack));
  }
}

/** @param {Pack} pack @param {ArrayBuffer} bytes */
async function matches(pack, bytes) {
  const hash = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  return Array.from(hash, (byte) => byte.toString(16).padStart(2, "0"))
    .join("")
    .startsWith(pack.hash);
}

/** @param {string} address @param {RequestCache} cache @param {AbortSignal} [signal] @param {(count: number) => void} [onBytes] */
async function fetchWhole(address, cache, signal, onBytes) {
  signal?.throwIfAborted();
  const request = new AbortController();
  const stop = () => request.abort();
  signal?.addEventListener("abort", stop);
  let timer = setTimeout(stop, SILENCE_MS);
  try {
    const response = await fetch(address, { cache, signal: request.signal });
    if (response.status === 204) throw new Error("No connection"); // The service worker's way to say so.
    if (!response.ok || !response.body) throw new Mismatch();
    const reader = response.body.getReader();
    const chunks = [];
    for (let chunk; (chunk = (await reader.read()).value);) {
      clearTimeout(timer);
      timer = setTimeout(stop, SILENCE_MS);
      chunks.push(chunk);
      onBytes?.(chunk.length);
    }
    return await new Blob(chunks).arrayBuffer();
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", stop);
  }
}
