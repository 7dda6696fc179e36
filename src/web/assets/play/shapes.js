// The types of what the server sends. The page never loads this file: it is for the type checker.
// The messages mirror `web/play/messages.rs`, and the events are those of docs/bots.md.

/**
 * @typedef {{type: "answer", question: number, text: string}
 *   | {type: "command", text: string}
 *   | {type: "resume", token: string}
 *   | {type: "log_out"}
 *   | {type: "ping"}} FromPage
 *
 * @typedef {Frame | {type: "stale"} | {type: "pong"} | {type: "turned_away", message: string}} ToPage
 *
 * @typedef {object} Frame
 * @property {"frame"} type
 * @property {boolean} is_reply
 * @property {Said[]} said
 * @property {Question | null} question
 * @property {string | null} token
 *
 * @typedef {{event: GameEvent, text: string}} Said
 *
 * @typedef {object} Question
 * @property {number} number
 * @property {Prompt} event
 * @property {string} text
 * @property {boolean} is_form
 * @property {boolean} is_secret
 */

/**
 * @typedef {{prompt: "name" | "password" | "new_password" | "repeat_password" | "old_password"}
 *   | {prompt: "signup_code" | "signup_answer" | "admin_key" | "menu" | "point" | "tournament"}
 *   | {prompt: "guess", attempt: number, low: number, high: number}
 *   | {prompt: "highlow", round: number, number: number}
 *   | {prompt: "wager", balance: Cents, minimum: Cents}
 *   | {prompt: "begin", round: number, game: string}} Prompt
 *
 * @typedef {number} Cents
 * @typedef {number} Millionths
 * @typedef {{wins: number, losses: number}} Tally
 */

/**
 * @template Row
 * @typedef {{page: number, pages: number, total: number, rows: Row[], own: Row | null}} Page
 */

/**
 * @typedef {{type: "hint", guess: number, hint: "too_small" | "too_big" | "correct"}} Hint
 * @typedef {{type: "next", from: number, call: string, number: number, correct: boolean}} Next
 * @typedef {Hint | Next | {type: "pair", face: number} | {type: "roll", face: number}} Step
 *
 * @typedef {object} Progress
 * @property {string} format
 * @property {"open" | "running" | "finished" | "cancelled"} state
 * @property {string | null} paused
 * @property {number} entrants
 * @property {number | null} round
 * @property {boolean} round_open
 * @property {number} rounds_closed
 * @property {number} rounds
 * @property {number | null} remaining_ms
 *
 * @typedef {{name: string, duel: boolean}} Label
 * @typedef {Progress & {name: string, games: string[], clock_ms: number}} Summary
 *
 * @typedef {object} Standing
 * @property {number} place
 * @property {string} name
 * @property {number} wins
 * @property {Millionths} given_away
 * @property {Millionths | null} accuracy
 * @property {number} time_ms
 * @property {number} time_per_move_ms
 * @property {Cents | null} chips
 * @property {boolean} bot
 * @property {string | null} out
 *
 * @typedef {Label & Progress & Page<Standing>
 *   & {place: number | null, seed: string | null, rank: "wins" | "skill", speed: boolean}} Standings
 *
 * @typedef {object} Match
 * @property {string} opponent
 * @property {number} wins
 * @property {number} their_wins
 * @property {Millionths | null} accuracy
 * @property {Millionths | null} their_accuracy
 * @property {boolean | null} won
 *
 * @typedef {{place: number, section: string, entrants: number, mean: number}} SectionRow
 * @typedef {{name: string, measure: string, rows: SectionRow[]}} Sections
 *
 * @typedef {{rank: number, name: string}
 *   & (Tally | {profit: Cents} | {accuracy: Millionths, games: number})} BoardRow
 * @typedef {{board: string} & Page<BoardRow>} Leaderboard
 * @typedef {Page<{name: string, activity: string}>} Who
 *
 * @typedef {object} Stats
 * @property {string} name
 * @property {string} season
 * @property {Record<string, Tally>} games
 * @property {Cents} bank
 * @property {Cents} profit
 * @property {Millionths | null} skill
 * @property {Record<string, number>} ranks
 * @property {{name: string, place: number, entrants: number}[]} tournaments
 * @property {string | null} signup_answer
 *
 * @typedef {object} ReviewedMove
 * @property {string} move
 * @property {{low: number, high: number} | {call: string}} best
 * @property {Millionths} chance
 * @property {Millionths} best_chance
 * @property {Millionths} given_away
 * @property {string} why
 *
 * @typedef {object} Review
 * @property {string} game
 * @property {string} outcome
 * @property {Millionths} given_away
 * @property {Millionths | null} accuracy
 * @property {ReviewedMove[]} moves
 */

/**
 * The events that the page has a picture for. Any other is shown as its text.
 * @typedef {Step
 *   | {type: "closed", reason: string, message: string}
 *   | {type: "error", code: string, message: string}
 *   | {type: "info", code: string, message: string}
 *   | {type: "welcome" | "statistics_reset" | "rules" | "round_warning"}
 *   | {type: "logged_in", name: string, guest: boolean}
 *   | {type: "help", commands: {name: string, usage: string, summary: string}[]}
 *   | {type: "menu", joinable: string[], entered: string | null}
 *   | {type: "statistics", bank: Cents} & Tally
 *   | {type: "game_started", game: string}
 *   | {type: "game_resumed", game: string, steps: Step[]}
 *   | {type: "game_over", game: string, outcome: "won" | "lost", secret: number | null}
 *   | {type: "balance", balance: Cents}
 *   | {type: "wager_placed", wager: Cents}
 *   | {type: "sitting_over"} & Tally
 *   | {type: "leaderboard"} & Leaderboard
 *   | {type: "stats"} & Stats
 *   | {type: "who"} & Who
 *   | {type: "review"} & Review
 *   | {type: "odds", games: ({game: string, best_play: Millionths} & Tally)[]}
 *   | {type: "chat", from: string, text: string}
 *   | {type: "tell", from: string, text: string}
 *   | {type: "told", to: string, text: string}
 *   | {type: "announcement", text: string}
 *   | {type: "skipped"}
 *   | {type: "renamed", name: string}
 *   | {type: "section_standings"} & Sections
 *   | {type: "new_season", game_voided: boolean}
 *   | {type: "challenged", by: string, game: string | null}
 *   | {type: "challenge_ended", with: string}
 *   | {type: "tournament_created", name: string}
 *   | {type: "tournaments", tournaments: Summary[]}
 *   | {type: "joined"} & Summary
 *   | {type: "standings"} & Standings
 *   | {type: "tournament_finished"} & Standings
 *   | {type: "tournament_starting", opponent: string | null, fairness_hash: string}
 *     & Label & Progress
 *   | {type: "round_opened", opponent: string | null, bye: boolean} & Label & Progress
 *   | {type: "round_closed", result: string | null, match: Match | null} & Standings
 *   | {type: "round_extended" | "tournament_resumed", remaining_ms: number}
 *   | {type: "tournament_paused", reason: string}
 *   | {type: "tournament_left", reason: string} & Label
 *   | {type: "tournament_cancelled"} & Label} GameEvent
 */

export {};
