// Makes the browser's Back the app's Back, and keeps the screen's name in the address.
//
// The history has an entry for Home and one above it for wherever else the app is. Back steps down to
// Home's entry, the app goes back one step, and unless it is then on Home the page steps up again. It
// steps up and does not push, because browsers skip entries that were pushed without a tap.

import { failed } from "./curtain.js";

/** How far the present entry is above Home's. */
let depth = 0;
let hasEntryAbove = false;
/** Whether the next change of entry is the page's own doing. */
let isTravelling = false;
/** The app's last report, unless it has been told to move since. */
let wanted = /** @type {{ place: string, canGoBack: boolean } | undefined} */ (undefined);

/**
 * @param {string} place
 * @returns {string}
 */
function address(place) {
  return location.pathname + location.search + (place && `#${place}`);
}

/** @returns {void} */
function settle() {
  if (isTravelling || !wanted) return;
  const { place, canGoBack } = wanted;
  if (canGoBack && depth === 0 && !hasEntryAbove) {
    depth = 1;
    history.pushState({ depth }, "", address(place));
  } else if (canGoBack !== depth > 0) {
    isTravelling = true;
    history.go(canGoBack ? 1 : -depth);
  } else if (location.hash.slice(1) !== place) {
    history.replaceState({ depth }, "", address(place));
  }
}

/**
 * @param {string} place
 * @param {boolean} canGoBack
 * @returns {void}
 */
export function showPlace(place, canGoBack) {
  wanted = { place, canGoBack };
  settle();
}

/**
 * @param {import("./parlor.js").Page} page
 * @returns {void}
 */
export function followHistory(page) {
  page.open(location.hash.slice(1));
  depth = history.state?.depth ?? 0;
  if (depth === 0) history.replaceState({ depth }, "", address(""));

  /** @type {(event: PopStateEvent) => void} */
  const arrive = ({ state }) => {
    const from = depth;
    // An entry without a state is an address that the user has typed.
    depth = state?.depth ?? from + 1;
    if (!state) history.replaceState({ depth }, "");
    hasEntryAbove = depth < from;
    if (isTravelling) {
      isTravelling = false;
      return settle();
    }
    wanted = undefined;
    if (depth < from) page.back();
    else page.open(location.hash.slice(1));
  };
  addEventListener("popstate", arrive, { signal: failed });
  // While the page was away, another may have taken the place of the entry above.
  addEventListener("pagehide", () => {
    hasEntryAbove = false;
  });
}
