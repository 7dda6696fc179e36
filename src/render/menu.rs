//! The menu and its statistics, in the worksheets' words.

use std::sync::LazyLock;

use super::games::{texts, title};
use super::screen::{HEADING, NEWS, PLAIN, Screen};
use super::words::{list, percent_won};
use super::{headline, homework};
use crate::model::{GameKind, Money, Tally};
use crate::session::{Menu, MenuChoice};

/// It follows every game, so it is put together once.
static MENU: LazyLock<String> = LazyLock::new(|| {
    let mut screen = Screen::new(false);
    screen.line("--------------------------");
    for (number, choice) in MenuChoice::ALL {
        screen.part(format_args!("{number}: "));
        match choice {
            MenuChoice::Play(game) => screen.line(format_args!("PLAY {}", title(game))),
            MenuChoice::ViewStatistics => screen.line("VIEW Statistics"),
            MenuChoice::ResetStatistics => screen.line("RESET Statistics"),
            MenuChoice::Rules => screen.line("RULES"),
            MenuChoice::Quit => screen.line("QUIT"),
        }
    }
    screen.line("--------------------------");
    screen.line("Also: leaderboard, who, say, tournament, help, puzzles, play hog, watch");
    screen.into_text()
});

/// With no game, of the worksheets' four.
pub(super) fn rules_text(game: Option<GameKind>) -> String {
    match game {
        Some(GameKind::Script(script)) => format!("{}:\n{}\n", script.title, script.rules),
        Some(game) => texts(game).rules.to_owned(),
        None => GameKind::WORKSHEET.map(|game| texts(game).rules).join("\n"),
    }
}

pub(super) fn menu(screen: &mut Screen, menu: &Menu) {
    screen.blank();
    if menu.is_short {
        screen.line("1 Guess, 2 High Low, 3 Pairs, 4 Stats, 5 Reset, 6 Rules, 7 Chance, 0 Quit");
    } else {
        screen.styled(HEADING, "GAME MENU:");
        screen.raw(&MENU);
    }
    for story in &menu.news {
        screen.styled(NEWS, format_args!("* {}", headline(story)));
    }
    for assignment in &menu.homework {
        homework::reminder(screen, assignment);
    }
    let news = match (&menu.entered, &menu.joinable[..]) {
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

pub(super) fn rules(screen: &mut Screen, game: Option<GameKind>) {
    screen.blank();
    screen.styled(HEADING, "RULES:");
    screen.blank();
    screen.prose(PLAIN, &rules_text(game));
}

pub(super) fn sitting_over(screen: &mut Screen, tally: Tally) {
    screen.line(format_args!("Games won: {} Games lost: {}", tally.wins, tally.losses));
    screen.line(format_args!("Percent won: {}", percent_won(tally)));
}
