// What the wall shows of a marked tournament: how the class is getting on, and no name.

/** @import { ClassResult, Wall } from "../shapes.js" */

import { element } from "../shared/dom.js";
import { accuracy, count } from "../shared/numbers.js";

/**
 * @param {Wall} tournament
 * @returns {HTMLElement}
 */
export function classPanel(tournament) {
  if (tournament.class_result) return resultPanel(tournament.class_result);
  const [figure, words] = headline(tournament);
  return element(
    "div",
    "class-panel",
    element("p", "class-figure", figure),
    element("p", "", words),
    element("p", "dim", "This counts for marks, so each student sees only their own score."),
  );
}

/**
 * @param {Wall} tournament
 * @returns {[figure: string, words: string]}
 */
function headline({ state, entrants, round_open, finished, to_finish }) {
  if (state === "finished") {
    return ["Finished", "The class's results are shown only if ten or more played."];
  }
  if (round_open) return [`${finished} of ${finished + to_finish}`, "have finished this round"];
  return [String(entrants), entrants === 1 ? "has joined" : "have joined"];
}

/**
 * @param {ClassResult} result
 * @returns {HTMLElement}
 */
function resultPanel({ played, mean, spread }) {
  const tallest = Math.max(...spread);
  const bandWidth = 100 / spread.length;
  const bars = spread.map((students, band) => {
    const bar = element("div", "bar");
    bar.style.height = `${(80 * students) / tallest}%`;
    const label = element("span", "dim", `${band * bandWidth}+`);
    return element("li", "", element("b", "", students > 0 ? String(students) : ""), bar, label);
  });
  return element(
    "div",
    "class-panel",
    element("p", "", "Mean accuracy ", element("b", "class-mean", accuracy(mean))),
    element("ol", "spread", ...bars),
    element("p", "dim", `${count(played, "student")}, by accuracy in percent`),
  );
}
