// The strip that stays on top throughout a contest: round, opponent, place and clock.

/** @import { Contest } from "./state.js" */

import { byId, element, playerName, withAttributes } from "../shared/dom.js";
import { clockTime, ordinal } from "../shared/numbers.js";
import { draw, withVariables } from "./dom.js";
import { isCompeting, onChange, state, timeLeft } from "./state.js";

const HURRY_MS = 10_000;
const bar = byId("contest-bar");

export function startContestBar() {
  onChange(drawBar);
  setInterval(tick, 200);
}

function drawBar() {
  const { contest } = state.scene;
  bar.hidden = !contest || !isCompeting();
  draw(bar, contest, () => (contest ? parts(contest) : []));
  tick();
}

/** @param {Contest} contest */
function parts({ opponent, standings }) {
  const { name, duel, for_two, round, rounds, round_open } = standings;
  const against = opponent && [duel ? "Duel vs " : "Match vs ", playerName(opponent)];
  const where = element("span", "small", ...(against || [name]));
  const place = standings.place && standings.rounds_closed > 0 ? ordinal(standings.place) : "–";
  const running = round_open ? (for_two ? "For your move" : "Time left") : "Opens in";
  const clock = withAttributes(element("b", "clock"), { role: "timer" });
  const isOneGame = duel && for_two;
  return [
    element(
      "p",
      "grow",
      where,
      element("b", "", isOneGame ? "One game" : `Round ${round} of ${rounds}`),
    ),
    !isOneGame &&
      element(
        "p",
        "place",
        element("span", "small", "Place"),
        element("b", "", place, element("span", "small", ` of ${standings.entrants}`)),
      ),
    element("p", "", element("span", "small", standings.paused ? "Paused" : running), clock),
  ];
}

function tick() {
  const { contest } = state.scene;
  if (!contest || bar.hidden) return;
  const { for_two, round_open } = contest.standings;
  // In a game for two, the player's clock runs only while it is up to them.
  const isStopped =
    for_two &&
    round_open &&
    ["opponent", "tournament"].includes(state.question?.event.prompt ?? "");
  const left = isStopped ? contest.clock_ms : timeLeft();
  setText(bar.querySelector(".clock"), isStopped ? "–" : clockTime(left));
  setText(
    document.querySelector(".countdown"),
    left < 60_000 ? `${Math.ceil(left / 1000)}` : clockTime(left),
  );
  bar.classList.toggle("hurry", round_open && !isStopped && left <= HURRY_MS);
  withVariables(bar, { left: left / Math.max(contest.clock_ms, left, 1) });
}

/**
 * @param {Element | null} target
 * @param {string} text
 */
function setText(target, text) {
  if (target && target.textContent !== text) target.textContent = text;
}
