// What was settled during a drop: the difference between the overviews before and after it.

/** @import { Overview } from "../shapes.js" */

/**
 * @typedef {{what: "new_season", season: string, bank: number}
 *   | {what: "void_duel"}
 *   | {what: "won" | "lost" | "void", game: string | null, bank: number}} WhileAway
 */

/**
 * A page sends one move at a time, so at most one game can have ended unseen.
 * @param {Overview} before
 * @param {Overview} after
 * @returns {WhileAway | null}
 */
export function settledBetween(before, after) {
  const { bank, season } = after;
  if (season !== before.season) return { what: "new_season", season, bank };
  // A server that has restarted since still has the tally, though not the game.
  const game = after.last_game ?? before.open_game;
  if (after.tally.wins > before.tally.wins) return { what: "won", game, bank };
  if (after.tally.losses > before.tally.losses) return { what: "lost", game, bank };
  if (before.open_game && !after.open_game) return { what: "void", game: before.open_game, bank };
  return null;
}
