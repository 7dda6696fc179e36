// Fragile: the lives that are left, a number line, and a pad.

/** @import { GameView } from "../game.js" */

import { element } from "../../shared/dom.js";
import { described, icon } from "../drawings.js";
import { guessesSummary, headline, numberLine, previewOnLine, tries } from "./hints.js";
import { pad } from "./pad.js";

/** @type {GameView} */
export const fragile = {
  emblem: () => [element("span", "lives", icon("heart"), element("span", "lost", icon("heart")))],
  summary: (game) => guessesSummary(game),

  picture(game, prompt) {
    if (prompt?.prompt !== "fragile") return [headline(game, 0), tries(game, game.steps.length)];
    const lost = game.steps.filter((step) => step.type === "hint" && step.hint === "too_big");
    const hearts = Array.from({ length: prompt.lives }, () => icon("heart"));
    const lives = element(
      "span",
      "lives",
      ...hearts,
      ...lost.map(() => element("span", "lost", icon("heart"))),
    );
    const triesLeft = element(
      "b",
      "",
      `${prompt.tries} ${prompt.tries === 1 ? "try" : "tries"} left`,
    );
    return [
      element("div", "row stock", described(lives, `Lives left: ${prompt.lives}`), triesLeft),
      headline(game, prompt.highest),
      numberLine(game, prompt.highest),
    ];
  },

  controls(_, prompt) {
    return prompt.prompt === "fragile"
      ? [pad("Guess", "Your guess", previewOnLine(prompt.highest))]
      : [];
  },
};
