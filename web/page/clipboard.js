// The clipboard. A page may read it freely only inside a paste event, so the app gets Ctrl+V then.

import { failed } from "./curtain.js";
import { readFile } from "./files.js";

const PICTURE = /^image\/(png|jpeg|webp|gif)$/;

/** @type {{ text: string, isTaken: boolean } | undefined} */
let pasting;

/**
 * Outside a paste the browser asks the user first, and on a plain http address it fails.
 * @returns {Promise<string>}
 */
export async function readText() {
  if (!pasting) return navigator.clipboard.readText();
  pasting.isTaken = true;
  return pasting.text;
}

/**
 * Inside a paste there is none: a pasted picture goes to the app as a dropped file does.
 * @param {number} limit
 * @returns {Promise<import("./files.js").Chosen | undefined>}
 */
export async function readPicture(limit) {
  if (pasting) return undefined;
  for (const item of await navigator.clipboard.read()) {
    const type = item.types.find((type) => PICTURE.test(type));
    if (type) return readFile(new File([await item.getType(type)], ""), limit);
  }
  return undefined;
}

/**
 * @param {import("./parlor.js").Page} page
 * @returns {void}
 */
export function followClipboard(page) {
  const options = { capture: true, signal: failed };
  let isHolding = false;
  /** @type {(event: KeyboardEvent) => void} */
  const key = (event) => {
    isHolding = event.ctrlKey || event.metaKey;
  };
  /** @type {(event: ClipboardEvent) => void} */
  const paste = (event) => {
    const text = event.clipboardData?.getData("text/plain") ?? "";
    // Copied cells come with a picture of themselves, so text goes first.
    const file = text ? undefined : event.clipboardData?.files[0];
    const offer = { text, isTaken: false };
    pasting = offer;
    if (file) page.offer(readFile(file, page.largestOffer()));
    else page.pressPaste(isHolding);
    pasting = undefined;
    // What no page of the app has taken goes on to the field that has the focus.
    if (file || offer.isTaken) {
      event.preventDefault();
      event.stopPropagation();
    }
  };
  addEventListener("keydown", key, options);
  addEventListener("keyup", key, options);
  addEventListener("paste", paste, options);
}
