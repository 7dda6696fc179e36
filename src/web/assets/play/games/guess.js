// Guess the Number: a number line that narrows, six tries, and a pad.

/** @import { GameView } from "../game.js" */
/** @import { Hint } from "../types.js" */
/** @import { Game } from "../state.js" */

import { element, withAttributes } from "../../shared/dom.js";
import { button, withVariables } from "../dom.js";
import { described, icon } from "../drawings.js";
import { hall } from "../hall.js";
import { answer } from "../session.js";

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
  controls: () => [pad()],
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

function pad() {
  const input = withAttributes(element("input", "entry"), {
    "aria-label": "Your guess",
    placeholder: "Your guess",
    // The pad takes the place of a phone's keyboard, which would cover the number line.
    inputmode: "none",
    autocomplete: "off",
    maxlength: String(HIGHEST).length,
    "data-first": "",
  });
  /** @param {string} typed */
  function show(typed) {
    input.value = typed.slice(0, input.maxLength);
    const number = Number(input.value);
    const marker = /** @type {HTMLElement} */ (input.closest(".screen")?.querySelector(".marker"));
    marker.hidden = !(number >= LOWEST && number <= HIGHEST);
    withVariables(marker, { at: number });
  }
  /** @param {HTMLButtonElement} key */
  function asKey(key) {
    // The field keeps the focus, so that Enter is still Guess, and Tab need not cross the pad.
    key.addEventListener("click", () => input.focus({ preventScroll: true }));
    return withAttributes(key, { tabindex: -1 });
  }
  /** @param {string} digit */
  const digitKey = (digit) => asKey(button("", () => show(input.value + digit), digit));
  const erase = button("", () => show(input.value.slice(0, -1)), icon("erase"));
  const form = element(
    "form",
    "pad",
    input,
    ...[..."123456789"].map(digitKey),
    asKey(withAttributes(erase, { "aria-label": "Erase" })),
    digitKey("0"),
    element("button", "primary", "Guess"),
  );
  input.addEventListener("input", () => show(input.value));
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (input.value.trim() === "") return;
    // A guess that counts replaces this form. One that is refused is cleared for the next.
    if ((await answer(input.value)) && form.isConnected) show("");
  });
  return form;
}
