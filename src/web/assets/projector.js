import { byId, count, element, poll } from "./common.js";
import { arrivals, bracket, chart, field, podium, standings } from "./panels.js";

const CLOSING_MS = 10000;
const SMALLEST_TEXT_PX = 6;

let tournament = null;
let receivedAt = 0;
let drawn = "";
let arrived = [];

function stage(t) {
  const round = `Round ${t.round} of ${t.rounds}`;
  if (t.state === "open") return [`${count(t.clock_ms / 1000, "second")} a round`, "Join now"];
  if (t.state === "finished") return [`${count(t.entrants, "entrant")}, ${count(t.rounds_closed, "round")}`, "Final results"];
  if (t.paused) return [`${round}: ${t.pause_reason}`, "Paused"];
  return t.round_open ? [t.game, round] : [`Next: ${t.game}`, `Round ${t.round} opens in`];
}

function newestFirst(t) {
  const [present, known] = [new Set(t.names.map(([who]) => who)), new Set(arrived)];
  arrived = [...[...present].filter((who) => !known.has(who)).reverse(), ...arrived.filter((who) => present.has(who))];
  return arrived;
}

function panels(t) {
  if (t.state === "open") return [[], arrivals(t, newestFirst(t))];
  const progress = t.round_open ? `${t.finished} of ${t.playing} finished` : `${t.still_in} still in`;
  const isOver = t.state === "finished";
  if (t.format === "knockout") {
    if (isOver) return [podium(t), t.bracket.length ? bracket(t, "Bracket") : standings(t, "Standings")];
    return [[], t.bracket.length ? bracket(t, progress) : field(t, progress)];
  }
  const top = t.entrants > t.standings.length ? `Top ${t.standings.length} of ${t.entrants}` : "Standings";
  if (isOver) return [podium(t), standings(t, top)];
  const table = standings(t, t.rounds_closed ? `${top} after round ${t.rounds_closed}` : top);
  const hasChart = t.format === "bankroll" && t.rounds_closed > 0;
  return [table, hasChart ? chart(t, `Chips by round \u00b7 ${progress}`) : field(t, progress)];
}

// Shrinks text until nothing overflows, so that the page never scrolls.
function fit() {
  for (const box of document.querySelectorAll(".fit, div.fill")) {
    box.style.fontSize = "";
    let size = parseFloat(getComputedStyle(box).fontSize);
    const isCut = (node) => node.scrollWidth > node.clientWidth + 1;
    const overflows = () => isCut(box) || box.scrollHeight > box.clientHeight + 1;
    const largest = size;
    const cutsNames = () => size > largest * 0.65 && [...box.querySelectorAll(".name, .match p")].some(isCut);
    while (size > SMALLEST_TEXT_PX && (overflows() || cutsNames())) {
      size *= 0.94;
      box.style.fontSize = `${size}px`;
    }
  }
}

function draw(t) {
  document.body.dataset.state = t?.state ?? "cancelled";
  document.body.dataset.format = t?.format ?? "";
  document.body.classList.toggle("paused", Boolean(t?.paused));
  [byId("stage-detail").textContent, byId("stage-name").textContent] = t ? stage(t) : ["", "Cancelled"];
  byId("format").textContent = t ? `\u00b7 ${t.format} tournament` : "";
  byId("then-join").hidden = !t?.takes_entries;
  byId("proof").textContent = t ? `${t.rule}\n${t.seed ? `Seed: ${t.seed}` : `Fairness hash: ${t.fairness_hash}`}` : "";
  const [left, right] = t ? panels(t) : [[element("h2", "", "This tournament was cancelled.")], []];
  byId("left").replaceChildren(...left);
  byId("right").replaceChildren(...right);
  tick();
  fit();
}

function tick() {
  const t = tournament?.state === "running" ? tournament : null;
  const isRunning = t && !t.paused && byId("offline").hidden;
  const left = t ? Math.max(0, t.remaining_ms - (isRunning ? performance.now() - receivedAt : 0)) : 0;
  const whole = t?.round_open ? t.clock_ms : t?.break_ms;
  const seconds = Math.ceil(left / 1000);
  byId("clock").textContent = t ? `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}` : "";
  byId("bar").firstChild.style.width = `${whole ? (100 * left) / whole : 0}%`;
  document.body.classList.toggle("closing", Boolean(t?.round_open) && left < Math.min(CLOSING_MS, whole / 3));
}

poll(`/live${location.pathname}`, (t) => {
  [tournament, receivedAt] = [t, performance.now()];
  // The clock is not worth a redraw: `tick` keeps it.
  const content = JSON.stringify({ ...t, remaining_ms: 0 });
  if (content !== drawn) draw(t);
  drawn = content;
});
setInterval(tick, 100);
addEventListener("resize", () => drawn && draw(tournament));
