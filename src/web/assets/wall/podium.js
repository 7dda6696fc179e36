// The podium, or the reason why there is none. The server says who has earned a step.

/** @import { Content } from "../shared/dom.js" */
/** @import { Wall } from "../shapes.js" */

import { element } from "../shared/dom.js";
import { whyNoWinner } from "../shared/standings.js";
import { figureInWords, nameWithTags } from "./entrants.js";
import { breaksAName, overflows, shrinkToFit, smallestNamePx } from "./fit.js";

/** A larger tie is counted, not named: to name a few would favour the start of the alphabet. */
const MOST_ON_A_STEP = 8;
/** Below this many rem, the steps turn on their side to give the names the panel's full width. */
const SMALLEST_UPRIGHT_SIZE = 1.3;

/**
 * @param {Wall} tournament
 * @param {number} [mostOnAStep]
 * @returns {HTMLElement}
 */
export function podium(tournament, mostOnAStep = MOST_ON_A_STEP) {
  const reason = whyNoWinner(tournament);
  if (reason) {
    const title = element("p", "total", "No winner");
    return element("div", "fill no-podium", title, element("p", "", reason));
  }
  const steps = [1, 2, 3].map((place) => step(tournament, place, mostOnAStep));
  return element("div", "fill podium on-its-side", ...steps);
}

/**
 * @param {HTMLElement} panel
 * @param {Wall} tournament
 */
export function drawPodium(panel, tournament) {
  let box = podium(tournament);
  panel.replaceChildren(box);
  box.classList.remove("on-its-side");
  shrinkToFit(box, SMALLEST_UPRIGHT_SIZE * smallestNamePx());
  if (!overflows(box) && !breaksAName(box)) return;

  for (let mostOnAStep = MOST_ON_A_STEP; mostOnAStep >= 1; mostOnAStep--) {
    box = podium(tournament, mostOnAStep);
    panel.replaceChildren(box);
    shrinkToFit(box);
    if (!overflows(box)) return;
  }
}

/**
 * @param {Wall} tournament
 * @param {number} place
 * @param {number} mostOnAStep
 * @returns {Content}
 */
function step(tournament, place, mostOnAStep) {
  const tied = tournament.rows.filter((row) => row.on_podium && row.place === place);
  if (tied.length === 0) return "";
  const names =
    tied.length > mostOnAStep
      ? [element("p", "", `${tied.length} tied`)]
      : tied.map((row) => element("p", "", nameWithTags({ ...row, out: null })));
  const figure = element("p", "note", figureInWords(tournament, tied[0]));
  return element(
    "div",
    `step place-${place}`,
    element("div", "winners", ...names, figure),
    element("div", "block", String(place)),
  );
}
