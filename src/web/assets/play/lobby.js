// Tournaments that have not taken the stage yet: those to join, and the one being waited for.

import { element, withAttributes } from "../shared/dom.js";
import { button, carefulButton } from "./dom.js";
import { icon } from "./drawings.js";
import { command } from "./session.js";
import { state } from "./state.js";
import { unwrapped } from "./words.js";

export function tournamentCards() {
  return state.entered ? [enteredCard(state.entered)] : state.joinable.map(joinCard);
}

/** @param {string} line */
async function sendThenRefresh(line) {
  await command(line);
  // Neither a join nor a leave says what else is open now.
  if (state.question?.event.prompt === "menu") command("menu", "background");
}

/** @param {string} name */
function joinCard(name) {
  const join = button("primary", () => sendThenRefresh(`join ${name}`), "Join");
  return element(
    "div",
    "card invitation row",
    icon("cup"),
    element("p", "grow", element("b", "", name), element("span", "small", "Tournament, open now")),
    withAttributes(join, { "aria-label": `Join ${name}` }),
  );
}

/** @param {string} name */
function enteredCard(name) {
  const title = element("b", "", `You are in ${name}`);
  const advice = element("span", "small", "Play on until it starts.");
  const terms = state.terms.trim().split("\r\n").map(unwrapped);
  return element(
    "div",
    "card invitation entered",
    element(
      "div",
      "row",
      icon("cup"),
      element("p", "grow", title, advice),
      carefulButton("Leave", "Really leave?", () => sendThenRefresh("leave")),
    ),
    state.terms &&
      element(
        "details",
        "small",
        element("summary", "", "Rounds and ranking, when you joined"),
        ...terms.map((line) => element("p", "", line)),
      ),
  );
}
