// Tournaments that are not on the stage: those to join, the one being waited for, and one that ended.

/** @import { Entered, Said } from "../shapes.js" */

import { element, withAttributes } from "../shared/dom.js";
import { ordinal } from "../shared/numbers.js";
import { button, carefulButton } from "./dom.js";
import { icon } from "./drawings.js";
import { command } from "./session.js";
import { change, state } from "./state.js";

/** @param {{showsEntered: boolean}} options */
export function tournamentCards({ showsEntered }) {
  const { entered = null, joinable = [] } = state.overview ?? {};
  const open = entered ? [showsEntered && enteredCard(entered)] : joinable.map(joinCard);
  return [state.finished && finishedCard(state.finished), ...open];
}

/**
 * It stands beside whatever is on the stage, so that the result of a casual game can be read too.
 * @param {Said} said
 */
function finishedCard(said) {
  const { event } = said;
  if (event.type !== "tournament_finished") return null;
  const own = event.own ?? event.rows.find((row) => row.name === state.player?.name);
  const title = element("b", "", `${event.duel ? "Your duel" : event.name} has finished`);
  const place =
    own &&
    event.rounds_closed > 0 &&
    `You were ${own.joint ? "joint " : ""}${ordinal(own.place)} of ${event.total}.`;
  return element(
    "div",
    "card invitation row",
    icon("cup"),
    element("p", "grow", title, element("span", "small", place)),
    button("", () => change({ report: said, finished: null }), "Standings"),
  );
}

/** @param {string} name */
function joinCard(name) {
  const join = button("primary", () => command(`join ${name}`), "Join");
  return element(
    "div",
    "card invitation row",
    icon("cup"),
    element("p", "grow", element("b", "", name), element("span", "small", "Tournament, open now")),
    withAttributes(join, { "aria-label": `Join ${name}` }),
  );
}

/** @param {Entered} entered */
function enteredCard({ name, terms }) {
  const title = element("b", "", `You are in ${name}`);
  const advice = element("span", "small", "Play on until it starts.");

  return element(
    "div",
    "card invitation entered",
    element(
      "div",
      "row",
      icon("cup"),
      element("p", "grow", title, advice),
      carefulButton("Leave", "Really leave?", () => command("leave")),
    ),

    element(
      "details",
      "small",
      element("summary", "", "Rounds and ranking"),
      ...terms.map((line) => element("p", "", line)),
    ),
  );
}
