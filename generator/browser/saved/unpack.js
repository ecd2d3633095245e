// Takes a file out of a saved copy.

/** @import { Copy, Pack, Store } from "./store.js" */

const MOST_OPEN = 6;
const NEWLINE = 10;

/** @type {Map<string, Map<string, ArrayBuffer>>} The files of the packs that were read last, by the pack's hash. */
const open = new Map();

/** @param {Store} store @param {Copy} copy @param {string} path */
export async function savedFile(store, copy, path) {
  const pack = copy.packs.filter(({ from }) => from <= path).pop();
  if (!pack) return undefined;
  const files = open.get(pack.hash) ?? (await unpacked(store, pack));
  if (!files) return undefined;
  open.delete(pack.hash);
  open.set(pack.hash, files);
  if (open.size > MOST_OPEN) open.delete([...open.keys()][0]);
  return files.get(path);
}

/** @param {Store} store @param {Pack} pack */
async function unpacked(store, pack) {
  const stored = (await store.read(store.address(pack)))?.body;
  if (!stored) return undefined;
  let bytes;
  try {
    bytes = await new Response(stored.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
  } catch {
    await store.discard(store.address(pack)); // It is damaged. The next visit with a connection fetches it again.
    return undefined;
  }
  let end = new Uint8Array(bytes).indexOf(NEWLINE) + 1;
  /** @type {[string, number][]} */
  const contents = JSON.parse(new TextDecoder().decode(bytes.slice(0, end)));
  return new Map(contents.map(([path, length]) => [path, bytes.slice(end, (end += length))]));
}
