// Brings the state up to date with a frame. Where the player is comes whole from the server, so the
// events are read only for what is passing.

/** @import { Frame } from "./types.js" */
/** @import { Said, Scene } from "../shapes.js" */

import { settledBetween } from "./away.js";
import { sessionState, state } from "./state.js";

const MOVES = new Set("game_started hint next pair roll dice moved game_over".split(" "));
const NEW_SCREENS = new Set(
  "game_started tournament_starting paired attempt_started watched".split(" "),
);

/** The server has forgotten any form that the last connection was in the middle of. */
export function applyNewConnection() {
  const { question, overview } = state;
  if (question?.is_form && question.event.prompt !== "name") {
    state.interrupted = { question, passwordStamp: overview?.password_stamp ?? null };
  }
}

/**
 * @param {Frame} frame
 * @param {boolean} [isComingBack] Whether it answers a remembered login.
 */
export function applyFrame(frame, isComingBack = false) {
  const [before, sceneBefore] = [state.overview, state.scene];
  for (const said of frame.said) applyEvent(said, frame.scene);
  state.question = frame.question;
  state.overview = frame.overview ?? state.overview;
  if (frame.scene) applyScene(frame.scene);
  const after = frame.overview;
  state.whileAway = isComingBack && before && after ? settledBetween(before, after) : null;

  const wasInADuel =
    sceneBefore.contest?.standings.duel && sceneBefore.contest.standings.state === "running";
  const hasVanished = isComingBack && !state.scene.contest && !state.scene.table;
  if (wasInADuel && hasVanished) state.whileAway = { what: "void_duel" };
}

/** @param {Scene} scene */
function applyScene(scene) {
  const standings = scene.contest?.standings;
  state.clock = { remainingMs: standings?.remaining_ms ?? 0, setAt: Date.now() };
  const contest = scene.contest &&
    standings && { ...scene.contest, standings: { ...standings, remaining_ms: null } };
  state.scene = { ...scene, contest: contest ?? null };
}

/**
 * @param {Said} said
 * @param {Scene | null} scene The one that its frame ends in.
 */
function applyEvent(said, scene) {
  const { event } = said;
  if (MOVES.has(event.type)) state.movedAt = Date.now();
  if (NEW_SCREENS.has(event.type)) state.report = null;
  switch (event.type) {
    case "logged_in":
      // Whatever still stands is told again after a login.
      Object.assign(state, sessionState());
      state.player = { name: event.name, isGuest: event.guest };
      state.wantsAccount = false;
      state.loginProblem = "";
      break;
    case "new_season":
      Object.assign(state, { report: null, ranking: null, stats: null, marks: null });
      break;
    case "info":
      if (event.code === "admin_granted") state.isAdmin = true;
      break;
    case "renamed":
      if (state.player) state.player = { ...state.player, name: event.name };
      break;
    case "round_opened":
    case "round_closed":
      state.roundChangedAt = Date.now();
      break;
    case "tournament_finished":
      // For someone who was knocked out, or offline, and has gone on to something else.
      if (scene?.contest?.standings.name !== event.name) state.finished = said;
      break;
    case "challenged":
      state.challenge = { by: event.by, game: event.game };
      break;
    case "tournament_starting":
    case "paired":
      state.challenge = null;
      break;
    case "challenge_ended":
      if (event.with === state.challenge?.by) state.challenge = null;
      break;
  }
}
