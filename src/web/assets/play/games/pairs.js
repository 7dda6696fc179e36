// Collect Pairs: the six pairs fill in, in the order in which they came up.

/** @import { GameView } from "../game.js" */
/** @import { Game } from "../state.js" */

import { element } from "../../shared/dom.js";
import { withVariables } from "../dom.js";
import { described, die, FACES } from "../drawings.js";

/** @type {GameView} */
export const pairs = {
  emblem: () => [die(4), die(4)],
  summary: (game) => `You rolled ${foundIn(game).length} of the ${FACES.length} pairs.`,
  picture(game) {
    const found = foundIn(game);
    const tiles = FACES.map((face) => {
      const tile = element(
        "div",
        found.includes(face) ? "pair found" : "pair",
        die(face),
        die(face),
      );
      return withVariables(tile, { order: found.indexOf(face) });
    });
    const missing = FACES.filter((face) => !found.includes(face));
    const words = missing.length === 0 ? "Every pair" : `Missing: ${missing.join(", ")}`;
    return [described(element("div", "pair-grid", ...tiles), words)];
  },
  // It is over as soon as it is dealt.
  controls: () => [],
};

/** @param {Game} game */
function foundIn(game) {
  return game.steps.filter((step) => step.type === "pair").map((step) => step.face);
}
