// Dice and icons, as SVG. They are decoration unless they are given a label.

import { svg, withAttributes } from "../shared/dom.js";

/** Where each face has its pips, on a grid of three by three that is numbered from 0. */
const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

const ICONS = {
  play: "M7 4l13 8-13 8z",
  ranks: "M3 20v-8h6v8M9 20V5h6v15M15 20v-11h6v11M2 20h20",
  chat: "M4 4h16v12H10l-5 4v-4H4z",
  people:
    "M9 11a3.5 3.5 0 100-7 3.5 3.5 0 000 7M2 20a7 6 0 0114 0M16 4.5a3.5 3.5 0 010 6M19 15q3 2 3 5",
  profile: "M12 12a4 4 0 100-8 4 4 0 000 8M4 21a8 6 0 0116 0",
  up: "M12 20V5M5 11l7-7 7 7",
  down: "M12 4v15M5 13l7 7 7-7",
  tick: "M4 13l5 5L20 6",
  cross: "M6 6l12 12M18 6L6 18",
  erase: "M9 5h12v14H9l-6-7zM12 9l6 6M18 9l-6 6",
  back: "M15 5l-7 7 7 7",
  forward: "M9 5l7 7-7 7",
  refresh: "M20 12a8 8 0 11-3-6.2M18 2v5h-5",
  heart: "M12 20C-3 10 7-1 12 7c5-8 15 3 0 13z",
  cup: "M7 4h10v6a5 5 0 01-10 0zM7 6H3q0 5 4 5M17 6h4q0 5-4 5M12 15v5M8 20h8",
};

export const FACES = [1, 2, 3, 4, 5, 6];

/** @param {keyof typeof ICONS} name */
export function icon(name) {
  const attributes = { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" };
  return svg("svg", attributes, svg("path", { d: ICONS[name] }));
}

/**
 * @param {number} face 0 is a die that has not been rolled.
 * @param {string} [className]
 */
export function die(face, className = "") {
  const pips = PIPS[face].map((cell) =>
    svg("circle", { cx: 11 + 9 * (cell % 3), cy: 11 + 9 * Math.floor(cell / 3), r: 3.5 }),
  );
  const body = svg("rect", { x: 1, y: 1, width: 38, height: 38, rx: 8 });
  const attributes = { class: `die ${className}`, viewBox: "0 0 40 40", "aria-hidden": "true" };
  return svg("svg", attributes, body, ...pips);
}

/**
 * Gives a picture the words that a screen reader says in its place.
 * @param {HTMLElement} picture
 * @param {string} words
 */
export function described(picture, words) {
  return withAttributes(picture, { role: "img", "aria-label": words });
}
