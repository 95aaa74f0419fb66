// Has the service worker keep the site, and look for a new version.

import { locate } from "./download.js";

/**
 * A plain http address has no service worker, and neither has a browser that forbids storage. Parlor
 * then plays, but needs the network at each start.
 * @returns {Promise<void>}
 */
export async function keepOffline() {
  try {
    const registration = await navigator.serviceWorker.register(locate("../service-worker.js"));
    registration.active?.postMessage(locate("./").href);
    // An installed app can stay open for weeks.
    document.addEventListener("visibilitychange", () => {
      if (!document.hidden && navigator.onLine) registration.update().catch(() => {});
    });
  } catch {}
}
