// The home page: the tournaments, and who is online.

/** @import { Home, Summary } from "./shapes.js" */

import { startBoard } from "./home-board.js";
import { poll } from "./poll.js";
import { byId, element, fill, playerName } from "./shared/dom.js";
import { liveGame } from "./shared/live-game.js";
import { count } from "./shared/numbers.js";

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
 * @param {string} season The current one.
 * @returns {HTMLElement}
 */
function tournamentItem(tournament, season) {
  const link = element("a", "", tournament.name);
  link.href = `/tournament/${encodeURIComponent(tournament.name)}`;
  const entrants = count(tournament.entrants, "entrant");
  const isOld = tournament.state === "finished" && tournament.season !== season;
  const when = isOld ? `season ${tournament.season}` : describeProgress(tournament);
  const details = `${tournament.format}, ${entrants}, ${when}`;
  return element("li", "", link, element("span", "dim", details));
}

/**
 * @param {Home} hall
 * @returns {HTMLElement[]}
 */
function tournamentItems(hall) {
  const items = hall.tournaments.map((tournament) => tournamentItem(tournament, hall.season));
  const unlisted = hall.unlisted_tournaments;
  if (unlisted > 0) items.push(element("li", "dim", `and ${count(unlisted, "earlier one")}`));
  return items;
}

/**
 * @param {Home} hall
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

/** @param {Home | null} hall */
function showHall(hall) {
  if (!hall) return;
  byId("season").textContent = `season: ${hall.season}`;
  byId("online").textContent = count(hall.online, "player");
  showList("players", playerItems(hall), "Nobody yet. Be the first.");
  showList(
    "news",
    hall.news.map((story) => element("li", "", story)),
    "Nothing yet.",
  );
  const game = hall.live_game;
  byId("live").hidden = !game;
  if (game)
    fill(
      byId("live"),
      element("h2", "", `Live: ${game.title}`),
      liveGame(game, { withPosition: true }),
    );
  showList("tournaments", tournamentItems(hall), "None yet.");
}

startBoard();
poll("/live/hall", showHall);
