// The home page's leaderboard. The board, the page and the search are kept in the address, so they
// last through a reload and can be shared.

/** @import { BoardPage, BoardRow } from "./shapes.js" */

import { poll } from "./poll.js";
import { boardFigures } from "./shared/boards.js";
import { byId, element, playerName } from "./shared/dom.js";
import { count } from "./shared/numbers.js";

/** @typedef {{title: string, text: string, isLesser?: boolean}} Cell */

const searchBox = /** @type {HTMLInputElement} */ (byId("search"));
const previousButton = /** @type {HTMLButtonElement} */ (byId("previous"));
const nextButton = /** @type {HTMLButtonElement} */ (byId("next"));
const boardButtons = [...byId("boards").querySelectorAll("button")];

let chosenBoard = boardButtons[0].value;
let chosenPage = 1;
let polling = new AbortController();

export function startBoard() {
  for (const button of boardButtons) {
    button.addEventListener("click", () => choose(button.value, 1));
  }
  searchBox.addEventListener("input", () => choose(chosenBoard, 1));
  previousButton.addEventListener("click", () => choose(chosenBoard, chosenPage - 1));
  nextButton.addEventListener("click", () => choose(chosenBoard, chosenPage + 1));
  addEventListener("hashchange", chooseFromAddress);
  chooseFromAddress();
}

function chooseFromAddress() {
  const kept = new URLSearchParams(location.hash.slice(1));
  const button = boardButtons.find((candidate) => candidate.value === kept.get("board"));
  const page = Number(kept.get("page"));
  searchBox.value = (kept.get("name") ?? "").slice(0, searchBox.maxLength);
  choose((button ?? boardButtons[0]).value, Number.isSafeInteger(page) && page > 0 ? page : 1);
}

/**
 * @param {string} board
 * @param {number} page
 */
function choose(board, page) {
  chosenBoard = board;
  chosenPage = Math.max(1, page);
  for (const button of boardButtons) {
    button.setAttribute("aria-pressed", String(button.value === board));
  }
  const query = new URLSearchParams({ board, page: String(chosenPage), name: searchBox.value });
  polling.abort();
  polling = new AbortController();
  poll(`/live/board?${query}`, showBoard, polling.signal);

  if (chosenPage === 1) query.delete("page");
  if (searchBox.value === "") query.delete("name");
  if (board === boardButtons[0].value) query.delete("board");
  history.replaceState(null, "", String(query) === "" ? "/" : `#${query}`);
}

/**
 * The cells that follow a player's name. A narrow screen leaves out the lesser ones.
 * @param {BoardRow} row
 * @returns {Cell[]}
 */
function figures(row) {
  const lesser = ["Games", chosenBoard === "rate" ? "Losses" : "Won"];
  return Object.entries(boardFigures(row)).map(([title, text]) => ({
    title,
    text,
    isLesser: lesser.includes(title),
  }));
}

/**
 * @param {BoardRow[]} rows At least one.
 * @returns {HTMLElement[]}
 */
function tableRows(rows) {
  const header = element("tr", "", element("th", "", "Rank"), element("th", "name", "Name"));
  for (const cell of figures(rows[0])) {
    header.append(element("th", cell.isLesser ? "lesser" : "", cell.title));
  }
  const body = rows.map((row) => {
    const rank = element("td", "", String(row.rank));
    const cells = figures(row).map((cell) =>
      element("td", cell.isLesser ? "lesser" : "", cell.text),
    );
    return element("tr", "", rank, element("td", "name", playerName(row.name)), ...cells);
  });
  return [header, ...body];
}

/**
 * @param {BoardPage} board
 * @returns {string}
 */
function describeSize(board) {
  if (searchBox.value.trim() === "") {
    return board.total > 0 ? count(board.total, "player") : "Nobody is on this board yet";
  }
  return board.total > 0
    ? `${count(board.total, "player")} found`
    : "No such name is on this board";
}

/** @param {BoardPage | null} board */
function showBoard(board) {
  if (!board) return;
  chosenPage = board.page;
  byId("board").replaceChildren(...(board.rows.length > 0 ? tableRows(board.rows) : []));
  byId("rule").textContent = `${describeSize(board)}. ${board.rule}`;
  byId("pages").hidden = board.pages === 1;
  byId("page").textContent = `Page ${board.page} of ${board.pages}`;
  previousButton.disabled = board.page === 1;
  nextButton.disabled = board.page === board.pages;
}
