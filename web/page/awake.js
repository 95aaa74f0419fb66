// Keeps the screen on during a game. Where the browser refuses, it dims as it always does.

let isWanted = false;
/** @type {WakeLockSentinel | undefined} */
let lock;
let changes = Promise.resolve();

/** @returns {void} */
function settle() {
  const change = async () => {
    const isHeld = lock?.released === false;
    if (isWanted && !isHeld && !document.hidden) lock = await navigator.wakeLock?.request();
    if (!isWanted && isHeld) await lock?.release();
  };
  changes = changes.then(change).catch(() => {});
}

// The lock is lost whenever the page is hidden, and Safari gives one only after a tap.
document.addEventListener("visibilitychange", settle);
addEventListener("pointerup", settle, { capture: true });

/**
 * @param {boolean} awake
 * @returns {void}
 */
export function keepAwake(awake) {
  isWanted = awake;
  settle();
}
