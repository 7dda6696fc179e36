//! Why each game's chance is what it is: a few lines of working, and the figures for a picture.
//!
//! Every figure comes from playing the game or from the tables that score it.

use super::draws::FACES;
use super::guess::{Position, TRIES};
use super::{Draws, Game, Move, Probability, Question, Turn, chance, high_low, pairs};
use crate::model::{GameKind, Outcome};

/// The High Low number that the working takes as its example.
const EXAMPLE_NUMBER: usize = 400;

pub(crate) struct Working {
    /// Each is a sentence, and the sum that follows from it.
    pub steps: Vec<(String, String)>,
    pub picture: Picture,
}

pub(crate) enum Picture {
    /// For each number from 1 up, the try on which halving finds it, if it does.
    SearchTree(Vec<Option<usize>>),
    /// For one call left, for two, and so on: the chance of winning from each number from 1 up.
    Curves(Vec<Vec<Probability>>),
    /// The chance of having every pair after no rolls, after one, and so on, past the game's own.
    Growth { chances: Vec<Probability>, rolls: usize },
    /// Every way that the dice can fall, and whether it matches the point.
    Falls { point: u8, falls: Vec<(Vec<i32>, Outcome)> },
}

impl GameKind {
    /// Only the worksheets' games have one.
    pub(crate) fn working(self) -> Option<Working> {
        match self {
            Self::Guess => Some(guess_working()),
            Self::HighLow => Some(high_low_working()),
            Self::Pairs => Some(pairs_working()),
            Self::Chance => Some(chance_working()),
            _ => None,
        }
    }
}

/// For each opening guess from 1 up, the chance of winning with best play after it.
pub(crate) fn opening_chances() -> Vec<Probability> {
    let opening = Position::OPENING;
    opening.answers().all().into_iter().map(|guess| opening.chance_after(guess)).collect()
}

fn guess_working() -> Working {
    let Position { low, high, .. } = Position::OPENING;
    let found_on: Vec<_> = (low..=high).map(tries_to_find).collect();
    let found_by_try = |tries| found_on.iter().filter(|&&found| found == Some(tries)).count();
    let counts = (1..=usize::from(TRIES)).map(|tries| found_by_try(tries).to_string());
    let found = found_on.iter().flatten().count();
    let numbers = found_on.len();
    let steps = vec![
        (
            "A guess tests one number, and its hint splits the rest in two. So each try can find \
             twice as many numbers as the try before."
                .into(),
            format!("{} = {found}", counts.collect::<Vec<_>>().join(" + ")),
        ),
        (
            format!("However you play, {TRIES} tries leave some numbers out of reach."),
            format!("{numbers} − {found} = {}", numbers - found),
        ),
        (
            "The secret is as likely to be one number as another.".into(),
            format!("{found} / {numbers} = {}", percent(super::guess::best_odds().0)),
        ),
    ];
    Working { steps, picture: Picture::SearchTree(found_on) }
}

/// Plays a game by always guessing the middle. `None` if that loses.
fn tries_to_find(secret: u16) -> Option<usize> {
    let mut game = Game::deal(GameKind::Guess, &mut Digits(u64::from(secret) - 1))?;
    while let Some(Turn::Guess(Position { low, high, .. })) = game.turn() {
        game.play(Move::Number(low.midpoint(high))).ok()?;
    }
    (game.outcome() == Some(Outcome::Won)).then(|| game.moves().len())
}

fn high_low_working() -> Working {
    let curves = high_low::best_chances();
    let mean = |curve: &Vec<Probability>| {
        curve.iter().map(|chance| chance.0).sum::<f64>() / curve.len() as f64
    };
    let means: Vec<f64> = curves.iter().map(mean).collect();
    let numbers = curves[0].len();
    let steps = vec![
        (
            format!("Call the side with more numbers. From {EXAMPLE_NUMBER}, that is higher."),
            format!(
                "{} / {} = {}",
                numbers - EXAMPLE_NUMBER,
                numbers - 1,
                percent(curves[0][EXAMPLE_NUMBER - 1].0)
            ),
        ),
        (
            format!(
                "A first call is right {} of the time. But it tends to land nearer the middle, \
                 where the next is harder, so this is too high:",
                percent(means[0])
            ),
            format!(
                "{}{} = {}",
                percent(means[0]),
                raised(means.len()),
                percent(means[0].powi(means.len() as i32))
            ),
        ),
        (
            "Work backwards: each curve averages the one above, with 0 for a wrong call. Their \
             means are:"
                .into(),
            means.iter().copied().map(percent).collect::<Vec<_>>().join(" → "),
        ),
    ];
    Working { steps, picture: Picture::Curves(curves) }
}

fn pairs_working() -> Working {
    let rolls = pairs::ROLLS;
    let terms = pairs::terms(rolls);
    let faces = FACES.len();
    let falls = faces * faces;
    let misses_one = format!("{:.2}%", 100.0 * -terms[1] / faces as f64);
    let steps = vec![
        (
            format!("A roll is two sixes 1 time in {falls}. The chance that they never come is:"),
            format!("({}/{falls}){} = {misses_one}", falls - 1, raised(rolls as usize)),
        ),
        (
            format!("Any of the {faces} pairs could be the missing one."),
            format!("{faces} × {misses_one} = {}", percent(-terms[1])),
        ),
        (
            "Take that from 100%. A game that misses two pairs was taken twice, so add those \
             back, and so on."
                .into(),
            format!(
                "100% − {} + {} − {} + … = {}",
                percent(-terms[1]),
                percent(terms[2]),
                percent(-terms[3]),
                percent(pairs::best_odds().0)
            ),
        ),
    ];
    let chances = (0..=2 * rolls).map(pairs::chance_within).collect();
    Working { steps, picture: Picture::Growth { chances, rolls: rolls as usize } }
}

fn chance_working() -> Working {
    let faces = FACES.len();
    let point = *FACES.end();
    let all = faces.pow(chance::ROLLS as u32);
    let play = |fall: usize| {
        let mut game = Game::deal(GameKind::Chance, &mut Digits(fall as u64))?;
        game.play(Move::Number(point.into())).ok()?;
        Some((game.dealt(), game.outcome()?))
    };
    let falls: Vec<_> = (0..all).filter_map(play).collect();
    let wins = falls.iter().filter(|(_, outcome)| *outcome == Outcome::Won).count();
    let power = raised(chance::ROLLS);
    let Probability(chance) = chance::best_odds();
    let steps = vec![
        (
            format!("Of the {all} ways that the dice can fall, count those where every roll misses."),
            format!("{}{power} = {}", faces - 1, all - wins),
        ),
        (
            "All of the others win, whichever point you pick.".into(),
            format!("{wins} / {all} = {}", percent(chance)),
        ),
        (
            "A win pays no more than a loss costs, so on average a wager loses this much of itself:"
                .into(),
            format!("({} − {wins}) / {all} = {}", all - wins, percent(1.0 - 2.0 * chance)),
        ),
    ];
    Working { steps, picture: Picture::Falls { point, falls } }
}

/// Deals the digits of a number, so that counting upwards goes through every possible deal.
struct Digits(u64);

impl Draws for Digits {
    fn draw(&mut self, among: u64) -> u64 {
        let digit = self.0 % among;
        self.0 /= among;
        digit
    }
}

fn percent(share: f64) -> String {
    format!("{:.1}%", 100.0 * share)
}

/// A number as an exponent.
fn raised(number: usize) -> String {
    let digits = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];
    number.to_string().bytes().map(|digit| digits[usize::from(digit - b'0')]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sums(game: GameKind) -> Vec<String> {
        game.working().unwrap().steps.into_iter().map(|(_, sum)| sum).collect()
    }

    #[test]
    fn the_sums_are_those_that_a_student_gets_by_hand() {
        assert_eq!(
            sums(GameKind::Guess),
            ["1 + 2 + 4 + 8 + 16 + 32 = 63", "100 − 63 = 37", "63 / 100 = 63.0%"]
        );
        assert_eq!(
            sums(GameKind::HighLow),
            ["600 / 999 = 60.1%", "75.0%⁵ = 23.8%", "75.0% → 54.2% → 39.1% → 28.2% → 20.4%"]
        );
        assert_eq!(
            sums(GameKind::Pairs),
            ["(35/36)¹⁰⁰ = 5.98%", "6 × 5.98% = 35.9%", "100% − 35.9% + 4.9% − 0.3% + … = 68.8%"]
        );
        assert_eq!(
            sums(GameKind::Chance),
            ["5³ = 125", "91 / 216 = 42.1%", "(125 − 91) / 216 = 15.7%"]
        );
    }

    #[test]
    fn openings_from_32_to_69_keep_all_of_the_chance() {
        let chances = opening_chances();
        let kept = |guess: usize| (100.0 * chances[guess - 1].0).round();
        assert_eq!([1, 31, 32, 69, 70, 100].map(kept), [32.0, 62.0, 63.0, 63.0, 62.0, 32.0]);
    }
}
