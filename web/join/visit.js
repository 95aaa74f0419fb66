// The guest's side of the protocol: gets into a room, stays there, and numbers what it sends.

import { Line } from "./line.js";
import { keep, ticketFor } from "./ticket.js";

const VERSION = 1;
/** That of Quiz Board's own messages. */
const QUIZ_VERSION = 1;
/** After these the line tries again, if the phone has been in the room. */
const PASSING = ["no_room", "busy", "full", "too_fast"];

/**
 * @typedef {object} Listener
 * @property {(phrase: "" | "connecting" | "reconnecting" | "hostAway") => void} line
 * @property {(all: any, own: any, isFirst: boolean) => void} view `isFirst` since the line came back.
 * @property {(reason: string) => void} end The visit is over, or the room is for another game.
 */

export class Visit {
  /**
   * @param {string} code
   * @param {boolean} isNamed Whether the user has given the code. One that was only remembered may be stale.
   * @param {Listener} listener
   */
  constructor(code, isNamed, listener) {
    this.ticket = ticketFor(code);
    /** Whether the phone waits for a room that is not open. */
    this.isExpected = isNamed && this.ticket.host !== undefined;
    this.listener = listener;
    /** The number of the last view, and how many messages have been sent since. */
    this.view = -1;
    this.count = 0;
    const socket = new URL(`rooms/${code}/guest`, location.href).href.replace("http", "ws");
    this.line = new Line(socket, "healthz", this.hello(), (text) => this.hear(text));
    this.line.restsWhileHidden = true;
    this.isWaiting = false;
    listener.line("connecting");
  }

  /**
   * @param {unknown} ask
   * @returns {void}
   */
  ask(ask) {
    this.count += 1;
    if (this.view >= 0) this.line.send(JSON.stringify({ say: { view: this.view, count: this.count, ask } }));
  }

  /** @returns {void} */
  close() {
    this.line.close();
    this.listener.line("");
  }

  /** @returns {string} */
  hello() {
    return JSON.stringify({ version: VERSION, token: this.ticket.token, host: this.ticket.host });
  }

  /**
   * @param {string | undefined} text
   * @returns {void}
   */
  hear(text) {
    const message = text === undefined ? {} : JSON.parse(text);
    if (message.told) {
      const { all, own } = message.told;
      if (all.number <= this.view) return;
      const isFirst = this.view < 0;
      this.view = all.number;
      this.count = 0;
      this.listener.line("");
      this.listener.view(all.view, own, isFirst);
      return;
    }
    this.view = -1;
    if (message.joined) this.enter(message.joined);
    else if (message.refused) this.refuse(message.refused);
    else if (message === "host_away") this.listener.line("hostAway");
    else if (this.isWaiting) this.isWaiting = false;
    else this.listener.line(this.ticket.host ? "reconnecting" : "connecting");
  }

  /**
   * @param {{ host: string, about: { game: string, version: number } }} room
   * @returns {void}
   */
  enter({ host, about }) {
    if (about.game !== "quiz") {
      this.end("otherGame");
    } else if (about.version !== QUIZ_VERSION) {
      this.end(about.version > QUIZ_VERSION ? "updateRelay" : "updateHost");
    } else {
      this.isExpected = true;
      this.ticket.host = host;
      this.ticket.made = Date.now();
      this.line.hello = this.hello();
      keep("ticket", JSON.stringify(this.ticket));
    }
  }

  /**
   * @param {{ reason: string }} refusal
   * @returns {void}
   */
  refuse({ reason }) {
    this.isWaiting = this.isExpected && PASSING.includes(reason);
    if (["closed", "removed", "locked"].includes(reason)) keep("ticket", "");
    if (this.isWaiting) this.listener.line(reason === "no_room" ? "hostAway" : "reconnecting");
    else this.end(reason);
  }

  /**
   * @param {string} reason
   * @returns {void}
   */
  end(reason) {
    this.close();
    this.listener.end(reason);
  }
}
