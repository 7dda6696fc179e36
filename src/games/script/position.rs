//! A position of a script's game, as it is put to a player.

use std::sync::OnceLock;

use super::engine::Engine;
use super::{Fault, limits};
use crate::games::{Move, Value};
use crate::model::{Field, Script, Shape};

/// A position as the question line has it: each field in turn, and a list with its length first.
pub(super) type Numbers = Box<[i32]>;

#[derive(Debug)]
pub(crate) struct Position {
    pub script: &'static Script,
    pub(super) numbers: Numbers,
    /// In the script's order. Never empty.
    pub moves: Vec<Move>,
    /// Programs never look at it, so it is made when it is first wanted.
    picture: OnceLock<String>,
}

impl Position {
    pub(super) fn new(script: &'static Script, numbers: Numbers, moves: Vec<Move>) -> Self {
        Self { script, numbers, moves, picture: OnceLock::new() }
    }

    /// With room for a picture that has not been made yet.
    pub(super) fn most_bytes(&self) -> usize {
        size_of_val(&*self.numbers) + size_of_val(&*self.moves) + limits::TEXT_BYTES
    }

    pub(crate) fn values(&self) -> Vec<Value> {
        values(&self.script.fields, &self.numbers).collect()
    }

    /// Lines of text. If `show` fails, the fields still say all that the player needs.
    pub(crate) fn picture(&self) -> &str {
        self.picture.get_or_init(|| {
            self.try_to_show().ok().flatten().unwrap_or_else(|| {
                let line = |(field, value): (&Field, Value)| format!("{}: {value}", field.name);
                self.script
                    .fields
                    .iter()
                    .zip(self.values())
                    .map(line)
                    .collect::<Vec<_>>()
                    .join("\n")
            })
        })
    }

    /// `None` if the script has no `show`.
    pub(super) fn try_to_show(&self) -> Result<Option<String>, Fault> {
        self.script
            .has_a_picture
            .then(|| Engine::with(self.script, |engine| engine.show(&self.numbers)))
            .transpose()
    }
}

impl PartialEq for Position {
    fn eq(&self, other: &Self) -> bool {
        self.script == other.script && self.numbers == other.numbers
    }
}

impl Eq for Position {}

pub(super) fn values(fields: &[Field], numbers: &[i32]) -> impl Iterator<Item = Value> {
    let mut numbers = numbers.iter().map(|&number| i64::from(number));
    fields.iter().map(move |field| {
        let first = numbers.next().unwrap_or_default();
        match field.shape {
            Shape::Number => Value::Number(first),
            _ => Value::List(numbers.by_ref().take(first as usize).collect()),
        }
    })
}

pub(super) fn describe(fields: &[Field], numbers: &[i32]) -> String {
    Value::with_names(fields.iter().copied().zip(values(fields, numbers)))
}
