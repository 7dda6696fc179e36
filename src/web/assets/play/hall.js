// What the server wrote into the page about this hall. `web/play/page.rs` declares it.

/** @import { HallFacts } from "../shapes.js" */

import { state } from "./state.js";

/** @type {HallFacts} */
export const hall = JSON.parse(document.body.dataset.hall ?? "");

/** A teacher's game takes the place of a built-in one of the same name. */
export function allGames() {
  const added = state.overview?.added_games ?? [];
  return [...hall.games.filter((game) => added.every((one) => one.word !== game.word)), ...added];
}

/** @param {string} word */
export function gameFacts(word) {
  return allGames().find((game) => game.word === word);
}

/** @param {string} word */
export function gameTitle(word) {
  return gameFacts(word)?.title ?? word;
}
