// A device's connection to its room, which comes back by itself. The web app uses it too, and
// crates/relay/src/line.rs is the same for the desktop and Android.

const BEAT = '"beat"';
/** From one attempt to the next, in milliseconds. */
const RETRY = 500;
/** How long one attempt may take. */
const PATIENCE = 5000;
/** Two beats have been missed. */
const SILENCE = 4500;
/** One has. */
const LATE = 2500;
/** An old browser cannot give up a request, and would pile them up. */
const MOST_PROBES = 12;

export class Line {
  /**
   * @param {string} address The WebSocket's.
   * @param {string} health An address that answers for as long as the relay can be reached.
   * @param {string} hello The first message of each connection. It can be changed.
   * @param {(text: string | undefined) => void} hear Gets each message, or nothing when the line is down.
   */
  constructor(address, health, hello, hear) {
    this.address = address;
    this.health = health;
    this.hello = hello;
    this.hear = hear;
    /** @type {WebSocket | undefined} */
    this.socket = undefined;
    this.heard = 0;
    this.probes = 0;
    this.unanswered = 0;
    /** A forgotten tab that stays out while it is hidden cannot take the place of the one in use. */
    this.restsWhileHidden = false;
    this.isClosed = false;
    // A locked phone leaves a dead socket that still looks open.
    /** @type {(event: Event) => void} */
    this.wake = ({ type }) => this.tend(type === "online" ? 0 : LATE);
    this.timer = setInterval(() => this.tend(SILENCE), RETRY);
    document.addEventListener("visibilitychange", this.wake);
    addEventListener("pageshow", this.wake);
    addEventListener("online", this.wake);
    this.probe();
  }

  /**
   * Without a connection, it is dropped.
   * @param {string} text
   * @returns {void}
   */
  send(text) {
    if (this.socket && this.socket.readyState === WebSocket.OPEN) this.socket.send(text);
  }

  /** @returns {void} */
  close() {
    this.isClosed = true;
    clearInterval(this.timer);
    document.removeEventListener("visibilitychange", this.wake);
    removeEventListener("pageshow", this.wake);
    removeEventListener("online", this.wake);
    this.drop();
  }

  /**
   * @param {number} silence How long a connection may have been quiet.
   * @returns {void}
   */
  tend(silence) {
    if (this.socket && Date.now() - this.heard > silence) this.fail();
    if (!this.socket) this.probe();
  }

  /**
   * Browsers delay WebSockets for seconds once several have failed, so one is opened only when a plain
   * request has got through. Requests overlap, as one that began without a network may hang long after.
   * @returns {void}
   */
  probe() {
    if (this.isClosed || this.unanswered >= MOST_PROBES || (this.restsWhileHidden && document.hidden)) return;
    this.unanswered += 1;
    const abort = typeof AbortController === "function" ? new AbortController() : undefined;
    const deadline = setTimeout(() => abort && abort.abort(), PATIENCE);
    // A browser would queue a request behind another for the same address.
    this.probes += 1;
    fetch(`${this.health}?${this.probes}`, { cache: "no-store", signal: abort && abort.signal })
      .then((response) => response.json())
      .then(() => this.socket || this.isClosed || this.connect())
      .catch(() => this.socket || this.fail())
      .then(() => {
        clearTimeout(deadline);
        this.unanswered -= 1;
      });
  }

  /** @returns {void} */
  connect() {
    const socket = new WebSocket(this.address);
    this.socket = socket;
    this.heard = Date.now();
    socket.onopen = () => socket.send(this.hello);
    socket.onclose = () => this.fail();
    socket.onmessage = ({ data }) => {
      this.heard = Date.now();
      if (data === BEAT) socket.send(BEAT);
      else this.hear(String(data));
    };
  }

  /** @returns {void} */
  fail() {
    this.drop();
    if (!this.isClosed) this.hear(undefined);
  }

  /** @returns {void} */
  drop() {
    if (this.socket) {
      this.socket.onopen = this.socket.onclose = this.socket.onmessage = null;
      this.socket.close();
    }
    this.socket = undefined;
  }
}
