// The strip that stays on top throughout a contest: round, opponent, place and clock.

/** @import { Contest } from "./state.js" */

import { byId, element, playerName, withAttributes } from "../shared/dom.js";
import { clockTime, ordinal } from "../shared/numbers.js";
import { draw, withVariables } from "./dom.js";
import { command, eventIn, listen } from "./session.js";
import { isCompeting, onChange, state, timeLeft } from "./state.js";

const HURRY_MS = 10_000;
const bar = byId("contest-bar");

export function startContestBar() {
  listen({
    onFrame(said) {
      // Someone who joins late or comes back is not told their place until the round closes.
      if (eventIn(said, "tournament_starting")?.rounds_closed) command("standings", "background");
    },
  });
  onChange(drawBar);
  setInterval(tick, 200);
}

function drawBar() {
  const { contest } = state;
  bar.hidden = !contest || !isCompeting();
  draw(bar, contest, () => (contest ? parts(contest) : []));
  tick();
}

/** @param {Contest} contest */
function parts({ name, isDuel, progress, opponent, standings }) {
  const against = opponent && [isDuel ? "Duel vs " : "Match vs ", playerName(opponent)];
  const where = element("span", "small", ...(against || [name]));
  const place = standings?.place && standings.rounds_closed > 0 ? ordinal(standings.place) : "–";
  const running = progress.round_open ? "Time left" : "Opens in";
  const clock = withAttributes(element("b", "clock"), { role: "timer" });
  return [
    element("p", "grow", where, element("b", "", `Round ${progress.round} of ${progress.rounds}`)),
    element(
      "p",
      "place",
      element("span", "small", "Place"),
      element("b", "", place, element("span", "small", ` of ${progress.entrants}`)),
    ),
    element("p", "", element("span", "small", progress.paused ? "Paused" : running), clock),
  ];
}

function tick() {
  const { contest } = state;
  if (!contest || bar.hidden) return;
  const left = timeLeft(contest);
  setText(bar.querySelector(".clock"), clockTime(left));
  setText(
    document.querySelector(".countdown"),
    left < 60_000 ? `${Math.ceil(left / 1000)}` : clockTime(left),
  );
  bar.classList.toggle("hurry", contest.progress.round_open && left <= HURRY_MS);
  withVariables(bar, { left: left / Math.max(contest.clockLength, 1) });
}

/**
 * @param {Element | null} target
 * @param {string} text
 */
function setText(target, text) {
  if (target && target.textContent !== text) target.textContent = text;
}
