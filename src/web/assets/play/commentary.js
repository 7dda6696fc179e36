// Tells a screen reader what the pictures show, in the words that a terminal would get.

/** @import { Said } from "../shapes.js" */

import { byId, element } from "../shared/dom.js";
import { ordinal } from "../shared/numbers.js";
import { listen } from "./session.js";
import { state } from "./state.js";
import { unwrapped } from "./words.js";

const MOST_LINES = 5;
const SPOKEN = new Set(
  `logged_in game_started game_resumed hint next pair roll dice game_over balance wager_placed
  round_opened round_warning tournament_paused tournament_resumed tournament_left
  tournament_cancelled moved paired move_warning table_over watched attempt_over`.split(/\s+/),
);

let lastQuestion = 0;

export function startCommentary() {
  listen({ onFrame: speak, onLogOut: () => byId("spoken").replaceChildren() });
}

/** @param {Said} said */
function wordsFor({ event, text }) {
  const [firstLine] = text.trim().split("\r\n");
  if (event.type === "round_closed" || event.type === "tournament_finished") {
    const place = event.place ? `You are ${ordinal(event.place)} of ${event.total}.` : "";
    return `${firstLine} ${place}`;
  }
  if (event.type === "tournament_starting") return firstLine;
  return SPOKEN.has(event.type) ? text : "";
}

/** @param {Said[]} frame */
function speak(frame) {
  const { question } = state;
  const parts = frame.map(wordsFor);
  if (question && question.number !== lastQuestion) {
    const isWordless = question.event.prompt === "menu" || question.event.prompt === "tournament";
    if (!isWordless && !question.is_form) parts.push(...question.position, question.text);
    lastQuestion = question.number;
  }
  const words = unwrapped(parts.join(" "));
  // The text menu's log is read aloud already.
  if (!words || state.isTextMenu) return;
  const log = byId("spoken");
  log.append(element("p", "", words));
  if (log.childElementCount > MOST_LINES) log.firstElementChild?.remove();
}
