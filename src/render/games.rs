//! The menu and the games, in the worksheets' words.

use std::sync::LazyLock;

use strum::VariantArray;

use super::screen::{BAD, GOOD, HEADING, NEWS, Screen};
use super::words::{list, percent_won};
use crate::games::{Hint, Step};
use crate::model::{GameKind, Money, Outcome, Tally, Title};
use crate::session::MenuChoice;

/// It follows every game, so it is put together once.
static MENU: LazyLock<String> = LazyLock::new(|| {
    let mut choices: Vec<MenuChoice> = MenuChoice::all().collect();
    choices.sort_by_key(|&choice| (choice == MenuChoice::Quit, choice.number()));
    let mut screen = Screen::new(false);
    screen.line("--------------------------");
    for choice in choices {
        screen.part(format_args!("{}: ", choice.number()));
        match choice {
            MenuChoice::Play(game) => screen.line(format_args!("PLAY {}", game.title())),
            MenuChoice::ViewStatistics => screen.line("VIEW Statistics"),
            MenuChoice::ResetStatistics => screen.line("RESET Statistics"),
            MenuChoice::Rules => screen.line("RULES"),
            MenuChoice::Quit => screen.line("QUIT"),
        }
    }
    screen.line("--------------------------");
    screen.line("Also: leaderboard, who, say, tournament, help");
    screen.into_text()
});

pub(super) fn rules_text() -> String {
    let paragraphs: Vec<&str> =
        GameKind::VARIANTS.iter().map(|game| game.facts().rules_text).collect();
    paragraphs.join("\n")
}

pub(super) fn menu(screen: &mut Screen, joinable: &[Title], entered: Option<&Title>) {
    screen.blank();
    screen.styled(HEADING, "GAME MENU:");
    screen.raw(&MENU);
    let news = match (entered, joinable) {
        (Some(title), _) => format!("You are in tournament {title}. Play on until it starts."),
        (None, []) => return,
        (None, [title]) => format!("Tournament {title} is open: type \"join\" to enter."),
        (None, titles) => format!("Open tournaments: {}. Type \"join NAME\".", list(titles)),
    };
    screen.prose(NEWS, &news);
}

pub(super) fn statistics(screen: &mut Screen, tally: Tally, bank: Money) {
    screen.blank();
    screen.styled(HEADING, "STATISTICS:");
    screen.raw("-------------------------\r\n");
    screen.line(format_args!("Wins: {} Losses: {}", tally.wins, tally.losses));
    screen.line(format_args!("Total Win Percent: {}", percent_won(tally)));
    screen.line(format_args!("Bank: {bank}"));
}

pub(super) fn rules(screen: &mut Screen) {
    screen.blank();
    screen.styled(HEADING, "RULES:");
    screen.blank();
    for line in rules_text().lines() {
        screen.line(line);
    }
}

pub(super) fn started(screen: &mut Screen, game: GameKind) {
    screen.blank();
    screen.styled(HEADING, game.facts().banner);
}

pub(super) fn resumed(screen: &mut Screen, game: GameKind, steps: &[Step]) {
    screen.styled(HEADING, format_args!("Back to your game: {}.", game.title()));
    for &seen in steps {
        match seen {
            Step::Hint { guess, .. } => {
                screen.part(format_args!("You guessed {guess}: "));
                step(screen, seen);
            }
            Step::Next { from, call, number, .. } => {
                let call = <&str>::from(call);
                screen.line(format_args!("At {from} you called {call}, and it was {number}."));
            }
            Step::Pair { .. } | Step::Roll { .. } => step(screen, seen),
        }
    }
}

pub(super) fn step(screen: &mut Screen, step: Step) {
    match step {
        Step::Hint { hint: Hint::TooSmall, .. } => screen.line("TOO SMALL."),
        Step::Hint { hint: Hint::TooBig, .. } => screen.line("TOO BIG."),
        Step::Hint { hint: Hint::Correct, .. } => {}
        Step::Next { number, correct, .. } => {
            screen.line(format_args!("The next number is: {number}"));
            if correct {
                screen.styled(GOOD, "Correct!");
            }
        }
        Step::Pair { face } => {
            let faces =
                ["ONES", "TWOS", "THREES", "FOURS", "FIVES", "SIXES"][usize::from(face) - 1];
            screen.line(format_args!("PAIR OF {faces} found"));
        }
        Step::Roll { count, face } => screen.line(format_args!("Roll {count}: {face}")),
    }
}

pub(super) fn over(screen: &mut Screen, outcome: Outcome, secret: Option<u8>) {
    match (outcome, secret) {
        (Outcome::Won, _) => screen.styled(GOOD, "You WIN!"),
        (Outcome::Lost, None) => screen.styled(BAD, "Sorry, you lose."),
        (Outcome::Lost, Some(secret)) => {
            screen.styled(BAD, format_args!("Sorry, you lose. The number was {secret}"));
        }
    }
}

pub(super) fn sitting_over(screen: &mut Screen, tally: Tally) {
    screen.line(format_args!("Games won: {} Games lost: {}", tally.wins, tally.losses));
    screen.line(format_args!("Percent won: {}", percent_won(tally)));
}
