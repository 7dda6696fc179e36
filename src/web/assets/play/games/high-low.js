// High Low: the number, where it lies among the thousand, and the calls so far.

/** @import { GameView } from "../game.js" */
/** @import { Next } from "../types.js" */
/** @import { Game } from "../state.js" */

import { element, withAttributes } from "../../shared/dom.js";
import { button, withVariables } from "../dom.js";
import { described, icon } from "../drawings.js";
import { hall } from "../hall.js";
import { answer } from "../session.js";

const HIGHEST = hall.high_low_highest;

/** @type {GameView} */
export const highLow = {
  blurb: `Call ${hall.high_low_rounds} numbers in a row, higher or lower.`,
  emblem: () => [element("span", "tile", icon("up")), element("span", "tile hollow", icon("down"))],
  summary(game) {
    const last = callsOf(game).pop();
    if (game.outcome === "won") return `All ${hall.high_low_rounds} calls were right.`;
    return last && !last.correct ? `You called ${last.call} than ${last.from}.` : "You gave up.";
  },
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
      trail(calls, game.outcome === null),
    ];
  },
  controls() {
    const lower = button("call lower", () => answer("l"), icon("down"), "Lower");
    const higher = button("call higher", () => answer("h"), icon("up"), "Higher");
    withAttributes(lower, { "aria-keyshortcuts": "L ArrowDown" });
    withAttributes(higher, { "aria-keyshortcuts": "H ArrowUp" });
    return [element("div", "row even", lower, higher)];
  },
};

/** @param {Game} game */
function callsOf(game) {
  return game.steps.filter((step) => step.type === "next");
}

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

/**
 * @param {Next[]} calls
 * @param {boolean} isPlaying
 */
function trail(calls, isPlaying) {
  const slots = Array.from({ length: hall.high_low_rounds }, (_, index) => {
    const made = calls[index];
    if (!made) return element("span", isPlaying && index === calls.length ? "slot now" : "slot");
    const arrow = icon(made.call === "higher" ? "up" : "down");
    return element("span", `slot ${made.correct ? "correct" : "wrong"}`, String(made.from), arrow);
  });
  const right = calls.filter((made) => made.correct).length;
  const words = `${right} of ${hall.high_low_rounds} calls right`;
  return described(element("div", "slots", ...slots), words);
}
