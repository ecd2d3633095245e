// Served by `oddsbook serve` in place of the service worker. A copy saved earlier from the same port would hide every
// edit, so this takes over from that copy's worker, removes the copy and itself, and reloads its pages.

const remover = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

async function removeSavedCopy() {
  const { scope } = remover.registration;
  const stores = (await caches.keys()).filter((name) => name.startsWith("oddsbook ") && name.endsWith(` ${scope}`));
  await Promise.all(stores.map((name) => caches.delete(name)));
  await remover.registration.unregister();
  // Not awaited: a navigation waits for this worker to finish starting.
  for (const page of await remover.clients.matchAll({ type: "window" })) page.navigate(page.url).catch(() => {});
}

remover.addEventListener("install", () => remover.skipWaiting());
remover.addEventListener("activate", (event) => event.waitUntil(removeSavedCopy()));
