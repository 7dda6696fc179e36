// The picture beside each game's working. The server supplies every figure.

/** @import { Painter } from "../drawing.js" */
/** @import { Picture } from "../shapes.js" */

import { block, curve, dot, gridLines, label, line, roundSteps, scale } from "../drawing.js";
import { element } from "../shared/dom.js";
import { shareAsPercent } from "../shared/numbers.js";
import { picture } from "./deck.js";

const QUARTERS = [0, 0.25, 0.5, 0.75, 1];

/**
 * @param {Picture} figures
 * @returns {HTMLElement[]} A caption, and the picture.
 */
export function workingPicture(figures) {
  const [caption, painter] = captionAndPainter(figures);
  return [element("figcaption", "", caption), picture(caption, painter)];
}

/**
 * @param {Picture} figures
 * @returns {[string, Painter]}
 */
function captionAndPainter(figures) {
  switch (figures.kind) {
    case "search_tree":
      return ["Always guess the middle: the try that finds each number", tree(figures.found_on)];
    case "curves":
      return ["The chance of winning from each number", curves(figures.curves)];
    case "growth":
      return ["The chance of having every pair, by rolls", growth(figures.chances, figures.rolls)];
    case "falls":
      return [`Every fall of the dice. Green has a ${figures.point} in it.`, falls(figures.falls)];
  }
}

/**
 * @param {(number | null)[]} foundOn For each number from 1 up.
 * @returns {Painter}
 */
function tree(foundOn) {
  return (width, height, em) => {
    const never = Math.max(...foundOn.map((attempt) => attempt ?? 0)) + 1;
    const levels = foundOn.map((attempt) => attempt ?? never);
    const x = scale(0, levels.length - 1, 3.6 * em, width - 2.2 * em);
    const y = scale(1, never, 1.5 * em, height - 2 * em);
    const shapes = [];
    for (let level = 1; level <= never; level++) {
      const found = levels.filter((candidate) => candidate === level).length;
      const kind = level === never ? "poor" : "best";
      shapes.push(label(0, y(level), level === never ? "never" : `try ${level}`, "start"));
      shapes.push(label(width, y(level), String(found), `end strong ${kind}`));
    }
    for (const [index, level] of levels.entries()) {
      if (level === 1 || level === never) continue;
      // A guess follows from the later of the two guesses that fence it in.
      const before = levels
        .slice(0, index)
        .map((other) => other < level)
        .lastIndexOf(true);
      const after = levels.findIndex((other, at) => at > index && other < level);
      const parent = levels[before] === level - 1 ? before : after;
      shapes.push(line(x(parent), y(level - 1), x(index), y(level), "branch"));
    }
    for (const [index, level] of levels.entries()) {
      const radius = Math.min(0.3 * em, (x(1) - x(0)) * (level < never - 1 ? 1.3 : 0.8));
      shapes.push(dot(x(index), y(level), radius, level === never ? "poor" : "best"));
      if (level <= 3) shapes.push(label(x(index), y(level) - 0.95 * em, `${index + 1}`, "plain"));
    }
    for (const number of [1, levels.length / 2, levels.length]) {
      shapes.push(label(x(number - 1), height - 0.6 * em, String(number)));
    }
    return shapes;
  };
}

/**
 * @param {number[][]} chancesByCallsLeft
 * @returns {Painter}
 */
function curves(chancesByCallsLeft) {
  return (width, height, em) => {
    const highest = chancesByCallsLeft[0].length;
    const x = scale(1, highest, 3.3 * em, width - 4 * em);
    const y = scale(0, 1, height - 1.6 * em, 0.6 * em);
    const shapes = gridLines(QUARTERS, y, x(1), x(highest), (share) => shareAsPercent(share, 0));
    for (const number of [1, highest / 2, highest]) {
      shapes.push(label(x(number), height - 0.6 * em, String(number)));
    }
    let lastLabelY = -Infinity;
    for (const [index, chances] of chancesByCallsLeft.entries()) {
      /** @type {[number, number][]} */
      const points = chances.map((chance, at) => [x(at + 1), y(chance)]);
      const colour = `series-${chancesByCallsLeft.length - 1 - index}`;
      const name = index === 0 ? "1 call" : `${index + 1} calls`;
      lastLabelY = Math.max(y(chances[highest - 1]), lastLabelY + 1.15 * em);
      shapes.push(curve(points, colour));
      shapes.push(label(x(highest) + 0.4 * em, lastLabelY, name, `start strong ${colour}`));
    }
    return shapes;
  };
}

/**
 * @param {number[]} chances After no rolls, after one, and so on.
 * @param {number} rolls How many the game has.
 * @returns {Painter}
 */
function growth(chances, rolls) {
  return (width, height, em) => {
    const mostRolls = chances.length - 1;
    const x = scale(0, mostRolls, 3.3 * em, width - 1.2 * em);
    const y = scale(0, 1, height - 1.6 * em, 0.6 * em);
    const shapes = gridLines(QUARTERS, y, x(0), x(mostRolls), (share) => shareAsPercent(share, 0));
    for (const step of roundSteps(0, mostRolls, 4)) {
      shapes.push(label(x(step), height - 0.6 * em, String(step)));
    }
    /** @type {[number, number][]} */
    const points = chances.map((chance, at) => [x(at), y(chance)]);
    const [markX, markY] = points[rolls];
    const note = `${shareAsPercent(chances[rolls])} at ${rolls}`;
    shapes.push(curve(points, "likely"), line(markX, markY, markX, y(0), "best dashed"));
    shapes.push(dot(markX, markY, 0.4 * em, "best"));
    shapes.push(label(markX + 0.6 * em, markY + 0.8 * em, note, "start strong best"));
    return shapes;
  };
}

/**
 * A grid for each first roll. Within it, the second roll goes across and the third goes down.
 * @param {[dice: number[], wins: boolean][]} allFalls
 * @returns {Painter}
 */
function falls(allFalls) {
  const faces = Math.max(...allFalls.map(([[first]]) => first));
  return (width, height, em) => {
    const gridsAcross = Math.ceil(faces / 2);
    const roomAcross = width / gridsAcross;
    const roomDown = height / 2;
    const cell = Math.min(roomAcross - em, roomDown - 1.7 * em) / faces;
    /** @type {(first: number) => [number, number]} */
    const corner = (first) => [
      (((first - 1) % gridsAcross) + 0.5) * roomAcross - (cell * faces) / 2,
      Math.floor((first - 1) / gridsAcross) * roomDown + 1.5 * em,
    ];
    const shapes = allFalls.map(([[first, second, third], wins]) => {
      const [gridLeft, gridTop] = corner(first);
      const left = gridLeft + (second - 1) * cell;
      const top = gridTop + (third - 1) * cell;
      return block(left, top, left + 0.86 * cell, top + 0.86 * cell, wins ? "best" : "unlikely");
    });
    for (let first = 1; first <= faces; first++) {
      const [left, top] = corner(first);
      shapes.push(label(left + (cell * faces) / 2, top - 0.7 * em, `first roll ${first}`));
    }
    return shapes;
  };
}
