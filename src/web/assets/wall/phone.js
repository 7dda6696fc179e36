// The same tournament on a small screen: one page that scrolls, narrowed by a search.

/** @import { Content } from "../shared/dom.js" */
/** @import { WallRow, Wall } from "../shapes.js" */

import { byId, element, fill } from "../shared/dom.js";
import { drawTable, withoutElimination } from "./entrants.js";
import { drawnStages, matchCard, stageTitle } from "./knockout.js";
import { drawMarked, liveTables } from "./panels.js";
import { podium } from "./podium.js";
import { MOST_LEADERS, sectionItem, sectionsTitle } from "./standings.js";
import { showViews } from "./turns.js";

const searchBox = /** @type {HTMLInputElement} */ (byId("search"));

/**
 * @param {Wall} tournament
 * @param {boolean} leadersOnly
 */
export function drawForPhone(tournament, leadersOnly) {
  if (tournament.item !== null) return drawMarked(tournament);
  // The window may have been large a moment ago, with pages that take turns.
  showViews([]);
  const isOver = tournament.state === "finished";
  byId("turns-panel").hidden = false;
  byId("fixed-panel").hidden = !isOver;
  byId("fixed").replaceChildren(isOver ? podium(tournament) : "");

  const wanted = fold(searchBox.value);
  /** @type {(row: WallRow) => boolean} */
  const isWanted = (row) => fold(row.name).includes(wanted);
  const hasPlaces = tournament.rounds_closed > 0;
  const listed =
    hasPlaces && leadersOnly ? tournament.rows.slice(0, MOST_LEADERS) : tournament.rows;
  const rows = listed.filter(isWanted).map((row) => (isOver ? withoutElimination(row) : row));

  const missing =
    listed === tournament.rows
      ? "No name here has those letters."
      : "This page lists only the leaders.";
  const nobody = wanted ? missing : "Nobody has joined yet.";
  const title = hasPlaces ? `Places after round ${tournament.rounds_closed}` : "Entrants";
  const tableBox = element("div", "", rows.length > 0 ? "" : element("p", "dim", nobody));
  const table = [element("h2", "", title), tableBox];
  const stages = stageLists(tournament, isWanted);
  const parts = isOver ? [...table, ...stages] : [liveTables(tournament), ...stages, ...table];
  // While the table is measured the page is short, and the browser would scroll to fit it.
  const scrolled = scrollY;
  fill(byId("turns"), ...(wanted ? [] : sectionList(tournament)), ...parts);
  if (rows.length > 0) drawTable(tableBox, tournament, rows);
  if (scrollY !== scrolled) scrollTo(0, scrolled);
}

/**
 * So that a search needs no capitals or accents, and a keyboard's added space does no harm.
 * @param {string} text
 * @returns {string}
 */
function fold(text) {
  const bare = text.normalize("NFKD").replace(/[\p{Mark}\s_]/gu, "");
  return bare.toUpperCase().toLowerCase();
}

/**
 * A knockout's matches, the latest stage first.
 * @param {Wall} tournament
 * @param {(row: WallRow) => boolean} isWanted
 * @returns {Content[]}
 */
function stageLists(tournament, isWanted) {
  return drawnStages(tournament)
    .reverse()
    .flatMap((stage) => {
      const cards = stage.matches
        .filter((match) => match.sides.some((side) => isWanted(tournament.rows[side.row])))
        .map((match) => matchCard(tournament, match));
      if (cards.length === 0) return [];
      return [element("h2", "", stageTitle(tournament, stage)), element("ul", "matches", ...cards)];
    });
}

/**
 * @param {Wall} tournament
 * @returns {Content[]}
 */
function sectionList({ sections }) {
  if (!sections) return [];
  const items = sections.rows.map((section) => sectionItem(sections, section));
  return [element("h2", "", sectionsTitle(sections)), element("ul", "places sections", ...items)];
}
