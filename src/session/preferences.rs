//! How a player wants their output. An account remembers all but the mode.

use futures_util::FutureExt;

use super::commands::Handler::{Later, Now};
use super::commands::{Command, Right, command};
use super::{Event, Handled, Info, Session};
use crate::model::Arguments;

#[rustfmt::skip]
pub(super) const COMMANDS: &[Command] = &[
    command("quiet on|off", Right::Player, "Hide or show chat and news",
        Later(|session, words| session.set_quiet(words).boxed())),
    command("color on|off", Right::Player, "Use colour or not",
        Later(|session, words| session.set_color(words).boxed())),
    command("mode json|text", Right::Anyone, "Switch output for bots or people", Now(Session::set_mode)),
    command("menu [short|full]", Right::Player, "Show the menu, or choose its length",
        Later(|session, words| session.set_menu_length(words).boxed())),
];

impl Session {
    async fn set_quiet(&mut self, words: Arguments<'_>) -> Handled {
        let quiet = words.switch()?;
        if self.has_account() {
            let visit = self.visit()?;
            self.hall.players.edit_own_account(&visit, |account| account.quiet = quiet).await?;
        }
        self.mailbox.set_quiet(quiet);
        self.reply(Info::Quiet(quiet))
    }

    async fn set_color(&mut self, words: Arguments<'_>) -> Handled {
        let color = words.switch()?;
        if self.has_account() {
            let visit = self.visit()?;
            self.hall.players.edit_own_account(&visit, |account| account.color = color).await?;
        }
        self.color = color;
        self.reply(Event::Color(color))
    }

    pub(super) async fn set_menu_length(&mut self, words: Arguments<'_>) -> Handled {
        let is_short = match words.text.to_ascii_lowercase().as_str() {
            "" => return self.menu(),
            "short" => true,
            "full" => false,
            _ => return Err(words.misuse()),
        };
        if self.has_account() {
            let visit = self.visit()?;
            self.hall
                .players
                .edit_own_account(&visit, |account| account.short_menu = is_short)
                .await?;
        }
        self.short_menu = is_short;
        self.wants_menu = true;
        self.reply(Info::ShortMenu(is_short))
    }

    pub(super) fn set_mode(&mut self, words: Arguments) -> Handled {
        self.mode = words.text.parse().map_err(|_| words.misuse())?;
        self.reply(Event::Mode(self.mode))
    }
}
