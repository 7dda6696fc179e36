//! The wording of the games: a file for each, and here what they all say in the same way.

mod chance;
mod deck;
mod fragile;
mod guess;
mod high_low;
mod loaded;
mod pairs;
mod script;
mod target;

use super::screen::{BAD, GOOD, HEADING, NEWS, PLAIN, Screen};
use crate::games::{Hint, Step, Turn};
use crate::model::{GameKind, Outcome};

/// What is said of a game whatever is dealt.
#[derive(Clone, Copy)]
pub(crate) struct Texts {
    pub title: &'static str,
    /// A few words, for a list or a card.
    pub summary: &'static str,
    /// The first line of each game.
    pub banner: &'static str,
    /// The comment over its function in a starter.
    pub for_programs: &'static str,
    /// Its paragraph of `rules`.
    pub rules: &'static str,
}

/// What is said of one position.
pub(crate) trait Wording {
    /// The lines above the prompt, with all that the player needs and the prompt does not say.
    fn position(&self) -> Vec<String> {
        Vec::new()
    }

    /// Scripts wait for these. `is_retry` follows an answer that was refused.
    fn prompt(&self, is_retry: bool) -> String;

    /// A phrase that follows the game's title on a debrief's slide. With none, the fields are named.
    fn situation(&self) -> Option<String> {
        None
    }

    /// Why the best move is best, in a sentence. `None` where that is left for the player to find.
    fn why_best(&self) -> Option<String> {
        None
    }
}

pub(crate) fn texts(game: GameKind) -> Texts {
    match game {
        GameKind::Guess => guess::TEXTS,
        GameKind::HighLow => high_low::TEXTS,
        GameKind::Pairs => pairs::TEXTS,
        GameKind::Chance => chance::TEXTS,
        GameKind::Deck => deck::TEXTS,
        GameKind::Loaded => loaded::TEXTS,
        GameKind::Fragile => fragile::TEXTS,
        GameKind::Target => target::TEXTS,
        GameKind::Script(script) => script::texts(script),
    }
}

pub(crate) fn wording(turn: &Turn) -> &dyn Wording {
    match turn {
        Turn::Guess(position) => position,
        Turn::HighLow(position) => position,
        Turn::Chance(position) => position,
        Turn::Deck(position) => position,
        Turn::Loaded(position) => position,
        Turn::Fragile(position) => position,
        Turn::Target(position) => position,
        Turn::Script(position) => &**position,
    }
}

pub(crate) fn situation(turn: &Turn) -> String {
    wording(turn).situation().unwrap_or_else(|| turn.with_names())
}

pub(crate) fn title(game: GameKind) -> &'static str {
    texts(game).title
}

pub(super) fn started(screen: &mut Screen, game: GameKind) {
    screen.blank();
    screen.styled(HEADING, texts(game).banner);
    if let Some(script) = game.script() {
        screen.prose(PLAIN, &script.rules);
    }
}

pub(super) fn resumed(screen: &mut Screen, game: GameKind, steps: &[Step]) {
    screen.styled(HEADING, format_args!("Back to your game: {}.", title(game)));
    for seen in steps {
        match *seen {
            Step::Moved { made, is_own: true, ref said } => {
                screen.prose(
                    PLAIN,
                    &format!("You played {made}. {}", said.clone().unwrap_or_default()),
                );
            }
            Step::Hint { guess, .. } => {
                screen.part(format_args!("You guessed {guess}: "));
                step(screen, seen);
            }
            Step::Next { from, call, number, .. } => {
                let call = <&str>::from(call);
                screen.line(format_args!("At {from} you called {call}, and it was {number}."));
            }
            Step::Pair { .. } | Step::Roll { .. } | Step::Dice { .. } | Step::Moved { .. } => {
                step(screen, seen)
            }
        }
    }
}

pub(super) fn step(screen: &mut Screen, step: &Step) {
    match *step {
        Step::Moved { is_own: true, ref said, .. } => {
            said.iter().for_each(|said| screen.prose(PLAIN, said.as_str()))
        }
        Step::Moved { made, ref said, .. } => {
            screen.prose(
                NEWS,
                &format!("Your opponent plays {made}. {}", said.clone().unwrap_or_default()),
            );
        }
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
            screen.raw("PAIR OF ");
            screen.raw(faces);
            screen.raw(" found\r\n");
        }
        Step::Dice { wager, dice: [first, second, third], won, .. } => {
            let (style, result) =
                if won { (GOOD, "A six: you win") } else { (BAD, "No six: you lose") };
            screen.styled(
                style,
                format_args!("The dice are {first}, {second} and {third}. {result} {wager}."),
            );
        }
        Step::Roll { count, face, .. } => screen.line(format_args!("Roll {count}: {face}")),
    }
}

pub(super) fn over(screen: &mut Screen, outcome: Outcome, secret: Option<u16>) {
    match (outcome, secret) {
        (Outcome::Won, _) => screen.styled(GOOD, "You WIN!"),
        (Outcome::Drawn, _) => screen.line("It is a draw."),
        (Outcome::Lost, None) => screen.styled(BAD, "Sorry, you lose."),
        (Outcome::Lost, Some(secret)) => {
            screen.styled(BAD, format_args!("Sorry, you lose. The number was {secret}"));
        }
    }
}
