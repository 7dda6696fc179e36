// The figures that follow a player's name on a leaderboard.

/** @import { BoardRow } from "../shapes.js" */

import { money, percent, percentWon } from "./numbers.js";

/**
 * @param {BoardRow} row
 * @returns {Record<string, string>} Each under the title of its column.
 */
export function boardFigures(row) {
  if ("profit" in row) return { Profit: money(row.profit) };
  if ("accuracy" in row) return { Accuracy: percent(row.accuracy, 2), Games: String(row.games) };
  if ("rating" in row) return { Rating: String(row.rating), Games: String(row.games) };
  if ("puzzles" in row) {
    const solved = row.puzzles.filter((one) => one.solved).length;
    return { Sum: (Math.round(row.sum / 100) / 100).toFixed(2), Solved: String(solved) };
  }
  return { Wins: String(row.wins), Losses: String(row.losses), Won: percentWon(row) };
}
