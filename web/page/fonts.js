// Gives the app its fonts: a few before Home, the rest of its own after, and other scripts when met.

import { LATER_FONTS, SCRIPT_FONTS } from "./contents.js";
import { failed } from "./curtain.js";
import { download, locate } from "./download.js";

/** @typedef {import("./parlor.js").Page} Page */
/** @typedef {import("./download.js").Asset & { family: string }} Font */
/** @typedef {Font & { letters: string }} ScriptFont `letters` is a pattern for what it may have. */

/** These fonts outlive a version, so they are not in its cache. */
const CACHE = "parlor-fonts";
/** After a failed download, the next try waits this many milliseconds. */
const RETRY_AFTER = 10_000;

/** @type {Set<ScriptFont>} */
const untried = new Set(SCRIPT_FONTS);
let onScreen = "";
/** Fonts are added one at a time, since the first may leave no need for the second. */
let isBusy = true;

/**
 * @param {Page} page
 * @param {Font[]} fonts
 * @param {(Uint8Array | undefined)[]} contents
 * @returns {void}
 */
export function addFonts(page, fonts, contents) {
  for (const [at, { family }] of fonts.entries()) {
    const content = contents[at];
    if (content && !failed.aborted) page.addFont(family, content);
  }
}

/**
 * @param {Page} page
 * @returns {Promise<void>}
 */
export async function addLaterFonts(page) {
  const downloads = LATER_FONTS.map((font) => download(font).catch(() => undefined));
  addFonts(page, LATER_FONTS, await Promise.all(downloads));
  isBusy = false;
  cover(page, onScreen);
}

/**
 * There are no caches on a plain http address, or where storage is forbidden.
 * @param {Font} font
 * @returns {Promise<Uint8Array>}
 */
async function downloadOnce(font) {
  const cache = await globalThis.caches?.open(CACHE).catch(() => undefined);
  const kept = await cache?.match(locate(font.path));
  if (kept) return new Uint8Array(await kept.arrayBuffer());
  const content = await download(font);
  await cache?.put(locate(font.path), new Response(content)).catch(() => {});
  return content;
}

/**
 * Finds fonts for whatever in `text` would be drawn as boxes.
 * @param {Page} page
 * @param {string} text All that is on screen.
 * @returns {Promise<void>}
 */
export async function cover(page, text) {
  onScreen = text;
  if (isBusy || failed.aborted) return;
  const lacking = page.lacking([...new Set(text)].join(""));
  const font = [...untried].find(({ letters }) => new RegExp(letters, "u").test(lacking));
  if (!font) return;
  isBusy = true;
  try {
    addFonts(page, [font], [await downloadOnce(font)]);
  } catch {
    setTimeout(() => untried.add(font) && cover(page, onScreen), RETRY_AFTER);
  }
  untried.delete(font);
  isBusy = false;
  await cover(page, onScreen);
}
