// The screens before the game: the room's code, the pupil's name and team, and the way to the whole app.

import { field, form, make, shape, teamName } from "./dom.js";
import { keep, recall } from "./ticket.js";
import { say } from "./words.js";

/**
 * What the page shows. While `key` stays the same, so do the focus and what has been typed.
 * @typedef {object} Screen
 * @property {string} key
 * @property {string} heading
 * @property {import("./dom.js").Child[]} body
 * @property {string} [news] For a screen reader.
 * @property {string} [focus] The id of what takes the focus, if not the heading.
 */

/**
 * @typedef {object} Door What a phone without a name is told.
 * @property {string[]} teams Their names, where they have any.
 * @property {number} longest_name
 */

/** @type {(text: string) => HTMLElement | false} */
const problemLine = (text) => text !== "" && make("p", { class: "problem", role: "alert" }, text);

/**
 * @param {string} code As far as it is known.
 * @param {string} problem
 * @param {(code: string) => void} join
 * @returns {Screen}
 */
export function codeScreen(code, problem, join) {
  const attributes = { value: code, dir: "ltr", inputmode: "numeric", maxlength: "20" };
  const [label, input] = field("code", say("code"), attributes);
  const submit = () => join(input.value.replace(/[\s-]/g, ""));
  return {
    key: "code",
    heading: say("joinGame"),
    body: [form(say("join"), submit, label, input, problemLine(problem))],
  };
}

/**
 * @param {Door} door
 * @param {string} problem
 * @param {(name: string, team: number | null) => void} enter
 * @returns {Screen}
 */
export function nameScreen(door, problem, enter) {
  const attributes = { value: recall("name") || "", maxlength: String(door.longest_name) };
  const [label, input] = field("name", say("name"), attributes);
  /** @type {(id: string, checked: boolean) => HTMLInputElement} */
  const radio = (id, checked) => make("input", { id, type: "radio", name: "team", checked });
  const radios = door.teams.map((_, team) => radio(`team-${team}`, false));
  const teams = door.teams.map((name, team) =>
    make("label", { class: `option team-${team}` }, radios[team], shape(team), teamName(name, team)),
  );
  const any = make("label", { class: "option" }, radio("any-team", true), say("anyTeam"));
  const submit = () => {
    const team = radios.findIndex(({ checked }) => checked);
    keep("name", input.value);
    enter(input.value, team < 0 ? null : team);
  };
  const choice = make("fieldset", {}, make("legend", {}, say("team")), any, ...teams);
  return {
    key: "name",
    heading: say("whoAreYou"),
    body: [form(say("join"), submit, label, input, problemLine(problem), choice)],
  };
}

/**
 * @param {string} code
 * @param {string} label
 * @returns {HTMLElement} A link into the web app, where this relay serves it.
 */
export function appLink(code, label) {
  return make("a", { id: "app", class: "button", href: `./#join=${code}` }, label);
}

/**
 * @param {string} code
 * @param {boolean} hasSite
 * @returns {Screen}
 */
export function otherGameScreen(code, hasSite) {
  const address = new URL(".", location.href).href.replace(/\/$/, "");
  const body = [
    hasSite && appLink(code, say("openHere")),
    make("p", {}, say("inApp")),
    make("p", { class: "card", dir: "ltr" }, address),
    make("p", { class: "card", dir: "ltr" }, code),
  ];
  return { key: "other", heading: say("otherGame"), body };
}
