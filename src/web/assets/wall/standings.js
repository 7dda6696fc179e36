// The leaders, who stay on the wall, and the lists of everyone else.

/** @import { WallRow, SectionRow, Sections, Wall } from "../shapes.js" */
/** @import { View } from "./turns.js" */

import { element, playerName } from "../shared/dom.js";
import { count } from "../shared/numbers.js";
import { sectionMean } from "../shared/standings.js";
import { columnsOf, drawTable, mark, nameWithTags, tag, tieBreaks } from "./entrants.js";
import { dropWhatSpills, shrinkToFit, smallestNamePx } from "./fit.js";
import { listView } from "./turns.js";

export const MOST_LEADERS = 8;
/** Lesser columns give way before the leaders' names get smaller than this many rem. */
const COMFORTABLE_SIZE = 1.15;

/**
 * @param {HTMLElement} panel
 * @param {Wall} tournament
 * @returns {number} How many leaders there was room for.
 */
export function drawLeaders(panel, tournament) {
  const box = element("div", "fill leaders");
  const title = `Leaders after round ${tournament.rounds_closed}`;
  panel.replaceChildren(element("h2", "", title), box);

  box.style.fontSize = `${COMFORTABLE_SIZE * smallestNamePx()}px`;
  drawTable(box, tournament, tournament.rows.slice(0, MOST_LEADERS));

  const lines = [...box.querySelectorAll("tbody tr")].filter((row) => row instanceof HTMLElement);
  // The colour of a place is the key to its line on the chart.
  for (const [index, line] of lines.slice(0, tournament.chart.length).entries()) {
    line.className = `charted series-${index}`;
  }
  shrinkToFit(box);
  return dropWhatSpills(box, lines);
}

/**
 * @param {Wall} tournament
 * @param {string} title
 * @param {WallRow[]} rows
 * @param {number} shownElsewhere How many leaders come before these.
 * @returns {View}
 */
export function placesView(tournament, title, rows, shownElsewhere) {
  const [column, ...lesser] = columnsOf(tournament);
  const needed = Math.max(0, ...rows.map((row) => tieBreaks(tournament, row).length));
  const titles = [column, ...lesser.slice(0, needed)]
    .map((one) => one.title.toLowerCase())
    .join(", ");
  const isKnockout = tournament.format === "knockout";
  return listView({
    title: isKnockout ? title : `${title} \u00b7 ${titles}`,
    className: `places by-${isKnockout ? "stages" : tournament.measure}`,
    items: rows,
    names: rows.map((row) => row.name),
    shownElsewhere,
    toNode: (row) =>
      element(
        "li",
        "",
        element("span", "place", String(row.place)),
        element("span", "name", nameWithTags(row)),
        tournament.round_open ? mark(row) : "",
        element(
          "span",
          "figure",
          column.text(row),
          ...tieBreaks(tournament, row).map(({ text }) => tag(text(row))),
        ),
      ),
  });
}

/**
 * Names alone, for before anyone has a place.
 * @param {string} title
 * @param {WallRow[]} rows
 * @returns {View}
 */
export function namesView(title, rows) {
  return listView({
    title,
    className: "names",
    items: rows,
    names: [],
    toNode: (row) =>
      element("li", row.this_round ?? "", nameWithTags(row), row.this_round ? mark(row) : ""),
  });
}

/**
 * @param {Sections} sections
 * @returns {string}
 */
export function sectionsTitle({ measure }) {
  return `Sections \u00b7 mean ${measure === "stages" ? "stages won" : measure}`;
}

/**
 * @param {Sections} sections
 * @param {SectionRow} section
 * @returns {HTMLElement}
 */
export function sectionItem({ measure }, section) {
  const members = tag(count(section.entrants, "entrant"));
  const mean = sectionMean(measure, section.mean);
  return element(
    "li",
    "",
    element("span", "place", String(section.place)),
    element("span", "name", element("span", "entrant", playerName(section.section), members)),
    element("span", "figure", mean),
  );
}

/**
 * @param {Sections} sections
 * @returns {View}
 */
export function sectionsView(sections) {
  return listView({
    title: sectionsTitle(sections),
    className: "places sections",
    items: sections.rows,
    names: [],
    toNode: (section) => sectionItem(sections, section),
  });
}
