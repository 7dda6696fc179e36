//! `target`: wager chips at poor odds, to reach 100 within a few wagers.

use std::ops::RangeInclusive;
use std::sync::{Arc, OnceLock};

use super::rules::{Facts, Rules, Stage};
use super::{Answers, Draws, Field, Move, Probability, Question, Step, Turn, Value};
use crate::model::Outcome;

pub(crate) const GOAL: u16 = 100;
pub(crate) const MOST_WAGERS: u16 = 8;
pub(crate) const HIGHEST_LIMIT: u16 = 30;
const CHIPS: RangeInclusive<u16> = 50..=80;
const WAGERS: RangeInclusive<u16> = 5..=MOST_WAGERS;
const LIMITS: RangeInclusive<u16> = 15..=HIGHEST_LIMIT;

/// The ways that three dice can fall, and how many of them show a six.
const FALLS: u64 = 216;
const WINNING_FALLS: u64 = 91;

pub(super) const FACTS: Facts = Facts {
    has_decisions: true,
    fields: &[
        Field::number("chips"),
        Field::number("goal"),
        Field::number("wagers"),
        Field::number("limit"),
        Field::number("most").only_in_the_prompt(),
    ],
    deal,
};

#[derive(Debug)]
struct Deal {
    start: Position,
    /// The dice of each wager.
    rolls: Vec<[u8; 3]>,
}

fn deal(draws: &mut dyn Draws) -> Arc<dyn Rules> {
    let chips = draws.between(CHIPS);
    let wagers = draws.between(WAGERS);
    let limit = draws.between(LIMITS);
    let rolls = (0..wagers).map(|_| std::array::from_fn(|_| draws.die())).collect();
    Arc::new(Deal { start: Position { chips, wagers, limit }, rolls })
}

fn wins(dice: [u8; 3]) -> bool {
    dice.contains(&6)
}

impl Rules for Deal {
    fn after(&self, moves: &[Move]) -> Stage {
        let mut position = self.start;
        for (wager, &dice) in moves.iter().filter_map(Move::number).zip(&self.rolls) {
            position = position.after(wager, wins(dice));
        }
        if position.chips >= GOAL {
            Stage::Over(Outcome::Won)
        } else if position.can_still_win() {
            Stage::Asking(Turn::Target(position))
        } else {
            Stage::Over(Outcome::Lost)
        }
    }

    fn steps(&self, moves: &[Move]) -> Vec<Step> {
        let mut position = self.start;
        let mut steps = Vec::new();
        for (wager, &dice) in moves.iter().filter_map(Move::number).zip(&self.rolls) {
            position = position.after(wager, wins(dice));
            steps.push(Step::Dice { wager, dice, won: wins(dice), chips: position.chips });
        }
        steps
    }

    fn dealt(&self) -> Vec<u16> {
        let Position { chips, wagers, limit } = self.start;
        let dice = self.rolls.iter().flatten().copied().map(u16::from);
        [chips, wagers, limit].into_iter().chain(dice).collect()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Position {
    pub chips: u16,
    /// How many are left, this one included.
    pub wagers: u16,
    pub limit: u16,
}

impl Position {
    pub(crate) fn largest_wager(self) -> u16 {
        self.chips.min(self.limit)
    }

    fn after(self, wager: u16, won: bool) -> Self {
        let chips = if won { self.chips + wager } else { self.chips - wager };
        Self { chips, wagers: self.wagers - 1, ..self }
    }

    /// Whether winning every wager that is left, each as large as allowed, would reach the goal.
    fn can_still_win(mut self) -> bool {
        while self.wagers > 0 {
            self = self.after(self.largest_wager(), true);
        }
        self.chips >= GOAL
    }

    /// Every way that the dice of the wagers that are left can fall is as likely as any other.
    fn chance(self, winning_ways: u64) -> Probability {
        Probability(winning_ways as f64 / FALLS.pow(self.wagers.into()) as f64)
    }
}

impl Question for Position {
    fn values(&self) -> Vec<Value> {
        Value::numbers(&[self.chips, GOAL, self.wagers, self.limit, self.largest_wager()])
    }

    fn answers(&self) -> Answers {
        Answers::Wagers { most: self.largest_wager() }
    }

    fn chance_after(&self, made: Move) -> Probability {
        let ways = Ways::at_limit(self.limit);
        self.chance(made.number().map_or(0, |wager| ways.after_wager(*self, wager)))
    }

    fn best_chance(&self) -> Probability {
        self.chance(Ways::at_limit(self.limit).from(*self))
    }
}

/// In how many ways the dice that are left can fall so that best play reaches the goal:
///
/// ```text
/// ways(chips, wagers) = 216^wagers   with 100 chips or more
///                     = 0            with no chips or no wagers
///                     = the largest, over each wager w, of
///                       91 ways(chips + w, wagers - 1) + 125 ways(chips - w, wagers - 1)
/// ```
///
/// They are whole numbers, so wagers that are equally good tie exactly. 216^8 fits in 64 bits.
struct Ways(Vec<[u64; GOAL as usize]>);

impl Ways {
    /// A table is worked out when its limit is first dealt.
    fn at_limit(limit: u16) -> &'static Self {
        const COUNT: usize = HIGHEST_LIMIT as usize + 1;
        static TABLES: [OnceLock<Ways>; COUNT] = [const { OnceLock::new() }; COUNT];
        TABLES[usize::from(limit)].get_or_init(|| Self::work_out(limit))
    }

    fn work_out(limit: u16) -> Self {
        let mut ways = Self(vec![[0; GOAL as usize]]);
        for wagers in 1..=MOST_WAGERS {
            let row = std::array::from_fn(|chips| {
                let position = Position { chips: chips as u16, wagers, limit };
                let each_wager = 1..=position.largest_wager();
                each_wager.map(|wager| ways.after_wager(position, wager)).max().unwrap_or(0)
            });
            ways.0.push(row);
        }
        ways
    }

    fn from(&self, Position { chips, wagers, .. }: Position) -> u64 {
        if chips >= GOAL {
            FALLS.pow(wagers.into())
        } else {
            self.0[usize::from(wagers)][usize::from(chips)]
        }
    }

    fn after_wager(&self, position: Position, wager: u16) -> u64 {
        let if_won = self.from(position.after(wager, true));
        let if_lost = self.from(position.after(wager, false));
        WINNING_FALLS * if_won + (FALLS - WINNING_FALLS) * if_lost
    }
}
