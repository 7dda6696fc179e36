import { byId, element } from "./common.js";

const MOST_LOG_ENTRIES = 1000;
const MOST_HISTORY = 100;
// Past the server's line limit, so that it gives its usual refusal, and under its message limit.
const LONGEST_LINE = 1100;
const ONE_LINE_LOGIN = /^(\s*\/?(?:create|connect)\s+\S+\s+)\S.*/i;

const [log, form, prompt, input, reconnect] = ["log", "form", "prompt", "line", "reconnect"].map(byId);
const history = [];
let recalled = 0;
let socket;
let asked = "";

function append(...parts) {
  log.append(element("div", "", ...parts));
  while (log.childElementCount > MOST_LOG_ENTRIES) log.firstChild.remove();
  log.scrollTop = log.scrollHeight;
}

// The server's only escape sequences are those of `color on`.
function styled(text) {
  const [plain, ...rest] = text.replaceAll("\r", "").split("\x1b[");
  const span = (part) => {
    const end = part.indexOf("m");
    return element("span", `style-${part.slice(0, end)}`, part.slice(end + 1));
  };
  return [plain, ...rest.map(span)];
}

function show(frame) {
  if (frame.text) append(...styled(frame.text));
  if (frame.secret === null) return;
  asked = frame.prompt;
  prompt.textContent = asked.trim() === ">" ? "Menu choice or command:" : asked;
  const type = frame.secret ? "password" : "text";
  // What was typed for a masked field must not appear when the mask comes off.
  if (input.type === "password" && type === "text") input.value = "";
  input.type = type;
}

function connect() {
  socket = new WebSocket(`${location.origin.replace("http", "ws")}/play`);
  socket.addEventListener("message", (event) => show(JSON.parse(event.data)));
  socket.addEventListener("close", () => {
    append(element("span", "dim", "The connection is closed."));
    [form.hidden, reconnect.hidden, input.value] = [true, false, ""];
    reconnect.focus();
  });
  [form.hidden, reconnect.hidden] = [false, true];
  input.focus();
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  if (socket.readyState !== WebSocket.OPEN) return;
  const line = input.value.slice(0, LONGEST_LINE);
  const shown = input.type === "password" ? "" : line.replace(ONE_LINE_LOGIN, "$1******");
  // Nothing typed at the name prompt is kept: a mistyped login has a password in it too.
  if (line && shown === line && !asked.startsWith("Name") && line !== history.at(-1)) history.push(line);
  history.splice(0, history.length - MOST_HISTORY);
  recalled = history.length;
  append(asked, element("span", "typed", shown));
  socket.send(line);
  input.value = "";
  input.focus();
});

input.addEventListener("keydown", (event) => {
  const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  if (!step || input.type === "password") return;
  event.preventDefault();
  recalled = Math.min(Math.max(recalled + step, 0), history.length);
  input.value = history[recalled] ?? "";
});

reconnect.addEventListener("click", connect);
// A phone's keyboard shrinks the log, which would hide its newest lines.
new ResizeObserver(() => (log.scrollTop = log.scrollHeight)).observe(log);
connect();
