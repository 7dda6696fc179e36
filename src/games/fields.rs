//! The general form of a game's question: named whole numbers, and lists of them.
//!
//! The JSON prompt, the line that a program reads, the starters and `review` all come from it.

use std::fmt;

use serde::Serialize;

use super::{Field, Shape, Turn};

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
pub(crate) enum Value {
    Number(i64),
    List(Vec<i64>),
}

impl Value {
    /// Such as `owed 120, coins [35 85]`.
    pub(super) fn with_names(fields: impl Iterator<Item = (Field, Self)>) -> String {
        let parts = fields.map(|(field, value)| match value {
            Self::Number(_) => format!("{} {value}", field.name),
            Self::List(_) => format!("{} [{value}]", field.name),
        });
        parts.collect::<Vec<_>>().join(", ")
    }

    pub(super) fn numbers(numbers: &[u16]) -> Vec<Self> {
        numbers.iter().map(|&number| Self::Number(number.into())).collect()
    }

    pub(super) fn list(numbers: &[impl Into<i64> + Copy]) -> Self {
        Self::List(numbers.iter().map(|&number| number.into()).collect())
    }
}

/// With spaces between a list's numbers.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::List(numbers) => {
                f.write_str(&numbers.iter().map(i64::to_string).collect::<Vec<_>>().join(" "))
            }
        }
    }
}

impl Turn {
    pub(crate) fn fields(&self) -> impl Iterator<Item = (Field, Value)> + use<> {
        self.game().fields().iter().copied().zip(self.values())
    }

    /// All that there is to know, with nothing twice.
    pub(crate) fn fields_in_the_line(&self) -> impl Iterator<Item = (Field, Value)> + use<> {
        self.fields().filter(|(field, _)| field.is_in_the_line)
    }

    /// What a program is asked, such as `guess 1 100 6`. These are published.
    pub(crate) fn line(&self) -> String {
        let mut line = self.game().to_string();
        for (field, value) in self.fields_in_the_line() {
            if let (Shape::List, Value::List(numbers)) = (field.shape, &value) {
                line += &format!(" {}", numbers.len());
            }
            line += format!(" {value}").trim_end();
        }
        line
    }

    /// The same for a person, such as `low 1, high 100, tries 6`.
    pub(crate) fn with_names(&self) -> String {
        Value::with_names(self.fields_in_the_line())
    }
}
