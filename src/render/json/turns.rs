//! Each game's question, as the fields of a `prompt` event.

use serde::{Deserialize, Serialize};

use crate::games::{Turn, chance, deck, fragile, guess, high_low, loaded, target};

/// A variant's name in lower case is its `prompt`.
#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "prompt", rename_all = "lowercase")]
pub(crate) enum TurnShape {
    Guess { attempt: u8, low: u16, high: u16 },
    HighLow { round: u8, number: u16 },
    Point,
    Deck { card: u16, calls: usize, left: Vec<u16> },
    Loaded { low: u16, high: u16, tries: u8, tickets: Vec<u8> },
    Fragile { low: u16, high: u16, tries: u16, lives: u16, highest: u16 },
    Target { chips: u16, goal: u16, wagers: u16, limit: u16, most: u16 },
}

impl From<Turn> for TurnShape {
    fn from(turn: Turn) -> Self {
        match turn {
            Turn::Guess(at) => Self::Guess { attempt: at.attempt(), low: at.low, high: at.high },
            Turn::HighLow(high_low::Position { round, number }) => Self::HighLow { round, number },
            Turn::Chance(_) => Self::Point,
            Turn::Deck(at) => {
                Self::Deck { card: at.card, calls: at.left().len(), left: at.left().to_vec() }
            }
            Turn::Loaded(loaded::Position { low, high, tries_left, tickets }) => {
                Self::Loaded { low, high, tries: tries_left, tickets: tickets.to_vec() }
            }
            Turn::Fragile(fragile::Position { low, high, tries, lives, highest }) => {
                Self::Fragile { low, high, tries, lives, highest }
            }
            Turn::Target(at @ target::Position { chips, wagers, limit }) => {
                Self::Target { chips, goal: target::GOAL, wagers, limit, most: at.largest_wager() }
            }
        }
    }
}

impl TurnShape {
    /// The question in a `prompt` event that a server has sent. `None` for any other event, and for
    /// figures that no game can reach, which the solvers are not made for.
    pub(crate) fn read(event: &serde_json::Value) -> Option<Turn> {
        let rise = |numbers: &[u16]| numbers[0] >= 1 && numbers.is_sorted();
        match Self::deserialize(event).ok()? {
            Self::Guess { attempt, low, high } => {
                let is_real =
                    rise(&[low, high, guess::HIGHEST]) && (1..=guess::TRIES).contains(&attempt);
                is_real.then(|| {
                    Turn::Guess(guess::Position {
                        low,
                        high,
                        tries_left: guess::TRIES + 1 - attempt,
                    })
                })
            }
            Self::HighLow { round, number } => {
                let is_real = rise(&[number, high_low::HIGHEST])
                    && (1..=high_low::ROUNDS).contains(&round.into());
                is_real.then_some(Turn::HighLow(high_low::Position { round, number }))
            }
            Self::Point => Some(Turn::Chance(chance::Position)),
            Self::Deck { card, left, .. } => deck::Position::new(card, &left).map(Turn::Deck),
            Self::Loaded { low, high, tries, tickets } => {
                let is_real = rise(&[low, high, loaded::HIGHEST])
                    && (1..=loaded::TRIES).contains(&tries)
                    && !tickets.contains(&0);
                let tickets = tickets.try_into().ok()?;
                is_real.then_some(Turn::Loaded(loaded::Position {
                    low,
                    high,
                    tries_left: tries,
                    tickets,
                }))
            }
            Self::Fragile { low, high, tries, lives, highest } => {
                let is_real = rise(&[low, high, highest])
                    && rise(&[tries, fragile::MOST_TRIES])
                    && rise(&[lives, fragile::MOST_LIVES]);
                is_real.then_some(Turn::Fragile(fragile::Position {
                    low,
                    high,
                    tries,
                    lives,
                    highest,
                }))
            }
            Self::Target { chips, wagers, limit, .. } => {
                let is_real = rise(&[chips, target::GOAL])
                    && rise(&[wagers, target::MOST_WAGERS])
                    && rise(&[limit, target::HIGHEST_LIMIT]);
                is_real.then_some(Turn::Target(target::Position { chips, wagers, limit }))
            }
        }
    }
}
