// What the screens of all the games share: a title, a picture, and controls at the bottom.

/** @import { Content } from "../shared/dom.js" */
/** @import { GameFacts } from "../shapes.js" */
/** @import { Prompt } from "./types.js" */
/** @import { Game } from "./state.js" */

import { element, withAttributes } from "../shared/dom.js";
import { accuracy } from "../shared/numbers.js";
import { button, carefulButton } from "./dom.js";
import { VIEWS } from "./games/index.js";
import { scriptEmblem, scriptView } from "./games/script.js";
import { gameFacts } from "./hall.js";
import { attemptBanner } from "./homework.js";
import { tournamentCards } from "./lobby.js";
import { answer, command } from "./session.js";
import { change, state } from "./state.js";
import { unwrapped } from "./words.js";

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

export const VERDICTS = { won: "You win!", lost: "You lose", drawn: "A draw" };

/** @param {Game} game */
function viewOf(game) {
  return VIEWS.get(game.kind) ?? scriptView;
}

/** @param {string} kind */
export function gameEmblem(kind) {
  const parts = VIEWS.get(kind)?.emblem() ?? scriptEmblem(kind);
  const emblem = element("span", `emblem ${styleOf(kind)}`, ...parts);
  return withAttributes(emblem, { "aria-hidden": "true" });
}

/**
 * A script's name is no class, since it could be one that means something else.
 * @param {string} kind
 */
function styleOf(kind) {
  return VIEWS.has(kind) ? kind : "script";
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
  const card = button(`game-card ${styleOf(word)}`, () => answer(`play ${word}`), ...label);
  card.dataset.game = word;
  if (!VIEWS.has(word)) return card;
  return withAttributes(card, { "aria-keyshortcuts": choice ?? word[0].toUpperCase() });
}

/**
 * @param {Game} game
 * @param {Prompt | null} prompt
 */
export function gamePicture(game, prompt) {
  const view = viewOf(game);
  const isFresh = Date.now() - state.movedAt < FRESH_MS;
  const verdict =
    game.outcome &&
    element(
      "div",
      `verdict ${game.outcome}`,
      element("b", "", VERDICTS[game.outcome]),
      element("span", "", view.summary(game)),
    );
  const isPuzzle = gameFacts(game.kind)?.choice === null;
  const score =
    isPuzzle &&
    game.outcome &&
    element("p", "score", "Accuracy ", element("b", "", accuracy(game.accuracy)));
  const className = `picture ${styleOf(game.kind)}${isFresh ? " fresh" : ""}`;
  return element("div", className, verdict, ...view.picture(game, prompt), score);
}

/**
 * @param {Game} game
 * @param {Prompt} prompt
 */
export function gameScreen(game, prompt) {
  const isOver = prompt.prompt === "menu";
  const controls = isOver ? afterGame(game) : viewOf(game).controls(game, prompt);
  const title = element("h2", "grow", game.title);
  const rules = element("p", "card small", unwrapped(game.rules));
  rules.hidden = true;
  const showRules = button(
    "quiet",
    () => showRules.setAttribute("aria-expanded", String(!rules.toggleAttribute("hidden"))),
    "Rules",
  );
  const { attempt } = state.scene;
  return element(
    "div",
    `screen game ${styleOf(game.kind)}`,
    element(
      "div",
      "row title",
      title,
      withAttributes(showRules, { "aria-expanded": "false" }),
      !isOver && wayOut(game),
    ),
    rules,
    attempt && attemptBanner(attempt),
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
  if (state.scene.attempt) return button("quiet", () => command("menu"), "Put aside");
  const isFreeToStop = game.balance !== null && game.round === null;
  if (isFreeToStop) {
    const stop = button("quiet", () => answer("forfeit"), "Stop");
    return withAttributes(stop, { "aria-keyshortcuts": "Escape" });
  }
  return carefulButton("Give up", "Take a loss?", () => answer("forfeit"));
}

/** @param {Game} game */
function afterGame(game) {
  const again =
    game.balance === 0
      ? button("primary big", () => answer("refill"), "Refill the bank")
      : button("primary big", () => answer(`play ${game.kind} ${game.opponent}`), "Play again");
  return [
    withAttributes(again, { "data-first": "" }),
    element("div", "row even", menuButton(), game.accuracy !== null && reviewButton()),
  ];
}

// The second half of a double tap on the last move must not take the result away with either of these.

export function menuButton() {
  const made = button("", () => state.isSettling || command("menu", "background"), "Menu");
  return withAttributes(made, { "aria-keyshortcuts": "Escape" });
}

export function reviewButton() {
  async function review() {
    const report = (await command("review"))?.find((said) => said.event.type === "review");
    if (report && !state.isSettling) change({ report });
  }
  return button("", review, "Review moves");
}
