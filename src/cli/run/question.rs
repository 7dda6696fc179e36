//! The line that a program is asked. These are published: they never change.

use crate::games::{Turn, high_low, target};

/// `None` for a game that programs are not asked about.
pub(super) fn line(turn: Turn) -> Option<String> {
    Some(match turn {
        Turn::Guess(at) => format!("guess {} {} {}", at.low, at.high, at.tries_left),
        Turn::HighLow(at) => {
            format!("highlow {} {}", at.number, high_low::ROUNDS + 1 - usize::from(at.round))
        }
        Turn::Deck(at) => {
            let count = at.left().len();
            format!("deck {} {count} {count} {}", at.card, spaced(at.left()))
        }
        Turn::Loaded(at) => {
            format!("loaded {} {} {} {}", at.low, at.high, at.tries_left, spaced(&at.tickets))
        }
        Turn::Fragile(at) => format!("fragile {} {} {} {}", at.low, at.high, at.tries, at.lives),
        Turn::Target(at) => {
            format!("target {} {} {} {}", at.chips, target::GOAL, at.wagers, at.limit)
        }
        Turn::Chance(_) => return None,
    })
}

fn spaced(numbers: &[impl ToString]) -> String {
    numbers.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")
}
