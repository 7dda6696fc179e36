//! From a session's events to the protocol's.

use super::contests::{MatchShape, TableShape};
use super::events::{WireEvent as Wire, WirePrompt};
use super::homework::StuckShape;
use super::marks::{MarksShape, RoundsShape};
use super::register::{MessageShape, RegisterShape};
use super::reports::{
    CommandShape, OddsShape, PresenceShape, PuzzleShape, ReviewShape, StatsShape, StatusShape,
};
use super::{LeaderboardShape, PageShape, SectionsShape, TableOverShape, TournamentList, millis};
use crate::admin::AdminReply;
use crate::games::{Side, Step};
use crate::hall::Movement;
use crate::model::{Name, Notice, Title};
use crate::render::{admin, headline, menu, refusals, remarks};
use crate::session::{Cause, Event, Login, Prompt};

impl<'a> From<&'a Event> for Wire<'a> {
    fn from(event: &'a Event) -> Self {
        match event {
            Event::Prompt(asking) => Wire::Prompt {
                prompt: prompt(&asking.prompt),
                unasked: asking.cause == Cause::Unasked,
            },
            Event::Closed(reason) => {
                Wire::Closed { reason: reason.into(), message: remarks::closed(*reason) }
            }
            Event::Error(refusal) => {
                Wire::Error { code: refusal.into(), message: refusals::message(refusal) }
            }
            Event::Info(info) => Wire::Info { code: info.into(), message: remarks::info(info) },
            Event::Notice(news) => notice(news),
            Event::Admin(reply) => admin_reply(reply),

            Event::Welcome { server, online } => {
                Wire::Welcome { server: server.as_str(), online: *online }
            }
            Event::LoggedIn { name, kind, .. } => Wire::LoggedIn {
                name: name.as_str(),
                guest: matches!(kind, Login::Guest { .. }),
                new: *kind == Login::New,
            },
            Event::Mode(mode) => Wire::Mode { mode: mode.into() },
            Event::Color(on) => Wire::Color { on: *on },
            Event::Script(script) => {
                Wire::Script { game: script.name, version: &script.version, source: &script.source }
            }
            Event::Help(commands, _) => {
                Wire::Help { commands: commands.iter().copied().map(CommandShape::new).collect() }
            }
            Event::Menu(menu) => Wire::Menu {
                joinable: menu.joinable.iter().map(Title::as_str).collect(),
                entered: menu.entered.as_ref().map(Title::as_str),
                homework: menu.homework.iter().map(|one| one.name.as_str()).collect(),
                news: menu.news.iter().map(headline).collect(),
            },
            Event::Homework(open) => {
                Wire::Homework { homework: open.iter().map(Into::into).collect() }
            }
            Event::ClassProgress(class) => Wire::HomeworkProgress {
                assignment: (&class.assignment).into(),
                students: class.students,
                tried: class.tried,
                solved: class.solved,
                stuck: class
                    .stuck
                    .iter()
                    .map(|(name, standing)| StuckShape {
                        name: name.clone(),
                        best: standing.best.map(|best| best.0),
                        attempts_left: standing.attempts_left(),
                    })
                    .collect(),
                not_begun: &class.not_begun,
                extended: class.extended.iter().map(|(name, _)| name.as_str()).collect(),
            },
            Event::AttemptStarted(start) => Wire::AttemptStarted {
                assignment: (&start.assignment).into(),
                attempt: start.assignment.standing.used,
                round: start.round,
                continued: start.is_continued,
                most_possible: start.most_possible.0,
                fairness_hash: &start.fairness_hash,
            },
            Event::AttemptOver(result) => Wire::AttemptOver {
                assignment: (&result.assignment).into(),
                attempt: result.assignment.standing.used,
                accuracy: result.totals.accuracy(&result.assignment.plan).0,
                wins: result.totals.wins,
                flawless: result.totals.flawless,
                score: result.totals.score(&result.assignment.plan).0,
            },
            Event::Source(source) => Wire::Source {
                language: source.language.into(),
                source: String::from_utf8_lossy(&source.bytes).into_owned(),
            },
            Event::Statistics { tally, bank } => {
                Wire::Statistics { wins: tally.wins, losses: tally.losses, bank: bank.cents() }
            }
            Event::StatisticsReset => Wire::StatisticsReset,
            Event::Rules(game) => Wire::Rules { text: menu::rules_text(*game) },
            Event::Puzzles(records) => Wire::Puzzles {
                puzzles: records
                    .iter()
                    .filter(|(game, _)| game.is_puzzle())
                    .map(PuzzleShape::new)
                    .collect(),
                for_two: records
                    .iter()
                    .filter(|(game, _)| game.is_for_two())
                    .map(|(game, _)| game.name())
                    .collect(),
            },

            Event::GameStarted(game) => Wire::GameStarted { game: game.into() },
            Event::GameResumed { game, steps } => Wire::GameResumed {
                game: game.into(),
                steps: steps.iter().map(Wire::from).collect(),
            },
            Event::Step(seen) => seen.into(),
            Event::GameOver { game, outcome, secret, accuracy, is_flawless } => Wire::GameOver {
                flawless: *is_flawless,
                game: game.into(),
                outcome: outcome.into(),
                secret: *secret,
                accuracy: accuracy.map(|accuracy| accuracy.0),
            },
            Event::RankChanged(Movement { from, to, next }) => Wire::RankChanged {
                from: *from,
                to: *to,
                next: next.as_ref().map(|(name, _)| name.as_str()),
                next_wins: next.as_ref().map(|&(_, wins)| wins),
            },
            Event::Balance(balance) => Wire::Balance { balance: balance.cents() },
            Event::WagerPlaced(wager) => Wire::WagerPlaced { wager: wager.cents() },
            Event::WageringOver(tally) => Wire::SittingOver((*tally).into()),

            Event::Leaderboard { board, page, .. } => {
                Wire::Leaderboard(LeaderboardShape::new(*board, page))
            }
            Event::Stats(stats) => Wire::Stats(StatsShape::new(stats)),
            Event::Who(page) => Wire::Who(PageShape::new(page, PresenceShape::new)),
            Event::Review(game) => Wire::Review(ReviewShape::new(game)),
            Event::Rounds(past) => Wire::Rounds(RoundsShape::new(past)),
            Event::Marks(marks) => Wire::Marks(MarksShape::new(marks)),
            Event::Odds(seen) => Wire::Odds { games: OddsShape::for_each_game(seen) },
            Event::Told { to, text } => Wire::Told { to: to.as_str(), text: text.as_str() },

            Event::Paired(table, clock) => Wire::Paired {
                game: table.game.kind().name(),
                opponent: table.names[1].as_str(),
                you_start: table.game.side() == Side::First,
                clock_ms: millis(*clock),
            },
            Event::MoveWarning(remaining) => Wire::MoveWarning { remaining_ms: millis(*remaining) },
            Event::TableOver { table, result, is_duel } => {
                Wire::TableOver(TableOverShape::new(table, result, *is_duel))
            }
            Event::GamesInPlay(tables) => {
                Wire::GamesInPlay { games: tables.iter().map(Into::into).collect() }
            }
            Event::Watched { table, .. } => Wire::Watched(table.as_ref().into()),

            Event::Tournaments(summaries) => Wire::Tournaments(TournamentList::new(summaries)),
            Event::Joined { tournament, fairness_hash } => {
                Wire::Joined { summary: tournament.as_ref().into(), fairness_hash }
            }
            Event::Standings(table) => Wire::Standings(TableShape::new(table)),
            Event::TournamentStarting { contest, progress, opponent, fairness_hash } => {
                Wire::TournamentStarting {
                    contest: contest.into(),
                    progress: progress.as_ref().into(),
                    opponent: opponent.as_ref().map(Name::as_str),
                    fairness_hash,
                }
            }
            Event::RoundOpened(opening) => Wire::RoundOpened {
                contest: (&opening.contest).into(),
                progress: (&opening.progress).into(),
                game: opening.game.into(),
                opponent: opening.opponent.as_ref().map(Name::as_str),
                bye: opening.is_bye,
            },
            Event::RoundWarning(remaining) => {
                Wire::RoundWarning { remaining_ms: millis(*remaining) }
            }
            Event::RoundExtended(remaining) => {
                Wire::RoundExtended { remaining_ms: millis(*remaining) }
            }
            Event::SectionStandings(contest, sections) => Wire::SectionStandings {
                name: contest.title.as_str(),
                sections: SectionsShape::new(sections),
            },
            Event::RoundClosed { result, score, table } => Wire::RoundClosed {
                table: TableShape::new(table),
                result: result.map(Into::into),
                match_score: score.as_ref().map(MatchShape::new),
            },
            Event::TournamentPaused(contest, reason) => Wire::TournamentPaused {
                name: contest.title.as_str(),
                duel: contest.is_duel,
                reason: reason.into(),
            },
            Event::TournamentResumed(contest, remaining) => Wire::TournamentResumed {
                name: contest.title.as_str(),
                duel: contest.is_duel,
                remaining_ms: millis(*remaining),
            },
            Event::TournamentLeft(contest, exit) => Wire::TournamentLeft {
                name: contest.title.as_str(),
                duel: contest.is_duel,
                reason: exit.into(),
            },
            Event::TournamentFinished(table) => Wire::TournamentFinished(TableShape::new(table)),
            Event::TournamentCancelled(contest) => Wire::TournamentCancelled(contest.into()),
        }
    }
}

fn prompt(prompt: &Prompt) -> WirePrompt<'_> {
    match *prompt {
        Prompt::Name => WirePrompt::Name,
        Prompt::Password => WirePrompt::Password,
        Prompt::NewPassword => WirePrompt::NewPassword,
        Prompt::RepeatPassword => WirePrompt::RepeatPassword,
        Prompt::OldPassword => WirePrompt::OldPassword,
        Prompt::SignupCode => WirePrompt::SignupCode,
        Prompt::SignupAnswer(ref asked) => WirePrompt::SignupAnswer { question: asked.as_str() },
        Prompt::AdminKey => WirePrompt::AdminKey,
        Prompt::Menu => WirePrompt::Menu,
        Prompt::Turn(ref turn) => WirePrompt::Turn(turn.into()),
        Prompt::Wager { balance, minimum } => {
            WirePrompt::Wager { balance: balance.cents(), minimum: minimum.cents() }
        }
        Prompt::Opponent(ref waiting) => WirePrompt::Opponent { opponent: waiting.0.as_str() },
        Prompt::Watching => WirePrompt::Watching,
        Prompt::Tournament => WirePrompt::Tournament,
        Prompt::Begin { round, game } => WirePrompt::Begin { round, game: game.into() },
    }
}

impl From<&Step> for Wire<'_> {
    fn from(step: &Step) -> Self {
        match *step {
            Step::Hint { guess, hint, low, high } => {
                Wire::Hint { guess, hint: hint.into(), low, high }
            }
            Step::Next { from, call, number, correct } => {
                Wire::Next { from, call: call.into(), number, correct }
            }
            Step::Dice { wager, dice, won, chips } => Wire::Dice { wager, dice, won, chips },
            Step::Moved { made, is_own, ref said } => {
                Wire::Moved { made, yours: is_own, say: said.as_ref().map(ToString::to_string) }
            }
            Step::Pair { face } => Wire::Pair { face },
            Step::Roll { count, face, point } => Wire::Roll { roll: count, face, point },
        }
    }
}

fn notice(notice: &Notice) -> Wire<'_> {
    match notice {
        Notice::Chat { from, text } => Wire::Chat { from: from.as_str(), text: text.as_str() },
        Notice::Tell { from, text } => Wire::Tell { from: from.as_str(), text: text.as_str() },
        Notice::Announcement(text) => Wire::Announcement { text: text.as_str() },
        Notice::Skipped(count) => Wire::Skipped { count: *count },
        Notice::TournamentCreated(title) => Wire::TournamentCreated { name: title.as_str() },
        Notice::Challenged { by, game } => {
            Wire::Challenged { by: by.as_str(), game: game.map(Into::into) }
        }
        Notice::ChallengeEnded { with, reason } => {
            Wire::ChallengeEnded { with: with.as_str(), reason: reason.into() }
        }
        Notice::OpponentLeft(name) => Wire::OpponentLeft { name: name.as_str() },
        Notice::Renamed(name) => Wire::Renamed { name: name.as_str() },
        Notice::NewSeason { name, game_voided } => {
            Wire::NewSeason { name: name.as_str(), game_voided: *game_voided }
        }
    }
}

fn admin_reply(reply: &AdminReply) -> Wire<'_> {
    match reply {
        AdminReply::Done(done) => {
            Wire::Info { code: done.into(), message: admin::confirmation(done) }
        }
        AdminReply::Status(status) => Wire::Status(StatusShape::new(status)),
        AdminReply::Tournament(summary)
        | AdminReply::TournamentCreated(summary, _)
        | AdminReply::TournamentSet(summary, _) => Wire::TournamentState(summary.into()),
        AdminReply::Accounts(register) => Wire::Accounts(RegisterShape::new(register)),
        AdminReply::Messages { name, messages } => Wire::Messages {
            name: name.as_str(),
            messages: messages.iter().map(MessageShape::new).collect(),
        },
        AdminReply::TemporaryPassword { name, password } => {
            Wire::TemporaryPassword { name: name.as_str(), password: password.reveal() }
        }
        AdminReply::Csv(exported) => Wire::Export { csv: &exported.text, note: &exported.note },
        AdminReply::Staff(names) => Wire::Staff { names: names.iter().map(Name::as_str).collect() },
    }
}
