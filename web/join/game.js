// The screens of a game, drawn from the host's last view alone.

import { button, field, form, make, rich, shape, teamName } from "./dom.js";
import { say } from "./words.js";

/** @typedef {import("./entrance.js").Screen} Screen */
/** @typedef {Parameters<typeof rich>[0]} Text */
/** @typedef {number | "pass" | { words: string }} Ballot */

/**
 * @typedef {object} Question
 * @property {string} topic
 * @property {number} value
 * @property {boolean} is_final
 * @property {Text} text
 * @property {{ label: string, text: Text, is_struck: boolean }[]} choices
 * @property {Text | null} answer
 * @property {number | null} key
 */

/**
 * What every pupil is told. docs/protocol.md explains the fields.
 * @typedef {object} Game
 * @property {number} turn
 * @property {"picking" | "staking" | "reading" | "buzzing" | "answering" | "revealed" | "over"} stage
 * @property {{ name: string, score: number, highest_stake: number, is_awaited: boolean }[]} teams
 * @property {number | null} team
 * @property {Question | null} question
 * @property {boolean} can_pass
 * @property {boolean} is_time_up
 * @property {number[]} winners
 * @property {number} longest_answer
 */

/**
 * What only this one is.
 * @typedef {object} Pupil
 * @property {string} name
 * @property {number} team
 * @property {Ballot | null} ballot
 * @property {boolean} has_staked
 * @property {boolean} has_buzzed
 */

/**
 * @typedef {object} Deeds
 * @property {(ballot: Ballot) => void} answer
 * @property {(points: number) => void} stake
 * @property {() => void} buzz
 */

/** @type {(game: Game, team: number | null) => string} */
function nameOf(game, team) {
  const known = team === null ? undefined : game.teams[team];
  return known ? teamName(known.name, Number(team)) : "";
}

/** @type {(text: string) => HTMLElement} */
const hint = (text) => make("p", { class: "hint" }, text);

/** @type {(game: Game) => HTMLElement} */
function scores(game) {
  const rows = game.teams.map(({ score }, team) => {
    const name = make("span", {}, shape(team), make("bdi", {}, nameOf(game, team)));
    return make("li", { class: `team-${team}` }, name, " ", make("span", { dir: "ltr" }, String(score)));
  });
  return make("ul", { class: "scores", "aria-label": say("scores") }, ...rows);
}

/** @type {(question: Question) => HTMLElement} */
function card({ topic, value, is_final, text }) {
  const title = [is_final && say("final"), topic, value].filter(Boolean).map((part) => `\u2068${part}\u2069`);
  return make("div", { class: "card" }, hint(title.join(" · ")), rich(text));
}

/**
 * @param {Game} game
 * @param {Pupil} pupil
 * @param {Deeds} deeds
 * @returns {Omit<Screen, "key">}
 */
function staking(game, pupil, deeds) {
  const own = game.teams[pupil.team];
  const topic = game.question && card(game.question);
  if (!own || !own.is_awaited) return { heading: say("stakesComing"), body: [topic, scores(game)] };
  const attributes = { dir: "ltr", inputmode: "numeric", pattern: "\\s*[0-9]+\\s*", maxlength: "12" };
  const [label, input] = field("stake", say("stakeUpTo", own.highest_stake), attributes);
  input.addEventListener("input", () => {
    input.setCustomValidity(Number(input.value) > own.highest_stake ? say("tooHigh", own.highest_stake) : "");
  });
  const news = pupil.has_staked ? say("stakeSent") : "";
  const pad = form(say("send"), () => deeds.stake(Number(input.value)), label, input);
  return { heading: say("yourStake"), body: [topic, pad, hint(`${news} ${say("middleStake")}`)], news };
}

/**
 * @param {Game} game
 * @param {Pupil} pupil
 * @param {Deeds} deeds
 * @returns {Omit<Screen, "key">}
 */
function racing(game, pupil, deeds) {
  const own = game.teams[pupil.team];
  const question = game.question && card(game.question);
  if (!own || !own.is_awaited) return { heading: say("othersBuzz"), body: [question] };
  const isOpen = game.stage === "buzzing" && !pupil.has_buzzed;
  const attributes = { id: "buzzer", class: `buzzer team-${pupil.team}`, "aria-disabled": String(!isOpen) };
  const press = () => isOpen && deeds.buzz();
  const buzzer = button(attributes, press, say("buzz"));
  // A click comes only when the finger lifts.
  for (const event of ["touchstart", "mousedown"]) buzzer.addEventListener(event, press);
  const heading = say(pupil.has_buzzed ? "buzzed" : isOpen ? "buzzersOpen" : "getReady");
  // Whoever cannot see the buzzer must not have to look for it while the clock runs.
  return { heading, body: [buzzer, question], news: heading, focus: isOpen ? "buzzer" : "" };
}

/**
 * @param {Game} game
 * @param {Question} question
 * @param {Pupil} pupil
 * @param {Deeds} deeds
 * @returns {Omit<Screen, "key">}
 */
function answering(game, question, { team, ballot }, deeds) {
  const isOurs = game.team === null || game.team === team;
  /** @type {(option: number | "pass", id: string) => Record<string, string | boolean>} */
  const state = (option, id) => ({ id, "aria-pressed": String(ballot === option) });
  const choices = question.choices.map(({ label, text, is_struck }, place) => {
    const attributes = { class: "choice", dir: question.text.rtl ? "rtl" : "ltr", disabled: is_struck };
    const face = [make("span", { class: "letter" }, label), " ", rich(text)];
    return button(
      Object.assign(attributes, state(place, `choice-${place}`)),
      () => deeds.answer(place),
      ...face,
    );
  });
  const written = ballot !== null && typeof ballot === "object" ? ballot.words : "";
  const [label, input] = field("words", say("yourAnswer"), {
    value: written,
    maxlength: String(game.longest_answer),
  });
  const pad =
    choices.length === 0 && form(say("send"), () => deeds.answer({ words: input.value }), label, input);
  const pass =
    isOurs && game.can_pass && button(state("pass", "pass"), () => deeds.answer("pass"), say("pass"));
  const news = [ballot !== null && say("answerSent"), game.is_time_up && say("timeUp")]
    .filter(Boolean)
    .join(" ");
  const heading = isOurs ? say("yourQuestion") : say("theirQuestion", nameOf(game, game.team));
  return { heading, body: [card(question), ...choices, pad, pass, hint(news)], news };
}

/**
 * @param {Game} game
 * @param {Question} question
 * @param {Pupil} pupil
 * @returns {Omit<Screen, "key">}
 */
function revealed(game, question, { ballot }) {
  const verdict = ballot === question.key ? "right" : "wrong";
  const heading = say(typeof ballot === "number" ? verdict : "theAnswer");
  const answer = question.answer && make("div", { class: "answer" }, rich(question.answer));
  const written = ballot !== null && typeof ballot === "object" && hint(say("youWrote", ballot.words));
  return { heading, body: [card(question), answer, written, scores(game)] };
}

/**
 * @param {Game} game
 * @param {Pupil} pupil
 * @param {Deeds} deeds
 * @returns {Omit<Screen, "key">}
 */
function content(game, pupil, deeds) {
  const { stage, question, winners } = game;
  if (stage === "staking") return staking(game, pupil, deeds);
  if (stage === "reading" || stage === "buzzing") return racing(game, pupil, deeds);
  if (stage === "answering" && question) return answering(game, question, pupil, deeds);
  if (stage === "revealed" && question) return revealed(game, question, pupil);
  const picking = game.team === pupil.team ? say("youPick") : say("theyPick", nameOf(game, game.team));
  const result = winners.length > 1 ? say("tie") : say("wins", nameOf(game, Number(winners[0])));
  return { heading: stage === "over" ? result : picking, body: [scores(game)] };
}

/**
 * @param {Game} game
 * @param {Pupil} pupil
 * @param {Deeds} deeds
 * @returns {Screen}
 */
export function gameScreen(game, pupil, deeds) {
  return Object.assign({ key: `${game.turn} ${game.stage}` }, content(game, pupil, deeds));
}

/**
 * @param {Game} game
 * @param {Pupil} pupil
 * @returns {HTMLElement} Who this phone is.
 */
export function badge(game, { name, team }) {
  const names = [make("bdi", {}, name), " · ", make("bdi", {}, nameOf(game, team))];
  return make("span", { class: `team-${team}` }, shape(team), ...names);
}
