// Chooses what the wall shows: one panel that stays, and one that takes turns.

/** @import { WallRow, Wall } from "../shapes.js" */
/** @import { View } from "./turns.js" */

import { byId, element } from "../shared/dom.js";
import { liveGame } from "../shared/live-game.js";
import { chipsView } from "./chips.js";
import { withoutElimination } from "./entrants.js";
import { dropWhatSpills, keepToOneLine, shrinkToFit } from "./fit.js";
import { endingView, runningViews } from "./knockout.js";
import { classPanel } from "./marked.js";
import { drawPodium } from "./podium.js";
import { drawLeaders, MOST_LEADERS, namesView, placesView, sectionsView } from "./standings.js";
import { showViews } from "./turns.js";

/**
 * For each name, how many had arrived before it.
 * @type {Map<string, number>}
 */
const arrivalOrder = new Map();

/**
 * @param {Wall} tournament
 * @param {boolean} leadersOnly
 */
export function drawPanels(tournament, leadersOnly) {
  byId("turns-panel").hidden = false;
  byId("fixed-panel").hidden = !hasFixedPanel(tournament);
  /** @type {View[]} */
  let views;
  if (tournament.state === "open") {
    for (const line of byId("steps").querySelectorAll("p")) keepToOneLine(line);
  }
  if (tournament.item !== null) return drawMarked(tournament);
  if (tournament.state === "open") {
    views = [arrivalsView(tournament)];
  } else if (tournament.state === "finished") {
    drawPodium(byId("fixed"), tournament);
    views = finishedViews(tournament, leadersOnly);
  } else if (tournament.tables.length > 0) {
    if (hasFixedPanel(tournament)) drawLeaders(byId("fixed"), tournament);
    return showViews([tablesView(tournament)]);
  } else if (tournament.format === "knockout") {
    views = runningViews(tournament);
  } else if (tournament.rounds_closed === 0) {
    views = [namesView("Places come when this round closes", tournament.rows)];
  } else {
    views = drawStandings(tournament, leadersOnly);
  }
  if (tournament.sections) views.push(sectionsView(tournament.sections));
  showViews(views);
}

/** @param {Wall} tournament */
export function liveTables({ tables }) {
  return element(
    "div",
    "live-tables",
    ...tables.map((game) => liveGame(game, { withPosition: false })),
  );
}

/**
 * @param {Wall} tournament
 * @returns {View}
 */
function tablesView(tournament) {
  return (panel) => {
    const box = element("div", "fill", liveTables(tournament));
    panel.replaceChildren(element("h2", "", "Top tables \u00b7 chance of winning"), box);
    shrinkToFit(box);
    dropWhatSpills(
      box,
      [...box.querySelectorAll(".live-game")].filter((one) => one instanceof HTMLElement),
    );
    return null;
  };
}

/**
 * One panel, which is the same on a wall and on a phone.
 * @param {Wall} tournament
 */
export function drawMarked(tournament) {
  // Before the start, the place of the fixed panel is taken by the ways to join.
  const isOpen = tournament.state === "open";
  showViews([]);
  byId("fixed-panel").hidden = isOpen;
  byId("turns-panel").hidden = !isOpen;
  byId("fixed").replaceChildren(isOpen ? "" : classPanel(tournament));
  byId("turns").replaceChildren(isOpen ? classPanel(tournament) : "");
}

/**
 * @param {Wall} tournament
 * @returns {boolean}
 */
function hasFixedPanel(tournament) {
  if (tournament.state === "finished") return true;
  return tournament.rounds_closed > 0 && tournament.format !== "knockout";
}

/**
 * @param {Wall} tournament
 * @returns {View}
 */
function arrivalsView(tournament) {
  if (tournament.entrants === 0) {
    return (panel) => {
      panel.replaceChildren(element("h2", "", "Waiting for the first entrant"));
      return null;
    };
  }
  for (const { name } of tournament.rows) {
    if (!arrivalOrder.has(name)) arrivalOrder.set(name, arrivalOrder.size);
  }
  /** @type {(row: WallRow) => number} */
  const arrival = (row) => arrivalOrder.get(row.name) ?? 0;
  const newestFirst = [...tournament.rows].sort((a, b) => arrival(b) - arrival(a));
  return namesView(`${tournament.entrants} joined`, newestFirst);
}

/**
 * Draws the leaders, and returns the views of the rest.
 * @param {Wall} tournament
 * @param {boolean} leadersOnly
 * @returns {View[]}
 */
function drawStandings(tournament, leadersOnly) {
  const views = tournament.chart.length > 0 ? [chipsView(tournament)] : [];
  const leaderCount = drawLeaders(byId("fixed"), tournament);
  const others = tournament.rows.slice(leaderCount);
  if (!leadersOnly && others.length > 0) {
    views.push(placesView(tournament, "Everyone else", others, leaderCount));
  }
  if (views.length === 0 && !tournament.sections) {
    byId("turns-panel").hidden = true;
    drawLeaders(byId("fixed"), tournament);
  }
  return views;
}

/**
 * @param {Wall} tournament
 * @param {boolean} leadersOnly
 * @returns {View[]}
 */
function finishedViews(tournament, leadersOnly) {
  if (tournament.rounds_closed === 0) return [namesView("Entrants", tournament.rows)];
  const rows = tournament.rows.map(withoutElimination);
  const places = leadersOnly
    ? placesView(tournament, "Leaders", rows.slice(0, MOST_LEADERS), 0)
    : placesView(tournament, "Every place", rows, 0);
  return tournament.stages.length > 0 ? [endingView(tournament), places] : [places];
}
