// All that the page knows. Events and taps change it, and then every view draws itself from it.

/** @import { LinkState } from "./link.js" */
/** @import { WhileAway } from "./away.js" */
/** @import { Overview, Scene, ShownContest, ShownGame } from "../shapes.js" */
/** @import { Leaderboard, Question, Said } from "../shapes.js" */
/** @import { Table, Marks, Stats, Summary } from "../shapes.js" */
/** @import { Who } from "./types.js" */

/**
 * @typedef {ShownGame} Game
 * @typedef {ShownContest} Contest
 * @typedef {"play" | "ranks" | "chat" | "people" | "profile"} Tab
 */

/** What the server has said. Every login and every reconnect builds all of it again. */
export function sessionState() {
  return {
    player: /** @type {{name: string, isGuest: boolean} | null} */ (null),
    question: /** @type {Question | null} */ (null),
    overview: /** @type {Overview | null} */ (null),
    isAdmin: false,
    /** Where the player is. The server describes it afresh in every frame. */
    scene: /** @type {Scene} */ ({
      game: null,
      contest: null,
      table: null,
      watched: null,
      attempt: null,
      attempt_result: null,
      waiting_for: null,
    }),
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
  /** It is kept apart from the scene, so that time passing redraws nothing. */
  clock: { remainingMs: 0, setAt: 0 },
  /** When a move was last made, and when a round last opened or closed. */
  movedAt: 0,
  roundChangedAt: 0,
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

/** Whether a form is in front of the rest of the page. */
export function isFormOpen() {
  return state.wantsAccount || state.interrupted !== null || state.question?.is_form === true;
}

/** Whether the player is in a contest with rounds still to play. */
export function isCompeting() {
  const { contest } = state.scene;
  return contest?.standings.state === "running" && contest.exit === null;
}

/** The milliseconds until the round opens or closes, or until a move must be made. */
export function timeLeft() {
  const elapsed = state.scene.contest?.standings.paused ? 0 : Date.now() - state.clock.setAt;
  return Math.max(0, state.clock.remainingMs - elapsed);
}
