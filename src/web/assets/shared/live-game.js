// A game for two as anyone may see it: the position, and the chance as a bar or as a line.

/** @import { GameInPlay } from "../shapes.js" */

import { element, playerName, svg, withAttributes } from "./dom.js";
import { percent } from "./numbers.js";

/**
 * A script's own text, as large as its widest line allows.
 * @param {string} text
 */
export function positionText(text) {
  const lines = text.split("\n");
  const made = element("pre", "position");
  // A run of # is how a script draws something solid.
  made.append(
    ...text.split(/(#+)/).map((part, index) => (index % 2 ? element("span", "solid", part) : part)),
  );
  made.style.setProperty("--columns", String(Math.max(...lines.map((line) => line.length))));
  made.style.setProperty("--lines", String(lines.length));
  return made;
}

/**
 * How many moves each game had when it was last drawn.
 * @type {Map<string, number>}
 */
const movesDrawn = new Map();

/**
 * The first player's share is on the left. It slides from where it was before the last move.
 * @param {GameInPlay} game
 */
function chanceBar({ players, chances }) {
  const [now, before = now] = [...chances].reverse();
  const hasMoved = movesDrawn.get(players.join()) !== chances.length;
  movesDrawn.set(players.join(), chances.length);
  const bar = element("div", "chance-bar", element("span", hasMoved ? "moved" : ""));
  bar.style.setProperty("--now", String(now / 1e6));
  bar.style.setProperty("--before", String(before / 1e6));
  const sides = [now, 1e6 - now].map((chance, side) =>
    element("span", "", playerName(players[side]), " ", element("b", "", percent(chance, 0))),
  );
  return element("div", "chances", element("p", "", ...sides), bar);
}

/**
 * @param {number[]} chances At the start, and after each move.
 * @param {string} label Whose they are.
 */
export function chanceLine(chances, label) {
  const [width, height, margin] = [300, 100, 5];
  const points = chances.map((chance, move) => [
    margin + ((width - 2 * margin) * move) / Math.max(1, chances.length - 1),
    margin + (height - 2 * margin) * (1 - chance / 1e6),
  ]);
  const chart = svg(
    "svg",
    { class: "chance-line", viewBox: `0 0 ${width} ${height}` },
    svg("path", { class: "even", d: `M0 ${height / 2}H${width}` }),
    svg("polyline", { points: points.join(" ") }),
    ...points.map(([cx, cy]) => svg("circle", { cx, cy, r: 2.5 })),
  );
  const words = `${label}: ${chances.map((chance) => percent(chance, 0)).join(", ")}`;
  const caption = element("figcaption", "", `${label}, from 0% to 100%, move by move`);
  return element(
    "figure",
    "chance-chart",
    withAttributes(chart, { role: "img", "aria-label": words }),
    caption,
  );
}

/**
 * @param {GameInPlay} game
 * @param {{withPosition: boolean}} options
 */
export function liveGame(game, { withPosition }) {
  const state =
    game.result ??
    [game.last_move, withPosition && `${game.to_move} to move.`].filter(Boolean).join(" ");
  return element(
    "div",
    "live-game",
    chanceBar(game),
    withPosition && game.position !== null && positionText(game.position),
    element("p", "last-move", state || "No move yet."),
  );
}
