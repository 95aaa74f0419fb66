// Tells the app what notches, bars and the soft keyboard cover.

import { failed } from "./curtain.js";
import { canvas, element } from "./dom.js";

// winit sizes the canvas by this where it exists, and Chromium gets it wrong while it emulates a device.
// Without it, the size is that in CSS times the pixel ratio, as in Safari.
Reflect.deleteProperty(ResizeObserverEntry.prototype, "devicePixelContentBoxSize");

/** @returns {number} The keyboard covers the visual viewport's lower part, and leaves the canvas be. */
function keyboardHeight() {
  if (!visualViewport || !(document.activeElement instanceof HTMLInputElement)) return 0;
  return Math.max(0, Math.round(canvas.clientHeight - visualViewport.height * visualViewport.scale));
}

/**
 * @param {import("./parlor.js").Page} page
 * @returns {void}
 */
export function followViewport(page) {
  const probe = element("outline");
  const tell = () => {
    if (failed.aborted) return;
    /** @type {(side: string) => number} */
    const inset = (side) => Number.parseFloat(getComputedStyle(probe).getPropertyValue(`padding-${side}`));
    page.setCovered(inset("top"), inset("right"), inset("bottom"), inset("left"), keyboardHeight());
  };
  // The probe's padding is the safe area, so its content changes size with that and with the window.
  new ResizeObserver(tell).observe(probe);
  visualViewport?.addEventListener("resize", tell);
  // The app moves the focus itself, and must not be called before it has finished.
  addEventListener("focusin", () => setTimeout(tell));
}
