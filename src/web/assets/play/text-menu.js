// The text menu: the session as a terminal shows it, for typing any command.

/** @import { Content } from "../shared/dom.js" */
/** @import { Origin } from "./session.js" */
/** @import { Said } from "../shapes.js" */

import { byId, element } from "../shared/dom.js";
import { chatEntry } from "./chat.js";
import { inputById, sentence } from "./dom.js";
import { passwordStart } from "./passwords.js";
import { reportView } from "./reports.js";
import { answer, canAnswer, eventIn, listen } from "./session.js";
import { isFormOpen, onChange, state } from "./state.js";
import { isInView, openTab } from "./tabs.js";

const MOST_ENTRIES = 500;
const MOST_HISTORY = 100;
/** What the page asks for by itself. Anything else in such a reply is news that came with it. */
const LOOKED_UP = new Set([
  "leaderboard",
  "standings",
  "tournaments",
  "who",
  "stats",
  "marks",
  "menu",
  "error",
]);
/** These keep the worksheets' own words here. */
const KEPT_AS_TEXT = new Set(["rules", "statistics"]);

const log = byId("text-log");
const input = inputById("text-line");
const toggle = byId("text-toggle");

/** @type {string[]} The lines that the arrow keys bring back, oldest first. */
let earlierLines = [];
let recallPosition = 0;
/** @type {HTMLElement | null} The last line sent, while the reader has not scrolled from its reply. */
let anchor = null;
/** @type {HTMLElement | null} How the game ended, if that line ended one. */
let result = null;

export function startTextMenu() {
  listen({ onSend: echo, onFrame: addFrame, onLogOut: clear });
  toggle.addEventListener("click", () => {
    state.isTextMenu = !state.isTextMenu;
    openTab("play");
    if (state.isTextMenu) input.focus();
  });
  byId("text-form").addEventListener("submit", (event) => {
    event.preventDefault();
    submit();
  });
  input.addEventListener("input", hidePassword);
  input.addEventListener("keydown", recall);
  // The log changes size when it comes into view, and when a phone's keyboard does.
  new ResizeObserver(showLatest).observe(log);
  onChange(drawTextMenu);
}

function drawTextMenu() {
  const wasHidden = byId("text").hidden;
  byId("text").hidden = !state.isTextMenu || !isInView("play");
  toggle.hidden = !state.player || isFormOpen();
  // What was typed while the form was on its way is the start of its secret.
  if (isFormOpen()) input.value = "";
  toggle.setAttribute("aria-pressed", String(state.isTextMenu));
  const prompt = state.question?.text.trim() ?? "";
  byId("text-position").textContent = state.question?.position.join("\n") ?? "";
  byId("text-prompt").textContent = prompt.length > 1 ? prompt : "Menu choice or command:";
  // A form has just closed, and taken the focus with it.
  if (wasHidden && !byId("text").hidden && document.activeElement?.closest("#entrance"))
    input.focus();
}

function hidePassword() {
  input.type = passwordStart(input.value) === null ? "text" : "password";
}

async function submit() {
  // The line stays in the field, so that nothing is played against a prompt that was never shown.
  if (!canAnswer()) return;
  const line = input.value;
  // Any line at all begins a round, so there the server's accepting it proves nothing.
  const mayKeep =
    line !== "" && passwordStart(line) === null && state.question?.event.prompt !== "begin";
  input.value = "";
  hidePassword();
  const reply = await answer(line, "typed");
  // A line that the server did not understand may be a password in the wrong place.
  if (
    mayKeep &&
    reply &&
    !eventIn(reply, "error") &&
    line !== earlierLines[earlierLines.length - 1]
  ) {
    earlierLines = [...earlierLines, line].slice(-MOST_HISTORY);
  }
  recallPosition = earlierLines.length;
}

/** @param {KeyboardEvent} event */
function recall(event) {
  if (event.key !== "ArrowUp" && event.key !== "ArrowDown") return;
  event.preventDefault();
  const step = event.key === "ArrowUp" ? -1 : 1;
  recallPosition = Math.min(Math.max(recallPosition + step, 0), earlierLines.length);
  input.value = earlierLines[recallPosition] ?? "";
  hidePassword();
}

/**
 * @param {string} line
 * @param {Origin} origin
 */
function echo(line, origin) {
  if (origin !== "typed" && origin !== "tap") return;
  const start = passwordStart(line);
  const shown = start === null ? line : `${line.slice(0, start)}******`;
  anchor = element("div", "lines", state.question?.text, element("bdi", "typed", shown));
  result = null;
  log.append(anchor);
  showLatest();
}

/**
 * @param {Said[]} frame
 * @param {Origin | null} origin
 */
function addFrame(frame, origin) {
  const shown = frame.filter(({ event }) => origin !== "background" || !LOOKED_UP.has(event.type));
  if (shown.length === 0) return;
  const wasAtEnd = log.scrollHeight - log.scrollTop - log.clientHeight < 24;
  const entries = shown.map(entry);
  log.append(...entries);
  result = entries[shown.findIndex(({ event }) => event.type === "game_over")] ?? result;
  while (log.childElementCount > MOST_ENTRIES) log.firstElementChild?.remove();
  const isOnlyChat = shown.every((said) => chatEntry(said) !== null);
  if (origin === null && isOnlyChat && !wasAtEnd) return;
  if (origin === null) anchor = null;
  showLatest();
}

/** Shows the last reply from its start, so that the menu after a game cannot hide the result. */
function showLatest() {
  const endOfResult = result ? result.offsetTop + result.offsetHeight - log.clientHeight : 0;
  log.scrollTop = anchor?.isConnected ? Math.max(anchor.offsetTop, endOfResult) : log.scrollHeight;
}

/** @param {Said} said */
function entry(said) {
  const report = KEPT_AS_TEXT.has(said.event.type) ? null : reportView(said.event);
  if (!report) return chatEntry(said) ?? element("div", "lines", ...coloured(said.text));
  if (said.event.type === "help") report.push(element("div", "lines", ...helpFootnotes(said)));
  return element("div", "report", ...report);
}

/**
 * What the text of `help` has after its table, such as the options of a command.
 * @param {Said} said
 */
function helpFootnotes({ event, text }) {
  const lastRow = event.type === "help" ? event.commands[event.commands.length - 1].summary : "";
  return coloured(text.slice(text.lastIndexOf(lastRow) + lastRow.length).trim());
}

/**
 * Turns terminal colours into spans. The server's only escape sequences are those of `color on`,
 * which have the form `ESC [ CODE m`.
 * @param {string} text
 * @returns {Content[]}
 */
function coloured(text) {
  const [plain, ...parts] = text.replaceAll("\r", "").split("\x1b[");
  const spans = parts.map((part) => {
    const endOfCode = part.indexOf("m");
    return element(
      "span",
      `style-${part.slice(0, endOfCode)}`,
      ...sentence(part.slice(endOfCode + 1)),
    );
  });
  return [...sentence(plain), ...spans];
}

function clear() {
  log.replaceChildren();
  earlierLines = [];
  recallPosition = 0;
  input.value = "";
  hidePassword();
}
