// The list of the games' views. Every script shares the one in script.js.

/** @import { GameView } from "../game.js" */

import { chance } from "./chance.js";
import { deck } from "./deck.js";
import { fragile } from "./fragile.js";
import { guess } from "./guess.js";
import { highLow } from "./high-low.js";
import { loaded } from "./loaded.js";
import { pairs } from "./pairs.js";
import { target } from "./target.js";

/** @type {Map<string, GameView>} */
export const VIEWS = new Map(
  Object.entries({ guess, highlow: highLow, pairs, chance, deck, loaded, fragile, target }),
);
