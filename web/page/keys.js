// Leaves the browser its own shortcuts. Slint would swallow every key, reload and zoom among them.

/** With Ctrl or Cmd, these edit text or undo a move. Letters go by their place, for any layout. */
const EDITING = /^(Key[AZY]|Arrow\w+|Home|End|Backspace|Delete|(Control|Meta|Shift)(Left|Right))$/;

/**
 * @param {KeyboardEvent} event
 * @returns {boolean}
 */
function isBrowsers(event) {
  if (/^F\d+$/.test(event.key)) return true;
  // Alt types letters as AltGr, and in a field on a Mac.
  if (event.getModifierState("AltGraph")) return false;
  if (event.ctrlKey || event.metaKey) return !EDITING.test(event.code) && !/^[azy]$/i.test(event.key);
  return event.altKey && event.key !== "Alt" && !(event.target instanceof HTMLInputElement);
}

/** @returns {void} */
export function leaveKeysToBrowser() {
  addEventListener("keydown", (event) => isBrowsers(event) && event.stopPropagation(), { capture: true });
}
