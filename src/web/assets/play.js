// The play page: a terminal session over a WebSocket, with a log above and one input line below.

/** @import { Content } from "./common.js" */
/** @import { Frame } from "./shapes.js" */

import { byId, element } from "./common.js";

const MOST_LOG_ENTRIES = 1000;
const MOST_HISTORY = 100;
// Past the server's line limit, so that it gives its usual refusal, and under its message limit.
const LONGEST_LINE = 1100;
// `create NAME PASSWORD` or `connect NAME PASSWORD`. The group is everything before the password.
const ONE_LINE_LOGIN = /^(\s*\/?(?:create|connect)\s+\S+\s+)\S.*/i;

const log = byId("log");
const form = byId("form");
const promptLabel = byId("prompt");
const input = /** @type {HTMLInputElement} */ (byId("line"));
const reconnectButton = byId("reconnect");

/**
 * The lines that the arrow keys bring back, oldest first.
 * @type {string[]}
 */
const history = [];
let historyPosition = 0;
/** @type {WebSocket} */
let socket;
let currentPrompt = "";

function scrollToNewest() {
  log.scrollTop = log.scrollHeight;
}

/** @param {...Content} parts */
function addToLog(...parts) {
  log.append(element("div", "", ...parts));
  while (log.childElementCount > MOST_LOG_ENTRIES) log.firstChild?.remove();
  scrollToNewest();
}

/**
 * Turns terminal colours into spans. The server's only escape sequences are those of `color on`,
 * which have the form `ESC [ CODE m`.
 * @param {string} text
 * @returns {Content[]}
 */
function styled(text) {
  const [plain, ...styledParts] = text.replaceAll("\r", "").split("\x1b[");
  const spans = styledParts.map((part) => {
    const endOfCode = part.indexOf("m");
    return element("span", `style-${part.slice(0, endOfCode)}`, part.slice(endOfCode + 1));
  });
  return [plain, ...spans];
}

/** @param {Frame} frame */
function showFrame(frame) {
  if (frame.text) addToLog(...styled(frame.text));
  const asksNothing = frame.secret === null;
  if (asksNothing) return;
  currentPrompt = frame.prompt;
  promptLabel.textContent =
    currentPrompt.trim() === ">" ? "Menu choice or command:" : currentPrompt;
  const type = frame.secret ? "password" : "text";
  // What was typed for a masked field must not appear when the mask comes off.
  if (input.type === "password" && type === "text") input.value = "";
  input.type = type;
}

function connect() {
  socket = new WebSocket(`${location.origin.replace("http", "ws")}/play`);
  socket.addEventListener("message", (event) => showFrame(JSON.parse(event.data)));
  socket.addEventListener("close", () => {
    addToLog(element("span", "dim", "The connection is closed."));
    form.hidden = true;
    input.value = "";
    reconnectButton.hidden = false;
    reconnectButton.focus();
  });
  form.hidden = false;
  reconnectButton.hidden = true;
  input.focus();
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  if (socket.readyState !== WebSocket.OPEN) return;
  const line = input.value.slice(0, LONGEST_LINE);
  const shown = input.type === "password" ? "" : line.replace(ONE_LINE_LOGIN, "$1******");
  // Nothing typed at the name prompt is kept: a mistyped login has a password in it too.
  const mayHoldPassword = shown !== line || currentPrompt.startsWith("Name");
  if (line && !mayHoldPassword && line !== history.at(-1)) history.push(line);
  if (history.length > MOST_HISTORY) history.shift();
  historyPosition = history.length;
  addToLog(currentPrompt, element("span", "typed", shown));
  socket.send(line);
  input.value = "";
  input.focus();
});

input.addEventListener("keydown", (event) => {
  if (event.key !== "ArrowUp" && event.key !== "ArrowDown") return;
  if (input.type === "password") return;
  event.preventDefault();
  const step = event.key === "ArrowUp" ? -1 : 1;
  historyPosition = Math.min(Math.max(historyPosition + step, 0), history.length);
  input.value = history[historyPosition] ?? "";
});

reconnectButton.addEventListener("click", connect);
// A phone's keyboard shrinks the log, which would hide its newest lines.
new ResizeObserver(scrollToNewest).observe(log);
connect();
