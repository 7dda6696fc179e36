// The list of the games' views. A game that has none can still be played in the text menu.

/** @import { GameView } from "../game.js" */

import { chance } from "./chance.js";
import { guess } from "./guess.js";
import { highLow } from "./high-low.js";
import { pairs } from "./pairs.js";

/** @type {Record<string, GameView>} */
export const VIEWS = { guess, highlow: highLow, pairs, chance };
