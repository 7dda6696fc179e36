//! What the solver found, as it is stored beside a game so that a replay need not solve again.

use std::fmt;
use std::str::FromStr;

use crate::games::{Move, Probability};

/// Written as `FIRST_DRAW/CHANCE`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Opening {
    /// The draw with which the deal began. It is 0 unless earlier deals were thrown away.
    pub first_draw: u32,
    /// Of whoever moves first.
    pub chance: Probability,
}

/// A move with its chances. It is written as `MOVE/NEXT`, and a mistake as `MOVE/NEXT/CHANCE/BEST`.
///
/// The chance after a best move is the `next` of the move before, so it is not written twice.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Judged {
    pub made: Move,
    /// The chance in the position that it led to, for whoever moves there. It is 0 after the last.
    pub next: Probability,
    /// The chance that the move left its maker, and the first move that was best.
    pub mistake: Option<(Probability, Move)>,
}

impl fmt::Display for Opening {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.first_draw, self.chance.0)
    }
}

impl FromStr for Opening {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        let (first_draw, chance) = text.split_once('/').ok_or(())?;
        Ok(Self { first_draw: first_draw.parse().map_err(drop)?, chance: probability(chance)? })
    }
}

impl fmt::Display for Judged {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.made, self.next.0)?;
        self.mistake.iter().try_for_each(|(chance, best)| write!(f, "/{}/{best}", chance.0))
    }
}

impl FromStr for Judged {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        let read_move = |word| Move::of_a_script(word).ok_or(());
        let (made, next, mistake) = match text.split('/').collect::<Vec<_>>()[..] {
            [made, next] => (made, next, None),
            [made, next, chance, best] => {
                (made, next, Some((probability(chance)?, read_move(best)?)))
            }
            _ => return Err(()),
        };
        Ok(Self { made: read_move(made)?, next: probability(next)?, mistake })
    }
}

fn probability(text: &str) -> Result<Probability, ()> {
    text.parse().ok().filter(|chance| (0.0..=1.0).contains(chance)).map(Probability).ok_or(())
}
