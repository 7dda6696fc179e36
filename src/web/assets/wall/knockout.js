// A knockout's matches: as cards while there are many, and as a tree once that fits.

/** @import { BracketMatch, Side, Stage, Wall } from "../shapes.js" */
/** @import { View } from "./turns.js" */

import { element } from "../shared/dom.js";
import { accuracy } from "../shared/numbers.js";
import { mark, nameWithTags, withoutElimination } from "./entrants.js";
import { breaksAName, overflows, shrinkToFit } from "./fit.js";
import { listView } from "./turns.js";

const MOST_COLUMNS = 3;

/**
 * @param {Wall} tournament
 * @returns {Stage[]} Those that have been drawn, which come first.
 */
export function drawnStages(tournament) {
  return tournament.stages.filter((stage) => stage.matches.length > 0);
}

/**
 * Gives "Semi-finals · game 2 of 3", or just the name if a match is one round.
 * @param {Wall} tournament
 * @param {Stage} stage
 * @returns {string}
 */
export function stageTitle(tournament, stage) {
  if (stage.matches[0].winner !== null) return `${stage.name} \u00b7 results`;
  if (tournament.state === "finished") return `${stage.name} \u00b7 not decided`;
  const roundsInAMatch = tournament.rounds / tournament.stages.length;
  if (roundsInAMatch === 1) return stage.name;
  const game = (tournament.rounds_closed % roundsInAMatch) + 1;
  return `${stage.name} \u00b7 game ${game} of ${roundsInAMatch}`;
}

/**
 * @param {Wall} tournament
 * @param {BracketMatch} match
 * @returns {HTMLElement}
 */
export function matchCard(tournament, match) {
  const sides = match.sides.map((side) => sideLine(tournament, match, side));
  if (sides.length === 1) sides[0].append(element("span", "bye", "bye"));
  const isLive = match.winner === null && tournament.state === "running";
  return element("li", isLive ? "match live" : "match", ...sides);
}

/**
 * @param {Wall} tournament
 * @param {BracketMatch} match
 * @param {Side} side
 * @returns {HTMLElement}
 */
function sideLine(tournament, match, side) {
  const row = tournament.rows[side.row];
  const hasWon = match.winner === side.row;
  const hasLost = match.winner !== null && !hasWon;
  // What became of a winner later belongs to a later match.
  const shown = hasWon ? { ...row, out: null } : withoutElimination(row);
  const name = element("span", "name", nameWithTags(shown));
  if (hasLost) name.querySelector("bdi")?.classList.add("struck");

  const line = element("p", hasWon ? "winner" : "", name);
  if (match.sides.length === 1) return line;
  if (hasWon && match.decided_by) line.append(element("span", "tag", match.decided_by));
  if (match.winner === null && tournament.round_open) line.append(mark(row));
  if (match.has_score) {
    const score = tournament.measure === "accuracy" ? accuracy(side.accuracy) : side.wins;
    line.append(element("span", "figure", String(score)));
  }
  return line;
}

/**
 * @param {Wall} tournament
 * @param {Stage} stage
 * @returns {View}
 */
function stageView(tournament, stage) {
  const sides = stage.matches.flatMap((match) => match.sides);
  return listView({
    title: stageTitle(tournament, stage),
    className: `matches by-${tournament.measure}`,
    // Those who play come before those who wait.
    items: [...stage.matches].sort((a, b) => b.sides.length - a.sides.length),
    names: sides.map((side) => tournament.rows[side.row].name),
    toNode: (match) => matchCard(tournament, match),
  });
}

/**
 * @param {Wall} tournament
 * @returns {View[]}
 */
export function runningViews(tournament) {
  const drawn = drawnStages(tournament);
  const current = drawn[drawn.length - 1];
  const isNearTheEnd = tournament.stages.length - drawn.length < MOST_COLUMNS;
  const cards = stageView(tournament, current);
  const views = [isNearTheEnd ? treeView(tournament, cards) : cards];

  // The break before a stage is the moment to see how the last one went.
  const isNewStage = drawn.length > 1 && !current.matches.some((match) => match.has_score);
  const treeHasTheResults = tournament.stages.length - drawn.length < MOST_COLUMNS - 1;
  if (isNewStage && !tournament.round_open && !treeHasTheResults) {
    views.unshift(stageView(tournament, drawn[drawn.length - 2]));
  }
  return views;
}

/**
 * How a knockout ended: its last stages, or the stage at which it was stopped.
 * @param {Wall} tournament
 * @returns {View}
 */
export function endingView(tournament) {
  const drawn = drawnStages(tournament);
  const cards = stageView(tournament, drawn[drawn.length - 1]);
  const isComplete = drawn.length === tournament.stages.length;
  return isComplete ? treeView(tournament, cards) : cards;
}

/**
 * The last stages side by side. Those that are decided give way if the names need their room.
 * @param {Wall} tournament
 * @param {View} ifTooLarge
 * @returns {View}
 */
function treeView(tournament, ifTooLarge) {
  return (panel, start) => {
    const current = drawnStages(tournament).length - 1;
    const earliest = Math.max(0, tournament.stages.length - MOST_COLUMNS);
    for (let first = earliest; first <= current; first++) {
      const box = tree(tournament, tournament.stages.slice(first));
      panel.replaceChildren(box);
      shrinkToFit(box);
      if (!overflows(box) && !breaksAName(box)) return null;
    }
    return ifTooLarge(panel, start);
  };
}

/**
 * @param {Wall} tournament
 * @param {Stage[]} stages Up to the final.
 * @returns {HTMLElement}
 */
function tree(tournament, stages) {
  const columns = stages.map((stage, index) => {
    const matchCount = 2 ** (stages.length - 1 - index);
    const cards =
      stage.matches.length > 0
        ? stage.matches.map((match) => matchCard(tournament, match))
        : Array.from({ length: matchCount }, () => element("li", "match to-come"));
    const isLive = stage.matches[0]?.winner === null;
    const title = element("h2", "", isLive ? stageTitle(tournament, stage) : stage.name);
    const slots = cards.map((card) => element("ul", "slot", card));
    return element("div", stage.matches.length > 0 ? "stage" : "stage to-come", title, ...slots);
  });
  return element("div", "fill tree", ...columns);
}
