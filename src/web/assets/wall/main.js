// A tournament's page. On a large screen it is a wall for the room, and on a small one a table.

/** @import { Wall } from "../shapes.js" */

import { poll } from "../poll.js";
import { pageTurn, smallScreen } from "../screen.js";
import { byId } from "../shared/dom.js";
import { setClock } from "./clock.js";
import { drawFrame } from "./frame.js";
import { drawnStages } from "./knockout.js";
import { drawPanels } from "./panels.js";
import { drawForPhone } from "./phone.js";
import { rewind, turnPage } from "./turns.js";

const leadersOnly = new URLSearchParams(location.search).has("top");

/**
 * The server's last answer. Null if it has no such tournament, and undefined before it has answered.
 * @type {Wall | null | undefined}
 */
let latest;
let drawnContent = "";
let drawnScene = "";

function draw() {
  if (latest === undefined) return;
  drawFrame(latest, leadersOnly);
  if (!latest) return;
  if (smallScreen.matches) drawForPhone(latest, leadersOnly);
  else drawPanels(latest, leadersOnly);
}

/**
 * The pages start again from the first when this changes. A new round is no reason to, or a large
 * class would never see its last page.
 * @param {Wall} tournament
 * @returns {string}
 */
function sceneOf(tournament) {
  // Whoever has just joined is on the first page.
  const arrivals = tournament.state === "open" ? tournament.entrants : 0;
  const hasPlaces = tournament.rounds_closed > 0;
  const stage = drawnStages(tournament).length;
  return [tournament.fairness_hash, tournament.state, arrivals, hasPlaces, stage].join();
}

/** @param {Wall | null} tournament */
function receive(tournament) {
  if (latest && !tournament)
    byId("why-missing").textContent = `Tournament ${latest.name} was cancelled.`;
  latest = tournament;
  setClock(tournament);
  const scene = tournament ? sceneOf(tournament) : "";
  if (scene !== drawnScene) rewind();
  drawnScene = scene;
  // The passing of time needs no redraw, because the clock shows it. Its running out does.
  const content = JSON.stringify({ ...tournament, remaining_ms: tournament?.remaining_ms === 0 });
  if (content !== drawnContent) draw();
  drawnContent = content;
}

poll(`/live${location.pathname}`, receive);
addEventListener("resize", draw);
byId("search").addEventListener("input", draw);
addEventListener("keydown", (event) => {
  const direction = pageTurn(event);
  if (direction !== 0) turnPage(direction);
});
