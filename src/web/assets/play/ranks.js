// The Ranks section: any leaderboard, or any tournament's standings.

import { byId, element, withAttributes } from "../shared/dom.js";
import { draw } from "./dom.js";
import { hall } from "./hall.js";
import { pager, refreshButton } from "./pager.js";
import { boardRule, boardTitle, standingsNote } from "./reports.js";
import { eventIn, listen, lookUp } from "./session.js";
import { change, onChange, state } from "./state.js";
import { boardTable, standingsTable } from "./tables.js";
import { loadWhenInView } from "./tabs.js";

const FIRST_CHOICE = `leaderboard ${hall.boards[0].word}`;

/** The command that fetches what is shown, less its page. */
let choice = FIRST_CHOICE;
/** @type {number | "me"} */
let page = 1;

export function startRanks() {
  listen({
    onFrame(said) {
      const starting = eventIn(said, "tournament_starting");
      if (starting && !starting.duel) choose(`standings ${starting.name}`);
    },
    onLogOut() {
      choice = FIRST_CHOICE;
      page = 1;
    },
  });
  loadWhenInView("ranks", load);
  onChange(() => draw(byId("ranks"), [state.ranking, tournamentNames()], panel));
}

function tournamentNames() {
  return state.tournaments.map((tournament) => tournament.name);
}

/** @param {string} command */
function choose(command) {
  choice = command;
  turnTo(1);
}

/** @param {number | "me"} wanted */
function turnTo(wanted) {
  page = wanted;
  load();
}

async function load() {
  const type = choice.startsWith("standings") ? "standings" : "leaderboard";
  const [list, ranking] = await Promise.all([
    lookUp("tournaments", "tournaments"),
    lookUp(`${choice} ${page}`, type),
  ]);
  if (!list) return;
  if (ranking) change({ tournaments: list.tournaments, ranking });
  // The page or the tournament is gone, as after a new season or a cancellation.
  else if (page !== 1) turnTo(1);
  else if (choice !== FIRST_CHOICE) choose(FIRST_CHOICE);
}

/**
 * @param {string} label
 * @param {HTMLOptionElement[]} options
 */
function group(label, options) {
  return options.length > 0 && withAttributes(element("optgroup", "", ...options), { label });
}

function panel() {
  const { ranking } = state;
  if (!ranking) return [];
  const boards = hall.boards.map(({ word }) => new Option(boardTitle(word), `leaderboard ${word}`));
  const tournaments = tournamentNames().map((name) => new Option(name, `standings ${name}`));
  const select = element(
    "select",
    "grow",
    group("Leaderboards", boards),
    group("Tournaments", tournaments),
  );
  select.value = choice;
  select.addEventListener("change", () => choose(select.value));
  const isBoard = "board" in ranking;
  return [
    element("div", "row", withAttributes(select, { "aria-label": "Board" }), refreshButton(load)),
    isBoard ? boardTable(ranking) : standingsTable(ranking),
    pager(ranking, turnTo),
    isBoard ? boardRule(ranking.board) : element("p", "small", standingsNote(ranking)),
  ];
}
