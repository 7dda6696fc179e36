// Homework: its card on the menu, the strip over an attempt's games, and an attempt's score.

/** @import { Assignment, Attempt } from "../shapes.js" */

import { element, withAttributes } from "../shared/dom.js";
import { count, percent } from "../shared/numbers.js";
import { button, carefulButton } from "./dom.js";
import { menuButton } from "./game.js";
import { gameTitle, hall } from "./hall.js";
import { command } from "./session.js";
import { state } from "./state.js";

export function homeworkCards() {
  return (state.overview?.homework ?? []).map(homeworkCard);
}

/** @param {Assignment} homework */
function homeworkCard(homework) {
  const { name, due_text, rounds, games, attempts_left, under_way, best } = homework;
  const titles = [...new Set(games)].map(gameTitle).join(", ");
  const standing = [
    `Write a program that plays ${titles} well, in ${count(rounds, "game")}.`,
    under_way ? "An attempt is under way." : `${count(attempts_left, "attempt")} left.`,
  ];
  const canPlay = under_way || attempts_left > 0;
  const words = [
    "gamehall run",
    `--server ${hall.server}`,
    `--name ${state.player?.name}`,
    `--attempt ${name}`,
    "bot.cpp",
  ];
  const handout = withAttributes(element("a", "grow", "Open the handout"), {
    href: `/homework/${name}`,
    target: "_blank",
  });
  const attempt = () => command(`attempt ${name}`);
  const byHand = under_way
    ? button("", attempt, "Continue")
    : carefulButton("Play by hand", "Use an attempt?", attempt);
  return element(
    "div",
    "card homework",
    element("p", "", element("b", "", `Homework ${name}`), ` is due ${due_text}.`),
    element("p", "small", standing.join(" ")),
    best !== null && element("p", "score", "Best: ", element("b", "", percent(best, 2))),
    canPlay && element("code", "", ...words.flatMap((word) => [element("span", "", word), " "])),
    canPlay && element("p", "small", "That command logs in as you, and takes over from this page."),
    element("div", "row", handout, canPlay && !homework.source_required && byHand),
  );
}

/** @param {Attempt} attempt */
export function attemptBanner({ homework, games_over, latest }) {
  const last = latest && `Game ${games_over}: ${latest[0]}, accuracy ${percent(latest[1], 2)}.`;
  return element(
    "p",
    "card invitation attempt",
    element("b", "", `Homework ${homework.name}: game ${games_over + 1} of ${homework.rounds}`),
    last && element("span", "small", last),
  );
}

/** @param {Attempt} attempt */
export function attemptResultScreen({ homework, is_closed, flawless, score }) {
  const best = homework.best === null ? "" : `Your best is ${percent(homework.best, 2)}. `;
  const next = is_closed
    ? "The deadline has passed."
    : `${count(homework.attempts_left, "attempt")} left.`;
  return element(
    "div",
    "screen attempt-result",
    element(
      "div",
      "status",
      element("h2", "", `Homework ${homework.name} is handed in`),
      element("p", "huge", percent(score, 2)),
      element("p", "", `${flawless} of ${count(homework.rounds, "game")} flawless`),
      element("p", "small", best + next),
    ),
    element("div", "controls", withAttributes(menuButton(), { "data-first": "" })),
  );
}
