// The plain HTML in front of the canvas: the logo with the download's progress, or why there is no app.

import { element } from "./dom.js";
import { say } from "./words.js";

const stop = new AbortController();

/** Fires when the app has failed, and must not be called any more. */
export const failed = stop.signal;

/**
 * @param {number} share From 0 to 1.
 * @returns {void}
 */
export function showProgress(share) {
  if (failed.aborted) return;
  element("progress").setAttribute("value", String(share));
  element("message").textContent ||= say("loading");
}

/** @returns {void} */
export function raise() {
  if (!failed.aborted) element("curtain").hidden = true;
}

/**
 * Only the first failure is shown: those after it are its echoes.
 * @param {import("./words.js").Phrase} phrase
 * @param {string} [cause] For whoever reports the fault.
 * @returns {void}
 */
export function showFailure(phrase, cause = "") {
  if (failed.aborted) return;
  stop.abort();
  element("stage").hidden = true;
  element("curtain").hidden = false;
  element("progress").hidden = true;
  element("message").textContent = say(phrase);
  Object.assign(element("cause"), { textContent: cause, hidden: !cause });
  Object.assign(element("reload"), { textContent: say("reload"), hidden: false });
  element("reload").addEventListener("click", () => location.reload());
  element("reload").focus();
}

/**
 * @param {string} cause
 * @returns {void}
 */
export function showCrash(cause) {
  showFailure("crash", cause);
}
