// What the games of calling higher or lower share.

/** @import { Game } from "../state.js" */

import { element, withAttributes } from "../../shared/dom.js";
import { button } from "../dom.js";
import { described, icon } from "../drawings.js";
import { answer } from "../session.js";

/** @param {Game} game */
export function callsOf(game) {
  return game.steps.filter((step) => step.type === "next");
}

export function callButtons() {
  const lower = button("call lower", () => answer("l"), icon("down"), "Lower");
  const higher = button("call higher", () => answer("h"), icon("up"), "Higher");
  withAttributes(lower, { "aria-keyshortcuts": "L ArrowDown" });
  withAttributes(higher, { "aria-keyshortcuts": "H ArrowUp" });
  return [element("div", "row even", lower, higher)];
}

/** @param {Game} game */
export function callsSummary(game) {
  const last = callsOf(game).pop();
  if (game.outcome === "won") return `All ${game.steps.length} calls were right.`;
  return last && !last.correct ? `You called ${last.call} than ${last.from}.` : "You gave up.";
}

/**
 * A slot for each call, made or to come.
 * @param {Game} game
 * @param {number} length
 */
export function trail(game, length) {
  const calls = callsOf(game);
  const slots = Array.from({ length }, (_, index) => {
    const made = calls[index];
    if (!made)
      return element("span", !game.outcome && index === calls.length ? "slot now" : "slot");
    const arrow = icon(made.call === "higher" ? "up" : "down");
    return element("span", `slot ${made.correct ? "correct" : "wrong"}`, String(made.from), arrow);
  });
  const right = calls.filter((made) => made.correct).length;
  return described(element("div", "slots", ...slots), `${right} of ${length} calls right`);
}
