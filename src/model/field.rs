//! The parts of a game's question.

use super::ShortWord;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Field {
    pub name: ShortWord,
    pub shape: Shape,
    pub is_in_the_line: bool,
    pub is_in_the_prompt: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Shape {
    Number,
    /// In the line, its length comes first.
    List,
    /// It always has this length, so the line does not give it.
    ListOf(usize),
}

impl Field {
    pub(crate) const fn new(name: &str, shape: Shape) -> Self {
        Self { name: ShortWord::new(name), shape, is_in_the_line: true, is_in_the_prompt: true }
    }

    pub(crate) const fn number(name: &str) -> Self {
        Self::new(name, Shape::Number)
    }

    pub(crate) const fn only_in_the_line(self) -> Self {
        Self { is_in_the_prompt: false, ..self }
    }

    pub(crate) const fn only_in_the_prompt(self) -> Self {
        Self { is_in_the_line: false, ..self }
    }
}
