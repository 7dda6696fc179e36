//! The sentences that are the same in text and in JSON: remarks, notices and goodbyes.

use super::games::title;
use super::words::{count, time};
use crate::model::{ChallengeEnd, CloseReason, Notice, RUN_THAT_SOLVES, Rejection};
use crate::session::Info;
use crate::tournament::Phase;

pub(super) fn info(info: &Info) -> String {
    match info {
        Info::NameKnown => {
            "That name has an account. If it is yours, give its password. Enter goes back.".into()
        }
        Info::NameNew { is_encrypted: true } => "That name is new. Enter goes back.".into(),
        Info::NameNew { is_encrypted: false } => "That name is new. Enter goes back.\n\
            This connection is not encrypted: do not use a password from anywhere else."
            .into(),
        Info::AccountOffer { may_sign_up: false } => {
            "That needs an account. Type the name on your slip to log in.".into()
        }
        Info::AccountOffer { may_sign_up: true } => {
            "That needs an account. Type a name to make one, or to log in.".into()
        }
        Info::LoginSlowed => {
            "After 5 wrong passwords, tries at this name are checked one a second.".into()
        }
        Info::InputPaced { per_second } => {
            format!(
                "Your input is being slowed to {} a second. None is lost.",
                count(*per_second, "line")
            )
        }
        Info::Interrupted => "To disconnect, type \"quit\".".into(),
        Info::WentBack => "Going back.".into(),
        Info::PasswordChanged => "Your password is changed.".into(),
        Info::PasswordHasSpaces { name, words } => {
            let words = if *words == 2 { "two".to_owned() } else { words.to_string() };
            format!(
                "A name is one word, so yours is {name}, and your password is the {words} words \
                 after the name."
            )
        }
        Info::NoLongerOpen(title, phase) => match phase {
            Phase::Open => format!("Tournament {title} is no longer open to you."),
            Phase::Break | Phase::Round => {
                format!("Tournament {title} has started, and is closed to you.")
            }
            Phase::Finished => format!("Tournament {title} has finished."),
            Phase::Cancelled => format!("Tournament {title} is cancelled."),
        },
        Info::PlainDigits => "Type numbers with the digits 0 to 9.".into(),
        Info::NotAMove(typed) => format!("The {typed} was not taken as a move. It began the game."),
        Info::Quiet(true) => "Chat is hidden. \"quiet off\" shows it again.".into(),
        Info::Quiet(false) => "Chat is shown.".into(),

        Info::TryForfeit => "To give up this game, type \"forfeit\".".into(),
        Info::StillInGame => {
            "You are in a game. Finish it, or type \"forfeit\", to use the menu.".into()
        }
        Info::GameKept(resume) => {
            format!("Your game waits for {}. After that it counts as a loss.", time(*resume))
        }
        Info::ClockRuns => "The clock runs on while you are away. Log in again to play on.".into(),
        Info::GameParked => "Your casual game is parked until you are done.".into(),
        Info::GuestGameDropped => "The game that you began as a guest is dropped.".into(),
        Info::LostWhileAway(resume) => {
            format!("The game that you left waited for {}, then counted as a loss.", time(*resume))
        }
        Info::Unranked { per_day } => format!(
            "Only your first {} of a day count for the leaderboards.\n\
             Later ones still count in your statistics and your bank.",
            count(*per_day, "game")
        ),
        Info::AttemptRound { round, rounds } => format!("Game {round} of {rounds}."),
        Info::AttemptParked(title) => {
            format!("Your attempt is kept. To go on with it: attempt {title}")
        }
        Info::ShortMenu(true) => "The menu is one line. \"menu full\" restores it.".into(),
        Info::ShortMenu(false) => "The menu is in full.".into(),

        Info::DuelDecided(verdict) => super::room::verdict(verdict),
        Info::Solved(game) => format!(
            "That makes {RUN_THAT_SOLVES} perfect games in a row: you have solved {}!",
            title(*game)
        ),
        Info::BankEmpty => {
            "Your bank is empty. \"refill\" restores it, and counts against your profit.".into()
        }
        Info::Refilled(bank) => {
            format!("Your bank is refilled to {bank}, which counts against your profit.")
        }

        Info::ChallengeSent { to, expires } => {
            format!("You have challenged {to}, who has {} to answer.", time(*expires))
        }
        Info::WaitingForOpponent(game) => format!(
            "Waiting for someone else to type \"play {game}\". It will open here by itself.\n\
             To play the server instead: play {game} house, or play {game} easy"
        ),
        Info::NoLongerWaiting => "You are no longer waiting for an opponent.".into(),
        Info::OpponentDropped(name) => {
            format!("{name} has lost their connection, and may yet come back.")
        }
        Info::OpponentBack(name) => format!("{name} is back."),
        Info::GameVoid => "The game is void.".into(),
        Info::Rating(game, rating) => format!("Your rating in {} is {rating}.", title(*game)),
        Info::RoundNotCounted(round) => {
            format!("The teacher has ended the tournament, so round {round} does not count.")
        }
        Info::RoundsChanged(rounds) => {
            format!("The tournament now has {}.", count(*rounds, "round"))
        }
        Info::MinimumWager(minimum) => {
            format!("There is no stopping at 0 here. You must wager at least {minimum} this round.")
        }
        Info::WaitForRound => "Waiting for the next round. It will open here by itself.".into(),
        Info::TimeUp => "Time is up for this round.".into(),
        Info::FreeToGo => "Type \"menu\" to go back to the games.".into(),

        Info::AdminGranted => {
            "You are an admin until you disconnect. \"help\" lists what you can do.".into()
        }
    }
}

pub(super) fn notice(notice: &Notice) -> String {
    match notice {
        Notice::Chat { from, text } => format!("[chat] {from}: {text}"),
        Notice::Tell { from, text } => format!("[tell] {from}: {text}"),
        Notice::Announcement(text) => format!("[announcement] {text}"),
        Notice::Skipped(number) => {
            format!("[skipped {} while you were busy]", count(*number, "message"))
        }
        Notice::TournamentCreated(title) => {
            format!("Tournament {title} is open: type \"join {title}\" to enter.")
        }
        Notice::Challenged { by, game } => {
            let at = game.map(|game| format!(" at {}", title(game))).unwrap_or_default();
            format!("{by} challenges you to a duel{at}.\nType \"accept\" or \"decline\".")
        }
        Notice::ChallengeEnded { with, reason } => {
            let why = match reason {
                ChallengeEnd::Declined => "was declined",
                ChallengeEnd::Expired => "was not answered in time",
                ChallengeEnd::Withdrawn => "is withdrawn",
            };
            format!("No duel with {with}: the challenge {why}.")
        }
        Notice::OpponentLeft(name) => {
            format!("{name} has left the duel, and loses the rounds that remain.")
        }
        Notice::Renamed(name) => {
            format!("An admin has changed your name to {name}. Log in with that from now on.")
        }
        Notice::NewSeason { name, game_voided } => {
            let voided =
                if *game_voided { "\nYour casual game is void, and cost you nothing." } else { "" };
            format!("Season {name} has begun, with fresh boards and banks.{voided}")
        }
    }
}

pub(super) fn closed(reason: CloseReason) -> &'static str {
    match reason {
        CloseReason::Quit => "Thanks for playing!",
        CloseReason::TakenOver => {
            "You have logged in somewhere else, so this connection is closed."
        }
        CloseReason::LoginTimeout => "You did not log in in time, so this connection is closed.",
        CloseReason::Idle => "You have been idle too long, so this connection is closed.",
        CloseReason::MadeRoom => {
            "The server is full and you were idle, so your place went to a newcomer."
        }
        CloseReason::WrongSecrets => "That makes three wrong tries, so this connection is closed.",
        CloseReason::Kicked => "An admin has disconnected you.",
        CloseReason::Banned => "An admin has banned you.",
        CloseReason::Deleted => "An admin has deleted your account.",
        CloseReason::PasswordReset => "An admin has reset your password. Log in with the new one.",
        CloseReason::Lost => "The connection is lost.",
        CloseReason::Shutdown => {
            "The server is stopping. Results are saved; a casual game or duel is void."
        }
    }
}

/// `terminal` and `browser` say how to connect instead.
pub(crate) fn rejection(reason: Rejection, terminal: &str, browser: Option<&str>) -> String {
    let browser = browser.map(|url| format!("In a browser, open {url}/\r\n")).unwrap_or_default();
    let this_port =
        |not: &str| format!("This is a game port, not {not}. Use: {terminal}\r\n{browser}");
    match reason {
        Rejection::ServerFull => "The server is full. Please try again in a minute.\r\n".into(),
        Rejection::AddressFull => {
            "Too many connections from your address. Close one and try again.\r\n".into()
        }
        Rejection::Http => format!("\r\n{}", this_port("a web server")),
        Rejection::Tls => format!("\r\n{}", this_port("TLS")),
        Rejection::NotEncrypted => {
            format!("This server takes only encrypted connections. Use: {terminal}\r\n")
        }
    }
}
