// A finished tournament's debrief. A slide is left out if its games were not played.

/** @import { Debrief, Mistake, Opening, Total, Wagers } from "../shapes.js" */

import { poll } from "../poll.js";
import { element } from "../shared/dom.js";
import { count, money, shareAsPercent } from "../shared/numbers.js";
import {
  accuracyPainter,
  chancesPainter,
  openingsPainter,
  wagersPainter,
} from "./debrief-pictures.js";
import { key, picture, showSlides, slide } from "./deck.js";
import { luckKey, luckPicture } from "./luck.js";

const GAMES_ON_A_SLIDE = 4;

/**
 * @param {number[]} numbers
 * @returns {number}
 */
function sum(numbers) {
  return numbers.reduce((total, number) => total + number, 0);
}

/**
 * @param {Opening[]} openings
 * @returns {HTMLElement[]}
 */
function openingsSlides(openings) {
  const played = sum(openings.map((opening) => opening.times));
  if (played === 0) return [];
  const bestChance = Math.max(...openings.map((opening) => opening.chance));
  const best = openings.filter((opening) => opening.chance === bestChance);
  const lesson =
    `Any first guess from ${best[0].guess} to ${best[best.length - 1].guess} keeps the full ` +
    `${shareAsPercent(bestChance, 0)} chance. The class opened there in ` +
    `${sum(best.map((opening) => opening.times))} of ${count(played, "game")}.`;
  const legend = key(
    ["likely", "the chance that a first guess keeps"],
    ["best", "games opened with a best guess"],
    ["poor", "with any other"],
  );
  const drawing = picture(lesson, openingsPainter(openings, bestChance));
  return [slide("Where did we open?", lesson, drawing, legend)];
}

/**
 * @param {Debrief["entrants"]} entrants In order of accuracy.
 * @returns {string}
 */
function compareHalves(entrants) {
  const half = Math.floor(entrants.length / 2);
  const wins = entrants.map(([, won]) => won);
  if (half === 0) return "Accuracy measures the moves alone.";
  if (entrants[0][0] === entrants[entrants.length - 1][0]) {
    const spread = `from ${Math.min(...wins)} to ${Math.max(...wins)}`;
    return `Everyone was equally accurate, and the wins ran ${spread}.`;
  }
  // Equal accuracies stay on one side of the cut, or their wins would decide which side.
  const leastOfUpper = Math.max(entrants[half][0], entrants[0][0] + 1);
  const cut = entrants.findIndex(([accuracy]) => accuracy >= leastOfUpper);
  const lower = wins.slice(0, cut);
  const upper = wins.slice(cut);
  /** @type {(group: number[]) => string} */
  const mean = (group) => (sum(group) / group.length).toFixed(1);
  return (
    `The ${upper.length} most accurate averaged ${mean(upper)} wins, and the other ` +
    `${lower.length} averaged ${mean(lower)}.`
  );
}

/**
 * @param {Debrief} debrief
 * @returns {HTMLElement[]}
 */
function accuracySlides({ entrants, flawless }) {
  if (entrants.length === 0) return [];
  const reading = flawless
    ? "Left to right is skill. At any one accuracy, up and down is luck."
    : "Here wins also depend on whom each met, or on how long they stayed in.";
  const lesson = `${compareHalves(entrants)} ${reading}`;
  const legend = key(["seen", "an entrant; a larger dot is several"]);
  if (flawless) {
    const band = `luck gives flawless play ${flawless.fewest} to ${count(flawless.most, "win")}`;
    legend.append(...key(["likely", `${band}, at least 19 times in 20`]).children);
  }
  const drawing = picture(lesson, accuracyPainter(entrants, flawless));
  return [slide("Skill or luck?", lesson, drawing, legend)];
}

/**
 * @param {Mistake} mistake
 * @returns {HTMLElement}
 */
function mistakeRow(mistake) {
  const { situation, made, best } = mistake;
  const heading = element("h3", "", `${mistake.game}: ${situation}`);
  const others = mistake.times - 1;
  const repeats = others > 0 ? ` ${count(others, "other move")} cost just the same.` : "";
  const chances = `${made}: ${shareAsPercent(mistake.chance)}. ${best}: ${shareAsPercent(mistake.best_chance)}.`;
  return element(
    "div",
    "row even",
    element("div", "", heading, element("p", "", mistake.why, repeats)),
    picture(chances, chancesPainter(made, best, mistake)),
  );
}

/**
 * @param {Debrief} debrief
 * @returns {HTMLElement[]}
 */
function mistakesSlides({ mistakes, totals }) {
  if (mistakes.length > 0) {
    const title = mistakes.length === 1 ? "The costliest move" : "The costliest moves";
    const lesson = "Each bar is the chance of winning after that move, with best play from there.";
    return [slide(title, lesson, element("div", "rows", ...mistakes.map(mistakeRow)))];
  }
  if (!totals.some((total) => total.has_decisions)) return [];
  return [notice("No move gave anything away", "Every move that was made was a best one.")];
}

/**
 * Splits the gap between best play's wins and the real ones into its two causes.
 * @param {number} expected
 * @param {number} givenAway
 * @param {number} wins
 * @returns {string}
 */
function describeCauses(expected, givenAway, wins) {
  // Rounded first, so that the figures on the slide add up.
  const [expectedTenths, givenTenths] = [expected, givenAway].map((n) => Math.round(10 * n));
  const luck = (10 * wins - expectedTenths + givenTenths) / 10;
  const byLuck = `${luck < 0 ? "took" : "gave"} ${Math.abs(luck).toFixed(1)}`;
  if (givenTenths === 0) return `Luck ${byLuck}.`;
  return `Moves cost ${(givenTenths / 10).toFixed(1)}, and luck ${byLuck}.`;
}

/**
 * @param {number} number
 * @returns {string}
 */
function tenths(number) {
  return (Math.round(10 * number) / 10).toFixed(1);
}

/**
 * @param {Total} total
 * @returns {HTMLElement}
 */
function totalRow(total) {
  const games = element("span", "dim", ` ${count(total.games, "game")}`);
  const expected = element("b", "likely", tenths(total.expected));
  const words = element(
    "div",
    "",
    element("h3", "", total.title, games),
    element("p", "", "Expected ", expected, ", won ", element("b", "seen", `${total.wins}`)),
    element("p", "dim", describeCauses(total.expected, total.wins_given_away, total.wins)),
  );
  return element("div", "row", words, luckPicture(total, String));
}

/**
 * @param {Total[]} totals
 * @returns {HTMLElement[]}
 */
function totalsSlides(totals) {
  if (totals.length === 0) return [];
  const games = sum(totals.map((total) => total.games));
  const expected = sum(totals.map((total) => total.expected));
  const givenAway = sum(totals.map((total) => total.wins_given_away));
  const wins = sum(totals.map((total) => total.wins));
  const lesson =
    `In ${count(games, "finished game")}, best play would expect ${tenths(expected)} wins. ` +
    `The class won ${wins}. ${describeCauses(expected, givenAway, wins)}`;
  const slides = [];
  for (let first = 0; first < totals.length; first += GAMES_ON_A_SLIDE) {
    const rows = element(
      "div",
      "rows",
      ...totals.slice(first, first + GAMES_ON_A_SLIDE).map(totalRow),
    );
    slides.push(
      slide("Did we win what we should have?", lesson, rows, luckKey("the wins that came")),
    );
  }
  return slides;
}

/**
 * @param {Wagers[]} rounds
 * @returns {HTMLElement[]}
 */
function wagersSlides(rounds) {
  if (rounds.length === 0) return [];
  const { wagered, profit, expected_profit: expected } = rounds[rounds.length - 1];
  const lesson =
    `The class wagered ${money(wagered)}, and could expect to lose ` +
    `${shareAsPercent(-expected / wagered)} of it: ${money(-expected)}. ` +
    `It ${profit > 0 ? "won" : "lost"} ${money(Math.abs(profit))}.`;
  const legend = key(
    ["likely", "expected profit by round, and where luck puts it about 19 times in 20"],
    ["seen", "what came"],
  );
  return [slide("Does wagering pay?", lesson, picture(lesson, wagersPainter(rounds)), legend)];
}

/**
 * @param {string} title
 * @param {string} words
 * @returns {HTMLElement}
 */
function notice(title, words) {
  const node = slide(title, words);
  node.classList.add("notice");
  return node;
}

/**
 * @param {Debrief | null} debrief
 * @returns {HTMLElement[]}
 */
function slidesOf(debrief) {
  if (!debrief) return [notice("No tournament has that name", "")];
  if (!debrief.is_finished) {
    return [
      notice("Not finished yet", "The debrief will appear here when the tournament is over."),
    ];
  }
  if (debrief.is_withheld) {
    return [notice("No debrief", "It counts for marks, and fewer than ten played.")];
  }
  const slides = [
    ...openingsSlides(debrief.openings),
    ...accuracySlides(debrief),
    ...mistakesSlides(debrief),
    ...totalsSlides(debrief.totals),
    ...wagersSlides(debrief.wagers),
  ];
  if (slides.length > 0) return slides;
  return [notice("Nothing to look back on", "No game was finished in a round that closed.")];
}

poll(`/live${location.pathname}`, (/** @type {Debrief | null} */ debrief) => {
  showSlides(slidesOf(debrief));
});
