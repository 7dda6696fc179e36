// The main part of the page. It picks the screen for the question that is being asked.

import { byId } from "../shared/dom.js";
import { contestScreen } from "./contest.js";
import { draw } from "./dom.js";
import { gameScreen } from "./game.js";
import { attemptResultScreen } from "./homework.js";
import { menuScreen, reportScreen } from "./menu.js";
import { canTap } from "./session.js";
import { isFormOpen, onChange, state } from "./state.js";
import { isInView } from "./tabs.js";
import { tableResultScreen, watchingScreen } from "./two-players.js";
import { deliverTyping, setUnsent, typeAhead, unsentText } from "./typing.js";

const stage = byId("stage");

export function startStage() {
  stage.tabIndex = -1;
  onChange(drawStage);
  document.addEventListener("keydown", pressByKey);
  stage.addEventListener(
    "input",
    ({ target }) => target instanceof HTMLInputElement && setUnsent(target, true),
  );
}

function drawStage() {
  stage.dataset.ready = String(canTap());
  const wasHidden = stage.hidden;
  stage.hidden = state.isTextMenu || !isInView("play");
  // The screen stays as it is behind a form, with anything that was typed into it.
  if (isFormOpen()) return;
  const { inputs, build } = chooseScreen();
  const unsent = unsentText(stage);
  const isNew = draw(stage, inputs, () => [build()]);
  if (isNew) stage.scrollTop = 0;
  if ((isNew || wasHidden) && !stage.hidden) takeFocus(isNew && !wasHidden);
  if (isNew || !state.isAnswering) deliverTyping(stage, isNew ? unsent : "");
}

/** @returns {{inputs: unknown, build: () => HTMLElement | null}} */
function chooseScreen() {
  const { player, report, scene } = state;
  const { game, contest, table, watched, attempt, attempt_result } = scene;
  const prompt = state.question?.event;
  if (!prompt) return { inputs: null, build: () => null };
  if (contest && (prompt.prompt === "tournament" || prompt.prompt === "begin")) {
    return { inputs: [scene, prompt.prompt], build: () => contestScreen(contest, prompt) };
  }
  const isInGame = prompt.prompt !== "menu";
  if (!isInGame && report) return { inputs: report, build: () => reportScreen(report) };
  if (attempt_result) return { inputs: scene, build: () => attemptResultScreen(attempt_result) };
  if (watched) return { inputs: scene, build: () => watchingScreen(watched) };
  const over = table?.over;
  if (over && !isInGame) return { inputs: scene, build: () => tableResultScreen(over) };
  const cards = [state.overview?.joinable, state.overview?.entered, state.finished];
  if (game) {
    const inputs = [game, table, attempt, { ...prompt, unasked: false }, !isInGame && cards];
    return { inputs, build: () => gameScreen(game, prompt) };
  }
  const { bank, puzzles, homework, news, added_games } = state.overview ?? {};
  return {
    inputs: [player, scene, cards, bank, puzzles, homework, news, added_games],
    build: menuScreen,
  };
}

/**
 * Puts the focus on the next thing to do, so that a game needs no Tab key.
 * @param {boolean} isUnasked Whether the player may be busy elsewhere on the page.
 */
function takeFocus(isUnasked) {
  const focused = document.activeElement;
  const isWriting = focused?.matches("#side input, #side select") && isInView(state.sideTab);
  if (isUnasked && isWriting) return;
  const first = /** @type {HTMLElement | null} */ (stage.querySelector("[data-first]"));
  if (first || !stage.contains(focused)) (first ?? stage).focus({ preventScroll: true });
}

/**
 * Sends a character to the game's field if it has one, and any other key to the button whose
 * shortcut it is.
 * @param {KeyboardEvent} event
 */
function pressByKey(event) {
  const target = /** @type {Element} */ (event.target);
  const isOnStage = !stage.hidden && (stage.contains(target) || target === document.body);
  if (!isOnStage || event.ctrlKey || event.metaKey || event.altKey) return;
  const field = stage.querySelector("input");
  // A space on a button presses it.
  const isCharacter = event.key.length === 1 && event.key !== " ";
  if (isCharacter && field) {
    // The character is then typed into the field that has just taken the focus.
    field.focus();
    return;
  }
  if (isCharacter && state.isAnswering) {
    event.preventDefault();
    return typeAhead(event.key);
  }
  const shortcut = `[aria-keyshortcuts~="${CSS.escape(event.key)}" i]`;
  const match =
    target.matches("input") && event.key !== "Escape" ? null : stage.querySelector(shortcut);
  // A key that is held down would play on, against numbers that nobody has read.
  if (match || (event.repeat && event.key === "Enter")) event.preventDefault();
  if (match instanceof HTMLElement && !event.repeat) match.click();
}
