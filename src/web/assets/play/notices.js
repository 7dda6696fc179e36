// What is laid over the top of the page: the state of the link, a challenge, and passing news.
// None of it moves the game's buttons from under a finger.

/** @import { Content } from "../shared/dom.js" */
/** @import { Origin } from "./session.js" */
/** @import { WhileAway } from "./away.js" */
/** @import { WireEvent, Said } from "../shapes.js" */

import { byId, element, playerName, withAttributes } from "../shared/dom.js";
import { count, money } from "../shared/numbers.js";
import { button, draw, sentence } from "./dom.js";
import { icon } from "./drawings.js";
import { gameTitle } from "./hall.js";
import { command, listen } from "./session.js";
import { change, onChange, state } from "./state.js";
import { isInView, openTab } from "./tabs.js";
import { unwrapped } from "./words.js";

const TOAST_MS = 6000;
const ANNOUNCEMENT_MS = 20_000;

/** Events that some other part of the page shows. Any that is not listed appears as its text. */
const SHOWN_ELSEWHERE = new Set(
  `welcome logged_in menu rules help statistics game_started game_resumed hint next pair roll dice puzzles
  game_over balance wager_placed leaderboard stats who review odds chat told skipped challenged
  tournaments standings section_standings tournament_starting round_opened round_warning round_closed
  tournament_paused tournament_resumed marks rank_changed moved paired move_warning table_over watched
  games_in_play attempt_started attempt_over`.split(/\s+/),
);
/** Remarks that say what to type, where the page has a button. */
const TYPING_ADVICE = new Set(
  `name_known name_new account_offer went_back try_forfeit still_in_game bank_empty minimum_wager
  wait_for_round free_to_go password_has_spaces quiet waiting_for_opponent attempt_round attempt_parked
  opponent_dropped round_not_counted`.split(/\s+/),
);

export function startNotices() {
  listen({
    onFrame,
    onStale: () => toast("problem", ["Too late: the game had moved on, so that was not played."]),
    onLogOut: () => byId("toasts").replaceChildren(),
  });
  onChange(drawLinkState);
  onChange(() => draw(byId("challenge"), state.challenge, challenge));
}

/**
 * @param {Said[]} frame
 * @param {Origin | null} origin
 */
function onFrame(frame, origin) {
  const isReadAsText = state.isTextMenu && isInView("play") && origin === "typed";
  if (!isReadAsText) for (const said of frame) announce(said, origin);
  if (state.whileAway) toast("news", [awayWords(state.whileAway)], ANNOUNCEMENT_MS);
}

/** @param {WhileAway} settled */
function awayWords(settled) {
  if (settled.what === "void_duel") return "The server stopped, so your duel is void.";
  const bank = `Your bank is ${money(settled.bank)}.`;
  if (settled.what === "new_season")
    return `Season ${settled.season} began while you were offline. ${bank}`;
  const game = settled.game ? `your game of ${gameTitle(settled.game)}` : "your game";
  if (settled.what === "void")
    return `The server stopped, so ${game} is void and cost you nothing. ${bank}`;
  return `While you were offline, you ${settled.what} ${game}. ${bank}`;
}

/**
 * @param {Said} said
 * @param {Origin | null} origin
 */
function announce({ event, text }, origin) {
  if (event.type === "error") {
    if (origin !== "background" && origin !== "form") toast("problem", sentence(event.message));
  } else if (event.type === "announcement") {
    toast("announcement", [element("b", "", "Announcement "), event.text], ANNOUNCEMENT_MS);
  } else if (event.type === "tell") {
    if (!isInView("chat")) toast("private", privateMessage(event.from, event.text));
  } else {
    const words = wordsFor(event, text);
    if (words) toast("news", sentence(words));
  }
}

/**
 * @param {WireEvent} event
 * @param {string} text
 */
function wordsFor(event, text) {
  switch (event.type) {
    case "info":
      return TYPING_ADVICE.has(event.code) ? "" : unwrapped(event.message);
    case "tournament_created":
      return `Tournament ${event.name} is open. Join it from the menu.`;
    case "joined":
      return `You have joined tournament ${event.name}.`;
    case "sitting_over": {
      const games = event.wins + event.losses;
      return games > 0 ? `You won ${event.wins} of ${count(games, "game")}.` : "";
    }
    case "tournament_finished":
      return isOnScreen(event.name) ? "" : `${event.duel ? "Your duel" : event.name} has finished.`;
    case "tournament_left":
    case "tournament_cancelled":
      return isOnScreen(event.name) ? "" : unwrapped(text);
    default:
      return SHOWN_ELSEWHERE.has(event.type) ? "" : unwrapped(text);
  }
}

/** @param {string} contest */
function isOnScreen(contest) {
  return state.scene.contest?.standings.name === contest && isInView("play");
}

/**
 * @param {string} from
 * @param {string} text
 */
function privateMessage(from, text) {
  function reply() {
    state.recipient = from;
    byId("toasts").querySelector(".private")?.remove();
    openTab("chat");
  }
  const heading = element("b", "", playerName(from), " to you: ");
  return [button("plain", reply, heading, element("bdi", "", text))];
}

/**
 * @param {"news" | "problem" | "private" | "announcement"} kind
 * @param {Content[]} content
 */
export function toast(kind, content, lifetime = TOAST_MS) {
  const toasts = byId("toasts");
  const close = button("plain close", () => made.remove(), icon("cross"));
  withAttributes(close, { "aria-label": "Dismiss" });
  const made = element("div", `toast ${kind}`, element("p", "", ...content), close);
  // The newest replaces what came before it, but only an announcement replaces an announcement.
  for (const older of [...toasts.children]) {
    if (kind === "announcement" || !older.matches(".announcement")) older.remove();
  }
  toasts.append(made);
  setTimeout(() => made.remove(), lifetime);
}

function drawLinkState() {
  const words = linkWords();
  document.body.classList.toggle("cut-off", words !== "");
  byId("link-state").className = state.link;
  draw(byId("link-state"), words, () => [words]);
}

function linkWords() {
  if (state.link === "offline") return state.linkProblem || "Offline. Reconnecting…";
  if (state.link === "waiting") return "Waiting for the server…";
  return state.isResuming ? "Connecting…" : "";
}

function challenge() {
  if (!state.challenge) return [];
  const { by, game } = state.challenge;
  /** @param {string} verb */
  async function respond(verb) {
    if (await command(`${verb} ${by}`)) change({ challenge: null });
  }
  const what = element("span", "small", game ? `Duel: ${gameTitle(game)}` : "Duel: mixed games");
  return [
    element("p", "", element("b", "", playerName(by), " challenges you"), what),
    button("primary", () => respond("accept"), "Accept"),
    button("", () => respond("decline"), "Decline"),
  ];
}
