// Boards and standings as tables that fit a phone: a long name gives way, and the numbers never do.

/** @import { Content } from "../shared/dom.js" */
/** @import { BoardRow, Leaderboard, Page, Sections, Row, Table } from "../shapes.js" */

import { boardFigures } from "../shared/boards.js";
import { element, playerName, withAttributes } from "../shared/dom.js";
import { figuresOf, sectionMean, standingTag } from "../shared/standings.js";
import { state } from "./state.js";

/**
 * @template Row
 * @typedef {object} Column
 * @property {string} title
 * @property {(row: Row) => Content} cell
 * @property {"name" | "place" | "prose"} [kind] Otherwise it holds figures.
 */

/**
 * @template Row
 * @param {string} label
 * @param {Column<Row>[]} columns
 * @param {Row[]} rows
 * @param {(row: Row) => string} [classOf]
 */
export function table(label, columns, rows, classOf = () => "") {
  const headings = columns.map(({ title, kind = "" }) =>
    withAttributes(element("th", kind, title), { scope: "col" }),
  );
  /** @param {Row} row */
  const cells = (row) => columns.map(({ cell, kind = "" }) => element("td", kind, cell(row)));
  const body = element(
    "tbody",
    "",
    ...rows.map((row) => element("tr", classOf(row), ...cells(row))),
  );
  const made = element("table", "", element("thead", "", element("tr", "", ...headings)), body);
  return withAttributes(made, { "aria-label": label });
}

/**
 * A page of players, and the reader's own row if it is on another page.
 * @template {{name: string}} Row
 * @param {string} label
 * @param {Column<Row>[]} columns
 * @param {Page<Row>} page
 */
function rankedTable(label, columns, { rows, own }) {
  return table(label, columns, own ? [...rows, own] : rows, (row) => {
    if (row === own) return "own apart";
    return row.name === state.player?.name ? "own" : "";
  });
}

/**
 * @param {string} name
 * @param {(string | false | null)[]} tags
 */
function nameCell(name, ...tags) {
  const allTags = [...tags, name === state.player?.name && "you"];
  const shown = allTags.map((tag) => tag && element("span", "tag", tag));
  return element("div", "named", playerName(name), ...shown);
}

/** @param {number} place */
function placeCell(place) {
  return element("span", `rank place-${place}`, String(place));
}

/** @param {Leaderboard} board */
export function boardTable(board) {
  if (board.rows.length === 0) return element("p", "empty", "Nobody is on this board yet.");
  /** @type {Column<BoardRow>[]} */
  const columns = [
    { title: "#", kind: "place", cell: (row) => placeCell(row.rank) },
    { title: "Name", kind: "name", cell: (row) => nameCell(row.name) },
  ];
  for (const title of Object.keys(boardFigures(board.rows[0]))) {
    columns.push({ title, cell: (row) => boardFigures(row)[title] });
  }
  return rankedTable(`Leaderboard: ${board.board}`, columns, board);
}

/** @param {Table} standings */
export function standingsTable(standings) {
  if (standings.total === 0) return element("p", "empty", "Nobody has joined yet.");
  if (standings.rows.length === 0 && standings.marked) {
    return element("p", "empty", "It is marked, so each student sees only their own row.");
  }
  /** @type {Column<Row>[]} */
  const columns = [
    { title: "#", kind: "place", cell: (row) => placeCell(row.place) },
    {
      title: "Name",
      kind: "name",
      cell: (row) => nameCell(row.name, row.bot && "bot", standingTag(row)),
    },
    ...figuresOf(standings).map(({ title, text }) => ({ title, cell: text })),
  ];
  const hasPlaces = standings.rounds_closed > 0;
  return rankedTable("Standings", hasPlaces ? columns : [columns[1]], standings);
}

/** @param {Sections} sections */
export function sectionsTable({ measure, rows }) {
  return table(
    "Sections",
    [
      { title: "#", kind: "place", cell: (row) => placeCell(row.place) },
      { title: "Section", kind: "name", cell: (row) => playerName(row.section) },
      { title: "Entrants", cell: (row) => String(row.entrants) },
      { title: `Mean ${measure}`, cell: (row) => sectionMean(measure, row.mean) },
    ],
    rows,
  );
}
