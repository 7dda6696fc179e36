//! Numbers a session's prompts, so that an answer counts only for the question that it was given to.
//!
//! On a slow network a move can arrive twice, or after its round has closed. Without a number it
//! would be played against a question that the player never saw.

use serde::{Deserialize, Serialize};

use crate::session::Prompt;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct QuestionNumber(u64);

#[derive(Default)]
pub(super) struct Questions {
    number: QuestionNumber,
    /// The question that has that number, until it is answered.
    open: Option<Prompt>,
}

impl Questions {
    /// An open question that is only shown again, after chat or a command, keeps its number.
    pub(super) fn ask(&mut self, prompt: &Prompt) -> QuestionNumber {
        if self.open.as_ref() != Some(prompt) {
            self.number.0 += 1;
            self.open = Some(prompt.clone());
        }
        self.number
    }

    /// Whether an answer to `number` may go to the session. It is true at most once for each.
    pub(super) fn take_answer(&mut self, number: QuestionNumber) -> bool {
        number == self.number && self.open.take().is_some()
    }

    /// A login would take a command for a name or a password.
    pub(super) fn allows_commands(&self) -> bool {
        self.open.as_ref().is_some_and(|prompt| !prompt.is_in_dialog())
    }
}
