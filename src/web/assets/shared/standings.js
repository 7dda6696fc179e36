// What every table of standings shows: its figures, and whether anyone has won.

/** @import { Progress, Row, Sections } from "../shapes.js" */

import { accuracy, money, percent, seconds, shortTime } from "./numbers.js";

/** @typedef {{title: string, text: (row: Row) => string}} Figure */

export const EXIT_TAGS = { left: "left", removed: "removed", broke: "broke", knocked_out: "out" };

/** @satisfies {Record<string, Figure>} */
export const FIGURES = {
  wins: { title: "Wins", text: (row) => String(row.wins) },
  accuracy: { title: "Accuracy", text: (row) => accuracy(row.accuracy) },
  chips: { title: "Chips", text: (row) => money(row.chips ?? 0) },
  givenAway: { title: "Given away", text: (row) => percent(row.given_away) },
  time: { title: "Time", text: (row) => seconds(row.time_ms) },
  timePerMove: { title: "Per move", text: (row) => shortTime(row.time_per_move_us) },
};

/**
 * The figure that ranks the entrants, and then the lesser ones.
 * @param {{rank: string, speed: boolean, rows: Row[]}} standings
 * @returns {Figure[]}
 */
export function figuresOf({ rank, speed, rows }) {
  const { wins, accuracy, chips, givenAway, time, timePerMove } = FIGURES;
  if (rows.some((row) => row.chips !== null)) return [chips];
  if (rank === "skill") return speed ? [accuracy, timePerMove, wins] : [accuracy, wins];
  return speed ? [wins, givenAway, time] : [wins, givenAway];
}

/**
 * @param {Sections["measure"]} measure
 * @param {number} mean
 */
export function sectionMean(measure, mean) {
  if (measure === "accuracy") return accuracy(mean);
  return measure === "chips" ? money(mean) : mean.toFixed(2);
}

/**
 * For a contest that has finished. The server says who has earned a step on the podium.
 * @param {Progress & {rows: Row[]}} standings From first place on.
 * @returns {string | null} `null` if it has a winner.
 */
export function whyNoWinner({ rows, format, rounds, rounds_closed }) {
  if (rows.some((row) => row.on_podium)) return null;
  if (rounds_closed === 0) return "It was ended before a round had closed.";
  if (format === "knockout" && rounds_closed < rounds)
    return "It was ended before the final was decided.";
  return "Nobody who has a place began a game.";
}
