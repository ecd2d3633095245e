// The saved copy, in the browser's cache. Pages and the service worker share this file.
// A copy is a list of packs, which publish/packs.py describes. A pack is stored only once it has matched its hash, and
// a copy is used only once all of its packs are stored.

/**
 * @typedef {{from: string, hash: string, bytes: number}} Pack `from` is the first path in it.
 * @typedef {{build: string, packs: Pack[]}} Copy
 */

export const PACK_LIST = "offline/packs.json";
const COPIES = "offline/saved.json";
const MOST_COPIES = 3; // The newest, and two more for pages that were left open. They share most of their packs.

/** @param {Pack[]} packs */
export function bytesIn(packs) {
  return packs.reduce((sum, pack) => sum + pack.bytes, 0);
}

export class Store {
  /** @param {string} scope The address of the top of the site. */
  constructor(scope) {
    this.scope = scope;
    this.name = `oddsbook packs ${scope}`;
  }

  /** @param {Pack} pack */
  address(pack) {
    return `${this.scope}offline/${pack.hash}.pack`;
  }

  /** @param {string} address */
  async read(address) {
    return caches.match(address, { cacheName: this.name }).catch(() => undefined);
  }

  /** @param {string} address @param {BodyInit} body */
  async write(address, body) {
    await (await caches.open(this.name)).put(address, new Response(body));
  }

  /** @param {string} address */
  async discard(address) {
    await (await caches.open(this.name)).delete(address);
  }

  /** Whether the reader has asked for a copy, even if it is not whole yet. */
  isWanted() {
    return caches.has(this.name);
  }

  async want() {
    await caches.open(this.name);
  }

  /** Newest first. @returns {Promise<Copy[]>} */
  async copies() {
    return (await (await this.read(this.scope + COPIES))?.json().catch(() => undefined)) ?? [];
  }

  async addresses() {
    const requests = (await this.isWanted()) ? await (await caches.open(this.name)).keys() : [];
    return new Set(requests.map((request) => request.url));
  }

  /** @param {Copy} copy */
  async missing(copy) {
    const stored = await this.addresses();
    return copy.packs.filter((pack) => !stored.has(this.address(pack)));
  }

  /** The copy in use, if the browser still has all of it. */
  async wholeCopy() {
    const [copy] = await this.copies();
    return copy && !(await this.missing(copy)).length ? copy : undefined;
  }

  /** One write makes the switch. @param {Copy} copy Its packs are all stored. */
  async use(copy) {
    const older = (await this.copies()).filter(({ build }) => build !== copy.build);
    const copies = [copy, ...older].slice(0, MOST_COPIES);
    await this.write(this.scope + COPIES, JSON.stringify(copies));
    const unused = await this.addresses();
    unused.delete(this.scope + COPIES);
    for (const pack of copies.flatMap(({ packs }) => packs)) unused.delete(this.address(pack));
    await Promise.all([...unused].map((address) => this.discard(address)));
  }

  async remove() {
    await caches.delete(this.name);
  }
}
