// What the phone keeps, so that a reload puts it back in its place.

/**
 * @typedef {object} Ticket
 * @property {string} code
 * @property {string} token This phone's secret for that room.
 * @property {string} [host] Known once the room has let it in.
 * @property {number} made When, in milliseconds.
 */

/** A page that is opened without a code goes back into the last room for this long: a school day. */
const LASTS = 12 * 60 * 60 * 1000;

/**
 * @param {"ticket" | "name" | "language"} key
 * @returns {string | null}
 */
export function recall(key) {
  try {
    return localStorage.getItem(`parlor-join-${key}`);
  } catch (_blocked) {
    return null;
  }
}

/**
 * Where a browser stores nothing, the phone keeps its place until the page is closed.
 * @param {"ticket" | "name" | "language"} key
 * @param {string} value
 * @returns {void}
 */
export function keep(key, value) {
  try {
    localStorage.setItem(`parlor-join-${key}`, value);
  } catch (_blocked) {}
}

/** @returns {Ticket | undefined} */
function stored() {
  try {
    return JSON.parse(recall("ticket") || "") || undefined;
  } catch (_none) {
    return undefined;
  }
}

/** @returns {string} The code of the room that this phone was in today, if it was in one. */
export function lastCode() {
  const ticket = stored();
  return ticket && Date.now() - ticket.made < LASTS ? ticket.code : "";
}

/** @returns {void} The token is kept, in case the same code is typed again. */
export function forgetLastCode() {
  keep("ticket", JSON.stringify(Object.assign(stored() || {}, { made: 0 })));
}

/**
 * @param {string} code
 * @returns {Ticket} The one that is kept, if it is for that room.
 */
export function ticketFor(code) {
  const ticket = stored();
  if (ticket && ticket.code === code) return ticket;
  const bytes = Array.from(crypto.getRandomValues(new Uint8Array(16)));
  return { code, token: bytes.map((byte) => (256 + byte).toString(16).slice(1)).join(""), made: Date.now() };
}
