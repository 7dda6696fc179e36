// The shapes of the JSON that the server sends to the pages. Only the type checker reads this file,
// so the server does not serve it. Money is in cents.

/** @typedef {"points" | "knockout" | "bankroll"} Format */
/** @typedef {"waiting" | "playing" | "won" | "lost" | "bye"} RoundState */

/**
 * The answer to `/live/hall`.
 * @typedef {object} Hall
 * @property {string} season
 * @property {number} online
 * @property {[name: string, activity: string][]} players In a full hall, fewer than `online`.
 * @property {Summary[]} tournaments
 * @property {number} unlisted_tournaments
 */

/**
 * The answer to `/live/board`.
 * @typedef {object} Board
 * @property {number} page
 * @property {number} pages
 * @property {number} total The players on all of its pages.
 * @property {BoardRow[]} rows
 * @property {string} rule How ties are broken, in words.
 */

/** @typedef {{wins: number, losses: number} | {profit: number} | {accuracy: number}} Figure */
/** @typedef {{rank: number, name: string} & Figure} BoardRow */

/**
 * A tournament's settings, and how far it has got.
 * @typedef {object} Summary
 * @property {string} name
 * @property {string} season
 * @property {Format} format
 * @property {boolean} speed Whether less time breaks a tie.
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
 * What the wall needs beyond the summary.
 * @typedef {object} Details
 * @property {string} game The title of the game in the open or next round.
 * @property {string} rule How entrants are ranked, in words.
 * @property {"wins" | "accuracy" | "chips"} measure What they are ranked by first.
 * @property {number} round_ms The length of the open round, with any time that was added.
 * @property {string | null} pause_reason In words.
 * @property {boolean} takes_entries
 * @property {string} fairness_hash
 * @property {string | null} seed Null until the tournament has finished.
 * @property {Row[]} rows Every entrant, by place.
 * @property {Stage[]} stages A knockout's, up to the final. Empty before the start.
 * @property {number[][]} chart A bankroll's first rows' chips, at the start and after each round.
 * @property {Sections | null} sections Null unless there are two or more, and a round has closed.
 */

/**
 * The answer to `/live/tournament/NAME`.
 * @typedef {Summary & Details} Tournament
 */

/**
 * @typedef {object} Row
 * @property {number} place
 * @property {string} name
 * @property {number} wins
 * @property {number | null} accuracy In millionths. Null until a round has had a decision.
 * @property {number} given_away The chance of winning that poor moves cost, in millionths.
 * @property {number} time_ms
 * @property {number} ms_per_move
 * @property {number | null} chips Bankroll only.
 * @property {boolean} bot
 * @property {"left" | "removed" | "broke" | "knocked_out" | null} out
 * @property {RoundState | null} state Null between rounds, and for an entrant who is out.
 * @property {number} stages_reached Knockout only.
 * @property {boolean} on_podium
 */

/**
 * @typedef {object} Stage
 * @property {string} name
 * @property {Match[]} matches Empty until the stage before it is decided.
 */

/**
 * Entrants are given by their index in `rows`.
 * @typedef {object} Match
 * @property {Side[]} sides A bye has one.
 * @property {boolean} has_score Whether any of its rounds has closed.
 * @property {number | null} winner Null until the match is decided.
 * @property {string | null} decided_by In a word, if the score does not explain the result.
 */

/** @typedef {{row: number, wins: number, accuracy: number | null}} Side */

/** @typedef {{measure: "wins" | "accuracy" | "chips" | "stages", rows: Section[]}} Sections */

/**
 * @typedef {object} Section
 * @property {number} place
 * @property {string} name
 * @property {number} members
 * @property {number} mean Of the measure. Accuracy is in millionths, and chips in cents.
 */

/**
 * The wins that best play expects, and the fewest and most that it gets 19 times in 20.
 * @typedef {{expected: number, fewest: number, most: number}} Band
 */

/**
 * @typedef {object} Games
 * @property {string} title
 * @property {boolean} has_decisions
 * @property {number} chance Of winning one with best play.
 * @property {number} games
 * @property {number} wins
 * @property {[wins: number, chance: number][]} bars Evenly spaced.
 */

/** @typedef {Games & Band} Luck */

/**
 * The answer to `/live/odds`.
 * @typedef {{games: Luck[]}} Season
 */

/**
 * One game's part of the answer to `/live/odds/working`.
 * @typedef {{steps: [words: string, sum: string][], picture: Picture}} Working
 */

/**
 * @typedef {{kind: "search_tree", found_on: (number | null)[]}
 *   | {kind: "curves", curves: number[][]}
 *   | {kind: "growth", chances: number[], rolls: number}
 *   | {kind: "falls", point: number, falls: [dice: number[], wins: boolean][]}} Picture
 */

/**
 * The answer to `/live/tournament/NAME/debrief`.
 * @typedef {object} Debrief
 * @property {boolean} is_finished
 * @property {Opening[]} openings One for each number that can be guessed.
 * @property {[accuracy: number, wins: number][]} entrants In order of accuracy, in millionths.
 * @property {Band | null} flawless Null if entrants had different rounds to play.
 * @property {Mistake[]} mistakes The costliest first.
 * @property {Total[]} totals One for each game that was played.
 * @property {Wagers[]} wagers At the start, and after each round. Empty if nothing was wagered.
 */

/** @typedef {{guess: number, chance: number, times: number}} Opening */
/** @typedef {Luck & {wins_given_away: number}} Total */

/**
 * The whole class's wagers up to the end of one round.
 * @typedef {object} Wagers
 * @property {number} wagered
 * @property {number} profit
 * @property {number} expected_profit
 * @property {number} margin How far luck moves the profit from that, about 19 times in 20.
 */

/**
 * @typedef {{kind: "guess", attempt: number, low: number, high: number, made: number,
 *     best_low: number, best_high: number}
 *   | {kind: "call", round: number, number: number, made: string, best: string}} Position
 */

/**
 * @typedef {Position & {game: string, chance: number, best_chance: number, why: string,
 *   times: number}} Mistake
 */

export {};
