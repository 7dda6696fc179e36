// The list of the games' views. A game that has none can still be played in the text menu.

/** @import { GameView } from "../game.js" */

import { chance } from "./chance.js";
import { deck } from "./deck.js";
import { fragile } from "./fragile.js";
import { guess } from "./guess.js";
import { highLow } from "./high-low.js";
import { loaded } from "./loaded.js";
import { pairs } from "./pairs.js";
import { target } from "./target.js";

/** @type {Record<string, GameView>} */
export const VIEWS = { guess, highlow: highLow, pairs, chance, deck, loaded, fragile, target };
