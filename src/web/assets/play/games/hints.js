// What the games of guessing a number share: the range that is left, and the tries so far.

/** @import { Game } from "../state.js" */

import { element } from "../../shared/dom.js";
import { withVariables } from "../dom.js";
import { described, icon } from "../drawings.js";

const HINTS = /** @type {const} */ ({
  too_small: { words: "too small", icon: "up" },
  too_big: { words: "too big", icon: "down" },
  correct: { words: "right", icon: "tick" },
});

/** @param {Game} game */
function hintsOf(game) {
  return game.steps.filter((step) => step.type === "hint");
}

/**
 * @param {Game} game
 * @param {number} [length] How many tries there were, if every deal has the same.
 */
export function guessesSummary(game, length) {
  if (game.outcome === "won")
    return `Found on try ${game.steps.length}${length ? ` of ${length}` : ""}.`;
  return game.secret === null ? "" : "The number was";
}

/**
 * @param {Game} game
 * @param {number} highest
 */
export function headline(game, highest) {
  if (game.outcome) return game.secret !== null && element("p", "huge", String(game.secret));
  const last = hintsOf(game).pop();
  const { low, high } = last ?? { low: 1, high: highest };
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
 * @param {number} highest
 */
export function numberLine(game, highest) {
  const whole = { low: 1, high: highest };
  const [{ low, high } = whole, before = whole] = hintsOf(game).reverse();
  const left = withVariables(element("span", "left-over"), {
    low,
    high,
    "low-before": before.low,
    "high-before": before.high,
  });
  const marker = withVariables(element("span", "marker"), { at: game.secret ?? 0 });
  marker.hidden = game.secret === null;
  const ends = element("div", "ends", element("span", "", "1"), element("span", "", `${highest}`));
  const line = element("div", "number-line", element("div", "track", left, marker), ends);
  return described(withVariables(line, { highest }), `Numbers left: ${low} to ${high}`);
}

/**
 * Marks a number on the line while it is being typed.
 * @param {number} highest
 * @returns {(number: number, screen: Element) => void}
 */
export function previewOnLine(highest) {
  return (number, screen) => {
    const marker = /** @type {HTMLElement} */ (screen.querySelector(".marker"));
    marker.hidden = !(number >= 1 && number <= highest);
    withVariables(marker, { at: number });
  };
}

/**
 * A slot for each try, made or to come.
 * @param {Game} game
 * @param {number} length
 */
export function tries(game, length) {
  const hints = hintsOf(game);
  const slots = Array.from({ length }, (_, index) => {
    const tried = hints[index];
    if (!tried)
      return element("span", !game.outcome && index === hints.length ? "slot now" : "slot");
    return element("span", `slot ${tried.hint}`, String(tried.guess), icon(HINTS[tried.hint].icon));
  });
  const past = hints.map(({ guess, hint }) => `${guess} was ${HINTS[hint].words}.`);
  return described(
    element("div", "slots", ...slots),
    [`${hints.length} of ${length} tries used.`, ...past].join(" "),
  );
}
