// The WebSocket: it pairs replies with requests, notices a dead network, and connects again.
//
// A request is sent once and never again. Whether a lost move was played is for the server to say.

/** @import { FromPage, ToPage } from "../shapes.js" */

/** A phone that has left the Wi-Fi gets no error, so a silent link is tested this often. */
const PING_AFTER_MS = 2500;
const SHOW_WAITING_AFTER_MS = 1200;
const USUAL_PATIENCE_MS = 8000;
const LONGEST_RETRY_MS = 5000;

/**
 * @typedef {"resting" | "connecting" | "online" | "waiting" | "offline"} LinkState
 *
 * @typedef {object} Listener
 * @property {(state: LinkState) => void} onState
 * @property {(message: ToPage) => void} onGreeting The first message of each connection.
 * @property {(message: ToPage) => void} onNews A later one that is no reply.
 *
 * @typedef {object} Request
 * @property {(reply: ToPage | null) => void} onReply Gets `null` if the connection is lost.
 * @property {number} patience
 */

export class Link {
  /** @param {Listener} listener */
  constructor(listener) {
    this.listener = listener;
    /** @type {WebSocket | null} */
    this.socket = null;
    /** @type {LinkState} */
    this.state = "resting";
    /** @type {Request[]} Oldest first. */
    this.unanswered = [];
    this.isGreeted = false;
    /** When the server was last heard, or when the wait for it began. */
    this.silentSince = 0;
    this.failures = 0;
    this.retryTimer = 0;
    setInterval(() => this.checkSilence(), 250);
  }

  connect() {
    if (this.socket) return;
    clearTimeout(this.retryTimer);
    const socket = new WebSocket(`${location.origin.replace("http", "ws")}/play`);
    socket.onmessage = (event) => this.hear(JSON.parse(event.data));
    socket.onclose = () => this.reconnect();
    this.socket = socket;
    this.silentSince = Date.now();
    if (this.state === "resting") this.enter("connecting");
  }

  /** Closes the socket until the next `connect`. */
  rest() {
    this.hangUp("resting");
  }

  reconnect() {
    this.hangUp("offline");
    // The jitter keeps a whole class from coming back in the same instant.
    const delay = Math.min(250 * 2 ** this.failures, LONGEST_RETRY_MS) * (0.5 + Math.random() / 2);
    this.failures += 1;
    this.retryTimer = setTimeout(() => this.connect(), delay);
  }

  /**
   * @param {FromPage} message
   * @param {Request["onReply"]} onReply
   * @param {number} [patience] How long a silence means that the connection is dead.
   */
  send(message, onReply, patience = USUAL_PATIENCE_MS) {
    if (!this.socket || !this.isGreeted) return onReply(null);
    if (this.unanswered.length === 0) this.silentSince = Date.now();
    this.unanswered.push({ onReply, patience });
    this.socket.send(JSON.stringify(message));
  }

  /** @param {ToPage} message */
  hear(message) {
    this.silentSince = Date.now();
    if (message.type === "turned_away") {
      this.listener.onGreeting(message);
      return this.reconnect();
    }
    if (!this.isGreeted) {
      this.isGreeted = true;
      this.failures = 0;
      this.listener.onGreeting(message);
    } else if (message.type === "frame" && !message.is_reply) {
      this.listener.onNews(message);
    } else {
      this.unanswered.shift()?.onReply(message);
    }
    // The message may have been a goodbye.
    if (this.socket) this.enter("online");
  }

  checkSilence() {
    if (!this.socket) return;
    const silence = Date.now() - this.silentSince;
    if (this.isGreeted && this.unanswered.length === 0) {
      if (silence > PING_AFTER_MS) this.send({ type: "ping" }, () => {});
    } else if (silence > (this.unanswered[0]?.patience ?? USUAL_PATIENCE_MS)) {
      this.reconnect();
    } else if (silence > SHOW_WAITING_AFTER_MS && this.state !== "offline") {
      this.enter("waiting");
    }
  }

  /** @param {LinkState} state */
  hangUp(state) {
    clearTimeout(this.retryTimer);
    if (this.socket) {
      // On a dead network a close takes minutes, so the socket is forgotten, not waited for.
      this.socket.onmessage = null;
      this.socket.onclose = null;
      this.socket.close();
    }
    this.socket = null;
    this.isGreeted = false;
    this.enter(state);
    for (const request of this.unanswered.splice(0)) request.onReply(null);
  }

  /** @param {LinkState} state */
  enter(state) {
    if (state === this.state) return;
    this.state = state;
    this.listener.onState(state);
  }
}
