// The countdown. It runs on between the server's answers, and never runs backwards: only time that
// the server really gave can raise it, and then the wall says so.

/** @import { Wall } from "../shapes.js" */

import { pollIntervalMs } from "../poll.js";
import { byId } from "../shared/dom.js";

const CLOSING_MS = 10000;
const REFRESH_MS = 100;
/** How late an answer may be before the clock stops to wait for it. */
const PATIENCE_MS = 1000;
const TIME_ADDED_NOTE_MS = 5000;

/** @type {Wall | null} */
let latest = null;
let receivedAt = 0;
let shownMs = 0;
let timeAddedAt = -Infinity;

/** @param {Wall | null} tournament */
export function setClock(tournament) {
  const remainingMs = tournament?.remaining_ms ?? 0;
  if (countdownOf(tournament) !== countdownOf(latest)) {
    shownMs = remainingMs;
    timeAddedAt = -Infinity;
  } else if (remainingMs - shownMs > longestRunMs() + PATIENCE_MS) {
    // Running ahead of the server cannot explain so large a gap.
    shownMs = remainingMs;
    timeAddedAt = performance.now();
  }
  latest = tournament;
  receivedAt = performance.now();
  drawClock();
}

/**
 * Tells one round or break from another.
 * @param {Wall | null} tournament
 * @returns {string}
 */
function countdownOf(tournament) {
  return [tournament?.fairness_hash, tournament?.round, tournament?.round_open].join();
}

/**
 * How long the clock runs on with no word from the server.
 * @returns {number}
 */
function longestRunMs() {
  return pollIntervalMs() + PATIENCE_MS;
}

function drawClock() {
  byId("time-added").hidden = performance.now() - timeAddedAt > TIME_ADDED_NOTE_MS;
  // A round of a game for two has no clock of its own.
  if (!latest || latest.remaining_ms === null || (latest.for_two && latest.round_open)) {
    byId("clock").textContent = "";
    byId("time-left").style.width = "0%";
    document.body.classList.remove("closing");
    return;
  }
  const elapsedMs = latest.paused ? 0 : Math.min(performance.now() - receivedAt, longestRunMs());
  // If this clock has got ahead of the server's, it stands still until the server catches up.
  shownMs = Math.max(0, Math.min(shownMs, latest.remaining_ms - elapsedMs));

  const totalMs = Math.max(1, shownMs, latest.round_open ? latest.round_ms : latest.break_ms);
  byId("clock").textContent = clockFace(shownMs);
  byId("time-left").style.width = `${(100 * shownMs) / totalMs}%`;
  const isClosing = latest.round_open && shownMs < Math.min(CLOSING_MS, totalMs / 3);
  document.body.classList.toggle("closing", isClosing);
}

/**
 * @param {number} ms
 * @returns {string}
 */
function clockFace(ms) {
  const seconds = Math.ceil(ms / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

setInterval(drawClock, REFRESH_MS);
