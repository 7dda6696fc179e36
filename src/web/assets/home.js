// The home page: the leaderboards, the tournaments, and who is online.

/** @import { Content } from "./common.js" */
/** @import { BankRow, Board, BoardName, GamesRow, Hall, Summary } from "./shapes.js" */

import { byId, count, element, money, playerName, poll } from "./common.js";

/** @type {Record<BoardName, string>} */
const BOARD_TITLES = {
  wins: "Wins",
  rate: "Win rate",
  bank: "Bank",
  guess: "Guess",
  highlow: "High Low",
  pairs: "Pairs",
  chance: "Chance",
};

/** @type {Board[]} */
let boards = [];
let chosenBoard = "wins";

/**
 * The columns that follow a player's name.
 * @param {GamesRow | BankRow} row
 * @returns {string[]}
 */
function figures(row) {
  if ("profit" in row) return [money(row.profit)];
  const tenthsOfPercent = Math.round((1000 * row.wins) / (row.wins + row.losses));
  return [String(row.wins), String(row.losses), `${(tenthsOfPercent / 10).toFixed(1)}%`];
}

/**
 * @param {"th" | "td"} cellTag
 * @param {string} rank
 * @param {Content} name
 * @param {string[]} otherColumns
 * @returns {HTMLElement}
 */
function tableRow(cellTag, rank, name, otherColumns) {
  const row = element("tr", "", element(cellTag, "", rank), element(cellTag, "name", name));
  for (const text of otherColumns) row.append(element(cellTag, "", text));
  return row;
}

function showChosenBoard() {
  const board = boards.find((candidate) => candidate.board === chosenBoard);
  if (!board) return;

  const titles = chosenBoard === "bank" ? ["Profit"] : ["Wins", "Losses", "Won"];
  const rows = board.rows.map((row) =>
    tableRow("td", String(row.rank), playerName(row.name), figures(row)),
  );
  byId("board").replaceChildren(tableRow("th", "Rank", "Name", titles), ...rows);

  const size = board.total > 0 ? count(board.total, "player") : "Nobody is on this board yet";
  byId("rule").textContent = `${size}. ${board.rule}`;
  for (const button of byId("boards").querySelectorAll("button")) {
    button.ariaPressed = String(button.value === chosenBoard);
  }
}

function addBoardButtons() {
  for (const [boardName, title] of Object.entries(BOARD_TITLES)) {
    const button = element("button", "", title);
    button.value = boardName;
    button.addEventListener("click", () => {
      chosenBoard = boardName;
      showChosenBoard();
    });
    byId("boards").append(button);
  }
}

/**
 * @param {Summary} tournament
 * @returns {string}
 */
function describeProgress(tournament) {
  if (tournament.paused) return "paused";
  if (tournament.round) return `round ${tournament.round} of ${tournament.rounds}`;
  return tournament.state;
}

/**
 * @param {Summary} tournament
 * @returns {HTMLElement}
 */
function tournamentItem(tournament) {
  const link = element("a", "", tournament.name);
  link.href = `/tournament/${encodeURIComponent(tournament.name)}`;
  const entrants = count(tournament.entrants, "entrant");
  const details = `${tournament.format}, ${entrants}, ${describeProgress(tournament)}`;
  return element("li", "", link, element("span", "dim", details));
}

/**
 * @param {Hall} hall
 * @returns {HTMLElement[]}
 */
function playerItems(hall) {
  const items = hall.players.map(([name, activity]) =>
    element("li", "", playerName(name), element("span", "dim", activity)),
  );
  const unlisted = hall.online - items.length;
  if (unlisted > 0) items.push(element("li", "dim", `and ${unlisted} more`));
  return items;
}

/**
 * Leaves the list alone if its text is unchanged, so that a link does not vanish under a click.
 * @param {string} id
 * @param {HTMLElement[]} items
 * @param {string} textWhenEmpty
 */
function showList(id, items, textWhenEmpty) {
  const newItems = items.length > 0 ? items : [element("li", "dim", textWhenEmpty)];
  const newText = newItems.map((item) => item.textContent).join("");
  const list = byId(id);
  if (list.textContent !== newText) list.replaceChildren(...newItems);
}

/** @param {Hall | null} hall */
function showHall(hall) {
  // Every Gamehall server has this route, so the 404 came from something else, such as a proxy.
  if (!hall) throw new Error("The hall was not found.");
  boards = hall.boards;
  showChosenBoard();
  byId("season").textContent = `season: ${hall.season}`;
  byId("online").textContent = count(hall.online, "player");
  showList("players", playerItems(hall), "Nobody yet. Be the first.");
  showList("tournaments", hall.tournaments.map(tournamentItem), "None yet.");
}

addBoardButtons();
poll("/live/hall", showHall);
