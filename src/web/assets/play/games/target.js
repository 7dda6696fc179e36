// Target: the chips against the goal, the last dice, and a pad for the wager.

/** @import { GameView } from "../game.js" */
/** @import { Game } from "../state.js" */

import { element } from "../../shared/dom.js";
import { count } from "../../shared/numbers.js";
import { withVariables } from "../dom.js";
import { described, die } from "../drawings.js";
import { hall } from "../hall.js";
import { pad } from "./pad.js";

const GOAL = hall.target_goal;

/** @type {GameView} */
export const target = {
  emblem: () => [die(6), element("span", "coin goal", `${GOAL}`)],
  summary: (game) =>
    game.outcome === "won" ? `You reached ${GOAL}.` : `You did not reach ${GOAL}.`,

  picture(game, prompt) {
    const asking = prompt?.prompt === "target" ? prompt : null;
    const last = lastWager(game);
    const chips = asking?.chips ?? last?.chips;
    if (chips === undefined) return [];
    const note = asking ? `chips, with ${count(asking.wagers, "wager")} left` : "chips";
    return [
      last ? dice(last) : element("p", "small", "A wager wins if any of three dice shows a six."),
      element("p", "headline bank", element("b", "", `${chips}`), element("span", "small", note)),
      progress(chips),
    ];
  },

  controls(_, prompt) {
    return prompt.prompt === "target" ? [pad("Wager", `Your wager, from 1 to ${prompt.most}`)] : [];
  },
};

/** @param {Game} game */
function lastWager(game) {
  return game.steps.filter((step) => step.type === "dice").pop();
}

/** @param {{dice: number[], won: boolean, wager: number}} wager */
function dice({ dice, won, wager }) {
  const faces = dice.map((face, order) =>
    withVariables(die(face, face === 6 ? "rolled hit" : "rolled"), { order }),
  );
  const change = element("b", won ? "won" : "lost", `${won ? "+" : "−"}${wager}`);
  return described(
    element("div", "rolls", ...faces, change),
    `Rolled ${dice.join(", ")}, and ${won ? "won" : "lost"} ${wager}`,
  );
}

/** @param {number} chips */
function progress(chips) {
  const track = withVariables(element("div", "track", element("span", "below")), {
    at: Math.min(100, (100 * chips) / GOAL),
  });
  const ends = element(
    "div",
    "ends",
    element("span", "", "0"),
    element("span", "", `Goal: ${GOAL}`),
  );
  return described(element("div", "number-line", track, ends), `${chips} of ${GOAL} chips`);
}
