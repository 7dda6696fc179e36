// How one entrant is shown, in whichever panel: the name, its tags, its mark and its figures.

/** @import { Row, Tournament } from "../shapes.js" */

import { count, element, money, percent, playerName } from "../common.js";
import { breaksAName } from "./fit.js";

const MARKS = { won: "\u2713", lost: "\u2717", playing: "\u2026", waiting: "", bye: "" };
const EXITS = { left: "left", removed: "removed", broke: "broke", knocked_out: "out" };

/** @typedef {{title: string, text: (row: Row) => string}} Column */

/** @type {Record<string, Column>} */
const COLUMNS = {
  wins: { title: "Wins", text: (row) => String(row.wins) },
  accuracy: { title: "Accuracy", text: (row) => accuracyText(row.accuracy) },
  chips: { title: "Chips", text: (row) => money(row.chips ?? 0) },
  givenAway: { title: "Given away", text: (row) => percent(row.given_away / 1e6) },
  time: { title: "Time", text: (row) => `${(row.time_ms / 1000).toFixed(1)}s` },
  timePerMove: { title: "Per move", text: (row) => `${(row.ms_per_move / 1000).toFixed(2)}s` },
};

/**
 * The figure that ranks the entrants, and then the lesser ones.
 * @param {Tournament} tournament
 * @returns {Column[]}
 */
export function columnsOf(tournament) {
  if (tournament.format === "knockout") {
    return [{ title: "Reached", text: (row) => stageReached(tournament, row) }];
  }
  if (tournament.measure === "chips") return [COLUMNS.chips];
  const columns =
    tournament.measure === "accuracy"
      ? [COLUMNS.accuracy, COLUMNS.timePerMove, COLUMNS.wins]
      : [COLUMNS.wins, COLUMNS.givenAway, COLUMNS.time];
  const timeColumns = [COLUMNS.time, COLUMNS.timePerMove];
  return columns.filter((column) => tournament.speed || !timeColumns.includes(column));
}

/**
 * @param {Tournament} tournament
 * @param {Row} row
 * @returns {string}
 */
function stageReached(tournament, row) {
  if (row.on_podium && row.place === 1) return "Champion";
  if (row.on_podium && row.stages_reached === tournament.stages.length) return "Runner-up";
  return tournament.stages[row.stages_reached - 1]?.name ?? "";
}

/**
 * The ranking figure, for where no heading says what it is.
 * @param {Tournament} tournament
 * @param {Row} row
 * @returns {string}
 */
export function figureInWords(tournament, row) {
  const figure = columnsOf(tournament)[0].text(row);
  if (tournament.format === "knockout" || tournament.measure === "chips") return figure;
  if (tournament.measure === "wins") return count(row.wins, "win");
  // Several entrants often play flawlessly, and then it is their time that parts them.
  const time = tournament.speed ? `, ${COLUMNS.timePerMove.text(row)} a move` : "";
  return `${figure} accuracy${time}`;
}

/**
 * @param {number | null} millionths
 * @returns {string}
 */
export function accuracyText(millionths) {
  if (millionths === null) return "\u2013";
  // Only flawless play reads 100.0%.
  return percent(millionths < 1e6 ? Math.min(millionths / 1e6, 0.999) : 1);
}

/**
 * A name is struck out only if its owner will not play again. Whoever has left may come back.
 * @param {Row} row
 * @returns {HTMLElement}
 */
export function nameWithTags(row) {
  const isOut = row.out !== null && row.out !== "left";
  return element(
    "span",
    "entrant",
    playerName(row.name, isOut ? "struck" : ""),
    row.bot ? tag("bot") : "",
    row.out ? tag(EXITS[row.out]) : "",
  );
}

/**
 * For once it is over, when nobody is in or out.
 * @param {Row} row
 * @returns {Row}
 */
export function withoutElimination(row) {
  return row.out === "knocked_out" ? { ...row, out: null } : row;
}

/**
 * @param {string} text
 * @returns {HTMLElement}
 */
export function tag(text) {
  return element("span", "tag", ` ${text}`);
}

/**
 * A tick, a cross or three dots, for the entrant's game in the open round.
 * @param {Row} row
 * @returns {HTMLElement}
 */
export function mark(row) {
  const node = element("span", `mark ${row.state ?? ""}`, row.state ? MARKS[row.state] : "");
  if (row.state) node.title = row.state;
  return node;
}

/**
 * Puts a table in a box that is already on the page. Lesser columns give way to keep names whole.
 * @param {HTMLElement} box
 * @param {Tournament} tournament
 * @param {Row[]} rows
 */
export function drawTable(box, tournament, rows) {
  const columns = tournament.rounds_closed > 0 ? columnsOf(tournament) : [];
  do {
    box.replaceChildren(standingsTable(tournament, rows, columns));
    columns.pop();
  } while (columns.length > 0 && breaksAName(box));
}

/**
 * @param {Tournament} tournament
 * @param {Row[]} rows
 * @param {Column[]} columns
 * @returns {HTMLTableElement}
 */
function standingsTable(tournament, rows, columns) {
  const header = element("tr", "", element("th", "", "#"), element("th", "name", "Name"));
  if (tournament.round_open) header.append(element("td", "this-round"));
  for (const column of columns) header.append(element("th", "", column.title));

  const body = rows.map((row) => {
    const place = tournament.rounds_closed > 0 ? String(row.place) : "\u2013";
    const line = element("tr", "", element("td", "place", place));
    line.append(element("td", "name", nameWithTags(row)));
    if (tournament.round_open) line.append(element("td", "this-round", mark(row)));
    for (const [index, column] of columns.entries()) {
      line.append(element("td", index === 0 ? "figure" : "lesser", column.text(row)));
    }
    return line;
  });
  return element("table", "", element("thead", "", header), element("tbody", "", ...body));
}
