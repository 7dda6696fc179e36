// Game of Chance: the bank, a wager, a point, and up to three rolls.

/** @import { GameView } from "../game.js" */
/** @import { Game } from "../state.js" */

import { element, withAttributes } from "../../shared/dom.js";
import { money } from "../../shared/numbers.js";
import { button, withVariables } from "../dom.js";
import { described, die, FACES } from "../drawings.js";
import { hall } from "../hall.js";
import { answer, canTap } from "../session.js";
import { setUnsent } from "../typing.js";

const ROLLS = hall.chance_rolls;
/** @type {number[]} */
const CHIPS = [100, 500, 1000, 2500, 5000];
const USUAL_WAGER = 1000;

/** @type {GameView} */
export const chance = {
  emblem: () => [die(5), element("span", "coin", "$")],
  summary(game) {
    const [roll] = rollsOf(game);
    if (game.wager === null || !roll) return "You gave up.";
    return `${game.outcome === "won" ? "+" : "−"}${money(game.wager)} on the ${roll.point}`;
  },
  picture(game) {
    const emptyNote = "Your bank is empty. A refill counts against your profit.";
    const aim = `Hit your point in ${ROLLS} rolls to win your wager.`;
    return [
      !game.outcome && game.balance !== 0 && element("p", "small", aim),
      rolls(game),
      bank(game),
      game.balance === 0 && element("p", "small", emptyNote),
    ];
  },
  controls(game, prompt) {
    return prompt.prompt === "wager" ? [wagerForm(game, prompt)] : pointButtons(game);
  },
};

/** @param {Game} game */
function rollsOf(game) {
  return game.steps.filter((step) => step.type === "roll");
}

/** @param {Game} game */
function rolls(game) {
  const faces = rollsOf(game).map((roll) => roll.face);
  const dice = Array.from({ length: ROLLS }, (_, index) => {
    const face = faces[index];
    if (face === undefined) return die(0, "blank");
    return withVariables(die(face, face === rollsOf(game)[index].point ? "rolled hit" : "rolled"), {
      order: index,
    });
  });
  const words = faces.length > 0 ? `Rolled ${faces.join(", ")}` : "Not rolled yet";
  return described(element("div", "rolls", ...dice), words);
}

/** @param {Game} game */
function bank(game) {
  if (game.balance === null) return null;
  const label = element("span", "small", game.round === null ? "Your bank" : "Your chips");
  return element("p", "headline bank", label, element("b", "", money(game.balance)));
}

/** @param {number} cents */
function asTyped(cents) {
  return (cents / 100).toFixed(2).replace(".00", "");
}

/**
 * @param {Game} game
 * @param {{balance: number, minimum: number}} limits
 */
function wagerForm(game, { balance, minimum }) {
  const input = withAttributes(element("input", "entry"), {
    "aria-label": "Wager in dollars",
    inputmode: "decimal",
    autocomplete: "off",
  });
  input.value = asTyped(Math.min(Math.max(game.wager ?? USUAL_WAGER, minimum), balance));
  // The first key replaces the suggestion.
  input.addEventListener("focus", () => !input.hasAttribute("data-unsent") && input.select());
  /**
   * @param {number} cents
   * @param {string} label
   */
  function chip(cents, label) {
    function suggest() {
      input.value = asTyped(cents);
      setUnsent(input, false);
    }
    const made = button("chip", suggest, label);
    made.disabled = cents < minimum || cents > balance;
    return made;
  }
  const chips = CHIPS.map((cents) => chip(cents, `$${asTyped(cents)}`));
  // Not the field, which would bring up a phone's keyboard over the dice.
  const place = withAttributes(element("button", "primary big", "Wager"), { "data-first": "" });
  const form = element(
    "form",
    "wager",
    game.round !== null && element("p", "small", `Wager at least ${money(minimum)} this round.`),
    element("div", "chips", ...chips, chip(balance, "All")),
    element("div", "row even", element("div", "dollars", input), place),
  );
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (!canTap()) return;
    setUnsent(input, false);
    if (document.activeElement === input) input.select();
    answer(input.value);
  });
  return form;
}

/** @param {Game} game */
function pointButtons(game) {
  const buttons = FACES.map((face) => {
    const made = button("point", () => answer(face), die(face));
    return withAttributes(made, { "aria-label": `Point ${face}`, "aria-keyshortcuts": face });
  });
  const stake = game.wager === null ? "" : `, for ${money(game.wager)}`;
  return [element("p", "ask", `Pick your point${stake}`), element("div", "points", ...buttons)];
}
