// The controls for saving the site, and the watch for a newer build.

import { all, element, fill } from "./dom.js";
import { startDownloads } from "./downloads.js";
import { hideNotice } from "./notice.js";
import { SavedCopy } from "./saved-copy.js";
import { IS_HOSTED, IS_ONE_FILE, joinBuild, lookForNewerBuild, offerNewerBuild, ownBuild, ROOT } from "./scripts.js";
/** @import { Status } from "./saved-copy.js" */

const LOOK_AGAIN_MS = 2000;
const REMOVE_IT = "Remove the saved copy? The site will not open here, or be saved again, until you have a signal.";
const TROUBLES = {
  connection: "The connection was lost. What has arrived is kept.",
  host: "The site seems to be in the middle of an update. Try again in a few minutes.",
  space: "This device is short of space. Free some, then try again.",
};

export function startOffline() {
  joinBuild();
  startDownloads();
  const holder = document.getElementById("saving") ?? document.getElementById("offline") ?? element("p");
  if (IS_HOSTED) document.head.append(element("link", { rel: "manifest", href: `${ROOT}site.webmanifest` }));

  const obstacle = obstacleToSaving();
  if (obstacle) {
    fill(holder, [obstacle]);
    holder.hidden = holder.id !== "saving" && (!IS_HOSTED || isPreview());
    if (!isPreview()) whenReaderReturns(lookForNewerBuild);
    return;
  }
  const copy = startSaving(holder);
  copy.refresh().catch(() => {
    fill(holder, ["This browser does not let the site be saved here, perhaps because the window is private."]);
    holder.hidden = false;
  });
  whenReaderReturns(() => (copy.stored.wanted ? copy.refresh() : lookForNewerBuild()));
}

function isPreview() {
  return "preview" in document.documentElement.dataset;
}

function obstacleToSaving() {
  if (IS_ONE_FILE) return "This file holds the whole site, so it already works with no connection.";
  if (!IS_HOSTED) return "This copy is in a folder, so it already works with no connection.";
  if (isPreview()) return "Saving is off in the preview, where a saved copy would hide your edits.";
  if (!isSecureContext) return "To save this site for offline use, open it over https.";
  const canSave = "serviceWorker" in navigator && "DecompressionStream" in window && "locks" in navigator;
  return canSave ? "" : "This browser cannot save the site. It may be too old, or the window may be private.";
}

/** To the tab, to a connection, or to asking a question. @param {() => void} act */
function whenReaderReturns(act) {
  let last = -Infinity;
  const seldom = () => {
    if (document.hidden || performance.now() - last < LOOK_AGAIN_MS) return;
    last = performance.now();
    act();
  };
  document.addEventListener("visibilitychange", seldom);
  for (const field of all(document, "input, textarea")) field.addEventListener("focus", seldom);
  addEventListener("online", act);
}

/** @param {HTMLElement} holder */
function startSaving(holder) {
  const words = element("span", { role: "status" });
  const bar = element("progress", { "aria-label": "Saving" });
  const save = element("button", { type: "button" });
  const remove = element("button", { type: "button" });
  const keep = element("button", { type: "button" }, "Keep it");
  const confirm = element("button", { type: "button" }, "Yes, remove it");
  const actions = element("span", { class: "actions" }, save, remove);
  const question = element("span", { role: "alert" });
  const answers = element("span", { class: "actions" }, confirm, keep);
  /** @param {boolean} isAsking */
  const ask = (isAsking) => {
    question.textContent = isAsking ? REMOVE_IT : "";
    for (const part of [question, answers]) part.hidden = !isAsking;
    for (const part of [words, actions]) part.hidden = isAsking;
  };
  fill(holder, [words, question, bar, actions, answers]);
  ask(false);
  holder.classList.add("saving");
  holder.hidden = true;

  /** @type {string | undefined} */
  let savedBuild;
  const copy = new SavedCopy(new URL(ROOT || ".", location.href).href, (status) => {
    const { saved, wanted, bytes, bytesLeft, trouble } = status;
    const isSaving = bytesLeft !== undefined;
    const size = bytes ? ` (${megabytes(bytes)})` : "";
    say(words, sentence(status));
    say(save, isSaving ? "" : trouble ? "Try again" : saved ? "Save again" : `Save for offline${size}`);
    say(remove, saved ? "Remove" : isSaving || wanted ? "Cancel" : "");
    for (const button of [save, remove]) button.hidden = !button.textContent;
    bar.hidden = !isSaving;
    if (isSaving && bytes) Object.assign(bar, { max: bytes, value: bytes - bytesLeft });
    holder.hidden = false;
    if (saved && saved.build !== savedBuild) offerIfNewer((savedBuild = saved.build));
  });
  save.onclick = () => copy.save();
  remove.onclick = () => {
    if (!copy.stored.saved) return copy.remove(); // It only cancels the saving.
    ask(true);
    keep.focus();
  };
  keep.onclick = () => {
    ask(false);
    remove.focus();
  };
  confirm.onclick = (event) => {
    if (event.detail > 1) return; // The second half of a double tap is no answer.
    ask(false);
    copy.remove();
  };
  // A browser gives no word when it clears a cache.
  setInterval(() => copy.stored.saved && !document.hidden && copy.look(), LOOK_AGAIN_MS);
  return copy;
}

/** A live region is read out whenever it is written. @param {HTMLElement} part @param {string} text */
function say(part, text) {
  if (part.textContent !== text) part.textContent = text;
}

/** @param {Status} status */
function sentence({ saved, wanted, lost, bytesLeft, trouble }) {
  if (bytesLeft !== undefined) return saved ? "Updating the saved copy…" : "Saving…";
  if (trouble)
    return `${saved ? "The copy on this device works, but was not updated." : "Saving stopped."} ${TROUBLES[trouble]}`;
  if (saved) return "Saved for offline use.";
  if (wanted) return "The copy on this device is not whole yet.";
  return lost ? "The browser has cleared the copy on this device." : "";
}

/** @param {number} bytes */
function megabytes(bytes) {
  return `${Math.max(0.1, bytes / 1e6).toFixed(1)} MB`;
}

/** @param {string} savedBuild */
async function offerIfNewer(savedBuild) {
  const own = await ownBuild().catch(() => undefined);
  if (own?.build === savedBuild) hideNotice();
  // A page that came from the host, past the copy, is the newer of the two.
  else if (own && navigator.serviceWorker.controller) offerNewerBuild("A newer build is saved.");
}
