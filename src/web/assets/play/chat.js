// The Chat section. A player's words are always in a bubble under their name, so that they cannot
// pass for an announcement, and new lines never move what is being read.

/** @import { Said } from "../shapes.js" */

import { byId, element, fill, playerName } from "../shared/dom.js";
import { button, draw, inputById, sentence } from "./dom.js";
import { icon } from "./drawings.js";
import { command, eventIn, listen } from "./session.js";
import { change, onChange, state } from "./state.js";
import { isInView } from "./tabs.js";
import { unwrapped } from "./words.js";

const MOST_MESSAGES = 300;
/** How near the end counts as being at it. */
const SLACK_PIXELS = 24;

const log = byId("chat-log");
const input = inputById("chat-line");
const newerButton = byId("chat-newer");

/** Whether the reader is at the newest message, and so wants to see the next. */
let isFollowing = true;
let isSending = false;

export function startChat() {
  listen({ onFrame: addMessages, onLogOut: clear });
  byId("chat-form").addEventListener("submit", (event) => {
    event.preventDefault();
    send();
  });
  log.addEventListener("scroll", () => {
    isFollowing = log.scrollHeight - log.scrollTop - log.clientHeight < SLACK_PIXELS;
    if (isFollowing) newerButton.hidden = true;
  });
  newerButton.addEventListener("click", showNewest);
  byId("chat-show").addEventListener("click", showChat);
  // The log changes size when it comes into view, and when a phone's keyboard does.
  new ResizeObserver(() => isFollowing && showNewest()).observe(log);
  onChange(() => draw(byId("chat-recipient"), state.recipient, recipient));
  onChange(drawHiddenNote);
}

/**
 * @param {Said} said
 * @returns {HTMLElement | null} `null` if it is not a message.
 */
export function chatEntry({ event, text }) {
  switch (event.type) {
    case "chat":
      return bubble(
        event.from === state.player?.name ? "own" : "",
        [playerName(event.from)],
        event.text,
      );
    case "tell":
      return bubble("private", [playerName(event.from), " to you"], event.text);
    case "told":
      return bubble("private own", ["You to ", playerName(event.to)], event.text);
    case "announcement":
      return element("p", "announcement", element("b", "", "Announcement "), event.text);
    case "skipped":
      return element("p", "small", unwrapped(text));
    default:
      return null;
  }
}

/**
 * @param {string} className
 * @param {(Node | string)[]} sender
 * @param {string} text
 */
function bubble(className, sender, text) {
  const words = element("p", "", text);
  words.dir = "auto";
  return element("div", `bubble ${className}`, element("b", "", ...sender), words);
}

/** @param {Said[]} frame */
function addMessages(frame) {
  const entries = frame.map(chatEntry).filter((entry) => entry !== null);
  if (entries.length === 0) return;
  log.append(...entries);
  // Taking old lines away would move the ones being read, so it waits for the reader, within reason.
  const limit = isFollowing ? MOST_MESSAGES : 10 * MOST_MESSAGES;
  while (log.childElementCount > limit) log.firstElementChild?.remove();
  if (isFollowing) showNewest();
  else newerButton.hidden = false;
  const fromOthers = entries.filter((entry) => !entry.matches(".own")).length;
  if (!isInView("chat")) change({ unread: state.unread + fromOthers });
}

function showNewest() {
  log.scrollTop = log.scrollHeight;
  isFollowing = true;
  newerButton.hidden = true;
}

async function send() {
  const text = input.value.trim();
  if (text === "" || isSending) return;
  isSending = true;
  const problem = await deliver(text);
  isSending = false;
  fill(byId("chat-problem"), ...sentence(problem ?? ""));
  if (problem) return;
  if (input.value.trim() === text) input.value = "";
  showNewest();
}

/**
 * @param {string} text
 * @returns {Promise<string | undefined>} Why it was not sent.
 */
async function deliver(text) {
  if (state.player?.isGuest) return "Not sent: chat needs an account. You can get one under You.";
  const isTell = /^\/tell\s/i.test(text);
  // In a terminal this is private, and here it may as well be a sentence for everyone.
  if (!state.recipient && /^tell\s+\S+\s/i.test(text)) {
    return "Not sent: everyone would read that. To write to one player, begin with /tell. To say it to all, begin another way.";
  }
  // Its writer takes it for a command, and may think that nobody else will read it.
  if (!isTell && /^\/\p{L}/u.test(text)) {
    return "Not sent: that looks like a command. To write to one player, type /tell NAME and the message.";
  }
  const start = state.recipient ? `tell ${state.recipient}` : "say";
  const reply = await command(isTell ? text : `${start} ${text}`, "form");
  return reply ? eventIn(reply, "error")?.message : "No connection. It may not have been sent.";
}

function drawHiddenNote() {
  const isHidden = state.overview?.quiet === true;
  log.classList.toggle("silenced", isHidden);
  byId("chat-hidden").hidden = !isHidden;
}

async function showChat() {
  if (await command("quiet off")) input.focus();
}

function recipient() {
  if (!state.recipient) return [];
  function toEveryone() {
    change({ recipient: null });
    input.focus();
  }
  const undo = element("span", "unseen", ". Write to everyone instead");
  return [button("recipient", toEveryone, "To", playerName(state.recipient), undo, icon("cross"))];
}

function clear() {
  log.replaceChildren();
  byId("chat-problem").replaceChildren();
  input.value = "";
  showNewest();
}
