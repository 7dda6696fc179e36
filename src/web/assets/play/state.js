// All that the page knows. Events and taps change it, and then every view draws itself from it.

/** @import { LinkState } from "./link.js" */
/** @import { WhileAway } from "./away.js" */
/** @import { Overview } from "../shapes.js" */
/** @import { Leaderboard, Match, Progress, Question, Said } from "../shapes.js" */
/** @import { Table, Marks, Stats, WireEvent, Summary } from "../shapes.js" */
/** @import { Who } from "./types.js" */

/**
 * The game in progress, or the last one until the player moves on.
 * @typedef {object} Game
 * @property {string} kind
 * @property {number | null} round Its round of a contest. `null` for a casual game.
 * @property {WireEvent[]} steps
 * @property {"won" | "lost" | null} outcome
 * @property {number | null} secret
 * @property {number | null} accuracy
 * @property {number | null} balance
 * @property {number | null} wager
 *
 * @property {boolean} isBankEmpty
 * @property {number} changedAt
 *
 * The tournament or duel that has taken the place of the menu.
 * @typedef {object} Contest
 * @property {string} name
 * @property {boolean} isDuel
 * @property {Progress} progress
 * @property {number} clockSetAt When `progress.remaining_ms` was true.
 * @property {number} clockLength
 * @property {string | null} opponent
 * @property {boolean} isBye
 * @property {Table | null} standings
 * @property {ClosedRound | null} lastRound
 * @property {string | null} exit Why the player is out of it.
 * @property {string} fairnessHash
 *
 * @typedef {{round: number, result: string | null, match: Match | null, at: number}} ClosedRound
 *
 * @typedef {"play" | "ranks" | "chat" | "people" | "profile"} Tab
 */

/** What the server has said. Every login and every reconnect builds all of it again. */
export function sessionState() {
  return {
    player: /** @type {{name: string, isGuest: boolean} | null} */ (null),
    question: /** @type {Question | null} */ (null),
    overview: /** @type {Overview | null} */ (null),
    isAdmin: false,
    game: /** @type {Game | null} */ (null),
    contest: /** @type {Contest | null} */ (null),
    /** The final standings of a contest that ended while the player was doing something else. */
    finished: /** @type {Said | null} */ (null),
    challenge: /** @type {{by: string, game: string | null} | null} */ (null),
    /** A reply that is shown in place of the menu, such as a review. */
    report: /** @type {Said | null} */ (null),

    ranking: /** @type {Leaderboard | Table | null} */ (null),
    tournaments: /** @type {Summary[]} */ ([]),
    who: /** @type {Who | null} */ (null),
    stats: /** @type {Stats | null} */ (null),
    marks: /** @type {Marks | null} */ (null),
  };
}

/** Where the player is on the page. It outlasts a drop, but is not left for the next person. */
function viewState() {
  return {
    /** A guest has asked for the login forms. */
    wantsAccount: false,
    /** How many games had been played when the player last moved on from a result. */
    gamesSeen: 0,
    tab: /** @type {Tab} */ ("play"),
    /** The tab beside the game, on a screen with room for both. */
    sideTab: /** @type {Tab} */ ("ranks"),
    isTextMenu: false,
    unread: 0,
    /** Who the next message is for. `null` is everyone. */
    recipient: /** @type {string | null} */ (null),
  };
}

export const state = {
  link: /** @type {LinkState} */ ("resting"),
  /** Why the server is out of reach, if it has said. */
  linkProblem: "",
  isResuming: false,
  isAnswering: false,
  /** A tap has just been taken as an answer, and another now would be an accident. */
  isSettling: false,
  /** Why the last login failed or ended. */
  loginProblem: "",
  /** A question of a form that a drop cut off. It stays up, since its answer may be half typed. */
  interrupted: /** @type {{question: Question, passwordStamp: string | null} | null} */ (null),
  /** What the last frame showed to have been settled during a drop. */
  whileAway: /** @type {WhileAway | null} */ (null),
  ...sessionState(),
  ...viewState(),
};

/** @type {(() => void)[]} */
const views = [];

/** @param {() => void} view */
export function onChange(view) {
  views.push(view);
}

/** @param {Partial<typeof state>} [fields] */
export function change(fields) {
  Object.assign(state, fields);
  for (const view of views) view();
}

export function forgetPlayer() {
  Object.assign(state, sessionState(), viewState());
}

export function gamesPlayed() {
  return state.overview ? state.overview.tally.wins + state.overview.tally.losses : 0;
}

/** Whether a form is in front of the rest of the page. */
export function isFormOpen() {
  return state.wantsAccount || state.interrupted !== null || state.question?.is_form === true;
}

/** Whether the player is in a contest with rounds still to play. */
export function isCompeting() {
  return state.contest?.progress.state === "running" && state.contest.exit === null;
}

/**
 * The milliseconds until the round opens or closes.
 * @param {Contest} contest
 */
export function timeLeft({ progress, clockSetAt }) {
  const elapsed = progress.paused ? 0 : Date.now() - clockSetAt;
  return Math.max(0, (progress.remaining_ms ?? 0) - elapsed);
}
