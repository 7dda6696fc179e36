// The shapes of the JSON that the server sends to the pages. Only the type checker reads this file,
// so the server does not serve it. Money is in cents.

/** @typedef {"wins" | "rate" | "bank" | "guess" | "highlow" | "pairs" | "chance"} BoardName */
/** @typedef {"points" | "knockout" | "bankroll"} Format */
/** @typedef {"waiting" | "playing" | "won" | "lost" | "bye"} RoundState */

/**
 * The answer to `/live/hall`.
 * @typedef {object} Hall
 * @property {string} season
 * @property {number} online
 * @property {[name: string, activity: string][]} players In a full hall, fewer than `online`.
 * @property {Board[]} boards
 * @property {Summary[]} tournaments
 */

/**
 * The first page of a leaderboard.
 * @typedef {object} Board
 * @property {BoardName} board
 * @property {number} total The players on all of its pages.
 * @property {(GamesRow | BankRow)[]} rows The bank board has bank rows; the others have games rows.
 * @property {string} rule How ties are broken, in words.
 */

/** @typedef {{rank: number, name: string, wins: number, losses: number}} GamesRow */
/** @typedef {{rank: number, name: string, profit: number}} BankRow */

/**
 * A tournament's settings, and how far it has got.
 * @typedef {object} Summary
 * @property {string} name
 * @property {Format} format
 * @property {"open" | "running" | "finished" | "cancelled"} state
 * @property {"admin" | "nobody_online" | "write_failed" | "restart" | null} paused
 * @property {number} entrants
 * @property {number | null} round The open round, or in a break the next. Null unless running.
 * @property {boolean} round_open
 * @property {number} rounds_closed
 * @property {number} rounds
 * @property {number | null} remaining_ms Of the open round or the break. Null unless running.
 * @property {number} clock_ms The length of a round.
 * @property {number} break_ms The length of a break.
 */

/**
 * What the projector needs beyond the summary. Long lists are cut to what fits on a wall.
 * @typedef {object} Details
 * @property {string} game The title of the game in the open or next round.
 * @property {string} rule How entrants are ranked, in words.
 * @property {string | null} pause_reason In words.
 * @property {boolean} takes_entries
 * @property {string} fairness_hash
 * @property {string | null} seed Null until the tournament has finished.
 * @property {Standing[]} standings
 * @property {[number, number, number]} sharing_places How many entrants are first, second and third.
 * @property {Match[][]} bracket A knockout's matches by stage, without the stages too large to draw.
 * @property {ChartLine[] | null} chart Bankroll only.
 * @property {number} still_in
 * @property {[name: string, state: RoundState | null][]} names Who is still in.
 * @property {number} playing How many have a game in the open round.
 * @property {number} finished How many of those have won or lost it.
 */

/**
 * The answer to `/live/tournament/NAME`.
 * @typedef {Summary & Details} Tournament
 */

/**
 * @typedef {object} Standing
 * @property {number} place
 * @property {string} name
 * @property {number} wins
 * @property {number} given_away The chance of winning that poor moves cost, in millionths.
 * @property {number} time_ms
 * @property {number | null} chips Bankroll only.
 * @property {boolean} bot
 * @property {"left" | "removed" | "broke" | "knocked_out" | null} out
 * @property {RoundState | null} this_round Null between rounds, and for an entrant who is out.
 */

/**
 * @typedef {object} Match
 * @property {string} first
 * @property {string | null} second Null when `first` has a bye.
 * @property {string | null} winner Null until the match is decided.
 */

/**
 * @typedef {object} ChartLine
 * @property {string} name
 * @property {number[]} chips At the start, and then after each closed round.
 */

/**
 * One message on the `/play` WebSocket.
 * @typedef {object} Frame
 * @property {string} text What comes before the prompt.
 * @property {string} prompt
 * @property {boolean | null} secret Whether to mask the answer. Null when nothing is asked.
 */

export {};
