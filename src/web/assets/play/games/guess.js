// Guess the Number: a number line that narrows, six tries, and a pad.

/** @import { GameView } from "../game.js" */
/** @import { Hint } from "../types.js" */
/** @import { Game } from "../state.js" */

import { element } from "../../shared/dom.js";
import { withVariables } from "../dom.js";
import { described, icon } from "../drawings.js";
import { hall } from "../hall.js";
import { pad } from "./pad.js";

const LOWEST = 1;
const HIGHEST = hall.guess_highest;
const HINTS = /** @type {const} */ ({
  too_small: { words: "too small", icon: "up" },
  too_big: { words: "too big", icon: "down" },
  correct: { words: "right", icon: "tick" },
});

/** @type {GameView} */
export const guess = {
  blurb: `Find it from ${LOWEST} to ${HIGHEST}, in ${hall.guess_attempts} tries.`,
  emblem: () => [element("span", "tile", "?"), element("span", "mini-line")],
  summary(game) {
    if (game.outcome === "won")
      return `Found on try ${game.steps.length} of ${hall.guess_attempts}.`;
    return game.secret === null ? "" : "The number was";
  },
  picture(game) {
    const hints = hintsOf(game);
    return [headline(game, hints), numberLine(game, hints), tries(hints, game.outcome === null)];
  },
  controls: () => [pad("Guess", "Your guess", showOnLine)],
};

/** @param {Game} game */
function hintsOf(game) {
  return game.steps.filter((step) => step.type === "hint");
}

/**
 * The numbers that the hints leave.
 * @param {Hint[]} hints
 */
function rangeAfter(hints) {
  return hints[hints.length - 1] ?? { low: LOWEST, high: HIGHEST };
}

/**
 * @param {Game} game
 * @param {Hint[]} hints
 */
function headline(game, hints) {
  if (game.outcome) return game.secret !== null && element("p", "huge", String(game.secret));
  const { low, high } = rangeAfter(hints);
  const last = hints[hints.length - 1];
  const lead = last ? `${last.guess} is ${HINTS[last.hint].words}. It is` : "The number is";
  return element(
    "p",
    "headline",
    element("span", "small", low === high ? lead : `${lead} from`),
    element("b", "range", low === high ? String(low) : `${low} to ${high}`),
  );
}

/**
 * @param {Game} game
 * @param {Hint[]} hints
 */
function numberLine(game, hints) {
  const { low, high } = rangeAfter(hints);
  const before = rangeAfter(hints.slice(0, -1));
  const left = element("span", "left-over");
  withVariables(left, { low, high, "low-before": before.low, "high-before": before.high });
  const marker = element("span", "marker");
  marker.hidden = game.secret === null;
  withVariables(marker, { at: game.secret ?? 0 });
  const ends = element(
    "div",
    "ends",
    ...[LOWEST, HIGHEST].map((end) => element("span", "", `${end}`)),
  );
  const line = element("div", "number-line", element("div", "track", left, marker), ends);
  return described(line, `Numbers left: ${low} to ${high}`);
}

/**
 * @param {Hint[]} hints
 * @param {boolean} isPlaying
 */
function tries(hints, isPlaying) {
  const slots = Array.from({ length: hall.guess_attempts }, (_, index) => {
    const tried = hints[index];
    if (!tried) return element("span", isPlaying && index === hints.length ? "slot now" : "slot");
    return element("span", `slot ${tried.hint}`, String(tried.guess), icon(HINTS[tried.hint].icon));
  });
  const past = hints.map(({ guess, hint }) => `${guess} was ${HINTS[hint].words}.`);
  const used = `${hints.length} of ${hall.guess_attempts} tries used.`;
  return described(element("div", "slots", ...slots), [used, ...past].join(" "));
}

/**
 * @param {number} number What has been typed so far.
 * @param {Element} screen
 */
function showOnLine(number, screen) {
  const marker = /** @type {HTMLElement} */ (screen.querySelector(".marker"));
  marker.hidden = !(number >= LOWEST && number <= HIGHEST);
  withVariables(marker, { at: number });
}
