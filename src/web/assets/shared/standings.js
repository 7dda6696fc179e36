// What every table of standings shows: its figures, and whether anyone has won.

/** @import { Progress, Row, Sections } from "../shapes.js" */

import { accuracy, money, percent, seconds, shortTime } from "./numbers.js";

/**
 * @typedef {{title: string, text: (row: Row) => string}} Figure
 * @typedef {{format: string, rank: string, speed: boolean, for_two: boolean, rows: Row[]}} Standings
 */

const EXIT_TAGS = { left: "left", removed: "removed", broke: "broke", knocked_out: "out" };

/**
 * Whoever never began is placed after all who did, whatever their figures.
 * @param {Row} row
 */
export function standingTag({ absent, out }) {
  return absent && out !== "removed" ? "absent" : out && EXIT_TAGS[out];
}

/**
 * The figure that ranks the entrants, and then the lesser ones, in the order in which they part ties.
 * @param {Standings} standings
 * @returns {Figure[]}
 */
export function figuresOf({ rank, speed, for_two, rows }) {
  /** @type {(title: string, text: Figure["text"]) => Figure} */
  const figure = (title, text) => ({ title, text });
  /** @type {(title: string, ...ways: Figure["text"][]) => Figure} The coarsest way that parts all the neighbours whom the finest does. */
  const precise = (title, ...ways) => {
    const finest = ways[ways.length - 1];
    const parted = rows
      .slice(1)
      .map((row, index) => [rows[index], row])
      .filter(([a, b]) => finest(a) !== finest(b));
    return {
      title,
      text: ways.find((way) => parted.every(([a, b]) => way(a) !== way(b))) ?? finest,
    };
  };
  /** @type {(title: string, value: (row: Row) => number | null) => Figure} */
  const share = (title, value) =>
    precise(
      title,
      ...[1, 2, 4].map(
        (decimals) => (/** @type {Row} */ row) =>
          value(row) === null ? "–" : percent(value(row) ?? 0, decimals),
      ),
    );

  const wins = figure("Wins", (row) => String(row.wins + row.draws / 2));
  const accuracies = share("Accuracy", (row) => row.accuracy);
  if (rows.some((row) => row.chips !== null)) {
    const chips = figure("Chips", (row) => money(row.chips ?? 0));
    const broke = figure("Broke in", (row) =>
      row.out_in_round ? `round ${row.out_in_round}` : "–",
    );
    return rows.some((row) => row.out_in_round) ? [chips, broke] : [chips];
  }
  if (rows.some((row) => row.points !== null)) {
    return [
      figure("Points", (row) => String(row.points)),
      figure("Opponents'", (row) => String(row.opponent_points)),
      accuracies,
    ];
  }
  if (for_two) return [wins, accuracies];
  if (rank === "skill") {
    const perMove = precise(
      "Per move",
      (row) => shortTime(row.time_per_move_us),
      (row) => `${(row.time_per_move_us / 1000).toFixed(1)}ms`,
      (row) => `${(row.time_per_move_us / 1000).toFixed(3)}ms`,
    );
    return speed ? [accuracies, perMove, wins] : [accuracies, wins];
  }
  const time = precise(
    "Time",
    (row) => seconds(row.time_ms),
    (row) => `${(row.time_ms / 1000).toFixed(3)}s`,
  );
  return [wins, share("Given away", (row) => row.given_away), ...(speed ? [time] : [])];
}

/**
 * How many of the figures it takes to show why this row's place is not its neighbours'.
 * @param {Row[]} rows
 * @param {Figure[]} figures
 * @param {Row} row
 */
export function figuresNeeded(rows, figures, row) {
  const index = rows.findIndex((other) => other.name === row.name);
  const rivals = [rows[index - 1], rows[index + 1]].filter(
    (other) => other && other.place !== row.place && other.absent === row.absent,
  );
  return Math.max(
    1,
    ...rivals.map((other) => 1 + figures.findIndex(({ text }) => text(other) !== text(row))),
  );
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
