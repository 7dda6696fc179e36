// What surrounds the panels: the heading, the line of news under it, and the footer.

/** @import { Wall } from "../shapes.js" */

import { byId, element, playerName } from "../shared/dom.js";
import { count } from "../shared/numbers.js";

const MOST_STRAGGLERS = 4;

/**
 * @param {Wall | null} tournament
 * @param {boolean} leadersOnly
 */
export function drawFrame(tournament, leadersOnly) {
  document.body.dataset.state = tournament?.state ?? "missing";
  document.body.dataset.measure = tournament?.measure ?? "";
  document.body.classList.toggle("paused", Boolean(tournament?.paused));
  document.body.classList.toggle("takes-entries", Boolean(tournament?.takes_entries));
  document.body.classList.toggle("marked", Boolean(tournament?.item));
  const stage = tournament ? describeStage(tournament) : { name: "", detail: "" };
  byId("stage-name").textContent = stage.name;
  byId("stage-detail").textContent = stage.detail;
  byId("format").textContent = tournament ? `\u00b7 ${describeFormat(tournament)}` : "";
  if (!tournament) return;

  const isMarked = tournament.item !== null;
  const hasGames = tournament.state === "finished" && tournament.rounds_closed > 0;
  byId("debrief").hidden = isMarked ? tournament.class_result === null : !hasGames;
  byId("legend").hidden = isMarked || !tournament.round_open;
  byId("proof").textContent = tournament.seed
    ? `Seed: ${tournament.seed}`
    : `Fairness hash: ${tournament.fairness_hash}`;
  drawNews(tournament, leadersOnly);
}

/**
 * @param {Wall} tournament
 * @returns {string}
 */
function describeFormat(tournament) {
  return `${tournament.format}${tournament.measure === "accuracy" ? ", ranked by skill" : ""}`;
}

/**
 * The two lines beside the clock.
 * @param {Wall} tournament
 * @returns {{name: string, detail: string}}
 */
function describeStage(tournament) {
  if (tournament.state === "open") {
    return {
      name: "Join now",
      detail: `${describeTime(tournament.clock_ms)} a ${tournament.for_two ? "move" : "round"}`,
    };
  }
  if (tournament.state === "finished") {
    const entrants = count(tournament.entrants, "entrant");
    if (tournament.rounds_closed === 0) return { name: "Ended", detail: entrants };
    const rounds =
      tournament.rounds_closed < tournament.rounds
        ? `ended after round ${tournament.rounds_closed} of ${tournament.rounds}`
        : count(tournament.rounds_closed, "round");
    return { name: "Final results", detail: `${entrants}, ${rounds}` };
  }
  const round = `Round ${tournament.round} of ${tournament.rounds}`;
  if (tournament.paused) return { name: "Paused", detail: `${round}: ${tournament.pause_reason}` };
  if (tournament.round_open) return { name: round, detail: tournament.game };
  return { name: `Round ${tournament.round} opens in`, detail: `Next: ${tournament.game}` };
}

/**
 * Gives "1 hour", "90 seconds" or "2 minutes 30 seconds".
 * @param {number} ms
 * @returns {string}
 */
function describeTime(ms) {
  if (ms % 3600000 === 0) return count(ms / 3600000, "hour");
  if (ms < 120000) return count(ms / 1000, "second");
  const minutes = count(Math.floor(ms / 60000), "minute");
  return ms % 60000 === 0 ? minutes : `${minutes} ${count((ms % 60000) / 1000, "second")}`;
}

/**
 * How far the open round has got or, between rounds, how places are decided.
 * @param {Wall} tournament
 * @param {boolean} leadersOnly
 */
function drawNews(tournament, leadersOnly) {
  const news = byId("news");
  // A marked tournament's panel has the count already.
  if (!tournament.round_open || tournament.item !== null) {
    news.replaceChildren(element("span", "rule", tournament.rule));
    return;
  }
  const busy = tournament.rows.filter(
    (row) => row.this_round === "waiting" || row.this_round === "playing",
  );
  const { finished, to_finish } = tournament;
  const progress = element("b", "", `${finished} of ${finished + to_finish} finished`);
  news.replaceChildren(progress);
  // Whoever still plays after the clock has run out has extra time, which is their own business.
  if (leadersOnly || tournament.remaining_ms === 0) return;
  if (finished === 0 || busy.length === 0 || busy.length > MOST_STRAGGLERS) return;

  /** @type {(Node | string)[]} */
  const names = busy.flatMap((row, index) => [index > 0 ? ", " : "", playerName(row.name)]);
  const oneLine = news.clientHeight;
  news.append(element("span", "dim", " \u00b7 waiting for "), ...names);
  // A second line would take a row from every panel.
  if (news.clientHeight > 1.5 * oneLine) news.replaceChildren(progress);
}
