// The pupils' page: goes from the code to the name to the game, and shows whichever is due.

import { byId, fill, make } from "./dom.js";
import { appLink, codeScreen, nameScreen, otherGameScreen } from "./entrance.js";
import { badge, gameScreen } from "./game.js";
import { forgetLastCode, keep, lastCode, recall } from "./ticket.js";
import { Visit } from "./visit.js";
import { explain, say, speak } from "./words.js";

/** @typedef {import("./entrance.js").Screen} Screen */

/** @typedef {{ answer?: import("./game.js").Ballot, stake?: number, buzz?: number }} Deed */

const state = {
  code: "",
  /** @type {Visit | undefined} */
  visit: undefined,
  /** Why there is no visit. */
  reason: "",
  /** @type {Parameters<import("./visit.js").Listener["line"]>[0]} */
  line: "",
  hasSite: false,
  /** @type {{ door?: import("./entrance.js").Door, game?: import("./game.js").Game }} */
  all: {},
  /** @type {{ pupil?: import("./game.js").Pupil, stranger?: { refusal: string | null } }} */
  own: {},
  /** When this phone showed the buzzers open, and whether it has buzzed since. */
  buzzer: { turn: -1, shown: 0, isPressed: false },
  /** @type {Deed | undefined} What was last done in this turn. It is sent again until a view shows it. */
  deed: undefined,
  shown: { key: "", heading: "", html: "" },
};

/**
 * @param {Deed} deed
 * @returns {boolean} Whether the host has it, or no longer wants it.
 */
function isTaken({ answer, stake }) {
  const [{ game }, { pupil }] = [state.all, state.own];
  const team = game && pupil && game.teams[pupil.team];
  if (!pupil || !team) return true;
  if (typeof answer === "object") return pupil.ballot !== null;
  if (answer !== undefined) return pupil.ballot === answer;
  return !team.is_awaited || (stake === undefined ? pupil.has_buzzed : pupil.has_staked);
}

/**
 * @param {Deed} deed
 * @returns {void}
 */
function play(deed) {
  if (!state.visit || !state.all.game) return;
  state.deed = deed;
  state.visit.ask({ play: { turn: state.all.game.turn, deed } });
}

/** @type {import("./game.js").Deeds} */
const deeds = {
  answer: (ballot) => play({ answer: ballot }),
  stake: (points) => play({ stake: points }),
  buzz: () => {
    if (!state.buzzer.isPressed) play({ buzz: Math.round(performance.now() - state.buzzer.shown) });
    state.buzzer.isPressed = true;
  },
};

/**
 * @param {import("./game.js").Game | undefined} game
 * @returns {string} The same for as long as the same team is asked the same thing.
 */
function asking(game) {
  return JSON.stringify(game ? [game.stage, game.team, game.question] : []);
}

/** @type {import("./visit.js").Listener} */
const listener = {
  line: (phrase) => {
    state.line = phrase;
    showLine();
  },
  view: (all, own, isFirst) => {
    // A host that has started again counts its turns anew, and may have missed an answer meanwhile.
    const isStillAsked = isFirst && asking(all.game) === asking(state.all.game);
    Object.assign(state, { all, own });
    if (all.game && all.game.turn !== state.buzzer.turn) {
      state.buzzer = { turn: all.game.turn, shown: performance.now(), isPressed: false };
      if (!isStillAsked || !state.deed || state.deed.answer === undefined) state.deed = undefined;
    }
    if (isFirst) history.replaceState(null, "", `#${state.code}`);
    if (state.deed && (isFirst || !isTaken(state.deed))) play(state.deed);
    else state.deed = undefined;
    show();
  },
  end: (reason) => stop(reason),
};

/**
 * @param {string} reason
 * @returns {void}
 */
function stop(reason) {
  if (state.visit) state.visit.close();
  Object.assign(state, { visit: undefined, reason, all: {}, own: {} });
  show();
}

/**
 * @param {string} code
 * @param {boolean} isNamed Whether the user has given it.
 * @returns {void}
 */
function join(code, isNamed = true) {
  state.code = code;
  stop(code === "" || /^[0-9]{8}$/.test(code) ? "" : "badCode");
  if (code === "" || state.reason) return;

  state.visit = new Visit(code, isNamed, listener);
  show();
}

/** @returns {void} */
function leave() {
  forgetLastCode();
  history.replaceState(null, "", location.pathname);
  join("");
}

/** @returns {Screen} */
function screen() {
  const { visit, code, reason, all, own } = state;
  if (reason === "otherGame") return otherGameScreen(code, state.hasSite);
  if (!visit) return codeScreen(code, explain(reason), join);
  if (all.game && own.pupil) return gameScreen(all.game, own.pupil, deeds);
  if (!all.door || !own.stranger) return { key: "wait", heading: say("joinGame"), body: [] };
  /** @type {(name: string, team: number | null) => void} */
  const enter = (name, team) => visit.ask({ enter: { name, team } });
  const door = nameScreen(all.door, explain(own.stranger.refusal || ""), enter);
  if (state.hasSite) door.body.push(appLink(code, say("beScreen")));
  return door;
}

/** @returns {void} */
function showLine() {
  const words = state.line ? say(state.line) : "";
  if (byId("line").textContent !== words) fill(byId("line"), words);
}

/** @returns {void} */
function show() {
  const { key, heading, body, news, focus } = screen();
  const { game } = state.all;
  fill(byId("badge"), game && state.own.pupil && badge(game, state.own.pupil));
  byId("leave").hidden = !state.visit && state.reason !== "otherGame";
  const title = make("h2", { id: "heading", tabindex: "-1" }, heading);
  const [old, fresh] = [byId("main"), make("main", { id: "main" }, title, ...body)];
  const before = state.shown;
  state.shown = { key, heading, html: fresh.innerHTML };
  if (byId("news").textContent !== (news || "")) fill(byId("news"), news);
  if (key === before.key && state.shown.html === before.html) return;

  const focused = document.activeElement ? document.activeElement.id : "";
  const typed = Array.from(key === before.key ? old.querySelectorAll("input") : []);
  old.replaceWith(fresh);
  for (const { id, value, checked } of typed) Object.assign(byId(id) || {}, { value, checked });
  const kept = key === before.key && heading === before.heading;
  const wanted = kept ? focused : focus || title.id;
  const target = wanted && byId(wanted);
  if (target) target.focus();
}

/**
 * @param {string} language
 * @returns {void}
 */
function switchTo(language) {
  speak(language);
  fill(byId("leave"), say("otherCode"));
  for (const choice of Array.from(byId("languages").children)) {
    choice.setAttribute(
      "aria-pressed",
      String(choice.getAttribute("lang") === document.documentElement.lang),
    );
  }
}

switchTo(recall("language") || navigator.language);
byId("leave").addEventListener("click", leave);
byId("languages").addEventListener("click", ({ target }) => {
  const language = target instanceof HTMLButtonElement && target.lang;
  if (!language) return;
  keep("language", language);
  switchTo(language);
  showLine();
  show();
});
addEventListener("hashchange", () => join(location.hash.slice(1)));
join(location.hash.slice(1) || lastCode(), location.hash !== "");
fetch("healthz")
  .then((response) => response.json())
  .then(({ site }) => {
    state.hasSite = site;
    show();
  })
  .catch(() => {});
