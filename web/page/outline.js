// Lays unseen, labelled elements over the canvas, for screen readers and for the tests.

import { failed } from "./curtain.js";
import { canvas, element } from "./dom.js";

/**
 * A control, a text or a picture of the app.
 * @typedef {object} Part
 * @property {string} key Stays the same for as long as the part exists.
 * @property {string} role As Slint names it.
 * @property {string} id Its `accessible-id`.
 * @property {string} label
 * @property {string} description
 * @property {string} value The text in a field.
 * @property {string} live `polite` or `assertive` if a change of its label is to be said.
 * @property {boolean} checked
 * @property {boolean} disabled
 * @property {boolean} focused
 * @property {boolean} inSight False if it has been scrolled away.
 * @property {[number, number, number, number]} area Left, top, width and height of what is in sight.
 */

/** The ARIA roles of those parts that are more than text. */
const ROLES = new Map([
  ["button", "button"],
  ["checkbox", "checkbox"],
  ["groupbox", "heading"],
  ["image", "img"],
  ["radio-button", "radio"],
  ["switch", "switch"],
  ["text-input", "textbox"],
]);

const outline = element("outline");
/** @type {Map<string, { node: HTMLElement, part: Part }>} */
let shown = new Map();

/**
 * @param {HTMLElement} node
 * @param {Part} part
 * @returns {void}
 */
function describe(node, part) {
  const role = ROLES.get(part.role);
  const [left, top, width, height] = part.area;
  const attributes = {
    id: part.key,
    role,
    style: `left:${left}px;top:${top}px;width:${width}px;height:${height}px`,
    "aria-label": role && part.label,
    "aria-description": part.description,
    "aria-checked": /^(checkbox|radio|switch)$/.test(role ?? "") && String(part.checked),
    "aria-disabled": part.disabled && "true",
    "aria-level": role === "heading" && "2",
    "data-id": part.id,
    "data-in-sight": part.inSight && "true",
  };
  for (const [name, value] of Object.entries(attributes)) {
    if (!value) node.removeAttribute(name);
    else if (node.getAttribute(name) !== value) node.setAttribute(name, value);
  }
  const text = role === "textbox" ? part.value : part.label;
  if (node.textContent !== text) node.textContent = text;
}

/**
 * A live region must be in the page before it changes, so the parts speak through two that always are.
 * @param {Part[]} parts
 * @returns {void}
 */
function announce(parts) {
  const changed = parts.filter(({ key, label }) => label !== shown.get(key)?.part.label);
  for (const urgency of ["polite", "assertive"]) {
    const news = changed.filter(({ live, label }) => live === urgency && label);
    if (news.length > 0) element(urgency).textContent = news.map(({ label }) => label).join("\n");
  }
}

/**
 * Elements are kept and moved as little as can be, or a screen reader would lose its place.
 * @param {Part[]} all
 * @returns {void}
 */
export function showOutline(all) {
  announce(all);
  const labelled = all.filter(({ label, value }) => label || value);
  // A control's own caption would have its label said twice.
  const parts = labelled.filter(
    ({ role, label }, at) => ROLES.has(role) || label !== labelled[at - 1]?.label,
  );
  /** @type {(part: Part) => HTMLElement} */
  const nodeOf = ({ key }) => shown.get(key)?.node ?? document.createElement("div");
  const next = new Map(parts.map((part) => [part.key, { node: nodeOf(part), part }]));
  for (const [key, { node }] of shown) if (!next.has(key)) node.remove();
  let place = outline.firstElementChild;
  for (const { node, part } of next.values()) {
    describe(node, part);
    if (node === place) place = node.nextElementSibling;
    else outline.insertBefore(node, place);
  }
  shown = next;

  const focus = parts.find(({ focused }) => focused);
  canvas.setAttribute("aria-activedescendant", focus?.key ?? "");
  // Slint's own hidden field has the browser's focus while the user types.
  document.querySelector("#stage > input")?.setAttribute("aria-label", focus?.label ?? "");
}

/**
 * Fingers and mice pass through the outline. Only a screen reader clicks on it.
 * @param {import("./parlor.js").Page} page
 * @returns {void}
 */
export function followOutline(page) {
  /** @type {(event: Event) => void} */
  const click = ({ target }) => {
    if (target instanceof Element) page.activate(target.id);
  };
  outline.addEventListener("click", click, { signal: failed });
}
