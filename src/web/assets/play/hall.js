// What the server wrote into the page about this hall. `web/play/page.rs` declares it.

/** @import { HallFacts } from "../shapes.js" */

/** @type {HallFacts} */
export const hall = JSON.parse(document.body.dataset.hall ?? "");

/** @param {string} word */
export function gameFacts(word) {
  return hall.games.find((game) => game.word === word);
}

/** @param {string} word */
export function gameTitle(word) {
  return gameFacts(word)?.title ?? word;
}
