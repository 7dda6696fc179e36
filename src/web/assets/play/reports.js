// The replies that read better as a table or a picture than as lines of text.

/** @import { Content } from "../shared/dom.js" */
/** @import { WireEvent, Review, Decision, Marks, Stats, Tally } from "../shapes.js" */

import { element, playerName } from "../shared/dom.js";
import { chanceLine } from "../shared/live-game.js";
import { accuracy, count, money, ordinal, percent, percentWon } from "../shared/numbers.js";
import { withVariables } from "./dom.js";
import { gameEmblem } from "./game.js";
import { allGames, gameFacts, gameTitle, hall } from "./hall.js";
import { boardTable, sectionsTable, standingsTable, table } from "./tables.js";
import { gamesInPlay } from "./two-players.js";
import { capitalised, unwrapped } from "./words.js";

/** @type {Record<string, string>} */
const ACTIVITIES = {
  menu: "At the menu",
  tournament: "In a tournament",
  duel: "In a duel",
  homework: "Doing homework",
};
/** @type {Record<string, string>} */
const BOARD_TITLES = { wins: "Most wins", rate: "Win rate", bank: "Profit" };

/**
 * @param {WireEvent} event
 * @returns {Content[] | null} `null` if the event is best shown as its text.
 */
export function reportView(event) {
  switch (event.type) {
    case "leaderboard":
      return [
        heading(boardTitle(event.board), pageNote(event)),
        boardTable(event),
        boardRule(event.board),
      ];
    case "standings":
    case "tournament_finished":
      return [
        heading(event.duel ? "Duel" : event.name, `${standingsNote(event)} ${pageNote(event)}`),
        standingsTable(event),
        event.seed && element("p", "small", "Seed: ", element("code", "", event.seed)),
      ];
    case "section_standings":
      return [heading(event.name, "By section"), sectionsTable(event)];
    case "stats":
      return statsView(event);
    case "statistics":
      return [
        heading("Statistics", "Since your last reset"),
        tallyFigures(event, money(event.bank)),
      ];
    case "review":
      return reviewView(event);
    case "rules":
      return [heading("Rules"), ...allGames().map(({ word }) => rulesCard(word))];
    case "games_in_play":
      return [heading("Games in play"), ...gamesInPlay(event.games)];
    case "odds":
      return [
        heading("Odds", "The exact chance of a win with best play"),
        ...event.games.map(oddsRow),
      ];
    case "help":
      return [
        table(
          "Commands",
          [
            { title: "Command", kind: "prose", cell: (row) => element("code", "", row.usage) },
            { title: "Does", kind: "prose", cell: (row) => row.summary },
          ],
          event.commands,
        ),
      ];
    case "who":
      return [
        heading(`${count(event.total, "player")} online`, pageNote(event)),
        table(
          "Online",
          [
            { title: "Name", kind: "name", cell: (row) => playerName(row.name) },
            { title: "Now", cell: (row) => activity(row.activity) },
          ],
          event.rows,
        ),
      ];
    case "tournaments":
      if (event.tournaments.length === 0) return null;
      return [
        table(
          "Tournaments",
          [
            { title: "Name", kind: "name", cell: (row) => row.name },
            { title: "Format", cell: (row) => row.format },
            { title: "State", cell: (row) => (row.paused ? "paused" : row.state) },
            { title: "Joined", cell: (row) => String(row.entrants) },
          ],
          event.tournaments,
        ),
      ];
    default:
      return null;
  }
}

/** @param {string} word */
export function boardTitle(word) {
  return BOARD_TITLES[word] ?? gameFacts(word)?.title ?? capitalised(word);
}

/** @param {string} word */
export function boardRule(word) {
  return element("p", "small", hall.boards.find((board) => board.word === word)?.rule);
}

/** @param {{state: string, rounds_closed: number}} progress */
export function standingsNote(progress) {
  if (progress.state === "finished") return "Final standings.";
  if (progress.state === "open") return "Not started yet.";
  return `After ${count(progress.rounds_closed, "round")}.`;
}

/** @param {string} word */
export function activity(word) {
  return ACTIVITIES[word] ?? gameTitle(word);
}

/** @param {{page: number, pages: number}} page */
function pageNote({ page, pages }) {
  return pages > 1 ? `Page ${page} of ${pages}` : "";
}

/**
 * @param {Content} title
 * @param {string} [note]
 */
function heading(title, note) {
  return element("div", "", element("h2", "", title), note && element("p", "small", note));
}

/** @param {Record<string, string | false>} values Each under its label. */
function figures(values) {
  const tiles = Object.entries(values).map(
    ([label, value]) =>
      value && element("p", "", element("span", "small", label), element("b", "", value)),
  );
  return element("div", "figures", ...tiles);
}

/**
 * @param {Tally} tally
 * @param {string} bank
 */
function tallyFigures(tally, bank) {
  return figures({
    Wins: `${tally.wins}`,
    Losses: `${tally.losses}`,
    Won: percentWon(tally),
    Bank: bank,
  });
}

/**
 * @param {number} filled
 * @param {number} [lost] Drawn in red, after the filled part.
 */
function meter(filled, lost = 0) {
  const parts = [element("span", "filled"), element("span", "lost")];
  return withVariables(element("div", "meter", ...parts), {
    filled: filled / 1e6,
    lost: lost / 1e6,
  });
}

/**
 * @param {Content} label
 * @param {string} value
 * @param {...Content} below
 */
function meterRow(label, value, ...below) {
  const top = element("div", "row", element("span", "grow", label), element("b", "", value));
  return element("div", "meter-row", top, ...below);
}

/** @param {Stats} stats */
export function statsView(stats) {
  const games = Object.entries(stats.games).map(([word, { wins, losses }]) => {
    const played = Math.max(wins + losses, 1);
    const bar = meter((1e6 * wins) / played, (1e6 * losses) / played);
    return meterRow(gameTitle(word), `${wins} won, ${losses} lost`, bar);
  });
  /** @param {[string, number]} rank With no wins there is nothing to be first in. */
  const isWorthShowing = ([board]) =>
    (["wins", "rate"].includes(board) ? stats : stats.games[board])?.wins !== 0;
  const places = [
    ...Object.entries(stats.ranks)
      .filter(isWorthShowing)
      .map(([board, rank]) => `${boardTitle(board)}: ${ordinal(rank)}`),
    ...stats.tournaments.map((one) => `${one.name}: ${ordinal(one.place)} of ${one.entrants}`),
  ];
  return [
    heading(playerName(stats.name), `Season: ${stats.season}`),
    figures({
      Bank: money(stats.bank),
      Profit: money(stats.profit),
      Skill: stats.skill !== null && accuracy(stats.skill),
    }),
    ...games,
    places.length > 0 &&
      element("ul", "tags", ...places.map((place) => element("li", "tag", place))),
    stats.signup_answer && element("p", "small", `Sign-up answer: ${stats.signup_answer}`),
  ];
}

/** @param {Marks} marks */
export function marksView({ items }) {
  if (items.length === 0) return [];
  return [
    element("h3", "", "Marks"),
    table(
      "Marks",
      [
        { title: "Item", kind: "name", cell: (item) => item.name },
        { title: "Status", cell: (item) => item.status.replace("_", " ") },
        {
          title: "Score",
          cell: ({ score, best_so_far }) => {
            if (best_so_far !== null) return `${percent(best_so_far, 2)} so far`;
            return score === null ? "–" : percent(score, 2);
          },
        },
      ],
      items,
    ),
  ];
}

/** @param {Review} review */
function reviewView(review) {
  const outcome = review.outcome === "forfeited" ? "given up" : review.outcome;
  const title = heading("Review", `${gameTitle(review.game)}, ${outcome}`);
  if (gameFacts(review.game)?.has_decisions === false) {
    return [
      title,
      element("p", "empty", "No decision changes the odds of this game: it is all luck."),
    ];
  }
  if (review.chances.length > 0) {
    const line = chanceLine(review.chances, "Your chance");
    return [title, figures({ Accuracy: accuracy(review.accuracy) }), line, bothSides(review)];
  }
  const key = "Green is your chance of winning after each move. Red is what the move gave away.";
  return [
    title,
    figures({
      Accuracy: review.accuracy !== null && accuracy(review.accuracy),
      "Chance given away": percent(review.given_away),
    }),
    review.moves.length > 0 && element("p", "small", key),
    ...review.moves.map(reviewedMove),
  ];
}

/** @param {Review} review */
function bothSides({ both_sides, chances }) {
  return table(
    "Moves",
    [
      {
        title: "Move",
        kind: "name",
        cell: (row) => `${row.yours ? "You" : "Opponent"}: ${row.move}`,
      },
      {
        title: "Better",
        cell: (row) =>
          row.best_answer === row.move ? "" : element("span", "tag bad", row.best_answer),
      },
      { title: "Your chance", cell: (row) => percent(row.after) },
    ],
    both_sides.map((move, index) => ({ ...move, after: chances[index + 1] })),
  );
}

/** @param {Decision} move */
function reviewedMove({
  move,
  best,
  best_answer,
  chance,
  given_away,
  facing,
  why,
  explained,
  ruled_out,
}) {
  const better =
    "low" in best
      ? [...new Set([best.low, best.high])].join(" to ")
      : "call" in best
        ? best.call
        : best_answer;
  const verdict =
    given_away === 0
      ? element("span", "tag good", "best")
      : element("span", "tag bad", `best: ${better}`);
  const label = element("span", "", element("b", "move", capitalised(move)), verdict);
  return meterRow(
    label,
    percent(chance),
    meter(chance, given_away),
    given_away > 0 && element("p", "small", `Facing ${facing}`),
    ruled_out && element("p", "small", "The hints had already ruled this out."),
    explained && why && element("p", "small", why),
  );
}

/** @param {{game: string, best_play: number} & Tally} odds */
function oddsRow(odds) {
  const games = odds.wins + odds.losses;
  const seen = `Seen here: ${percentWon(odds)} of ${count(games, "game")}`;
  const note = element("p", "small", games > 0 ? seen : "Not played yet this season");
  return meterRow(gameTitle(odds.game), percent(odds.best_play), meter(odds.best_play), note);
}

/** @param {string} word */
function rulesCard(word) {
  const title = element("div", "row", element("h3", "grow", gameTitle(word)), gameEmblem(word));
  return element(
    "div",
    "card rules",
    title,
    element("p", "", unwrapped(gameFacts(word)?.rules ?? "")),
  );
}
