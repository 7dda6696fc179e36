//! Events as JSON. Every field is written out here, apart from the types behind it, because these
//! shapes are a promise to bots: fields may be added, but none is changed or taken away.

mod shapes;

use serde_json::{Value, json};
pub(crate) use shapes::{board_page, results, summary};
use strum::VariantArray;

use self::shapes::{decision, millis, page, presence, progress, standing, tally, word};
use super::{games, refusals, remarks};
use crate::games::{Step, Turn};
use crate::hall::{PlayerStats, Status};
use crate::model::{GameKind, Notice, Title};
use crate::session::{Asking, Cause, Command, Event, Label, Login, Opening, Prompt, Table};
use crate::tournament::MatchScore;

/// `None` for a prompt that is only repeated, which a program does not need.
pub(crate) fn event(event: &Event) -> Option<Value> {
    let (kind, fields) = match event {
        Event::Prompt(Asking { cause: Cause::Repeat, .. }) => return None,
        Event::Step(seen) => return Some(step(*seen)),
        Event::Notice(news) => (word(&**news), notice(news)),
        _ => (word(event), fields(event)),
    };
    Some(merge(json!({ "type": kind }), fields))
}

/// The fields of `first`, then those of `second`.
pub(crate) fn merge(mut first: Value, second: Value) -> Value {
    if let (Value::Object(first), Value::Object(second)) = (&mut first, second) {
        first.extend(second);
    }
    first
}

fn fields(event: &Event) -> Value {
    match event {
        Event::Step(_) | Event::Notice(_) | Event::StatisticsReset => json!({}),
        Event::Prompt(asking) => {
            merge(prompt(&asking.prompt), json!({ "unasked": asking.cause == Cause::Unasked }))
        }
        Event::Closed(reason) => {
            json!({ "reason": word(reason), "message": remarks::closed(*reason) })
        }
        Event::Error(refusal) => {
            json!({ "code": word(refusal), "message": refusals::message(refusal) })
        }
        Event::Info(info) => json!({ "code": word(info), "message": remarks::info(info) }),

        Event::Welcome { server, online } => json!({ "server": server.as_str(), "online": online }),
        Event::LoggedIn { name, kind, .. } => {
            json!({ "name": name.as_str(), "guest": *kind == Login::Guest, "new": *kind == Login::New })
        }
        Event::Mode(mode) => json!({ "mode": word(mode) }),
        Event::Color(on) => json!({ "on": on }),
        Event::Help(commands) => {
            json!({ "commands": Value::from_iter(commands.iter().copied().map(command)) })
        }
        Event::Menu { joinable, entered } => json!({
            "joinable": Value::from_iter(joinable.iter().map(Title::as_str)),
            "entered": entered.as_ref().map(Title::as_str),
        }),
        Event::Statistics { tally: games, bank } => {
            merge(tally(*games), json!({ "bank": bank.cents() }))
        }
        Event::Rules => json!({ "text": games::rules_text() }),

        Event::GameStarted(game) => json!({ "game": word(game) }),
        Event::GameResumed { game, steps } => {
            let steps = steps.iter().copied().map(step);
            json!({ "game": word(game), "steps": Value::from_iter(steps) })
        }
        Event::GameOver { game, outcome, secret } => {
            json!({ "game": word(game), "outcome": word(outcome), "secret": secret })
        }
        Event::Balance(balance) => json!({ "balance": balance.cents() }),
        Event::WagerPlaced(wager) => json!({ "wager": wager.cents() }),
        Event::SittingOver(games) => tally(*games),

        Event::Leaderboard { board, page, .. } => board_page(*board, page),
        Event::Stats(player) => stats(player),
        Event::Who(online) => page(online, presence),
        Event::Review(game) => json!({
            "game": word(game.kind()),
            "outcome": game.outcome().map_or("forfeited", word),
            "given_away": game.given_away().0,
            "moves": Value::from_iter(game.decisions().iter().map(decision)),
        }),
        Event::Odds(seen) => {
            let each = GameKind::VARIANTS.iter().map(|&game| {
                let exact =
                    json!({ "game": word(game), "best_play": game.best_odds().millionths().0 });
                merge(exact, tally(seen[game]))
            });
            json!({ "games": Value::from_iter(each) })
        }
        Event::Told { to, text } => json!({ "to": to.as_str(), "text": text.as_str() }),

        Event::Tournaments(all) => {
            json!({ "tournaments": Value::from_iter(all.iter().map(summary)) })
        }
        Event::TournamentState(tournament) => summary(tournament),
        Event::Joined { tournament, fairness_hash } => {
            merge(summary(tournament), json!({ "fairness_hash": fairness_hash }))
        }
        Event::Standings(rows) | Event::TournamentFinished(rows) => table(rows),
        Event::RoundClosed { result, score, table: rows } => {
            let score = score.as_ref().map(match_score);
            merge(table(rows), json!({ "result": result.map(word), "match": score }))
        }
        Event::TournamentStarting { contest, progress: now, opponent, fairness_hash } => {
            let opponent = opponent.as_ref().map(ToString::to_string);
            let own = json!({ "opponent": opponent, "fairness_hash": fairness_hash });
            about(contest, merge(progress(now), own))
        }
        Event::RoundOpened(opening) => {
            let Opening { contest, progress: now, game, opponent, is_bye } = &**opening;
            let opponent = opponent.as_ref().map(ToString::to_string);
            let own = json!({ "game": word(game), "opponent": opponent, "bye": is_bye });
            about(contest, merge(progress(now), own))
        }
        Event::RoundWarning(remaining) => json!({ "remaining_ms": millis(*remaining) }),
        Event::TournamentPaused(contest, reason) => {
            about(contest, json!({ "reason": word(reason) }))
        }
        Event::TournamentResumed(contest, left) => {
            about(contest, json!({ "remaining_ms": millis(*left) }))
        }
        Event::TournamentLeft(contest, exit) => about(contest, json!({ "reason": word(exit) })),
        Event::TournamentCancelled(contest) => about(contest, json!({})),

        Event::Status(server) => status(server),
        Event::TemporaryPassword { name, password } => {
            json!({ "name": name.as_str(), "password": password.reveal() })
        }
        Event::Export(csv) => json!({ "csv": csv }),
    }
}

fn prompt(prompt: &Prompt) -> Value {
    match prompt {
        Prompt::Name => json!({ "prompt": "name" }),
        Prompt::Password => json!({ "prompt": "password" }),
        Prompt::NewPassword => json!({ "prompt": "new_password" }),
        Prompt::RepeatPassword => json!({ "prompt": "repeat_password" }),
        Prompt::OldPassword => json!({ "prompt": "old_password" }),
        Prompt::SignupCode => json!({ "prompt": "signup_code" }),
        Prompt::SignupAnswer(asked) => {
            json!({ "prompt": "signup_answer", "question": asked.as_str() })
        }
        Prompt::AdminKey => json!({ "prompt": "admin_key" }),
        Prompt::Menu => json!({ "prompt": "menu" }),
        Prompt::Turn(Turn::Guess { attempt, low, high }) => {
            json!({ "prompt": "guess", "attempt": attempt, "low": low, "high": high })
        }
        Prompt::Turn(Turn::Call { round, number }) => {
            json!({ "prompt": "highlow", "round": round, "number": number })
        }
        Prompt::Turn(Turn::Point) => json!({ "prompt": "point" }),
        Prompt::Wager { balance, minimum } => {
            json!({ "prompt": "wager", "balance": balance.cents(), "minimum": minimum.cents() })
        }
        Prompt::Tournament => json!({ "prompt": "tournament" }),
        Prompt::Begin { round, game } => {
            json!({ "prompt": "begin", "round": round, "game": word(game) })
        }
    }
}

fn step(step: Step) -> Value {
    match step {
        Step::Hint { guess, hint } => json!({ "type": "hint", "guess": guess, "hint": word(hint) }),
        Step::Next { from, call, number, correct } => {
            json!({ "type": "next", "from": from, "call": word(call), "number": number, "correct": correct })
        }
        Step::Pair { face } => json!({ "type": "pair", "face": face }),
        Step::Roll { count, face } => json!({ "type": "roll", "roll": count, "face": face }),
    }
}

fn notice(notice: &Notice) -> Value {
    match notice {
        Notice::Chat { from, text } | Notice::Tell { from, text } => {
            json!({ "from": from.as_str(), "text": text.as_str() })
        }
        Notice::Announcement(text) => json!({ "text": text.as_str() }),
        Notice::Skipped(count) => json!({ "count": count }),
        Notice::TournamentCreated(title) => json!({ "name": title.as_str() }),
        Notice::Challenged { by, game } => json!({ "by": by.as_str(), "game": game.map(word) }),
        Notice::ChallengeEnded { with, reason } => {
            json!({ "with": with.as_str(), "reason": word(reason) })
        }
        Notice::OpponentLeft(name) => json!({ "name": name.as_str() }),
        Notice::NewSeason { name, game_voided } => {
            json!({ "name": name.as_str(), "game_voided": game_voided })
        }
    }
}

fn command(command: &Command) -> Value {
    json!({ "name": command.name(), "usage": command.usage, "summary": command.summary })
}

fn match_score(MatchScore { opponent, wins, their_wins, won, .. }: &MatchScore) -> Value {
    json!({ "opponent": opponent.as_str(), "wins": wins, "their_wins": their_wins, "won": won })
}

fn about(contest: &Label, fields: Value) -> Value {
    merge(json!({ "name": contest.title.as_str(), "duel": contest.is_duel }), fields)
}

fn table(table: &Table) -> Value {
    let own = json!({ "place": table.own_row().map(|row| row.standing.place), "seed": table.seed });
    about(&table.contest, merge(merge(progress(&table.progress), page(&table.page, standing)), own))
}

fn stats(stats: &PlayerStats) -> Value {
    let record = &stats.record;
    let games = GameKind::VARIANTS.iter().map(|&game| (word(game), tally(record.played[game])));
    let places = stats.places.iter().map(|(title, place, entrants)| {
        json!({ "name": title.as_str(), "place": place, "entrants": entrants })
    });
    json!({
        "name": stats.name.as_str(),
        "season": stats.season.as_str(),
        "wins": record.played.total().wins,
        "losses": record.played.total().losses,
        "games": Value::from_iter(games),
        "bank": record.bank.cents(),
        "profit": record.profit().cents(),
        "ranks": Value::from_iter(stats.ranks.iter().map(|&(board, rank)| (board.word(), rank))),
        "tournaments": Value::from_iter(places),
        "signup_answer": stats.signup_answer.as_ref().map(ToString::to_string),
    })
}

fn status(status: &Status) -> Value {
    json!({
        "saving": status.can_save,
        "uptime_ms": millis(status.uptime),
        "season": status.season.as_str(),
        "games": status.games,
        "accounts": status.accounts,
        "online": status.online,
        "connections": status.connections,
        "chat": status.chat_is_on,
        "tournaments": Value::from_iter(status.tournaments.iter().map(summary)),
    })
}
