//! Events as text for people: the prompts, and which part of this layer words each event.

use super::screen::{BAD, CHAT, GOOD, NEWS, PLAIN, Screen};
use super::words::{count, time};
use super::{
    admin, contests, games, homework, marks, menu, puzzles, refusals, remarks, reports, review,
    room, standings, tables, tournament_list,
};

use crate::model::{PlainText, Refusal};
use crate::session::{Asking, Cause, Event, Login, Prompt};

pub(super) fn write(screen: &mut Screen, event: &Event) {
    match event {
        Event::Prompt(asking) => before_prompt(screen, asking),
        // The worksheet's short re-prompts say all that these need.
        Event::Error(Refusal::NotOnMenu | Refusal::BadGuess { .. } | Refusal::BadCall) => {}
        Event::Error(refusal) => screen.prose(BAD, &refusals::message(refusal)),
        Event::Info(info) => screen.prose(PLAIN, &remarks::info(info)),
        Event::Closed(reason) => screen.prose(PLAIN, remarks::closed(*reason)),
        Event::Notice(notice) if notice.is_chat() => screen.message(CHAT, &remarks::notice(notice)),
        Event::Notice(notice) => screen.prose(NEWS, &remarks::notice(notice)),
        Event::Told { to, text } => screen.message(CHAT, &format!("[tell to {to}] {text}")),

        Event::Welcome { server, online } => {
            screen.line(format_args!("Welcome to {server}! {} online.", count(*online, "player")));
        }
        Event::LoggedIn { name, kind, .. } => match kind {
            Login::New => screen.styled(GOOD, format_args!("Welcome, {name}!")),
            Login::Back => screen.styled(GOOD, format_args!("Welcome back, {name}!")),
            Login::Guest { may_sign_up } => {
                screen.line(format_args!(
                    "Welcome, {name}! A guest's games are not saved or ranked."
                ));
                screen.line(if *may_sign_up {
                    "For an account, type at any time: create NAME PASSWORD"
                } else {
                    "To log in, type at any time: connect NAME PASSWORD"
                });
            }
        },
        Event::Mode(_) => screen.line("Output is text."),
        Event::Color(true) => screen.styled(GOOD, "Colour is on."),
        Event::Color(false) => screen.line("Colour is off."),

        Event::Menu(shown) => menu::menu(screen, shown),
        Event::Homework(open) => homework::table(screen, open),
        Event::ClassProgress(class) => homework::class_progress(screen, class),
        Event::AttemptStarted(start) => homework::started(screen, start),
        Event::Source(source) => String::from_utf8_lossy(&source.bytes)
            .lines()
            .for_each(|line| screen.line(PlainText::with_its_indent(line))),
        Event::AttemptOver(result) => homework::over(screen, result),
        Event::Statistics { tally, bank } => menu::statistics(screen, *tally, *bank),
        Event::StatisticsReset => {
            screen.line("Statistics Reset!");
            screen.line("Your bank and your leaderboard record stay as they are.");
        }
        Event::Rules(game) => menu::rules(screen, *game),
        Event::Puzzles(records) => puzzles::list(screen, records),
        Event::GameStarted(game) => games::started(screen, *game),
        Event::GameResumed { game, steps } => games::resumed(screen, *game, steps),
        Event::Step(step) => games::step(screen, step),
        Event::GameOver { game, outcome, secret, accuracy, .. } => {
            games::over(screen, *outcome, *secret);
            if let Some(accuracy) = accuracy.filter(|_| !game.is_on_the_worksheet()) {
                puzzles::accuracy(screen, accuracy);
            }
        }
        Event::RankChanged(movement) => screen.line(room::movement(movement)),
        Event::Balance(balance) => screen.line(format_args!("Balance: {balance}")),
        Event::WagerPlaced(wager) => screen.line(format_args!("Playing one game for {wager}.")),
        Event::WageringOver(tally) => menu::sitting_over(screen, *tally),

        Event::Help(commands, games) => reports::help(screen, commands, games),
        Event::Script(script) => {
            script.source.lines().for_each(|line| screen.line(PlainText::with_its_indent(line)))
        }
        Event::Leaderboard { board, page, reader } => {
            reports::leaderboard(screen, *board, page, reader.as_ref());
        }
        Event::Stats(stats) => reports::stats(screen, stats),
        Event::Who(page) => reports::who(screen, page),
        Event::Review(game) => review::review(screen, game),
        Event::Rounds(past) => marks::rounds(screen, past),
        Event::Marks(own) => marks::marks(screen, own),
        Event::Odds(seen) => reports::odds(screen, seen),
        Event::Admin(reply) => admin::reply(screen, reply),

        Event::Paired(table, clock) => tables::paired(screen, table, *clock),
        Event::MoveWarning(remaining) => {
            screen.styled(NEWS, format_args!("{} left for your move!", time(*remaining)))
        }
        Event::TableOver { table, result, is_duel } => {
            tables::over(screen, table, result, *is_duel)
        }
        Event::GamesInPlay(in_play) => tables::list(screen, in_play),
        Event::Watched { table, moves_seen } => tables::watched(screen, table, *moves_seen),

        Event::Tournaments(summaries) => tournament_list::list(screen, summaries),
        Event::Joined { tournament, fairness_hash } => {
            contests::joined(screen, tournament, fairness_hash)
        }
        Event::Standings(table) | Event::TournamentFinished(table) => {
            standings::standings(screen, table)
        }
        Event::TournamentStarting { contest, progress, opponent, fairness_hash } => {
            contests::starting(screen, contest, progress, opponent.as_ref(), fairness_hash);
        }
        Event::RoundOpened(opening) => contests::round_opened(screen, opening),
        Event::RoundWarning(remaining) => contests::warning(screen, *remaining),
        Event::RoundExtended(remaining) => contests::extended(screen, *remaining),
        Event::SectionStandings(contest, sections) => {
            standings::sections(screen, contest, sections)
        }
        Event::RoundClosed { result, score, table } => {
            contests::round_closed(screen, *result, score.as_ref(), table)
        }
        Event::TournamentPaused(contest, reason) => contests::paused(screen, contest, *reason),
        Event::TournamentResumed(contest, remaining) => {
            contests::resumed(screen, contest, *remaining)
        }
        Event::TournamentLeft(contest, exit) => contests::left(screen, contest, *exit),
        Event::TournamentCancelled(contest) => contests::cancelled(screen, contest),
    }
}

fn before_prompt(screen: &mut Screen, Asking { prompt, cause, .. }: &Asking) {
    if let Prompt::Turn(turn) = prompt {
        for line in games::wording(turn).position() {
            screen.line(line);
        }
    }
    if let (Prompt::Opponent(waiting), Cause::Reply | Cause::Unasked) = (prompt, cause) {
        tables::waiting(screen, &waiting.0, waiting.1.as_ref());
    }
    if *cause == Cause::Repeat && (prompt.is_in_game() || prompt.is_secret()) {
        screen.line("(Anything you had begun to type is still there.)");
    }
}

/// These are the interface: scripts wait for them.
pub(super) fn write_prompt(screen: &mut Screen, asking: &Asking) {
    let is_retry = asking.cause == Cause::Retry;
    match &asking.prompt {
        Prompt::Name => screen.raw("Name (Enter to play as a guest): "),
        Prompt::Password => screen.raw("Password: "),
        Prompt::NewPassword => screen.raw("Choose a password: "),
        Prompt::RepeatPassword => screen.raw("Repeat the password: "),
        Prompt::OldPassword => screen.raw("Old password: "),
        Prompt::SignupCode => screen.raw("Sign-up code: "),
        Prompt::SignupAnswer(question) => screen.part(format_args!("{question}: ")),
        Prompt::AdminKey => screen.raw("Admin key: "),
        Prompt::Menu if is_retry => screen.raw("Enter an item on the Menu: "),
        Prompt::Menu => screen.raw("> "),
        Prompt::Turn(turn) => screen.raw(&games::wording(turn).prompt(is_retry)),
        Prompt::Wager { .. } => screen.raw("Wager (0 to stop): "),
        Prompt::Opponent(_) => screen.raw("opponent> "),
        Prompt::Watching => screen.raw("watching> "),
        Prompt::Tournament => screen.raw("tournament> "),
        Prompt::Begin { .. } => screen.raw("Press Enter to begin: "),
    }
}
