// The panel that takes turns: it shows each page of each of its views, and then starts again.

import { byId, element } from "../shared/dom.js";
import { fillPage, reserveWidth } from "./fit.js";

const TURN_MS = 6000;

/**
 * Draws the page that begins with item `start`. It returns where the next page begins, or null
 * after the last.
 * @typedef {(panel: HTMLElement, start: number) => number | null} View
 */

/** @typedef {{view: number, start: number}} Page */

/** @type {View[]} */
let views = [];
/**
 * The pages so far in this lap. The last is on show, and the others are for turning back.
 * @type {Page[]}
 */
let lap = [{ view: 0, start: 0 }];
/** @type {number | null} */
let nextStart = null;
let timer = 0;

/**
 * Draws the page that is on show again, from new views.
 * @param {View[]} newViews
 */
export function showViews(newViews) {
  views = newViews;
  if (lap[lap.length - 1].view >= views.length) lap = [{ view: 0, start: 0 }];
  drawPage();
}

/** Makes the next drawing start from the first page, with a full turn ahead of it. */
export function rewind() {
  lap = [{ view: 0, start: 0 }];
  restartTimer();
}

/** @param {1 | -1} direction */
export function turnPage(direction) {
  const { view } = lap[lap.length - 1];
  if (direction === -1) {
    if (lap.length > 1) lap.pop();
  } else if (nextStart !== null) {
    lap.push({ view, start: nextStart });
  } else if (view + 1 < views.length) {
    lap.push({ view: view + 1, start: 0 });
  } else {
    lap = [{ view: 0, start: 0 }];
  }
  restartTimer();
  drawPage();
}

function restartTimer() {
  clearTimeout(timer);
  timer = setTimeout(() => turnPage(1), TURN_MS);
}

function drawPage() {
  const panel = byId("turns");
  if (views.length === 0 || panel.clientHeight === 0) return;
  const { view, start } = lap[lap.length - 1];
  nextStart = views[view](panel, start);
}

/**
 * A view of a list, which takes as many pages as it needs.
 * @template Item
 * @param {object} list
 * @param {string} list.title
 * @param {string} list.className How the style sheet lays it out.
 * @param {Item[]} list.items
 * @param {(item: Item) => HTMLElement} list.toNode
 * @param {string[]} list.names Every name that it shows.
 * @param {number} [list.shownElsewhere] How many items come before these, in another panel.
 * @returns {View}
 */
export function listView({ title, className, items, toNode, names, shownElsewhere = 0 }) {
  return (panel, wantedStart) => {
    // The list may have got shorter since the page was turned.
    const start = wantedStart < items.length ? wantedStart : 0;
    // Its widest text stands in while the page is filled, since it may push the title onto a second line.
    const total = items.length + shownElsewhere;
    const position = element("span", "position", `${total}\u2013${total} of ${total}`);
    const box = element("ul", `fill ${className}`);
    panel.replaceChildren(element("h2", "", element("span", "", title), position), box);
    reserveWidth(box, names);
    const end = fillPage(box, items, start, toNode);
    const [first, last] = [start + 1 + shownElsewhere, end + shownElsewhere];
    position.textContent = end - start < items.length ? `${first}\u2013${last} of ${total}` : "";
    return end < items.length ? end : null;
  };
}
