// Brings the state up to date with a frame of the session's events. No rule of a game is here.

/** @import { Frame } from "./types.js" */
/** @import { WireEvent, Progress, Said, Table } from "../shapes.js" */
/** @import { Contest, Game } from "./state.js" */

import { settledBetween } from "./away.js";
import { gamesPlayed, isCompeting, sessionState, state, timeLeft } from "./state.js";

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
  const before = state.overview;
  for (const said of frame.said) {
    applyToPlayer(said);
    applyToGame(said.event);
    applyToContest(said.event);
  }
  state.question = frame.question;
  state.overview = frame.overview ?? state.overview;
  const after = frame.overview;
  state.whileAway = isComingBack && before && after ? settledBetween(before, after) : null;

  /** @type {(type: WireEvent["type"]) => boolean} */
  const has = (type) => frame.said.some(({ event }) => event.type === type);
  if (has("logged_in") && !state.contest) state.game ??= lastGame();
  const isNewLogin = has("logged_in") && !isComingBack;
  const isNewSeason = before && after && before.season !== after.season;
  if (isNewLogin || isNewSeason || has("sitting_over")) state.gamesSeen = gamesPlayed();

  const isAtContestPrompt = frame.question?.event.prompt === "tournament";
  if (state.contest && !isCompeting() && !isAtContestPrompt && !frame.question?.is_form) {
    state.contest = null;
    if (state.game?.round) state.game = null;
  }
}

/** @param {Said} said */
function applyToPlayer(said) {
  const { event } = said;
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
    case "tournament_finished":
      // For someone who was knocked out, or offline, and has gone on to something else.
      if (!state.contest || !isAbout(state.contest, event)) state.finished = said;
      break;
    case "challenged":
      state.challenge = { by: event.by, game: event.game };
      break;
    case "challenge_ended":
      if (event.with === state.challenge?.by) state.challenge = null;
      break;
  }
}

/** @returns {Game | null} The last casual game, as the overview has it. */
function lastGame() {
  if (!state.overview?.last_game) return null;
  const { game, steps, outcome, secret, accuracy, wager } = state.overview.last_game;
  const balance = wager === null ? null : state.overview.bank;
  // It is no news, so its picture does not move.
  return {
    ...newGame(game),
    steps,
    outcome,
    secret,
    accuracy,
    wager,
    balance,
    isBankEmpty: balance === 0,
    changedAt: 0,
  };
}

/**
 * @param {string} kind
 * @returns {Game}
 */
function newGame(kind) {
  state.report = null;
  return {
    kind,
    round: isCompeting() ? (state.contest?.progress.round ?? null) : null,
    steps: [],
    outcome: null,
    secret: null,
    accuracy: null,
    balance: null,
    wager: null,

    isBankEmpty: false,
    changedAt: Date.now(),
  };
}

/** @param {WireEvent} event */
function applyToGame(event) {
  if (event.type === "game_started") state.game = newGame(event.game);
  if (event.type === "game_resumed") state.game = { ...newGame(event.game), steps: event.steps };
  // A round can be given up before it is begun.
  if (event.type === "game_over" && state.game?.outcome !== null) state.game = newGame(event.game);
  const { game } = state;
  if (!game) return;
  switch (event.type) {
    case "hint":
    case "next":
    case "pair":
    case "roll":
    case "dice":
      game.steps.push(event);
      game.changedAt = Date.now();
      break;
    case "game_over":
      game.outcome = event.outcome;
      game.secret = event.secret;
      game.accuracy = event.accuracy;
      break;
    case "balance":
      game.balance = event.balance;
      break;
    case "wager_placed":
      state.game = { ...newGame(game.kind), balance: game.balance, wager: event.wager };
      break;
    case "info":
      if (event.code === "bank_empty") game.isBankEmpty = true;
      if (event.code === "refilled" && game.isBankEmpty) state.game = null;

      break;
    case "sitting_over":
      if (!game.isBankEmpty) state.game = null;
      break;
    case "new_season":
      if (!game.round) state.game = null;
      break;
    case "round_closed":
      if (!game.outcome || game.round !== event.rounds_closed) state.game = null;
      break;
  }
}

/** @param {WireEvent} event */
function applyToContest(event) {
  if (event.type === "tournament_starting") {
    state.game = null;
    state.report = null;
    state.challenge = null;
    state.contest = {
      name: event.name,
      isDuel: event.duel,
      progress: event,
      clockSetAt: Date.now(),
      clockLength: event.remaining_ms ?? 0,
      opponent: event.opponent,
      isBye: false,
      standings: null,
      lastRound: null,
      exit: null,
      fairnessHash: event.fairness_hash,
    };
  }
  const { contest } = state;
  if (!contest) return;
  switch (event.type) {
    case "round_opened":
      setProgress(contest, event);
      contest.isBye = event.bye;
      if (!contest.isDuel) contest.opponent = event.opponent;
      break;
    case "round_closed":
      setProgress(contest, event);
      contest.isBye = false;
      contest.standings = event;
      contest.lastRound = {
        round: event.rounds_closed,
        result: event.result,
        match: event.match,
        at: Date.now(),
      };
      if (event.match && event.match.won !== null) contest.opponent = null;
      break;
    case "standings":
      if (isAbout(contest, event) && event.page === 1) contest.standings = event;
      break;
    case "tournament_finished":
      if (!isAbout(contest, event)) break;
      setProgress(contest, event);
      contest.standings = event;
      break;
    case "tournament_paused": {
      const remaining_ms = timeLeft(contest);
      setProgress(contest, { ...contest.progress, paused: event.reason, remaining_ms });
      break;
    }
    case "tournament_resumed":
      setProgress(contest, { ...contest.progress, paused: null, remaining_ms: event.remaining_ms });
      break;
    case "round_extended":
      setProgress(contest, { ...contest.progress, remaining_ms: event.remaining_ms });
      break;
    case "tournament_left":
      if (isAbout(contest, event)) contest.exit = event.reason;
      break;
    case "tournament_cancelled":
      if (isAbout(contest, event)) contest.progress = { ...contest.progress, state: "cancelled" };
      break;
  }
}

/**
 * @param {Contest} contest
 * @param {Pick<Table, "name" | "duel">} event
 */
function isAbout(contest, event) {
  return event.name === contest.name && event.duel === contest.isDuel;
}

/**
 * @param {Contest} contest
 * @param {Progress} progress
 */
function setProgress(contest, progress) {
  const before = contest.progress;
  const isSameClock = progress.round === before.round && progress.round_open === before.round_open;
  contest.clockLength = Math.max(progress.remaining_ms ?? 0, isSameClock ? contest.clockLength : 0);
  contest.progress = progress;
  contest.clockSetAt = Date.now();
}
