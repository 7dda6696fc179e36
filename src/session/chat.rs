//! `say` and `tell`.

use std::sync::Arc;

use super::commands::Handler::Now;
use super::commands::{Command, Right, command};
use super::{Event, Handled, Session};
use crate::model::Arguments;
use crate::model::{Name, PlainText};

#[rustfmt::skip]
pub(super) const COMMANDS: &[Command] = &[
    command("say TEXT", Right::Account, "Talk to everyone; admins can read it back",
        Now(Session::say)).offering_an_account(),
    command("tell NAME TEXT", Right::Account, "Talk to one player; admins can read it too",
        Now(Session::tell)).offering_an_account(),
];

impl Session {
    pub(super) fn say(&mut self, words: Arguments) -> Handled {
        let said = self.hall.say(&self.visit()?, PlainText::new(words.text))?;
        // What others said earlier is shown first, so that the speaker sees the same order as they.
        self.deliver_all_notices();
        self.reply(Event::Notice(Arc::new(said)))
    }

    pub(super) fn tell(&mut self, words: Arguments) -> Handled {
        // People write `tell bob: hi`.
        let name = Name::unchecked(words.first().trim_end_matches([':', ',']));
        let text = PlainText::new(words.rest().text);
        let to = self.hall.tell(&self.visit()?, &name, text.clone())?;
        self.reply(Event::Told { to, text })
    }
}
