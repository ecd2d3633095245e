// Added to pages by `oddsbook serve`, and never built into a site: reloads after a rebuild, or shows its error.
(() => {
  const version = document.currentScript?.dataset.version;
  const banner = document.createElement("pre");
  banner.id = "preview-error";
  banner.setAttribute("role", "alert");
  banner.style.cssText =
    "position:fixed;inset:auto 0 0;z-index:99;max-height:50vh;margin:0;padding:1rem;overflow:auto;" +
    "border:0;border-radius:0;background:#7a1d14;color:#fff;white-space:pre-wrap";
  document.getElementById("offline")?.remove(); // A saved copy would hide later edits.

  async function poll() {
    try {
      /** @type {{version: string, error: string}} */
      const status = await (await fetch("/.preview/status")).json();
      if (status.version !== version) return location.reload();
      const text = `${status.error}\n\nThis is the last good build. Fix the file and save.`;
      if (!status.error) banner.remove();
      else if (!banner.isConnected || banner.textContent !== text) {
        banner.textContent = text;
        document.body.append(banner);
      }
      setTimeout(poll, 250);
    } catch {
      setTimeout(poll, 2000); // The server has stopped, and may come back.
    }
  }
  poll();
})();
