// Loads the app and starts it, or says why not.

import { started } from "./app.js";
import { APP, FIRST_FONTS } from "./contents.js";
import { showCrash, showFailure, showProgress } from "./curtain.js";
import * as database from "./database.js";
import { download } from "./download.js";
import { addFonts } from "./fonts.js";
import start from "./parlor.js";
import { speak } from "./words.js";

/** @returns {boolean} */
function hasGraphics() {
  const context = document.createElement("canvas").getContext("webgl2");
  context?.getExtension("WEBGL_lose_context")?.loseContext();
  return context !== null;
}

/** @returns {Promise<Uint8Array<ArrayBuffer>[]>} The app, and then its first fonts. */
function downloadAll() {
  const assets = [APP, ...FIRST_FONTS];
  const total = assets.reduce((sum, { size }) => sum + size, 0);
  let arrived = 0;
  /** @type {(bytes: number) => void} */
  const count = (bytes) => {
    arrived += bytes;
    showProgress(arrived / total);
  };
  return Promise.all(assets.map((asset) => download(asset, count)));
}

/** @returns {Promise<void>} */
async function load() {
  if (!hasGraphics()) return showFailure("noGraphics");
  const opened = database.open();
  const [app, ...fonts] = await downloadAll().catch((error) => {
    showFailure("noDownload", String(error));
    return [];
  });
  if (!app) return;
  let module;
  try {
    module = await WebAssembly.compile(app);
  } catch (error) {
    return showFailure("tooOld", String(error));
  }
  await opened;
  started.then((page) => addFonts(page, FIRST_FONTS, fonts));
  await start({ module_or_path: module });
}

speak(navigator.language);
showProgress(0);
// A panic reports itself. This is for running out of memory or of stack.
addEventListener("error", ({ error }) => {
  if (error instanceof WebAssembly.RuntimeError || error instanceof RangeError) {
    showCrash(String(error));
  }
});
load().catch((error) => showCrash(String(error)));
