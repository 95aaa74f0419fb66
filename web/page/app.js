// Joins the running app to the page: what the browser says goes in, and what is on screen comes out.

import { followClipboard } from "./clipboard.js";
import { failed, raise } from "./curtain.js";
import { takeNews } from "./database.js";
import { canvas } from "./dom.js";
import { followDrops } from "./files.js";
import { addLaterFonts, cover } from "./fonts.js";
import { followHistory, showPlace } from "./history.js";
import { warmUp } from "./jobs.js";
import { leaveKeysToBrowser } from "./keys.js";
import { keepOffline } from "./offline.js";
import { followOutline, showOutline } from "./outline.js";
import { followViewport } from "./viewport.js";
import { speak } from "./words.js";

/** @typedef {import("./parlor.js").Page} Page */

/**
 * What the app says after it has drawn.
 * @typedef {object} Report
 * @property {string} place What follows `#` in the address of this screen.
 * @property {boolean} canGoBack
 * @property {string} language
 * @property {boolean} isShielded Whether the second tap of a pair would still be ignored.
 * @property {import("./outline.js").Part[]} parts
 */

/** How long a lost WebGL context may take to come back by itself, in milliseconds. */
const RESTORE_WAIT = 1500;

/** @type {(page: Page) => void} Called by the app, once. */
export let attach;

/** @type {Promise<Page>} */
export const started = new Promise((resolve) => {
  attach = resolve;
});

let isFirstReport = true;

/**
 * @param {string} json A {@link Report}.
 * @returns {Promise<void>}
 */
export async function drawn(json) {
  const page = await started;
  /** @type {Report} */
  const report = JSON.parse(json);
  speak(report.language);
  showOutline(report.parts);
  canvas.toggleAttribute("data-shielded", report.isShielded);
  showPlace(report.place, report.canGoBack);
  cover(page, report.parts.map(({ label, value }) => label + value).join(""));
  if (isFirstReport) {
    isFirstReport = false;
    raise();
    canvas.focus();
    performance.mark("home");
    await Promise.all([addLaterFonts(page), warmUp()]);
    await keepOffline();
  }
}

/**
 * @param {Page} page
 * @returns {void}
 */
function followVisibility(page) {
  const options = { signal: failed };
  const catchUp = () => takeNews() && page.catchUp();
  const tell = () => {
    if (!document.hidden) catchUp();
    page.setVisible(!document.hidden);
  };
  document.addEventListener("visibilitychange", tell, options);
  addEventListener("pagehide", () => page.setVisible(false), options);
  addEventListener("pageshow", tell, options);
  addEventListener("focus", catchUp, options);
  tell();
}

/**
 * A phone may take WebGL away from a page in the background. The address names the game, so a reload
 * goes back into it.
 * @returns {void}
 */
function followGraphics() {
  let isLost = false;
  const check = () => {
    setTimeout(() => isLost && !document.hidden && location.reload(), RESTORE_WAIT);
  };
  canvas.addEventListener("webglcontextlost", () => {
    isLost = true;
    check();
  });
  canvas.addEventListener("webglcontextrestored", () => {
    isLost = false;
  });
  document.addEventListener("visibilitychange", check);
}

started.then((page) => {
  followGraphics();
  followViewport(page);
  followHistory(page);
  followVisibility(page);
  followOutline(page);
  followDrops(page);
  followClipboard(page);
  leaveKeysToBrowser();
});
