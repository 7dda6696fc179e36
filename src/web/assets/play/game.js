// What the screens of all the games share: a title, a picture, and controls at the bottom.

/** @import { Content } from "../shared/dom.js" */
/** @import { GameFacts } from "../shapes.js" */
/** @import { Prompt } from "./types.js" */
/** @import { Game } from "./state.js" */

import { element, withAttributes } from "../shared/dom.js";
import { accuracy } from "../shared/numbers.js";
import { button, carefulButton } from "./dom.js";
import { VIEWS } from "./games/index.js";
import { gameFacts, gameTitle } from "./hall.js";
import { tournamentCards } from "./lobby.js";
import { answer, command } from "./session.js";
import { change, gamesPlayed, state } from "./state.js";

/**
 * How one game is shown.
 * @typedef {object} GameView
 *
 * @property {() => Content[]} emblem
 * @property {(game: Game, prompt: Prompt | null) => Content[]} picture
 * @property {(game: Game) => string} summary One line about how it ended.
 * @property {(game: Game, prompt: Prompt) => Content[]} controls
 */

/** A picture moves only when its news has just come, not each time that it is drawn. */
const FRESH_MS = 200;

/** @param {Game} game */
export function hasPicture(game) {
  return game.kind in VIEWS;
}

/** @param {string} kind */
export function gameEmblem(kind) {
  const emblem = element("span", `emblem ${kind}`, ...(VIEWS[kind]?.emblem() ?? []));
  return withAttributes(emblem, { "aria-hidden": "true" });
}

/** @param {string} kind */
export function gameBlurb(kind) {
  return gameFacts(kind)?.summary ?? "";
}

/** @param {GameFacts} facts */
export function gameCard({ word, title, choice }) {
  const score = state.overview?.puzzles.find((puzzle) => puzzle.game === word);
  const standing =
    score && (score.solved ? "Solved" : score.accuracy > 0 && accuracy(score.accuracy));
  const label = [
    gameEmblem(word),
    element("b", "", title),
    element("span", "small", gameBlurb(word)),
    standing && element("span", "tag good", standing),
  ];
  const card = button(`game-card ${word}`, () => answer(`play ${word}`), ...label);
  return withAttributes(card, { "aria-keyshortcuts": choice ?? word[0].toUpperCase() });
}

/**
 * @param {Game} game
 * @param {Prompt | null} prompt
 */
export function gamePicture(game, prompt) {
  const view = VIEWS[game.kind];
  const isFresh = Date.now() - game.changedAt < FRESH_MS;
  const verdict =
    game.outcome &&
    element(
      "div",
      `verdict ${game.outcome}`,
      element("b", "", game.outcome === "won" ? "You win!" : "You lose"),
      element("span", "", view.summary(game)),
    );
  const isPuzzle = gameFacts(game.kind)?.choice === null;
  const score =
    isPuzzle &&
    game.outcome &&
    element("p", "score", "Accuracy ", element("b", "", accuracy(game.accuracy)));
  const className = `picture ${game.kind}${isFresh ? " fresh" : ""}`;
  return element("div", className, verdict, ...view.picture(game, prompt), score);
}

/**
 * @param {Game} game
 * @param {Prompt} prompt
 */
export function gameScreen(game, prompt) {
  const isOver = prompt.prompt === "menu";
  const controls = isOver ? afterGame(game) : VIEWS[game.kind].controls(game, prompt);
  const title = element("h2", "grow", gameTitle(game.kind));
  return element(
    "div",
    `screen game ${game.kind}`,
    element("div", "row title", title, !isOver && wayOut(game)),
    gamePicture(game, prompt),
    ...(isOver ? tournamentCards({ showsEntered: false }) : []),
    withFocusStop(element("div", "controls", ...controls)),
  );
}

/**
 * A choice among buttons has no first one, so the focus goes to the group and favours none.
 * @param {HTMLElement} controls
 */
function withFocusStop(controls) {
  if (controls.querySelector("[data-first]")) return controls;
  return withAttributes(controls, {
    "data-first": "",
    tabindex: -1,
    role: "group",
    "aria-label": "Your move",
  });
}

/** @param {Game} game */
function wayOut(game) {
  const isFreeToStop = game.balance !== null && game.round === null;
  if (isFreeToStop) {
    const stop = button("quiet", () => answer("forfeit"), "Stop");
    return withAttributes(stop, { "aria-keyshortcuts": "Escape" });
  }
  return carefulButton("Give up", "Take a loss?", () => answer("forfeit"));
}

/** @param {Game} game */
function afterGame(game) {
  const facts = gameFacts(game.kind);
  const again = game.isBankEmpty
    ? button("primary big", () => answer("refill"), "Refill the bank")
    : button("primary big", () => answer(`play ${game.kind}`), "Play again");
  const toMenu = button("", () => leaveResult({ game: null, gamesSeen: gamesPlayed() }), "Menu");
  async function review() {
    const report = (await command("review"))?.find((said) => said.event.type === "review");
    if (report) leaveResult({ report });
  }
  return [
    withAttributes(again, { "data-first": "" }),
    element(
      "div",
      "row even",
      withAttributes(toMenu, { "aria-keyshortcuts": "Escape" }),
      facts?.has_decisions && button("", review, "Review moves"),
    ),
  ];
}

/**
 * The second half of a double tap on the last move must not take the result away.
 * @param {Partial<typeof state>} fields
 */
function leaveResult(fields) {
  if (!state.isSettling) change(fields);
}
