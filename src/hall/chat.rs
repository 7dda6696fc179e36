//! Messages and challenges from one player to others. They share a limit, and a mute stops both.

use super::{Hall, Visit};
use crate::model::{GameKind, Name, Notice, PlainText, Refusal};

impl Hall {
    /// Returns the message as the others see it.
    pub(crate) fn say(&self, visit: &Visit, text: PlainText) -> Result<Notice, Refusal> {
        self.allow_message(visit, &text)?;
        let said = self.room.say(visit, text.clone());
        match said {
            Ok(_) => self.players.keep_message(visit, None, text),
            Err(_) => self.players.refund_message(visit),
        }
        said
    }

    /// Returns the reader's name as it is shown.
    pub(crate) fn tell(&self, visit: &Visit, to: &Name, text: PlainText) -> Result<Name, Refusal> {
        let reader = self.find_online(to)?;
        if reader.mailbox.is_quiet() {
            return Err(Refusal::PlayerQuiet(reader.name));
        }
        self.allow_message(visit, &text)?;
        self.players.keep_message(visit, Some(reader.id), text.clone());
        reader.mailbox.send(Notice::Tell { from: visit.name.clone(), text });
        Ok(reader.name)
    }

    /// Returns the other player's name as it is shown.
    pub(crate) fn challenge(
        &self,
        visit: &Visit,
        other: &Name,
        game: Option<GameKind>,
        wants_to_start: bool,
    ) -> Result<Name, Refusal> {
        let other = self.find_online(other)?;
        // Checked first, so that a challenge that cannot be made costs no message.
        self.contests.check_challenge(visit, &other)?;
        self.players.check_not_muted(visit)?;
        self.players.count_message(visit)?;
        let applicants = [self.players.applicant(visit)?, self.players.applicant(&other)?];
        self.contests.challenge(
            visit,
            &other,
            applicants,
            game,
            if wants_to_start { visit.id } else { other.id },
        )?;
        Ok(other.name)
    }

    pub(super) fn find_online(&self, name: &Name) -> Result<Visit, Refusal> {
        match self.room.find(name) {
            Some(visit) => Ok(visit),
            None => Err(Refusal::PlayerOffline(self.players.name_of(self.players.find(name)?)?)),
        }
    }

    fn allow_message(&self, visit: &Visit, text: &PlainText) -> Result<(), Refusal> {
        self.players.check_not_muted(visit)?;
        self.room.check_message(text)?;
        self.players.count_message(visit)
    }
}
