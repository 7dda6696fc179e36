//! How a player wants their output. An account remembers all but the mode.

use super::{Event, Handled, Info, Session};
use crate::model::Arguments;

impl Session {
    pub(super) async fn set_quiet(&mut self, quiet: bool) -> Handled {
        if self.has_account() {
            let visit = self.visit()?;
            self.hall.players.edit_own_account(&visit, |account| account.quiet = quiet).await?;
        }
        self.mailbox.set_quiet(quiet);
        self.reply(Info::Quiet(quiet))
    }

    pub(super) async fn set_color(&mut self, color: bool) -> Handled {
        if self.has_account() {
            let visit = self.visit()?;
            self.hall.players.edit_own_account(&visit, |account| account.color = color).await?;
        }
        self.color = color;
        self.reply(Event::Color(color))
    }

    pub(super) async fn set_menu_length(&mut self, words: Arguments<'_>) -> Handled {
        let is_short = match words.text.to_ascii_lowercase().as_str() {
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
