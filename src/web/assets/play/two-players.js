// Games for two, beyond the game itself: finding one, its result, and watching one.

/** @import { GameFacts, GameInPlay, TableOver } from "../shapes.js" */

import { element, playerName, withAttributes } from "../shared/dom.js";
import { chanceLine, liveGame } from "../shared/live-game.js";
import { button, sentence } from "./dom.js";
import { gameBlurb, gameEmblem, menuButton, reviewButton, VERDICTS } from "./game.js";
import { gameTitle } from "./hall.js";
import { answer, command } from "./session.js";
import { state } from "./state.js";

/** @param {GameFacts} facts */
export function twoPlayerCard({ word, title }) {
  /** @type {(label: string, opponent: string) => HTMLElement} */
  const against = (label, opponent) =>
    withAttributes(
      button(opponent ? "" : "primary", () => answer(`play ${word} ${opponent}`), label),
      { "aria-label": `${title}: ${label}` },
    );
  const about = element(
    "p",
    "grow",
    element("b", "", title),
    element("span", "small", gameBlurb(word)),
  );
  const choices =
    state.scene.waiting_for === word
      ? [
          element("p", "waiting", "Waiting for an opponent…"),
          button("", () => command("leave", "background"), "Cancel"),
        ]
      : [against("Classmate", ""), against("Easy", "easy"), against("House", "house")];
  const card = element(
    "div",
    "card for-two",
    element("div", "row", gameEmblem(word), about),
    element("div", "row even", ...choices),
  );
  card.dataset.game = word;
  return card;
}

/** @param {TableOver} over */
export function tableResult({ outcome, sentences, chances }) {
  const [verdict, ...others] = sentences;
  return element(
    "div",
    "picture script",
    element(
      "div",
      `verdict ${outcome ?? ""}`,
      element("b", "", outcome ? VERDICTS[outcome] : "Void"),
      element("span", "", ...sentence(verdict)),
    ),
    chances.length > 1 && chanceLine(chances, "Your chance"),
    ...others.map((text) => element("p", "small", ...sentence(text))),
  );
}

/** @param {TableOver} over */
export function tableResultScreen(over) {
  const again = button("primary big", () => answer(`play ${over.game}`), "Play again");
  const rematch = !state.player?.isGuest && button("", () => command("rematch"), "Rematch");
  return element(
    "div",
    "screen game script",
    element(
      "div",
      "row title",
      element("h2", "grow", `${gameTitle(over.game)} against `, playerName(over.opponent)),
    ),
    tableResult(over),
    element(
      "div",
      "controls",
      withAttributes(again, { "data-first": "" }),
      element("div", "row even", menuButton(), over.outcome && reviewButton(), rematch),
    ),
  );
}

/** @param {GameInPlay} game */
export function watchingScreen(game) {
  return element(
    "div",
    "screen game script watching",
    element("div", "row title", element("h2", "grow", `Watching ${game.title}`)),
    liveGame(game, { withPosition: true }),
    chanceLine(game.chances, `${game.players[0]}'s chance`),
    element("div", "controls", withAttributes(menuButton(), { "data-first": "" })),
  );
}

/** @param {GameInPlay[]} games */
export function gamesInPlay(games) {
  if (games.length === 0)
    return [element("p", "empty", "Nobody is playing a game for two just now.")];
  return games.map((game) => {
    const watch = button("", () => command(`watch ${game.players[0]}`), `Watch ${game.title}`);
    return element("div", "card live-game", liveGame(game, { withPosition: false }), watch);
  });
}
