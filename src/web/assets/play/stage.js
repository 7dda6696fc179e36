// The main part of the page. It picks the screen for the question that is being asked.

import { byId, element } from "../shared/dom.js";
import { contestScreen } from "./contest.js";
import { draw } from "./dom.js";
import { gameScreen, hasPicture } from "./game.js";
import { menuScreen, reportScreen } from "./menu.js";
import { canAnswer } from "./session.js";
import { onChange, state } from "./state.js";
import { isInView } from "./tabs.js";

const stage = byId("stage");

export function startStage() {
  stage.tabIndex = -1;
  onChange(drawStage);
  document.addEventListener("keydown", pressByKey);
}

function drawStage() {
  stage.dataset.ready = String(canAnswer() && !state.isSettling);
  const wasHidden = stage.hidden;
  stage.hidden = state.isTextMenu || !isInView("play");
  // The screen stays as it is behind a form, with anything that was typed into it.
  if (state.question?.is_form) return;
  const { inputs, build } = chooseScreen();
  const isNew = draw(stage, inputs, () => [build()]);
  if (isNew) stage.scrollTop = 0;
  if ((isNew || wasHidden) && !stage.hidden) takeFocus(isNew && !wasHidden);
}

/** @returns {{inputs: unknown, build: () => HTMLElement | null}} */
function chooseScreen() {
  const { player, game, contest, report } = state;
  const prompt = state.question?.event;
  if (!prompt) return { inputs: null, build: () => null };
  if (contest && (prompt.prompt === "tournament" || prompt.prompt === "begin")) {
    return { inputs: [contest, game, prompt.prompt], build: () => contestScreen(contest, prompt) };
  }
  if (prompt.prompt === "menu" && report) {
    return { inputs: report, build: () => reportScreen(report) };
  }
  const isInGame = prompt.prompt !== "menu";
  if (game && hasPicture(game) && (isInGame || game.outcome || game.isBankEmpty)) {
    const inputs = [game, { ...prompt, unasked: false }, state.entered, state.joinable.length];
    return {
      inputs: isInGame ? inputs.slice(0, 2) : inputs,
      build: () => gameScreen(game, prompt),
    };
  }
  if (isInGame) {
    return { inputs: "text", build: () => element("p", "card", "Play this in the text menu.") };
  }
  return { inputs: [player, state.joinable, state.entered, state.terms], build: menuScreen };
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
 * Sends a digit to the game's field, and any other key to the button whose shortcut it is.
 * @param {KeyboardEvent} event
 */
function pressByKey(event) {
  const target = /** @type {Element} */ (event.target);
  const isOnStage = !stage.hidden && (stage.contains(target) || target === document.body);
  if (!isOnStage || event.ctrlKey || event.metaKey || event.altKey) return;
  // The digit is then typed into the field that has just taken the focus.
  if (/^\d$/.test(event.key)) stage.querySelector("input")?.focus();
  const shortcut = `[aria-keyshortcuts~="${CSS.escape(event.key)}" i]`;
  const match = target.matches("input") ? null : stage.querySelector(shortcut);
  // A key that is held down would play on, against numbers that nobody has read.
  if (match || (event.repeat && event.key === "Enter")) event.preventDefault();
  if (match instanceof HTMLElement && !event.repeat) match.click();
}
