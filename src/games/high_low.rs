//! High Low: five right calls in a row, on numbers from 1 to 1,000.

use std::sync::LazyLock;

use strum::IntoStaticStr;

use super::{BestMove, Decision, Draws, Facts, Move, Probability, Rules, Step, Turn};
use crate::model::{Outcome, Refusal};

pub(crate) const ROUNDS: usize = 5;
const HIGHEST: usize = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr)]
#[cfg_attr(test, derive(strum::VariantNames))]
pub(crate) enum Call {
    #[strum(serialize = "higher")]
    Higher,
    #[strum(serialize = "lower")]
    Lower,
}

impl Call {
    pub(crate) fn read(typed: &str) -> Option<Self> {
        match typed.to_ascii_lowercase().as_str() {
            "h" | "high" | "higher" => Some(Self::Higher),
            "l" | "low" | "lower" => Some(Self::Lower),
            _ => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct HighLow {
    numbers: [u16; ROUNDS + 1],
    calls: Vec<Call>,
}

impl Rules for HighLow {
    fn facts() -> &'static Facts {
        &Facts {
            title: "High Low",
            menu_number: 2,
            banner: "High or Low! Stay alive for 5 rounds to win! (Numbers range from 1 to 1,000)",
            rules_text: "High/Low Game:\n\
                Make it through 5 rounds of guessing whether the next random number\n\
                between 1 and 1,000 is higher or lower than the previous, and you win!\n",
            has_decisions: true,
            best_odds,
        }
    }

    fn deal(draws: &mut impl Draws) -> Self {
        let mut numbers = [0; ROUNDS + 1];
        numbers[0] = 1 + draws.draw(HIGHEST as u64) as u16;
        for round in 1..=ROUNDS {
            // Drawing among the other 999 numbers, and stepping over the current one, rules out ties.
            let drawn = 1 + draws.draw(HIGHEST as u64 - 1) as u16;
            numbers[round] = if drawn >= numbers[round - 1] { drawn + 1 } else { drawn };
        }
        Self { numbers, calls: Vec::new() }
    }

    fn turn(&self) -> Option<Turn> {
        match self.outcome() {
            None => Some(self.turn_at(self.calls.len())),
            Some(_) => None,
        }
    }

    fn outcome(&self) -> Option<Outcome> {
        if (0..self.calls.len()).any(|index| !self.was_right(index)) {
            Some(Outcome::Lost)
        } else if self.calls.len() == ROUNDS {
            Some(Outcome::Won)
        } else {
            None
        }
    }

    fn play(&mut self, made: Move) -> Result<(), Refusal> {
        let Move::Call(call) = made else { return Err(Refusal::BadCall) };
        self.calls.push(call);
        Ok(())
    }

    fn moves(&self) -> Vec<Move> {
        self.calls.iter().copied().map(Move::Call).collect()
    }

    fn steps(&self) -> Vec<Step> {
        let mut steps = Vec::new();
        for (index, &call) in self.calls.iter().enumerate() {
            steps.push(Step::Next {
                from: self.numbers[index],
                call,
                number: self.numbers[index + 1],
                correct: self.was_right(index),
            });
        }
        steps
    }

    fn dealt(&self) -> Vec<u16> {
        self.numbers.to_vec()
    }

    fn secret(&self) -> Option<u8> {
        None
    }

    fn decisions(&self) -> Vec<Decision> {
        let mut decisions = Vec::new();
        for (index, &call) in self.calls.iter().enumerate() {
            let odds = self.odds_at(index);
            decisions.push(Decision {
                turn: self.turn_at(index),
                made: Move::Call(call),
                best: BestMove::Call(odds.best()),
                chance_after_made: odds.after(call),
                chance_after_best: odds.after_best(),
            });
        }
        decisions
    }

    fn chance_left(&self) -> Probability {
        self.odds_at(self.calls.len()).after_best()
    }
}

impl HighLow {
    fn was_right(&self, index: usize) -> bool {
        match self.calls[index] {
            Call::Higher => self.numbers[index + 1] > self.numbers[index],
            Call::Lower => self.numbers[index + 1] < self.numbers[index],
        }
    }

    fn turn_at(&self, index: usize) -> Turn {
        Turn::Call { round: index as u8 + 1, number: self.numbers[index] }
    }

    fn odds_at(&self, index: usize) -> CallOdds {
        ODDS[ROUNDS - 1 - index][usize::from(self.numbers[index]) - 1]
    }
}

/// The chance of winning the game after each call, with best play from then on.
#[derive(Clone, Copy)]
pub(super) struct CallOdds {
    higher: f64,
    lower: f64,
}

impl CallOdds {
    fn best(self) -> Call {
        if self.higher >= self.lower { Call::Higher } else { Call::Lower }
    }

    fn after_best(self) -> Probability {
        self.after(self.best())
    }

    pub(super) fn after(self, call: Call) -> Probability {
        Probability(if call == Call::Higher { self.higher } else { self.lower })
    }
}

static ODDS: LazyLock<Vec<Vec<CallOdds>>> = LazyLock::new(|| odds_table(ROUNDS, HIGHEST));

/// Indexed by the calls left after this one, then by the number less one.
///
/// It is worked out backwards. With no calls left the game is won, whatever the number. The chance
/// after a call is then the mean, over every next number, of the best chance from there, counting
/// zero for each number that makes the call wrong.
pub(super) fn odds_table(rounds: usize, highest: usize) -> Vec<Vec<CallOdds>> {
    let others = (highest - 1) as f64;
    let mut chance_from = vec![1.0; highest];
    let mut table = Vec::new();
    for _ in 0..rounds {
        let row: Vec<CallOdds> = (0..highest)
            .map(|index| CallOdds {
                higher: chance_from[index + 1..].iter().sum::<f64>() / others,
                lower: chance_from[..index].iter().sum::<f64>() / others,
            })
            .collect();
        chance_from = row.iter().map(|odds| odds.after_best().0).collect();
        table.push(row);
    }
    table
}

/// The chance of winning with best play, indexed like the table of odds.
pub(super) fn best_chances() -> Vec<Vec<Probability>> {
    ODDS.iter().map(|row| row.iter().map(|odds| odds.after_best()).collect()).collect()
}

fn best_odds() -> Probability {
    let sum: f64 = ODDS[ROUNDS - 1].iter().map(|odds| odds.after_best().0).sum();
    Probability(sum / HIGHEST as f64)
}

pub(super) fn why_best(number: u16) -> String {
    let below = usize::from(number) - 1;
    let above = HIGHEST - usize::from(number);
    if above > below {
        format!("Of the other numbers, {above} are higher than {number} and only {below} lower.")
    } else {
        format!("Of the other numbers, {below} are lower than {number} and only {above} higher.")
    }
}
