// The odds: this season's games beside the exact chances, and then the working of each.

/** @import { Luck, Season, Working } from "../shapes.js" */

import { poll } from "../poll.js";
import { element } from "../shared/dom.js";
import { count, shareAsPercent } from "../shared/numbers.js";
import { showSlides, slide } from "./deck.js";
import { luckKey, luckPicture, sideOfBand } from "./luck.js";
import { workingPicture } from "./odds-pictures.js";

/**
 * @param {Luck} luck
 * @returns {string}
 */
function verdict(luck) {
  const side = sideOfBand(luck);
  if (side === "within") return "Luck alone can explain that.";
  if (side === "above") return "That is a rare run of good luck.";
  return luck.has_decisions
    ? "Bad luck cannot explain so few wins: look at the moves."
    : "That is a rare run of bad luck.";
}

/**
 * @param {Luck} luck
 * @param {HTMLElement} heading
 * @returns {HTMLElement}
 */
function seasonRow(luck, heading) {
  if (luck.games === 0) {
    const words = element("div", "", heading, element("p", "dim", "Not played yet this season."));
    return element("div", "row", words);
  }
  const rate = element("b", "seen", shareAsPercent(luck.wins / luck.games));
  const result = element("p", "", "Won ", rate, ` of ${count(luck.games, "game")}`);
  const words = element("div", "", heading, result, element("p", "dim", verdict(luck)));
  return element(
    "div",
    "row",
    words,
    luckPicture(luck, (wins) => shareAsPercent(wins / luck.games)),
  );
}

/**
 * @param {Season} season
 * @returns {HTMLElement}
 */
function overviewSlide(season) {
  const rows = season.games.map((luck) => {
    const chance = element("span", "likely", shareAsPercent(luck.chance));
    return seasonRow(luck, element("h3", "", `${luck.title}: `, chance));
  });
  return slide(
    "The exact chances, and how the class is doing",
    "",
    element("div", "rows", ...rows),
    luckKey("this season's casual games"),
  );
}

/**
 * @param {Luck} luck
 * @param {Working} working
 * @returns {HTMLElement}
 */
function gameSlide(luck, working) {
  const steps = working.steps.map(([words, sum]) =>
    element("li", "", element("p", "", words), element("p", "sum", sum)),
  );
  const drawing = element("figure", "", ...workingPicture(working.picture));
  return slide(
    `${luck.title}: why ${shareAsPercent(luck.chance).replace(".0%", "%")}?`,
    "",
    element("div", "working", element("ol", "", ...steps), drawing),
    element("div", "rows one", seasonRow(luck, element("h3", "", "This season, beside best play"))),
  );
}

const workingsArrived = new AbortController();

/** @param {Working[] | null} workings */
function start(workings) {
  if (!workings) return;
  workingsArrived.abort();
  poll("/live/odds", (/** @type {Season | null} */ season) => {
    if (!season) return;
    const games = season.games.map((luck, index) => gameSlide(luck, workings[index]));
    showSlides([overviewSlide(season), ...games]);
  });
}

poll("/live/odds/working", start, workingsArrived.signal);
