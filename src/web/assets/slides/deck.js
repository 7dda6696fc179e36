// A deck of slides. A large screen shows one at a time, and a small one shows them all in a column.
// The number of the slide is kept in the address, so it lasts through a reload.

/** @import { Content } from "../shared/dom.js" */
/** @import { Painter } from "../drawing.js" */

import { paint } from "../drawing.js";
import { pageTurn, smallScreen } from "../screen.js";
import { byId, element } from "../shared/dom.js";

const previousButton = /** @type {HTMLButtonElement} */ (byId("previous"));
const nextButton = /** @type {HTMLButtonElement} */ (byId("next"));

/**
 * A picture can be painted only once its box is on the page and has a size.
 * @type {WeakMap<Element, () => void>}
 */
const paintJobs = new WeakMap();

/** @type {HTMLElement[]} */
let slides = [];

/**
 * @param {string} title
 * @param {string} lesson What the slide shows, in a sentence or two. It may be empty.
 * @param {...Content} body
 * @returns {HTMLElement}
 */
export function slide(title, lesson, ...body) {
  const lead = lesson ? element("p", "lesson", lesson) : "";
  return element("section", "slide", element("h2", "", title), lead, ...body);
}

/**
 * @param {string} description For those who cannot see it.
 * @param {Painter} painter
 * @returns {HTMLElement}
 */
export function picture(description, painter) {
  const box = element("div", "picture");
  paintJobs.set(box, () => paint(box, description, painter));
  return box;
}

/**
 * What the colours of a picture mean.
 * @param {...[className: string, meaning: string]} entries
 * @returns {HTMLElement}
 */
export function key(...entries) {
  const items = entries.map(([className, meaning]) =>
    element("li", "", element("span", `swatch ${className}`), meaning),
  );
  return element("ul", "key", ...items);
}

/** @param {HTMLElement[]} newSlides At least one. */
export function showSlides(newSlides) {
  slides = newSlides;
  draw();
}

/** @returns {number} Counted from 1. */
function slideNumber() {
  const wanted = Number.parseInt(location.hash.slice(1), 10) || 1;
  return Math.max(1, Math.min(wanted, slides.length));
}

function draw() {
  if (slides.length === 0) return;
  const number = slideNumber();
  byId("slides").replaceChildren(...(smallScreen.matches ? slides : [slides[number - 1]]));
  byId("position").textContent = `${number} of ${slides.length}`;
  previousButton.disabled = number === 1;
  nextButton.disabled = number === slides.length;
  for (const box of document.querySelectorAll(".picture")) paintJobs.get(box)?.();
}

/** @param {number} direction */
function step(direction) {
  const number = slideNumber() + direction;
  if (direction === 0 || number < 1 || number > slides.length) return;
  history.replaceState(null, "", `#${number}`);
  draw();
}

previousButton.addEventListener("click", () => step(-1));
nextButton.addEventListener("click", () => step(1));
addEventListener("keydown", (event) => step(pageTurn(event)));
addEventListener("hashchange", draw);
addEventListener("resize", draw);
