// The page's side of the session: it sends lines, hands out frames, and comes back after a drop.

/** @import { Frame } from "./types.js" */
/** @import { FromPage, Said, ToPage } from "../shapes.js" */

import { applyFrame, applyNewConnection } from "./events.js";
import { hall } from "./hall.js";
import { Link } from "./link.js";
import {
  forgetLogin,
  hasLoginChanged,
  recallLogin,
  rememberedLogin,
  rememberLogin,
} from "./remembered.js";
import { change, forgetPlayer, state } from "./state.js";

/** The server reads nothing else while a password waits its turn behind those of a whole class. */
const PASSWORD_PATIENCE_MS = 60_000;
/** Nobody reads a new number this fast, so a second tap within it is a double tap. */
const SETTLE_MS = 300;
export const TAKEN_OVER =
  "You have logged in somewhere else. If that is gamehall run, let it finish: logging in here now would stop it.";

/**
 * Where a line came from, which decides where its reply is shown. A form shows its own errors, and
 * what the page asks for in the background is no news to the player.
 * @typedef {"tap" | "form" | "typed" | "background"} Origin
 *
 * @typedef {object} Listener
 * @property {(said: Said[], origin: Origin | null) => void} [onFrame] `null` is for news.
 * @property {(line: string, origin: Origin) => void} [onSend]
 * @property {() => void} [onStale]
 * @property {() => void} [onLogOut]
 * @property {(name: string) => void} [onTakenOver] It follows `onLogOut`.
 */

/** @type {Listener[]} */
const listeners = [];
/** @type {((isConnected: boolean) => void)[]} */
const waitingForGreeting = [];
/** A resume that was given up on can still arrive, and take over from the one that worked. */
let lostResumes = 0;

const link = new Link({
  onState(linkState) {
    if (linkState === "offline") endWaitForGreeting(false);
    change({ link: linkState });
  },
  onGreeting,
  onNews: (message) => message.type === "frame" && receive(message, null),
});

/** @param {Listener} listener */
export function listen(listener) {
  listeners.push(listener);
}

export function start() {
  recallLogin();
  arrive();
  // A page that the browser keeps for its Back button must not hold on to the session.
  addEventListener("pagehide", () => link.rest());
  addEventListener("pageshow", (event) => {
    if (!event.persisted) return;
    if (hasLoginChanged()) location.reload();
    else arrive();
  });
  addEventListener("online", retryNow);
  document.addEventListener("visibilitychange", retryNow);
}

/** Whether a line could be sent now. */
export function isConnected() {
  return link.isGreeted && !state.isResuming;
}

/**
 * The link rests after a goodbye, so a login has to wake it first.
 * @returns {Promise<boolean>} Whether that worked.
 */
export async function wake() {
  if (link.isGreeted) return true;
  link.connect();
  // A password must not wait to be sent until its owner may have left the computer.
  if (link.state === "offline") return false;
  return new Promise((resolve) => waitingForGreeting.push(resolve));
}

export function canAnswer() {
  return isConnected() && !state.isAnswering;
}

export function canTap() {
  return canAnswer() && !state.isSettling;
}

/**
 * Answers the question that is on the screen, and no other.
 * @param {string | number} line
 * @param {Origin} [origin]
 * @returns {Promise<Said[] | null>} The reply, or `null` if there is none.
 */
export async function answer(line, origin = "tap") {
  const { question } = state;
  if (!question || !canAnswer() || (origin === "tap" && state.isSettling)) return null;
  if (origin === "tap") setTimeout(() => change({ isSettling: false }), SETTLE_MS);
  change({ isAnswering: true, isSettling: origin === "tap" });
  const isTypedByGuest = origin === "typed" && state.player?.isGuest;
  const mayBePassword = origin === "form" || isTypedByGuest;
  const patience = mayBePassword ? PASSWORD_PATIENCE_MS : undefined;
  return send({ type: "answer", question: question.number, text: String(line) }, origin, patience);
}

/**
 * Sends a line that means the same at any question.
 * @param {string} line
 * @param {Origin} [origin]
 */
export async function command(line, origin = "tap") {
  return isConnected() ? send({ type: "command", text: line }, origin) : null;
}

/**
 * Says whose password is about to be sent, which the server may refuse to take on this connection.
 * @param {string} name
 */
export async function announceName(name) {
  return isConnected() ? send({ type: "name", text: name }, "form") : null;
}

/**
 * Asks for one event, without the player seeing the request.
 * @template {Said["event"]["type"]} Type
 * @param {string} line
 * @param {Type} type
 */
export async function lookUp(line, type) {
  return eventIn(await command(line, "background"), type);
}

/**
 * @template {Said["event"]["type"]} Type
 * @param {Said[] | null} reply
 * @param {Type} type
 */
export function eventIn(reply, type) {
  const found = reply?.find((said) => said.event.type === type)?.event;
  return /** @type {(Said["event"] & {type: Type}) | undefined} */ (found);
}

/** Works offline too: the next person at the computer must not come back as this player. */
export function logOut() {
  link.send({ type: "log_out" }, () => {});
  endLogin("");
}

function arrive() {
  change({ isResuming: rememberedLogin() !== null });
  link.connect();
}

function retryNow() {
  if (link.state === "offline" && !document.hidden) link.connect();
}

/**
 * @param {FromPage & {text: string}} message
 * @param {Origin} origin
 * @param {number} [patience]
 * @returns {Promise<Said[] | null>}
 */
function send(message, origin, patience) {
  for (const listener of listeners) listener.onSend?.(message.text, origin);
  return new Promise((resolve) => {
    /** @param {ToPage | null} reply */
    function onReply(reply) {
      if (message.type === "answer") state.isAnswering = false;
      if (reply?.type === "frame") {
        receive(reply, origin);
        return resolve(reply.said);
      }
      if (reply?.type === "stale" && origin !== "background") {
        for (const listener of listeners) listener.onStale?.();
      }
      change();
      resolve(null);
    }
    link.send(message, onReply, patience);
  });
}

/** @param {ToPage} greeting */
function onGreeting(greeting) {
  if (greeting.type === "turned_away") return change({ linkProblem: greeting.message });
  if (greeting.type !== "frame") return;
  // The server has been upgraded under this page. The login is kept, and outlasts the reload.
  if (greeting.page_version !== hall.page_version) return location.reload();
  state.linkProblem = "";
  applyNewConnection();
  const token = rememberedLogin();
  if (token && greeting.question) {
    // The game stays on the screen meanwhile, in place of the greeting's question for a name.
    change({ isResuming: true });
    link.send({ type: "resume", token }, onResumed);
  } else {
    if (state.player && greeting.question) clearPlayer();
    receive(greeting, null);
    endWaitForGreeting(link.isGreeted);
  }
}

/** @param {ToPage | null} reply */
function onResumed(reply) {
  if (reply === null) lostResumes += 1;
  if (reply?.type !== "frame") return;
  state.isResuming = false;
  const refusal = eventIn(reply.said, "error");
  if (refusal && !eventIn(reply.said, "logged_in")) {
    clearPlayer();
    change({ question: reply.question, loginProblem: refusal.message });
  } else {
    receive(reply, null, true);
  }
}

/** @param {boolean} isConnected */
function endWaitForGreeting(isConnected) {
  for (const resolve of waitingForGreeting.splice(0)) resolve(isConnected);
}

/**
 * @param {Frame} frame
 * @param {Origin | null} origin
 * @param {boolean} [isComingBack]
 */
function receive(frame, origin, isComingBack = false) {
  if (frame.token) rememberLogin(frame.token);
  const goodbye = eventIn(frame.said, "closed");
  if (goodbye?.reason === "shutdown") {
    state.linkProblem = "The server has stopped. Waiting for it to come back…";
    link.reconnect();
  } else if (goodbye?.reason === "taken_over" && lostResumes > 0) {
    // If it was a login somewhere else after all, the token is refused.
    lostResumes -= 1;
    link.reconnect();
  } else if (goodbye?.reason === "login_timeout" && !state.player) {
    // Nobody was logged in, so the forms keep what was typed. Sending one connects again.
    applyNewConnection();
    link.rest();
    change({ question: null });
  } else if (goodbye?.reason === "taken_over") {
    const name = state.player?.name ?? "";
    endLogin(TAKEN_OVER);
    for (const listener of listeners) listener.onTakenOver?.(name);
  } else if (goodbye) {
    endLogin(goodbye.reason === "quit" ? "" : goodbye.message);
  } else {
    applyFrame(frame, isComingBack);
    change();
    for (const listener of listeners) listener.onFrame?.(frame.said, origin);
  }
}

/** @param {string} reason */
function endLogin(reason) {
  link.rest();
  clearPlayer();
  change({ loginProblem: reason, isResuming: false, interrupted: null });
}

function clearPlayer() {
  lostResumes = 0;
  forgetLogin();
  forgetPlayer();
  for (const listener of listeners) listener.onLogOut?.();
}
