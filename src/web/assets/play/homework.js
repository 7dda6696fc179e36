// Homework that is due, with the command that hands it in.

/** @import { Assignment } from "../shapes.js" */

import { element } from "../shared/dom.js";
import { count, percent } from "../shared/numbers.js";

import { hall } from "./hall.js";

import { state } from "./state.js";

export function homeworkCards() {
  return (state.overview?.homework ?? []).map(homeworkCard);
}

/** @param {Assignment} homework */
function homeworkCard({ name, due_text, rounds, games, attempts_left, under_way, best }) {
  const standing = [
    `${count(rounds, "game")} of ${games.join(", ")}.`,
    under_way ? "An attempt is under way." : `${count(attempts_left, "attempt")} left.`,
    best === null ? "" : `Best: ${percent(best, 2)}.`,
  ];
  const run = `gamehall run --server ${hall.server} --name ${state.player?.name} --attempt ${name} -- ./bot`;
  return element(
    "div",
    "card homework",
    element("p", "", element("b", "", `Homework ${name}`), ` is due ${due_text}.`),
    element("p", "small", standing.join(" ")),
    element("code", "", run),

    element("p", "small", "That command logs in as you, and takes over from this page."),
  );
}
