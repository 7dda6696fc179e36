// Loaded: a bar of tickets for each number, to tap.

/** @import { GameView } from "../game.js" */

import { element, withAttributes } from "../../shared/dom.js";
import { count } from "../../shared/numbers.js";
import { button, withVariables } from "../dom.js";
import { hall } from "../hall.js";
import { answer } from "../session.js";
import { guessesSummary, headline, tries } from "./hints.js";
import { numberField } from "./pad.js";

/** @type {GameView} */
export const loaded = {
  emblem: () => [3, 9, 5, 7].map((tickets) => bar(tickets)),
  summary: (game) => guessesSummary(game, hall.loaded_tries),

  picture(game, prompt) {
    const highest = prompt?.prompt === "loaded" ? prompt.tickets.length : 0;
    return [headline(game, highest), tries(game, hall.loaded_tries)];
  },

  controls(_, prompt) {
    if (prompt.prompt !== "loaded") return [];
    const numbers = prompt.tickets.map((tickets, index) => {
      const number = index + 1;
      const made = button(
        "ticket-bar",
        () => answer(number),
        element("b", "", `${number}`),
        bar(tickets),
        element("span", "small", `×${tickets}`),
      );
      made.disabled = number < prompt.low || number > prompt.high;
      // The field is the keyboard's way in, so Tab need not cross twenty buttons.
      return withAttributes(made, {
        "aria-label": `${number}, ${count(tickets, "ticket")}`,
        tabindex: -1,
      });
    });
    return [
      element("p", "small key", "×8 means 8 tickets. One ticket is drawn from them all."),
      element("div", "ticket-bars", ...numbers),
      numberField("Guess", "Tap a number, or type it"),
    ];
  },
};

/** @param {number} tickets */
function bar(tickets) {
  return withVariables(element("span", "bar"), { tickets });
}
