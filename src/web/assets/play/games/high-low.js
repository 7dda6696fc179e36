// High Low: the number, where it lies among the thousand, and the calls so far.

/** @import { GameView } from "../game.js" */

import { element } from "../../shared/dom.js";
import { withVariables } from "../dom.js";
import { described, icon } from "../drawings.js";
import { hall } from "../hall.js";
import { callButtons, callsOf, callsSummary, trail } from "./calls.js";

const HIGHEST = hall.high_low_highest;

/** @type {GameView} */
export const highLow = {
  emblem: () => [element("span", "tile", icon("up")), element("span", "tile hollow", icon("down"))],
  summary: callsSummary,
  picture(game, prompt) {
    const calls = callsOf(game);
    const last = calls[calls.length - 1];
    const number = prompt?.prompt === "highlow" ? prompt.number : last?.number;
    if (number === undefined) return [];
    const lead = last
      ? `Right, ${last.call} than ${last.from}. And the next?`
      : "Is the next number";
    return [
      !game.outcome && element("p", "small", last ? lead : `${lead} higher or lower than`),
      element("p", "huge", String(number)),
      numberLine(number, last?.from ?? number),
      trail(game, hall.high_low_rounds),
    ];
  },
  controls: callButtons,
};

/**
 * @param {number} number
 * @param {number} before
 */
function numberLine(number, before) {
  const track = element("div", "track", element("span", "below"), element("span", "marker"));
  withVariables(track, { at: (100 * number) / HIGHEST, "at-before": (100 * before) / HIGHEST });
  const ends = element("div", "ends", element("span", "", "1"), element("span", "", "1,000"));
  return described(element("div", "number-line", track, ends), "Numbers run from 1 to 1,000");
}
