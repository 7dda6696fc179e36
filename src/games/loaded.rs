//! `loaded`: three tries at a number from 1 to 20, where some numbers are likelier than others.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::guess::reach;
use super::moves::range_left;
use super::rules::{Facts, Rules, Stage};
use super::{Answers, Draws, Field, Move, Probability, Question, Shape, Step, Turn, Value};
use crate::model::Outcome;

pub(crate) const HIGHEST: u16 = 20;
pub(crate) const TRIES: u8 = 3;
pub(crate) const TICKETS: RangeInclusive<u16> = 1..=9;

/// How many tickets each number holds, from number 1 up.
pub(crate) type Tickets = [u8; HIGHEST as usize];

pub(super) const FACTS: Facts = Facts {
    has_decisions: true,
    fields: &[
        Field::number("low"),
        Field::number("high"),
        Field::number("tries"),
        Field::new("tickets", Shape::ListOf(HIGHEST as usize)),
    ],
    deal,
};

#[derive(Debug)]
struct Deal {
    tickets: Tickets,
    secret: u16,
}

fn deal(draws: &mut dyn Draws) -> Arc<dyn Rules> {
    let tickets: Tickets = std::array::from_fn(|_| draws.between(TICKETS) as u8);
    let mut drum = Vec::new();
    for (number, count) in (1..).zip(tickets) {
        drum.extend(std::iter::repeat_n(number, count.into()));
    }
    let secret = drum[draws.draw(drum.len() as u64) as usize];
    Arc::new(Deal { tickets, secret })
}

impl Rules for Deal {
    fn after(&self, moves: &[Move]) -> Stage {
        let tries_left = TRIES - moves.len() as u8;
        if moves.last() == Some(&Move::Number(self.secret)) {
            Stage::Over(Outcome::Won)
        } else if tries_left == 0 {
            Stage::Over(Outcome::Lost)
        } else {
            let (low, high) = range_left(moves, self.secret, HIGHEST);
            Stage::Asking(Turn::Loaded(Position { low, high, tries_left, tickets: self.tickets }))
        }
    }

    fn steps(&self, moves: &[Move]) -> Vec<Step> {
        Step::hints(moves, self.secret, HIGHEST)
    }

    fn dealt(&self) -> Vec<u16> {
        self.tickets.into_iter().map(u16::from).chain([self.secret]).collect()
    }

    fn secret(&self) -> Option<u16> {
        Some(self.secret)
    }
}

/// The hints so far leave the numbers from `low` to `high`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Position {
    pub low: u16,
    pub high: u16,
    pub tries_left: u8,
    pub tickets: Tickets,
}

impl Position {
    fn tickets_in_range(&self) -> &[u8] {
        &self.tickets[usize::from(self.low) - 1..usize::from(self.high)]
    }

    /// Every ticket in range is as likely as any other, so a chance is a share of them.
    fn chance(&self, findable: u16) -> Probability {
        Probability::share(findable, total(self.tickets_in_range()))
    }
}

impl Question for Position {
    fn values(&self) -> Vec<Value> {
        let mut values = Value::numbers(&[self.low, self.high, self.tries_left.into()]);
        values.push(Value::list(&self.tickets));
        values
    }

    fn answers(&self) -> Answers {
        Answers::Guesses { highest: HIGHEST }
    }

    fn still_possible(&self) -> Option<RangeInclusive<u16>> {
        Some(self.low..=self.high)
    }

    fn chance_after(&self, made: Move) -> Probability {
        let tickets = self.tickets_in_range();
        let later_tries = self.tries_left - 1;
        match made.number().filter(|guess| (self.low..=self.high).contains(guess)) {
            Some(guess) => {
                let at = usize::from(guess - self.low);
                let below = most_findable(&tickets[..at], later_tries);
                let above = most_findable(&tickets[at + 1..], later_tries);
                self.chance(below + u16::from(tickets[at]) + above)
            }
            None => self.chance(most_findable(tickets, later_tries)),
        }
    }

    fn best_chance(&self) -> Probability {
        self.chance(most_findable(self.tickets_in_range(), self.tries_left))
    }
}

/// How many of the tickets of a range best play finds:
///
/// ```text
/// found(range, 0)     = 0
/// found(range, tries) = the largest, over each guess, of
///                       found(below it, tries - 1) + its tickets + found(above it, tries - 1)
/// ```
///
/// That needs no search. Three tries can test seven numbers, and they can be any seven: guess the
/// middle one of them each time. So the best to test are those with the most tickets.
fn most_findable(tickets: &[u8], tries: u8) -> u16 {
    let mut most_first = tickets.to_vec();
    most_first.sort_unstable_by(|a, b| b.cmp(a));
    most_first.truncate(reach(tries).into());
    total(&most_first)
}

fn total(tickets: &[u8]) -> u16 {
    tickets.iter().copied().map(u16::from).sum()
}
