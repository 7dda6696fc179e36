// The menu: tournaments to join, the games, and the reports that take its place for a moment.

/** @import { Said } from "../shapes.js" */

import { element, withAttributes } from "../shared/dom.js";
import { button, carefulButton, sentence } from "./dom.js";
import { icon } from "./drawings.js";
import { gameCard } from "./game.js";
import { allGames, hall } from "./hall.js";
import { homeworkCards } from "./homework.js";
import { tournamentCards } from "./lobby.js";
import { reportView } from "./reports.js";
import { answer, command } from "./session.js";
import { change, state } from "./state.js";
import { twoPlayerCard } from "./two-players.js";

export function menuScreen() {
  const cards = hall.games.filter((game) => game.choice !== null).map(gameCard);
  const puzzles = allGames()
    .filter((game) => game.choice === null && !game.is_for_two)
    .map(gameCard);
  withAttributes(cards[0], { "data-first": "" });
  const statistics = () => answer(hall.statistics_choice);
  return element(
    "div",
    "screen menu",
    element("h2", "unseen", "Menu"),
    ...tournamentCards({ showsEntered: true }),
    ...homeworkCards(),
    element("div", "game-cards", ...cards),
    state.overview?.bank === 0 && emptyBankNote(),
    ...(state.overview?.news ?? []).map((story) => element("p", "small news", story)),
    element(
      "div",
      "row",
      element("h3", "grow", "For two"),
      button("quiet", () => openReport(command("watch"), "games_in_play"), "Watch a game"),
    ),
    ...allGames()
      .filter((game) => game.is_for_two)
      .map(twoPlayerCard),
    element("h3", "", "Puzzles ", element("span", "small", "Can you find the best strategy?")),
    element("div", "game-cards puzzles", ...puzzles),
    element(
      "div",
      "links",
      button("quiet", () => openReport(command("rules"), "rules"), "Rules"),
      button("quiet", () => openReport(command("odds"), "odds"), "Odds"),
      button("quiet", () => openReport(statistics(), "statistics"), "Statistics"),
      button("quiet", () => openReport(command("review"), "review"), "Review"),
    ),
    state.player?.isGuest && guestNote(),
  );
}

function emptyBankNote() {
  return element(
    "div",
    "card row",
    element("p", "small grow", "Your bank is empty. A refill counts against your profit."),
    button("", () => answer("refill"), "Refill the bank"),
  );
}

function guestNote() {
  return element(
    "div",
    "card row",
    element("p", "small grow", "A guest's games are not saved or ranked."),
    button("", () => change({ wantsAccount: true }), hall.takes_signups ? "Account" : "Log in"),
  );
}

/**
 * @param {Promise<Said[] | null>} request
 * @param {Said["event"]["type"]} type
 */
async function openReport(request, type) {
  const report = (await request)?.find((said) => said.event.type === type);
  if (report) change({ report });
}

/** @param {Said} report */
export function reportScreen(report) {
  const close = () => change({ report: null });
  const back = button("primary", close, icon("back"), "Back");
  async function reset() {
    if (await answer(hall.reset_choice)) close();
  }
  return element(
    "div",
    "screen",
    element("div", "report", ...(reportView(report.event) ?? sentence(report.text))),
    element(
      "div",
      "controls row",
      withAttributes(back, { "data-first": "", "aria-keyshortcuts": "Escape" }),
      report.event.type === "statistics" && carefulButton("Reset", "Really reset?", reset),
    ),
  );
}
