// The few things that every chart is made of. A chart is drawn at the size that it is shown at, so
// its text is as large as the style sheet says.

import { svg } from "./shared/dom.js";

/**
 * Turns a value into a position on the screen.
 * @typedef {(value: number) => number} Scale
 */

/**
 * Draws a picture of the given size. `em` is the size of its labels. All three are in pixels.
 * @typedef {(width: number, height: number, em: number) => SVGElement[]} Painter
 */

/**
 * Fills a box that is already on the page with a picture.
 * @param {HTMLElement} box
 * @param {string} description For those who cannot see it.
 * @param {Painter} painter
 */
export function paint(box, description, painter) {
  const em = parseFloat(getComputedStyle(box).fontSize);
  const shapes = painter(box.clientWidth, box.clientHeight, em);
  box.replaceChildren(svg("svg", { role: "img", "aria-label": description }, ...shapes));
}

/**
 * @param {number} least
 * @param {number} most
 * @param {number} from Where `least` goes.
 * @param {number} to Where `most` goes.
 * @returns {Scale}
 */
export function scale(least, most, from, to) {
  return (value) => from + ((value - least) / (most - least || 1)) * (to - from);
}

/**
 * Round whole numbers, evenly spaced, that reach from `least` or below to `most` or above.
 * @param {number} least
 * @param {number} most
 * @param {number} mostSteps
 * @returns {number[]}
 */
export function roundSteps(least, most, mostSteps) {
  const roughStep = Math.max(1, (most - least) / mostSteps);
  const powerOfTen = 10 ** Math.floor(Math.log10(roughStep));
  const factor = [1, 2, 5].find((candidate) => candidate * powerOfTen >= roughStep) ?? 10;
  const step = factor * powerOfTen;
  const steps = [Math.floor(least / step) * step];
  do {
    steps.push(steps[steps.length - 1] + step);
  } while (steps[steps.length - 1] < most);
  return steps;
}

/**
 * @param {number} x
 * @param {number} y The middle of the line of text.
 * @param {string} text
 * @param {string} [className] `start` or `end` puts that end of the text at `x`.
 * @returns {SVGElement}
 */
export function label(x, y, text, className = "") {
  return svg("text", { x, y, class: className }, text);
}

/**
 * @param {number} x1
 * @param {number} y1
 * @param {number} x2
 * @param {number} y2
 * @param {string} [className]
 * @returns {SVGElement}
 */
export function line(x1, y1, x2, y2, className = "grid") {
  return svg("line", { x1, y1, x2, y2, class: className });
}

/**
 * @param {number} left
 * @param {number} top
 * @param {number} right
 * @param {number} bottom
 * @param {string} className
 * @returns {SVGElement}
 */
export function block(left, top, right, bottom, className) {
  const size = { width: Math.max(0, right - left), height: Math.max(0, bottom - top) };
  return svg("rect", { x: left, y: top, ...size, class: className });
}

/**
 * @param {number} x
 * @param {number} y
 * @param {number} radius
 * @param {string} className
 * @returns {SVGElement}
 */
export function dot(x, y, radius, className) {
  return svg("circle", { cx: x, cy: y, r: radius, class: className });
}

/**
 * @param {[x: number, y: number][]} points
 * @param {string} className
 * @returns {SVGElement}
 */
export function curve(points, className) {
  return svg("polyline", { points: points.join(" "), class: className });
}

/**
 * A line across the chart for each value, with its label on the left.
 * @param {number[]} values
 * @param {Scale} y
 * @param {number} left
 * @param {number} right
 * @param {(value: number) => string} format
 * @returns {SVGElement[]}
 */
export function gridLines(values, y, left, right, format) {
  return values.flatMap((value) => [
    line(left, y(value), right, y(value)),
    label(left - 8, y(value), format(value), "end"),
  ]);
}
