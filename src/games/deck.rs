//! `deck`: High Low with eight cards, where the player can see which are left.

use std::ops::RangeInclusive;
use std::sync::{Arc, LazyLock};

use super::moves::last_call_failed;
use super::rules::{Facts, Rules, Stage};
use super::{Answers, Call, Draws, Field, Move, Probability, Question, Shape, Step, Turn, Value};
use crate::model::Outcome;

pub(crate) const CALLS: usize = 7;
const RUN_LENGTH: u16 = 40;
const RUN_STARTS: RangeInclusive<u16> = 1..=60;

pub(super) const FACTS: Facts = Facts {
    has_decisions: true,
    fields: &[Field::number("card"), Field::number("calls"), Field::new("left", Shape::List)],
    deal,
};

#[derive(Debug)]
struct Deal {
    /// In the order in which they are turned.
    cards: [u16; CALLS + 1],
}

fn deal(draws: &mut dyn Draws) -> Arc<dyn Rules> {
    let start = draws.between(RUN_STARTS);
    let mut undrawn: Vec<u16> = (start..start + RUN_LENGTH).collect();
    let cards = std::array::from_fn(|_| undrawn.remove(draws.draw(undrawn.len() as u64) as usize));
    Arc::new(Deal { cards })
}

impl Rules for Deal {
    fn after(&self, moves: &[Move]) -> Stage {
        if last_call_failed(moves, &self.cards) {
            return Stage::Over(Outcome::Lost);
        }
        match Position::new(self.cards[moves.len()], &self.cards[moves.len() + 1..]) {
            Some(position) => Stage::Asking(Turn::Deck(position)),
            None => Stage::Over(Outcome::Won),
        }
    }

    fn steps(&self, moves: &[Move]) -> Vec<Step> {
        Step::calls(moves, &self.cards)
    }

    fn dealt(&self) -> Vec<u16> {
        self.cards.to_vec()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Position {
    pub card: u16,
    /// Only the first `calls` are cards. They are sorted, so they tell nothing of the hidden order.
    left: [u16; CALLS],
    calls: u8,
}

impl Position {
    /// `None` unless there are 1 to 7 cards left.
    pub(crate) fn new(card: u16, cards_left: &[u16]) -> Option<Self> {
        let mut left = [0; CALLS];
        let used = left.get_mut(..cards_left.len()).filter(|used| !used.is_empty())?;
        used.copy_from_slice(cards_left);
        used.sort_unstable();
        Some(Self { card, left, calls: cards_left.len() as u8 })
    }

    /// In rising order. There is one call to make for each.
    pub(crate) fn left(&self) -> &[u16] {
        &self.left[..self.calls.into()]
    }
}

/// Every order of the cards that are left is as likely as any other, so a chance is a share of them.
impl Question for Position {
    fn values(&self) -> Vec<Value> {
        vec![
            Value::Number(self.card.into()),
            Value::Number(self.calls.into()),
            Value::list(self.left()),
        ]
    }

    fn answers(&self) -> Answers {
        Answers::Calls
    }

    fn chance_after(&self, made: Move) -> Probability {
        let left = self.left().len();
        let below = self.left().iter().filter(|&&card| card < self.card).count();
        let wins = made.call().map_or(0, |call| orders_won_after(call, left, below, &ORDERS_WON));
        Probability::share(wins, (1..=left as u16).product())
    }
}

/// Indexed by how many cards are left, then by how many of those are below the face-up card. The
/// cards' values do not matter beyond that.
type OrdersWon = [[u16; CALLS + 1]; CALLS + 1];

/// In how many orders of the cards that are left best play wins:
///
/// ```text
/// won(0, 0)        = 1
/// won(left, below) = the larger of   won(left - 1, 0) + ... + won(left - 1, below - 1)      lower
///                                    won(left - 1, below) + ... + won(left - 1, left - 1)   higher
/// ```
///
/// Each term is one card that makes the call right. The lowest has none below it, the next has one,
/// and so on.
static ORDERS_WON: LazyLock<OrdersWon> = LazyLock::new(|| {
    let mut won = [[0; CALLS + 1]; CALLS + 1];
    won[0][0] = 1;
    for left in 1..=CALLS {
        for below in 0..=left {
            let after = |call| orders_won_after(call, left, below, &won);
            won[left][below] = after(Call::Higher).max(after(Call::Lower));
        }
    }
    won
});

fn orders_won_after(call: Call, left: usize, below: usize, won: &OrdersWon) -> u16 {
    let right_cards = match call {
        Call::Lower => 0..below,
        Call::Higher => below..left,
    };
    won[left - 1][right_cards].iter().sum()
}
