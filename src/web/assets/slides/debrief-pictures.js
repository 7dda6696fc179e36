// The debrief's charts. The server supplies every figure.

/** @import { Painter, Scale } from "../drawing.js" */
/** @import { Band, Debrief, Mistake, Opening, Wagers } from "../shapes.js" */

import { block, curve, dot, gridLines, label, line, roundSteps, scale } from "../drawing.js";
import { svg } from "../shared/dom.js";
import { dollars, shareAsPercent } from "../shared/numbers.js";

const MOST_COUNTS_LABELLED = 3;

/**
 * The class's first guesses as bars, under the chance that each keeps.
 * @param {Opening[]} openings
 * @param {number} bestChance
 * @returns {Painter}
 */
export function openingsPainter(openings, bestChance) {
  return (width, height, em) => {
    const x = scale(0.5, openings.length + 0.5, 3 * em, width - em);
    const floor = height - 1.6 * em;
    const y = scale(0, bestChance, floor, 1.6 * em);
    const worstChance = Math.min(...openings.map((opening) => opening.chance));
    const chances = [0, worstChance, bestChance];
    const shapes = gridLines(chances, y, x(0.5), width - em, (share) => shareAsPercent(share, 0));

    /** @type {[number, number][]} */
    const points = openings.map(({ guess, chance }) => [x(guess), y(chance)]);
    const outline = [[x(1), floor], ...points, [x(openings.length), floor]];
    shapes.push(svg("polygon", { points: outline.join(" "), class: "likely faint" }));
    shapes.push(curve(points, "likely"));

    const best = openings.filter((opening) => opening.chance === bestChance);
    for (const { guess } of [best[0], best[best.length - 1]]) {
      shapes.push(line(x(guess), y(bestChance), x(guess), floor, "likely dashed"));
      shapes.push(label(x(guess), 0.6 * em, String(guess), "likely strong"));
    }
    for (const guess of roundSteps(0, openings.length, width > 30 * em ? 10 : 5)) {
      shapes.push(label(x(Math.max(1, guess)), height - 0.6 * em, String(Math.max(1, guess))));
    }

    const played = openings.filter((opening) => opening.times > 0);
    played.sort((a, b) => b.times - a.times);
    // The tallest bar leaves room for its label, and a single game can always be seen.
    const barTop = scale(0, played[0].times, floor - 0.4 * em, y(bestChance) + 2 * em);
    const halfBar = 0.45 * (x(1) - x(0));
    /** @type {number[]} */
    const labelled = [];
    for (const { guess, chance, times } of played) {
      const kind = chance === bestChance ? "best" : "poor";
      shapes.push(block(x(guess) - halfBar, barTop(times), x(guess) + halfBar, floor, kind));
      const hasRoom = labelled.every((other) => Math.abs(x(other) - x(guess)) > 6 * em);
      const standsOut = times > 1 || labelled.length === 0;
      if (hasRoom && standsOut && labelled.length < MOST_COUNTS_LABELLED) {
        const text = times === 1 ? "1 game" : `${times} games`;
        // Inside the axes, since the chances are written to the left of them.
        const half = 0.32 * text.length * em;
        const middle = Math.max(x(0.5) + half, Math.min(x(guess), width - half));
        shapes.push(label(middle, barTop(times) - 0.8 * em, text, `${kind} strong`));
        labelled.push(guess);
      }
    }
    return shapes;
  };
}

/**
 * @param {Debrief["entrants"]} entrants In order of accuracy.
 * @param {Band | null} flawless
 * @returns {Painter}
 */
export function accuracyPainter(entrants, flawless) {
  return (width, height, em) => {
    const percents = roundSteps(0, 100, width > 30 * em ? 10 : 2).filter(
      (step, _, steps) => step + steps[1] > Math.min(50, entrants[0][0] / 1e4),
    );
    const mostWins = Math.max(flawless?.most ?? 0, ...entrants.map(([, wins]) => wins));
    const winSteps = roundSteps(0, mostWins, 7);
    const x = scale(percents[0] * 1e4, 1e6, 3.2 * em, width - 3.2 * em);
    const y = scale(0, winSteps[winSteps.length - 1], height - 3.6 * em, 2 * em);

    const shapes = gridLines(winSteps, y, 2.2 * em, width, String);
    shapes.push(label(0, 0.6 * em, "wins", "start"));
    for (const step of percents) shapes.push(label(x(step * 1e4), height - 2 * em, `${step}%`));
    shapes.push(label(width / 2, height - 0.6 * em, "accuracy: 100% is best play"));
    if (flawless) {
      const [top, bottom] = [y(flawless.most) - 0.8 * em, y(flawless.fewest) + 0.8 * em];
      shapes.push(block(x(1e6) - 1.5 * em, top, x(1e6) + 1.5 * em, bottom, "likely faint"));
      shapes.push(line(x(1e6) + 1.5 * em, top, x(1e6) + 1.5 * em, bottom, "likely"));
    }
    for (const { accuracy, wins, size } of gather(entrants, x, em)) {
      const radius = Math.min(1.1, 0.4 * Math.sqrt(size)) * em;
      if (size === 1) {
        shapes.push(dot(x(accuracy), y(wins), radius, "seen see-through"));
      } else {
        shapes.push(dot(x(accuracy), y(wins), Math.max(0.7 * em, radius), "seen"));
        shapes.push(label(x(accuracy), y(wins), String(size), "on-colour strong"));
      }
    }
    return shapes;
  };
}

/**
 * Entrants whose dots would hide each other share one.
 * @param {Debrief["entrants"]} entrants In order of accuracy.
 * @param {Scale} x
 * @param {number} em
 * @returns {{accuracy: number, wins: number, size: number}[]}
 */
function gather(entrants, x, em) {
  /** @type {{accuracy: number, wins: number, size: number}[]} */
  const groups = [];
  for (const [accuracy, wins] of [...entrants].reverse()) {
    const near = groups.find((group) => {
      const reach = group.size > 1 ? 1.6 * em : 0.5 * em;
      return group.wins === wins && x(group.accuracy) - x(accuracy) < reach;
    });
    if (near) near.size += 1;
    else groups.push({ accuracy, wins, size: 1 });
  }
  return groups;
}

/**
 * Two bars: the chance after the move that was made, and after the best one.
 * @param {string} made
 * @param {string} best
 * @param {Mistake} mistake
 * @returns {Painter}
 */
export function chancesPainter(made, best, mistake) {
  return (width, height, em) => {
    const x = scale(0, 1, 7.6 * em, width - 4.6 * em);
    /** @type {(middle: number, name: string, chance: number, kind: string) => SVGElement[]} */
    const bar = (middle, name, chance, kind) => [
      label(x(0) - 0.5 * em, middle, name, `end strong ${kind}`),
      block(x(0), middle - 0.6 * em, x(1), middle + 0.6 * em, "track"),
      block(x(0), middle - 0.6 * em, x(chance), middle + 0.6 * em, kind),
      label(width, middle, shareAsPercent(chance), `end strong ${kind}`),
    ];
    return [
      ...bar(height / 2 - 0.9 * em, made, mistake.chance, "poor"),
      ...bar(height / 2 + 0.9 * em, best, mistake.best_chance, "best"),
    ];
  };
}

/**
 * @param {Wagers[]} totals At the start, and after each round.
 * @returns {Painter}
 */
export function wagersPainter(totals) {
  return (width, height, em) => {
    const rounds = totals.length - 1;
    const seen = totals.map((total) => total.profit);
    const expected = totals.map((total) => total.expected_profit);
    const lucky = totals.map((total) => total.expected_profit + total.margin);
    const unlucky = totals.map((total) => total.expected_profit - total.margin);
    const amounts = roundSteps(Math.min(...unlucky, ...seen), Math.max(...lucky, ...seen), 6);
    const left = (0.62 * Math.max(...amounts.map((cents) => dollars(cents).length)) + 0.8) * em;
    const x = scale(0, rounds, left, width - em);
    const y = scale(amounts[0], amounts[amounts.length - 1], height - 1.8 * em, 0.7 * em);

    const shapes = gridLines(amounts, y, left, width - em, dollars);
    for (const round of roundSteps(0, rounds, 10)) {
      if (round > 0 && round <= rounds) shapes.push(label(x(round), height - 0.6 * em, `${round}`));
    }
    /** @type {(profits: number[]) => [number, number][]} */
    const points = (profits) => profits.map((profit, round) => [x(round), y(profit)]);
    const band = [...points(lucky), ...points(unlucky).reverse()];
    shapes.push(svg("polygon", { points: band.join(" "), class: "likely faint" }));
    return [...shapes, curve(points(expected), "likely"), curve(points(seen), "seen")];
  };
}
