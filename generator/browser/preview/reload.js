// Added to pages by `oddsbook serve`, and never built into a site. After a rebuild it reloads the page and links to
// what moved, or shows the error.
(() => {
  const REPORT = "/.preview/changes";
  const version = document.currentScript?.dataset.version;
  document.documentElement.dataset.preview = ""; // Turns saving off: a saved copy would hide later edits.

  const banner = document.createElement("pre");
  banner.id = "preview-error";
  banner.setAttribute("role", "alert");
  banner.style.cssText =
    "position:fixed;inset:auto 0 0;z-index:99;max-height:50vh;margin:0;padding:1rem;overflow:auto;" +
    "border:0;border-radius:0;background:#7a1d14;color:#fff;white-space:pre-wrap";

  const link = Object.assign(document.createElement("a"), { id: "preview-changes", href: REPORT });
  link.className = "on-screen";
  link.style.cssText =
    "position:sticky;bottom:1rem;z-index:98;display:block;width:fit-content;margin:0 1rem 1rem auto;" +
    "padding:0.6rem 1rem;border-radius:6px;background:var(--accent,#12607a);color:var(--paper,#fff)";

  /** @param {HTMLElement} part @param {string | false} text */
  function show(part, text) {
    if (!text) return part.remove();
    if (part.textContent !== text) part.textContent = text;
    if (!part.isConnected) document.body.append(part);
  }

  /** A page from a saved copy would come back for ever, so the preview's own worker must first remove that copy. */
  async function reload() {
    await (await navigator.serviceWorker?.getRegistration())?.update().catch(() => {});
    location.reload();
  }

  async function poll() {
    try {
      /** @type {{version: string, built: boolean, error: string, moved: string}} */
      const status = await (await fetch("/.preview/status")).json();
      if (status.version !== version) return await reload();
      const shown = status.built ? "This is the last good build. " : "";
      show(banner, status.error && `${status.error}\n\n${shown}Fix the file and save.`);
      show(link, location.pathname !== REPORT && status.moved && `See what moved: ${status.moved}`);
      setTimeout(poll, 250);
    } catch {
      setTimeout(poll, 2000); // The server has stopped, and may come back.
    }
  }
  poll();
})();
