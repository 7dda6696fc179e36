// A tournament or duel between its games: the next thing to do, the last result, and the standings.

/** @import { Content } from "../shared/dom.js" */
/** @import { Prompt } from "./types.js" */
/** @import { Contest } from "./state.js" */

import { element, playerName, withAttributes } from "../shared/dom.js";
import { accuracy, ordinal } from "../shared/numbers.js";
import { whyNoWinner } from "../shared/standings.js";
import { button, carefulButton } from "./dom.js";
import { icon } from "./drawings.js";
import { gameBlurb, gameEmblem, gamePicture } from "./game.js";
import { gameTitle } from "./hall.js";
import { answer } from "./session.js";
import { isCompeting, state } from "./state.js";
import { standingsTable } from "./tables.js";
import { tableResult } from "./two-players.js";

/** The last player to finish closes the round, and has had no time to look at their game. */
const TIME_TO_SEE_RESULT_MS = 2000;

/** @type {Record<string, string>} */
const RESULTS = {
  won: "you won it",
  lost: "you lost it",
  drawn: "you drew it",
  forfeited: "you gave it up",
  unfinished: "time ran out, so it is a loss",
  missed: "you missed it, so it is a loss",
};
/** @type {Record<string, string>} */
const EXITS = {
  left: "You have left",
  removed: "You have been removed",
  broke: "You are out of chips",
  knocked_out: "You are knocked out",
};
/** @type {Record<string, string>} */
const PAUSES = {
  nobody_online:
    "No entrant was online, so the clock stopped. Your game waits until the teacher resumes it.",
  script_failed: "The game's script has a fault. Please tell the teacher.",
  restart: "The server was restarted. Your game waits until the teacher resumes it.",
  write_failed: "The server cannot save just now. Your game waits until it can.",
};

/**
 * @param {Contest} contest
 * @param {Prompt} prompt
 */
export function contestScreen(contest, prompt) {
  const { standings, uncounted_round } = contest;
  const isBeginning = prompt.prompt === "begin";
  const card = isBeginning ? beginCard(contest, prompt.game) : statusCard(contest);
  const table = standings.rounds_closed > 0 && standingsTable(standings);
  const result = unseenResult(contest, isBeginning);
  const isWaitingInRound = standings.round_open && !isBeginning;
  const needsWords = !isWaitingInRound && (!result || contest.match);
  const uncounted = element(
    "p",
    "last-round",
    `The teacher ended it in round ${uncounted_round}, which does not count.`,
  );
  // While there are rounds to come, the last game is the news. After that, the place is.
  const parts = isCompeting()
    ? [result, card, needsWords && lastRound(contest), table]
    : [card, table, uncounted_round ? uncounted : lastRound(contest), result];
  return element(
    "div",
    "screen contest",
    ...parts,
    standings.state === "finished" && proof(contest),
    isCompeting() && carefulButton("Leave", "Give up every round?", () => answer("leave")),
    isBeginning && mainButton("Begin", ""),
    !isCompeting() && mainButton("Back to the menu", "menu"),
  );
}

/**
 * The picture of the player's last game, for as long as it is news.
 * @param {Contest} contest
 * @param {boolean} isBeginning
 */
function unseenResult({ standings }, isBeginning) {
  const { game, table } = state.scene;
  if (standings.for_two) return table?.over && !isBeginning ? tableResult(table.over) : null;
  if (!game?.outcome) return null;
  const isUnseen =
    state.roundChangedAt - state.movedAt < TIME_TO_SEE_RESULT_MS && state.movedAt > 0;
  return game.round === standings.round || isUnseen ? gamePicture(game, null) : null;
}

/**
 * @param {string} label
 * @param {string} line
 */
function mainButton(label, line) {
  const made = button("primary big", () => answer(line), label);
  return element("div", "controls", withAttributes(made, { "data-first": "" }));
}

/**
 * @param {Contest} contest
 * @param {string} game
 */
function beginCard(contest, game) {
  return element(
    "div",
    "status",
    gameEmblem(game),
    element("h2", "", gameTitle(game)),
    element("p", "small", gameBlurb(game)),
    contest.opponent &&
      element("p", "", "Against ", element("b", "", playerName(contest.opponent))),
    state.scene.table &&
      element("p", "small", state.scene.table.you_start ? "You move first." : "You move second."),
  );
}

/**
 * @param {string} title
 * @param {Content} detail
 * @param {Content} [picture]
 */
function status(title, detail, picture) {
  return element(
    "div",
    "status",
    picture,
    element("h2", "", title),
    detail && element("p", "small", detail),
  );
}

/** @param {Contest} contest */
function statusCard(contest) {
  const { standings: progress, exit } = contest;
  if (progress.state === "cancelled") return status("Cancelled", "There is no result.");
  if (progress.state === "finished") return finalCard(contest);
  if (exit) {
    const getsTheResult = exit === "knocked_out" || exit === "broke";
    const advice = getsTheResult && "Stay for the result, or go and play.";
    return status(EXITS[exit] ?? "You are out", advice);
  }
  if (progress.paused) {
    return status(
      "Paused",
      PAUSES[progress.paused] ?? "Your game waits until the teacher resumes it.",
    );
  }
  if (contest.bye) {
    return status(
      "You have a bye",
      progress.format === "knockout" ? "You go through to the next stage." : "It scores as a win.",
    );
  }
  if (progress.round_open) {
    return status("Waiting for the others", "The round ends when they finish, or time runs out.");
  }
  const title = progress.rounds_closed === 0 ? "Get ready" : `Round ${progress.round} is next`;
  const card = status(title, null, element("p", "huge countdown"));
  card.classList.toggle("brief", progress.rounds_closed > 0);
  return card;
}

/** @param {Contest} contest */
function finalCard({ standings }) {
  if (!standings.place) return status("Finished", null);
  const { place, total } = standings;
  if (standings.marked) return status("Finished", "Only you and your teachers see your score.");
  const reason = whyNoWinner(standings);
  if (reason) return status("There is no winner", reason);
  const isShared = (standings.own ?? standings.rows.find((row) => row.place === place))?.joint;
  const medal = element("span", `medal place-${place}`, place === 1 ? icon("cup") : ordinal(place));
  if (standings.duel) {
    const verdict = place === 1 ? "You win the duel!" : "You lose the duel";
    return status(isShared ? "The duel is a tie" : verdict, null, medal);
  }
  const title = `You finished ${isShared ? "joint " : ""}${ordinal(place)} of ${total}`;
  return status(title, null, medal);
}

/** @param {Contest} contest */
function lastRound({ result, match, standings }) {
  if (!result) return null;
  const round = standings.rounds_closed;
  const line = element(
    "p",
    `last-round ${result}`,
    `Round ${round}: ${RESULTS[result] ?? result}.`,
  );
  if (match) {
    const verdict = `You ${match.won ? "win" : "lose"} the match${match.tie_break ? `, on ${match.tie_break}` : ""}.`;
    const [yours, theirs] =
      standings?.rank === "skill"
        ? [accuracy(match.accuracy ?? 0), accuracy(match.their_accuracy ?? 0)]
        : [match.wins, match.their_wins];
    const score = [`You ${yours}, `, playerName(match.opponent), ` ${theirs}. `];
    line.append(element("b", "", ...score, match.won !== null && verdict));
  }
  return line;
}

/** @param {Contest} contest */
function proof({ standings }) {
  return element(
    "details",
    "small",
    element("summary", "", "Check the deal"),
    element("p", "", "Fairness hash: ", element("code", "", standings.fairness_hash)),
    element("p", "", "Seed: ", element("code", "", standings?.seed)),
  );
}
