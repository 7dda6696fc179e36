// What the server wrote into the page about this hall. `web/play/page.rs` declares it.

/**
 * @typedef {object} GameFacts
 * @property {string} word
 * @property {string} title
 * @property {number} choice Its number on the menu.
 * @property {string} rules
 * @property {boolean} has_decisions
 *
 * @typedef {object} HallFacts
 * @property {GameFacts[]} games
 * @property {{word: string, rule: string}[]} boards
 * @property {number} guess_attempts
 * @property {number} high_low_rounds
 * @property {number} statistics_choice
 * @property {number} reset_choice
 * @property {boolean} takes_signups
 * @property {number} shortest_password
 * @property {string | null} invitation The tournament that the link or QR code was for.
 */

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
