// The figures that follow a player's name on a leaderboard.

/** @import { BoardRow } from "../shapes.js" */

import { accuracy, money, percent, percentWon } from "./numbers.js";

/**
 * @param {BoardRow} row
 * @returns {Record<string, string>} Each under the title of its column.
 */
export function boardFigures(row) {
  if ("profit" in row) return { Profit: money(row.profit) };
  if ("accuracy" in row) return { Accuracy: percent(row.accuracy, 2), Games: String(row.games) };
  if ("puzzles" in row) {
    return Object.fromEntries(
      row.puzzles.map((one) => [one.game, `${one.solved ? "*" : ""}${accuracy(one.accuracy)}`]),
    );
  }
  return { Wins: String(row.wins), Losses: String(row.losses), Won: percentWon(row) };
}
