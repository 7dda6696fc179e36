// Any script's game: its own text, what the last moves did, and the moves as buttons or a pad.

/** @import { GameView } from "../game.js" */
/** @import { Game } from "../state.js" */

import { element, playerName, withAttributes } from "../../shared/dom.js";
import { positionText } from "../../shared/live-game.js";
import { button, withVariables } from "../dom.js";
import { gameTitle } from "../hall.js";
import { answer } from "../session.js";
import { state } from "../state.js";
import { pad } from "./pad.js";

/** With more numbers than this, they are typed. */
const MOST_NUMBER_BUTTONS = 9;

/** @type {Omit<GameView, "emblem">} */
export const scriptView = {
  summary: () => "",
  picture: (game) => [game.position !== null && positionText(game.position), latestMoves(game)],

  controls(_, prompt) {
    if (prompt.prompt === "opponent") return [waitingFor(prompt.opponent)];
    if (!("moves" in prompt)) return [];
    const numbers = prompt.moves
      .filter((move) => typeof move === "number")
      .filter((move) => move >= 0);
    if (numbers.length === prompt.moves.length && numbers.length > MOST_NUMBER_BUTTONS) {
      return [pad("Play", `Your move, from ${Math.min(...numbers)} to ${Math.max(...numbers)}`)];
    }
    return [moveButtons(prompt.moves.map(String))];
  },
};

/** @param {string} kind */
export function scriptEmblem(kind) {
  return [element("span", "tile", [...gameTitle(kind)][0])];
}

/** @param {Game} game */
function latestMoves(game) {
  const moves = game.steps.filter((step) => step.type === "moved");
  const opponent = state.scene.table?.opponent ?? "The house";
  const shown = moves.slice(moves.some((move) => !move.yours) ? -2 : -1);
  const lines = shown.map(({ yours, move, say }) =>
    element(
      "p",
      yours ? "small" : "",
      playerName(yours ? "You" : opponent),
      " played ",
      element("b", "", `${move}`),
      `. ${say ?? ""}`,
    ),
  );
  return element("div", "latest-moves", ...lines);
}

/** @param {string} opponent */
function waitingFor(opponent) {
  const { opponent_has_begun, opponent_has_dropped } = state.scene.table ?? {};
  const what = opponent_has_dropped ? "come back" : opponent_has_begun ? "move" : "begin";
  return element("p", "card their-turn", "Waiting for ", playerName(opponent), ` to ${what}…`);
}

/** @param {string[]} moves */
function moveButtons(moves) {
  const squares = moves.map((move) => /^([a-i])([1-9])$/.exec(move));
  const isABoard = squares.every(Boolean);
  // Otherwise someone who typed 12 would play the 1 or the 2.
  const hasShortcuts = moves.every((move) => move.length === 1 || !/\d/.test(move));
  const buttons = moves.map((move, index) => {
    const made = button("", () => answer(move), move);
    // A move's first character plays it, unless another begins the same way.
    if (hasShortcuts && moves.every((other) => other === move || other[0] !== move[0]))
      withAttributes(made, { "aria-keyshortcuts": move[0] });
    // Moves such as c2 are laid out as the squares that they name.
    const square = isABoard && squares[index];
    if (square) made.style.gridArea = `${square[2]} / ${"abcdefghi".indexOf(square[1]) + 1}`;
    return made;
  });
  const group = element("div", isABoard ? "move-buttons board" : "move-buttons", ...buttons);
  return withVariables(group, { longest: Math.max(...moves.map((move) => move.length)) });
}
