// How one entrant is shown, in whichever panel: the name, its tags, its mark and its figures.

/** @import { WallRow, Wall } from "../shapes.js" */
/** @import { Figure } from "../shared/standings.js" */

import { element, playerName } from "../shared/dom.js";
import { count } from "../shared/numbers.js";
import { figuresNeeded, figuresOf, standingTag } from "../shared/standings.js";
import { breaksAName } from "./fit.js";

const MARKS = {
  won: "\u2713",
  lost: "\u2717",
  drawn: "=",
  playing: "\u2026",
  waiting: "",
  bye: "",
};

/** @typedef {{title: string, text: (row: WallRow) => string}} Column */

/** @type {WeakMap<Wall, Column[]>} */
const columnsByAnswer = new WeakMap();

/**
 * The figure that ranks the entrants, and then the lesser ones.
 * @param {Wall} tournament
 * @returns {Column[]}
 */
export function columnsOf(tournament) {
  if (tournament.format === "knockout") {
    return [{ title: "Reached", text: (row) => stageReached(tournament, row) }];
  }
  // Choosing the digits reads every row, so it is done once for each answer from the server.
  if (!columnsByAnswer.has(tournament)) columnsByAnswer.set(tournament, figuresOf(tournament));
  return [...(columnsByAnswer.get(tournament) ?? [])];
}

/**
 * @param {Wall} tournament
 * @param {WallRow} row
 * @returns {string}
 */
function stageReached(tournament, row) {
  if (row.on_podium && row.place === 1) return "Champion";
  if (row.on_podium && row.stages_reached === tournament.stages.length) return "Runner-up";
  return tournament.stages[row.stages_reached - 1]?.name ?? "";
}

/**
 * The ranking figure, for where no heading says what it is.
 * @param {Wall} tournament
 * @param {WallRow} row
 * @returns {string}
 */
export function figureInWords(tournament, row) {
  const figure = columnsOf(tournament)[0].text(row);
  if (tournament.format === "knockout" || tournament.measure === "chips") return figure;
  const noun = row.points === null ? "win" : "point";
  const first = tournament.measure === "wins" ? count(Number(figure), noun) : `${figure} accuracy`;
  return [
    first,
    ...tieBreaks(tournament, row).map(({ title, text }) => `${title.toLowerCase()} ${text(row)}`),
  ].join(", ");
}

/**
 * The lesser figures that it takes to say why this entrant's place is not a neighbour's.
 * @param {Wall} tournament
 * @param {WallRow} row
 * @returns {Column[]}
 */
export function tieBreaks(tournament, row) {
  if (tournament.format === "knockout") return [];
  const columns = columnsOf(tournament);
  return columns.slice(1, figuresNeeded(tournament.rows, /** @type {Figure[]} */ (columns), row));
}

/**
 * A name is struck out only if its owner will not play again. Whoever has left may come back.
 * @param {WallRow} row
 * @returns {HTMLElement}
 */
export function nameWithTags(row) {
  const isOut = row.out !== null && row.out !== "left";
  return element(
    "span",
    "entrant",
    playerName(row.name, isOut ? "struck" : ""),
    row.bot ? tag("bot") : "",
    standingTag(row) && tag(standingTag(row) ?? ""),
  );
}

/**
 * For once it is over, when nobody is in or out.
 * @param {WallRow} row
 * @returns {WallRow}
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
 * @param {WallRow} row
 * @returns {HTMLElement}
 */
export function mark(row) {
  const node = element(
    "span",
    `mark ${row.this_round ?? ""}`,
    row.this_round ? MARKS[row.this_round] : "",
  );
  if (row.this_round) node.title = row.this_round;
  return node;
}

/**
 * Puts a table in a box that is already on the page. Lesser columns give way to keep names whole.
 * @param {HTMLElement} box
 * @param {Wall} tournament
 * @param {WallRow[]} rows
 */
export function drawTable(box, tournament, rows) {
  const columns = tournament.rounds_closed > 0 ? columnsOf(tournament) : [];
  const fewest = 1 + Math.max(0, ...rows.map((row) => tieBreaks(tournament, row).length));
  do {
    box.replaceChildren(standingsTable(tournament, rows, columns));
    columns.pop();
  } while (columns.length >= fewest && breaksAName(box));
}

/**
 * @param {Wall} tournament
 * @param {WallRow[]} rows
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
