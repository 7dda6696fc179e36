//! What is wrong with a script, and where.

use std::fmt;

use crate::games::Move;
use crate::model::PlainText;

const MOST_CHARS: usize = 400;

/// It is boxed, since nearly every function here returns one, and nearly none ever does.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{0}")]
pub(crate) struct Fault(Box<Details>);

#[derive(Clone, Debug, PartialEq)]
struct Details {
    /// It may quote the script.
    cause: PlainText,
    line: Option<u32>,
    place: Option<String>,
}

impl Fault {
    pub(super) fn new(cause: impl AsRef<str>) -> Self {
        let cause = PlainText::new(cause.as_ref().chars().take(MOST_CHARS).collect::<String>());
        Self(Box::new(Details { cause, line: None, place: None }))
    }

    pub(super) fn on_line(mut self, line: Option<u32>) -> Self {
        self.0.line = line;
        self
    }

    /// The first place that is given stands, since that is the innermost.
    pub(super) fn during(mut self, place: impl FnOnce() -> String) -> Self {
        self.0.place.get_or_insert_with(place);
        self
    }

    pub(super) fn at(self, position: impl FnOnce() -> String, made: Option<Move>) -> Self {
        self.during(|| match made {
            Some(made) => format!("after the move {made} at {}", position()),
            None => format!("at {}", position()),
        })
    }
}

impl fmt::Display for Details {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(line) = self.line {
            write!(f, "line {line}: ")?;
        }
        self.cause.fmt(f)?;
        self.place.iter().try_for_each(|place| write!(f, " ({place})"))
    }
}

/// For what is no fault of any line: here, Lua can only have run out of memory.
impl From<mlua::Error> for Fault {
    fn from(error: mlua::Error) -> Self {
        match error {
            mlua::Error::MemoryError(_) => Self::new(format!(
                "it needs more than {} MiB of memory",
                super::limits::LUA_MEMORY_BYTES >> 20
            )),
            other => Self::new(other.to_string()),
        }
    }
}
