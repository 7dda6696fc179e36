// A bankroll's chart: the leaders' chips, round by round.

/** @import { Painter } from "../drawing.js" */
/** @import { Wall } from "../shapes.js" */
/** @import { View } from "./turns.js" */

import { curve, dot, gridLines, label, paint, roundSteps, scale } from "../drawing.js";
import { element } from "../shared/dom.js";
import { dollars } from "../shared/numbers.js";

/**
 * @param {Wall} tournament
 * @returns {View}
 */
export function chipsView(tournament) {
  return (panel) => {
    const box = element("div", "fill picture");
    const title = "The leaders' chips, by round";
    panel.replaceChildren(element("h2", "", title), box);
    paint(box, title, chipsPainter(tournament.chart, tournament.rounds));
    return null;
  };
}

/**
 * @param {number[][]} histories The chips of each leader, at the start and after each round.
 * @param {number} rounds
 * @returns {Painter}
 */
function chipsPainter(histories, rounds) {
  return (width, height, em) => {
    const amounts = roundSteps(0, Math.max(...histories.flat()), 5);
    const mostChips = amounts[amounts.length - 1];
    const left = (0.62 * dollars(mostChips).length + 0.8) * em;
    const x = scale(0, rounds, left, width - em);
    const y = scale(0, mostChips, height - 2.4 * em, 1.2 * em);

    const shapes = gridLines(amounts, y, left, x(rounds), dollars);
    for (const round of roundSteps(0, rounds, 10)) {
      if (round > 0 && round <= rounds) shapes.push(label(x(round), height - 0.7 * em, `${round}`));
    }
    // What is drawn last lies on top, and that should be the line of whoever is first.
    for (const [index, history] of [...histories.entries()].reverse()) {
      /** @type {[number, number][]} */
      const points = history.map((chips, round) => {
        // Those with equal chips are drawn side by side, so that no line hides another.
        const tied = [...histories.keys()].filter((other) => histories[other][round] === chips);
        const offset = tied.indexOf(index) - (tied.length - 1) / 2;
        return [x(round), y(chips) + 0.34 * em * offset];
      });
      const [endX, endY] = points[points.length - 1];
      shapes.push(curve(points, `series-${index}`), dot(endX, endY, 0.26 * em, `series-${index}`));
    }
    return shapes;
  };
}
