// Builds the page's elements. Whatever comes from outside goes in as text, and never as markup.

import { say } from "./words.js";

/**
 * A stretch of a question: words, code, a picture's description, or a formula's outline in thousandths of
 * an em.
 * @typedef {object} Part
 * @property {string} [words]
 * @property {string} [code]
 * @property {string} [picture]
 * @property {{ latex: string, path: string, width: number, height: number, depth: number }} [formula]
 */

/** @typedef {Node | string | false | null | undefined} Child */

const SVG = "http://www.w3.org/2000/svg";
/** The teams' shapes, as on the board. */
const SHAPES = ["▲", "●", "■", "★", "◆", "✚"];

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | boolean>} attributes
 * @param {...Child} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, attributes, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false) element.setAttribute(name, value === true ? "" : value);
  }
  fill(element, ...children);
  return element;
}

/**
 * @param {Element} element
 * @param {...Child} children In place of those that it has.
 * @returns {void}
 */
export function fill(element, ...children) {
  element.textContent = "";
  for (const child of children) if (child) element.append(child);
}

/**
 * @param {string} id
 * @returns {HTMLElement}
 */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @param {Record<string, string | boolean>} attributes
 * @param {() => void} tapped
 * @param {...Child} children
 * @returns {HTMLButtonElement}
 */
export function button(attributes, tapped, ...children) {
  const element = make("button", Object.assign({ type: "button" }, attributes), ...children);
  element.addEventListener("click", tapped);
  return element;
}

/**
 * @param {string} label The button's.
 * @param {() => void} submitted
 * @param {...Child} children
 * @returns {HTMLFormElement}
 */
export function form(label, submitted, ...children) {
  const element = make("form", {}, ...children, make("button", { id: "submit", class: "primary" }, label));
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    submitted();
  });
  return element;
}

/**
 * @param {string} id
 * @param {string} label
 * @param {Record<string, string | boolean>} attributes
 * @returns {[HTMLLabelElement, HTMLInputElement]}
 */
export function field(id, label, attributes) {
  const usual = { id, type: "text", dir: "auto", autocomplete: "off", required: true };
  return [make("label", { for: id }, label), make("input", Object.assign(usual, attributes))];
}

/**
 * @param {string} typed The name that the teacher gave it, if any.
 * @param {number} team
 * @returns {string}
 */
export function teamName(typed, team) {
  return typed || say("teams").split(",")[team] || "";
}

/**
 * @param {number} team
 * @returns {HTMLElement}
 */
export function shape(team) {
  return make("b", { "aria-hidden": "true" }, `${SHAPES[team]} `);
}

/**
 * @param {NonNullable<Part["formula"]>} formula
 * @returns {SVGElement}
 */
function drawn({ latex, path, width, height, depth }) {
  const [picture, outline] = [document.createElementNS(SVG, "svg"), document.createElementNS(SVG, "path")];
  outline.setAttribute("d", path);
  picture.setAttribute("viewBox", `0 0 ${width} ${height + depth}`);
  picture.setAttribute("role", "img");
  picture.setAttribute("aria-label", latex);
  picture.style.width = `${width / 870}em`;
  picture.style.height = `${(height + depth) / 870}em`;
  picture.style.verticalAlign = `${-depth / 870}em`;
  picture.append(outline);
  return picture;
}

/**
 * @param {{ rtl: boolean, parts: Part[] }} text
 * @returns {HTMLElement}
 */
export function rich({ rtl, parts }) {
  /** @type {(part: Part) => Child} */
  const shown = ({ words, code, picture, formula }) => {
    if (formula) return drawn(formula);
    if (code !== undefined) return make("pre", { dir: "ltr" }, code);
    return picture === undefined ? words : make("div", {}, make("i", {}, say("picture", picture)));
  };
  return make("div", { class: "rich", dir: rtl ? "rtl" : "ltr" }, ...parts.map(shown));
}
