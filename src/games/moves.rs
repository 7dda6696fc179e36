//! What passes between a game and its player: moves, and what they reveal.

use std::cmp::Ordering;
use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use strum::{IntoStaticStr, VariantNames};

use super::draws::FACES;
use super::script::{Ply, Side};
use crate::model::{PlainText, Refusal, ShortWord, WagerFault};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Move {
    Number(u16),
    Call(Call),
    /// One of a script's words, or a number of its that is negative or very large.
    Word(ShortWord),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Call {
    Higher,
    Lower,
}

/// The legal moves at one question. Numbers start from 1.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Answers {
    Calls,
    Guesses {
        highest: u16,
    },
    Points,
    /// Whole chips.
    Wagers {
        most: u16,
    },
    /// A script's, which can be any.
    Listed(Vec<Move>),
}

/// Something that a game has revealed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Step {
    /// The hints so far, this one included, leave the numbers from `low` to `high`.
    Hint {
        guess: u16,
        hint: Hint,
        low: u16,
        high: u16,
    },
    Next {
        from: u16,
        call: Call,
        number: u16,
        correct: bool,
    },
    Pair {
        face: u8,
    },
    Roll {
        count: u8,
        face: u8,
        point: u16,
    },
    /// `chips` is what the wager left.
    Dice {
        wager: u16,
        dice: [u8; 3],
        won: bool,
        chips: u16,
    },
    /// A move in a script's game, and what the script said of it.
    Moved {
        made: Move,
        is_own: bool,
        said: Option<PlainText>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Hint {
    TooSmall,
    TooBig,
    Correct,
}

impl Move {
    pub(super) fn of_number(number: i32) -> Self {
        u16::try_from(number)
            .map_or_else(|_| Self::Word(ShortWord::new(&number.to_string())), Self::Number)
    }

    /// Reads a move of a script, whether or not it is legal.
    pub(crate) fn of_a_script(typed: &str) -> Option<Self> {
        typed
            .parse()
            .map(Self::of_number)
            .ok()
            .or_else(|| ShortWord::parse(&typed.to_ascii_lowercase()).map(Self::Word))
    }

    pub(crate) fn whole_number(self) -> Option<i32> {
        match self {
            Self::Number(number) => Some(number.into()),
            Self::Word(word) => word.as_str().parse().ok(),
            Self::Call(_) => None,
        }
    }

    /// Reads a move of any compiled game, whether or not it is legal.
    pub(crate) fn read(typed: &str) -> Option<Self> {
        if let Ok(number) = typed.parse() {
            return Some(Self::Number(number));
        }
        match typed.to_ascii_lowercase().as_str() {
            "h" | "high" | "higher" => Some(Self::Call(Call::Higher)),
            "l" | "low" | "lower" => Some(Self::Call(Call::Lower)),
            _ => None,
        }
    }

    /// As a program prints it, and as an attempt's journal has it.
    pub(crate) fn briefly(self) -> String {
        match self {
            Self::Call(Call::Higher) => "h".to_owned(),
            Self::Call(Call::Lower) => "l".to_owned(),
            other => other.to_string(),
        }
    }

    pub(crate) fn number(&self) -> Option<u16> {
        if let Self::Number(number) = *self { Some(number) } else { None }
    }

    pub(crate) fn call(&self) -> Option<Call> {
        if let Self::Call(call) = *self { Some(call) } else { None }
    }
}

/// As a player would type it, so that [`Move::read`] reads it back.
impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Call(call) => f.write_str(call.into()),
            Self::Word(word) => word.fmt(f),
        }
    }
}

/// In JSON, a script's move is a number or a string.
impl Serialize for Move {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.whole_number() {
            Some(number) => serializer.serialize_i32(number),
            None => serializer.collect_str(self),
        }
    }
}

impl<'de> Deserialize<'de> for Move {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let written = serde_json::Value::deserialize(deserializer)?.to_string();
        Self::of_a_script(written.trim_matches('"')).ok_or(serde::de::Error::custom("not a move"))
    }
}

impl Call {
    pub(super) fn is_right(self, from: u16, next: u16) -> bool {
        match self {
            Self::Higher => next > from,
            Self::Lower => next < from,
        }
    }
}

impl Answers {
    pub(crate) fn read(&self, typed: &str) -> Result<Move, Refusal> {
        let made =
            if let Self::Listed(_) = self { Move::of_a_script(typed) } else { Move::read(typed) };
        let made = made.ok_or_else(|| self.refusal())?;
        self.check(made)?;
        Ok(made)
    }

    pub(crate) fn all(&self) -> Vec<Move> {
        match (self, self.highest()) {
            (Self::Listed(moves), _) => moves.clone(),
            (_, Some(highest)) => (1..=highest).map(Move::Number).collect(),
            (_, None) => vec![Move::Call(Call::Higher), Move::Call(Call::Lower)],
        }
    }

    /// Such as `1 to 6`, or `pay, skip`.
    pub(crate) fn in_words(&self) -> String {
        let moves = self.all();
        let follows = |a: &Move, b: &Move| {
            a.number().zip(b.number()).is_some_and(|(a, b)| b.checked_sub(a) == Some(1))
        };
        let runs = moves.chunk_by(follows).flat_map(|run| match run {
            [first, _, .., last] => vec![format!("{first} to {last}")],
            _ => run.iter().map(|made| made.briefly()).collect(),
        });
        runs.collect::<Vec<_>>().join(", ")
    }

    pub(super) fn check(&self, made: Move) -> Result<(), Refusal> {
        match (made, self.highest()) {
            _ if let Self::Listed(moves) = self
                && moves.contains(&made) =>
            {
                Ok(())
            }
            (Move::Call(_), _) if *self == Self::Calls => Ok(()),
            (Move::Number(number), Some(highest)) if (1..=highest).contains(&number) => Ok(()),
            _ => Err(self.refusal()),
        }
    }

    fn highest(&self) -> Option<u16> {
        match *self {
            Self::Calls | Self::Listed(_) => None,
            Self::Guesses { highest } => Some(highest),
            Self::Wagers { most } => Some(most),
            Self::Points => Some((*FACES.end()).into()),
        }
    }

    fn refusal(&self) -> Refusal {
        match *self {
            Self::Listed(_) => Refusal::BadMove(self.in_words()),
            Self::Calls => Refusal::BadCall,
            Self::Guesses { highest } => Refusal::BadGuess { highest },
            Self::Points => Refusal::BadPoint,
            Self::Wagers { most } => Refusal::BadWager(WagerFault::NotWholeChips { most }),
        }
    }
}

impl Step {
    pub(crate) fn of_a_script(ply: &Ply, reader: Side) -> Self {
        Self::Moved {
            made: ply.judged.made,
            is_own: ply.side == reader,
            said: ply.said.as_deref().cloned(),
        }
    }

    /// The hint that each of the guesses gets.
    pub(super) fn hints(moves: &[Move], secret: u16, highest: u16) -> Vec<Self> {
        let mut steps = Vec::new();
        for (index, guess) in moves.iter().filter_map(Move::number).enumerate() {
            let (hint, (low, high)) = match guess.cmp(&secret) {
                Ordering::Less => (Hint::TooSmall, range_left(&moves[..=index], secret, highest)),
                Ordering::Greater => (Hint::TooBig, range_left(&moves[..=index], secret, highest)),
                Ordering::Equal => (Hint::Correct, (secret, secret)),
            };
            steps.push(Self::Hint { guess, hint, low, high });
        }
        steps
    }

    /// The number that each of the calls turns up.
    pub(super) fn calls(moves: &[Move], numbers: &[u16]) -> Vec<Self> {
        let mut steps = Vec::new();
        for (call, pair) in moves.iter().filter_map(Move::call).zip(numbers.windows(2)) {
            let (from, number) = (pair[0], pair[1]);
            steps.push(Self::Next { from, call, number, correct: call.is_right(from, number) });
        }
        steps
    }
}

/// The lowest and the highest of the numbers from 1 up that the hints to some wrong guesses leave.
pub(super) fn range_left(moves: &[Move], secret: u16, highest: u16) -> (u16, u16) {
    let guesses = || moves.iter().filter_map(Move::number);
    let below = guesses().filter(|&guess| guess < secret).max();
    let above = guesses().filter(|&guess| guess > secret).min();
    (below.map_or(1, |guess| guess + 1), above.map_or(highest, |guess| guess - 1))
}

/// Whether the latest of some calls on a row of numbers was wrong.
pub(super) fn last_call_failed(moves: &[Move], numbers: &[u16]) -> bool {
    let made = moves.len();
    let last = moves.last().and_then(Move::call);
    last.is_some_and(|call| !call.is_right(numbers[made - 1], numbers[made]))
}
