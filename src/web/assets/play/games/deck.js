// Deck: the face-up card, the cards that are left, and the calls so far.

/** @import { GameView } from "../game.js" */

import { element } from "../../shared/dom.js";
import { described } from "../drawings.js";
import { hall } from "../hall.js";
import { callButtons, callsOf, callsSummary, trail } from "./calls.js";

/** @type {GameView} */
export const deck = {
  emblem: () => [element("span", "tile card-back"), element("span", "tile card-face", "7")],
  summary: callsSummary,

  picture(game, prompt) {
    const asking = prompt?.prompt === "deck" ? prompt : null;
    const faceUp = asking?.card ?? callsOf(game).pop()?.number;
    return [
      faceUp !== undefined && element("p", "huge playing-card", String(faceUp)),
      asking && cardsLeft(asking.left),
      trail(game, hall.deck_calls),
    ];
  },

  controls: callButtons,
};

/** @param {number[]} left */
function cardsLeft(left) {
  const cards = left.map((card) => element("span", "playing-card", String(card)));
  const row = described(element("div", "cards-left", ...cards), `Cards left: ${left.join(", ")}`);
  return element("div", "", element("p", "small", "The next card is one of these"), row);
}
