// Files in, from the chooser or a drop, and out, as downloads.

import { failed } from "./curtain.js";

/** @typedef {{ name: string, bytes: Uint8Array }} Chosen */

/** How long a download's address stays valid, in milliseconds. Safari asks the user before it reads. */
const DOWNLOAD_WAIT = 600_000;

/**
 * Held here, because Safari forgets a chooser whose element has been collected.
 * @type {HTMLInputElement | undefined}
 */
let chooser;

/**
 * @param {File} file
 * @param {number} limit A longer file is cut one byte after this many.
 * @returns {Promise<Chosen>}
 */
export async function readFile(file, limit) {
  return { name: file.name, bytes: new Uint8Array(await file.slice(0, limit + 1).arrayBuffer()) };
}

/**
 * @param {number} limit
 * @returns {Promise<Chosen | undefined>}
 */
export async function choose(limit) {
  chooser?.dispatchEvent(new Event("cancel"));
  const input = Object.assign(document.createElement("input"), { type: "file" });
  chooser = input;
  await new Promise((resolve) => {
    input.addEventListener("change", resolve);
    input.addEventListener("cancel", resolve);
    input.click();
  });
  const file = input.files?.[0];
  return file && readFile(file, limit);
}

/**
 * @param {string} name
 * @param {Uint8Array<ArrayBuffer>} bytes
 * @returns {Promise<void>}
 */
export async function download(name, bytes) {
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_WAIT);
}

/**
 * @param {import("./parlor.js").Page} page
 * @returns {void}
 */
export function followDrops(page) {
  addEventListener("dragover", (event) => event.preventDefault(), { signal: failed });
  /** @type {(event: DragEvent) => void} */
  const drop = (event) => {
    event.preventDefault();
    const file = event.dataTransfer?.files[0];
    if (file) page.offer(readFile(file, page.largestOffer()));
  };
  addEventListener("drop", drop, { signal: failed });
}
