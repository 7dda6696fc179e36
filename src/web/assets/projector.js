// The projector page: chooses a tournament's panels, fits them to the screen and runs the clock.

/** @import { Content } from "./common.js" */
/** @import { Tournament } from "./shapes.js" */

import { byId, count, element, poll } from "./common.js";
import { arrivals, bracket, chart, field, podium, standings } from "./panels.js";

const CLOSING_MS = 10000;
const CLOCK_REFRESH_MS = 100;
const SMALLEST_TEXT_PX = 6;

const timeBar = /** @type {HTMLElement} */ (byId("bar").firstChild);

/**
 * The server's last answer. Null before the first, and once the tournament is cancelled.
 * @type {Tournament | null}
 */
let latest = null;
let receivedAt = 0;
let drawnContent = "";
/** @type {string[]} */
let namesNewestFirst = [];

/**
 * The two lines beside the clock.
 * @param {Tournament | null} tournament
 * @returns {{name: string, detail: string}}
 */
function describeStage(tournament) {
  if (!tournament) return { name: "Cancelled", detail: "" };
  if (tournament.state === "open") {
    return { name: "Join now", detail: `${count(tournament.clock_ms / 1000, "second")} a round` };
  }
  if (tournament.state === "finished") {
    const entrants = count(tournament.entrants, "entrant");
    const rounds = count(tournament.rounds_closed, "round");
    return { name: "Final results", detail: `${entrants}, ${rounds}` };
  }
  const round = `Round ${tournament.round} of ${tournament.rounds}`;
  if (tournament.paused) return { name: "Paused", detail: `${round}: ${tournament.pause_reason}` };
  if (tournament.round_open) return { name: round, detail: tournament.game };
  return { name: `Round ${tournament.round} opens in`, detail: `Next: ${tournament.game}` };
}

/**
 * The footer's small print, which lets anyone check the ranking and the deals.
 * @param {Tournament} tournament
 * @returns {string}
 */
function describeProof(tournament) {
  if (tournament.seed) return `${tournament.rule}\nSeed: ${tournament.seed}`;
  return `${tournament.rule}\nFairness hash: ${tournament.fairness_hash}`;
}

/**
 * Puts new entrants at the front of `namesNewestFirst`, and drops those who have left.
 * @param {Tournament} tournament
 */
function recordArrivals(tournament) {
  const present = new Set(tournament.names.map(([name]) => name));
  const known = new Set(namesNewestFirst);
  const newcomers = [...present].filter((name) => !known.has(name));
  const stayers = namesNewestFirst.filter((name) => present.has(name));
  namesNewestFirst = [...newcomers.reverse(), ...stayers];
}

/**
 * @param {Tournament | null} tournament
 * @returns {{left: Content[], right: Content[]}}
 */
function choosePanels(tournament) {
  if (!tournament)
    return { left: [element("h2", "", "This tournament was cancelled.")], right: [] };
  if (tournament.state === "open") {
    recordArrivals(tournament);
    return { left: [], right: arrivals(tournament, namesNewestFirst) };
  }
  const progress = tournament.round_open
    ? `${tournament.finished} of ${tournament.playing} finished`
    : `${tournament.still_in} still in`;
  const isOver = tournament.state === "finished";

  if (tournament.format === "knockout") {
    const hasBracket = tournament.bracket.length > 0;
    if (isOver) {
      const right = hasBracket
        ? bracket(tournament, "Bracket")
        : standings(tournament, "Standings");
      return { left: podium(tournament), right };
    }
    const right = hasBracket ? bracket(tournament, progress) : field(tournament, progress);
    return { left: [], right };
  }

  const rowCount = tournament.standings.length;
  let title =
    tournament.entrants > rowCount ? `Top ${rowCount} of ${tournament.entrants}` : "Standings";
  if (isOver) return { left: podium(tournament), right: standings(tournament, title) };
  if (tournament.rounds_closed > 0) title += ` after round ${tournament.rounds_closed}`;
  const left = standings(tournament, title);
  if (tournament.chart && tournament.rounds_closed > 0) {
    const chartTitle = `Chips by round \u00b7 ${progress}`;
    return { left, right: chart(tournament.chart, tournament.rounds, chartTitle) };
  }
  return { left, right: field(tournament, progress) };
}

/**
 * @param {Element} node
 * @returns {boolean}
 */
function isTooWide(node) {
  // Browsers round these sizes, so one pixel over is no overflow.
  return node.scrollWidth > node.clientWidth + 1;
}

/**
 * Shrinks a box's text until nothing overflows, so that the page never scrolls.
 * @param {HTMLElement} box
 */
function shrinkToFit(box) {
  box.style.fontSize = "";
  let size = parseFloat(getComputedStyle(box).fontSize);
  // Below this size, it is better to cut a long name short than to shrink all the others.
  const smallestForNames = size * 0.65;
  const overflows = () => isTooWide(box) || box.scrollHeight > box.clientHeight + 1;
  const cutsNames = () => [...box.querySelectorAll(".name, .match p")].some(isTooWide);
  while (size > SMALLEST_TEXT_PX && (overflows() || (size > smallestForNames && cutsNames()))) {
    size *= 0.94;
    box.style.fontSize = `${size}px`;
  }
}

/** @param {Tournament | null} tournament */
function draw(tournament) {
  document.body.dataset.state = tournament?.state ?? "cancelled";
  document.body.dataset.format = tournament?.format ?? "";
  document.body.classList.toggle("paused", Boolean(tournament?.paused));
  const stage = describeStage(tournament);
  byId("stage-detail").textContent = stage.detail;
  byId("stage-name").textContent = stage.name;
  byId("format").textContent = tournament ? `\u00b7 ${tournament.format} tournament` : "";
  byId("then-join").hidden = !tournament?.takes_entries;
  byId("proof").textContent = tournament ? describeProof(tournament) : "";
  const panels = choosePanels(tournament);
  byId("left").replaceChildren(...panels.left);
  byId("right").replaceChildren(...panels.right);
  drawClock();
  for (const box of document.querySelectorAll(".fit, div.fill")) {
    if (box instanceof HTMLElement) shrinkToFit(box);
  }
}

// Counts down from the server's last answer, so that the clock moves smoothly between polls.
function drawClock() {
  if (!latest || latest.remaining_ms === null) {
    byId("clock").textContent = "";
    timeBar.style.width = "0%";
    document.body.classList.remove("closing");
    return;
  }
  const isCounting = !latest.paused && byId("offline").hidden;
  const elapsedMs = isCounting ? performance.now() - receivedAt : 0;
  const remainingMs = Math.max(0, latest.remaining_ms - elapsedMs);
  const totalMs = latest.round_open ? latest.clock_ms : latest.break_ms;

  const seconds = Math.ceil(remainingMs / 1000);
  const minutes = Math.floor(seconds / 60);
  byId("clock").textContent = `${minutes}:${String(seconds % 60).padStart(2, "0")}`;
  timeBar.style.width = `${totalMs > 0 ? (100 * remainingMs) / totalMs : 0}%`;
  const isClosing = latest.round_open && remainingMs < Math.min(CLOSING_MS, totalMs / 3);
  document.body.classList.toggle("closing", isClosing);
}

/** @param {Tournament | null} tournament */
function receive(tournament) {
  latest = tournament;
  receivedAt = performance.now();
  // A change in the remaining time alone needs no redraw, because `drawClock` shows it.
  const content = JSON.stringify({ ...tournament, remaining_ms: 0 });
  if (content !== drawnContent) draw(tournament);
  drawnContent = content;
}

poll(`/live${location.pathname}`, receive);
setInterval(drawClock, CLOCK_REFRESH_MS);
addEventListener("resize", () => {
  if (drawnContent) draw(latest);
});
