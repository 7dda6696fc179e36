// Guess the Number: a number line that narrows, six tries, and a pad.

/** @import { GameView } from "../game.js" */

import { element } from "../../shared/dom.js";
import { hall } from "../hall.js";
import { guessesSummary, headline, numberLine, previewOnLine, tries } from "./hints.js";
import { pad } from "./pad.js";

const { guess_highest: HIGHEST, guess_attempts: TRIES } = hall;

/** @type {GameView} */
export const guess = {
  emblem: () => [element("span", "tile", "?"), element("span", "mini-line")],
  summary: (game) => guessesSummary(game, TRIES),
  picture: (game) => [headline(game, HIGHEST), numberLine(game, HIGHEST), tries(game, TRIES)],
  controls: () => [pad("Guess", "Your guess", previewOnLine(HIGHEST))],
};
