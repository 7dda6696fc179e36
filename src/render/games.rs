//! The menu and the games, in the worksheets' words.

use super::screen::{BAD, GOOD, HEADING, NEWS, Screen};
use super::words::{game_name, list, percent_won};
use crate::games::{Hint, Step};
use crate::model::{GameKind, Money, Outcome, Tally, Title};

const MENU: &str = "\
--------------------------\r
1: PLAY Guess the Number\r
2: PLAY High Low\r
3: PLAY Collect Pairs\r
4: VIEW Statistics\r
5: RESET Statistics\r
6: RULES\r
7: PLAY Game of Chance\r
0: QUIT\r
--------------------------\r
Also: leaderboard, who, say, tournament, help\r
";

pub(super) const RULES: &str = "\
Guess the Number Game:
You'll only get 6 tries to guess a number between 1 and 100!
Guess Wisely!

High/Low Game:
Make it through 5 rounds of guessing whether the next random number
between 1 and 1,000 is higher or lower than the previous, and you win!

Collect the Pairs Game:
Roll two dice 100 times. If in the 100 times you roll a pair
of each type (1's, 2's, 3's, 4's, 5's, 6's) at least once, then YOU WIN!

Game of Chance:
Wager from your bank and pick a point from 1 to 6. A die is rolled up to
3 times. If any roll matches your point you win your wager; if not, you pay it.
";

pub(super) fn menu(screen: &mut Screen, joinable: &[Title], entered: Option<&Title>) {
    screen.blank();
    screen.styled(HEADING, "GAME MENU:");
    screen.raw(MENU);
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
    RULES.lines().for_each(|line| screen.line(line));
}

pub(super) fn started(screen: &mut Screen, game: GameKind) {
    let banner = match game {
        GameKind::Guess => "Guess the Number, 1 --> 100!",
        GameKind::HighLow => {
            "High or Low! Stay alive for 5 rounds to win! (Numbers range from 1 to 1,000)"
        }
        GameKind::Pairs => "Rolling a pair of dice 100 times for pairs!",
        GameKind::Chance => "Game of Chance! Match your point in 3 rolls to win your wager.",
    };
    screen.blank();
    screen.styled(HEADING, banner);
}

pub(super) fn resumed(screen: &mut Screen, game: GameKind, steps: &[Step]) {
    screen.styled(HEADING, format_args!("Back to your game: {}.", game_name(game)));
    for &seen in steps {
        match seen {
            Step::Hint { guess, .. } => screen.part(format_args!("You guessed {guess}: ")),
            Step::Next { from, call, number, .. } => {
                let call = <&str>::from(call);
                screen.line(format_args!("At {from} you called {call}, and it was {number}."));
                continue;
            }
            Step::Pair { .. } | Step::Roll { .. } => {}
        }
        step(screen, seen);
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
