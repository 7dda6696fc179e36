//! An admin's work on tournaments and seasons that needs the players as well.

use super::{Hall, Mend, Summary};
use crate::model::{Name, Notice, Refusal, Title};
use crate::tournament::{Options, Settings};

impl Hall {
    /// Opens a tournament for entries, and tells everyone online who may enter it.
    pub(crate) async fn create_tournament(
        &self,
        title: Title,
        options: Options,
    ) -> Result<Summary, Refusal> {
        let settings = self.with_whole_section(options)?.applied_to(&Settings::default());
        let summary =
            self.contests.create(title.clone(), settings.map_err(Refusal::BadOption)?).await?;
        let notice = Notice::TournamentCreated(title);
        match &summary.settings.section {
            None => self.room.broadcast(notice),
            Some(section) => {
                let members = self.players.members_of(section);
                self.room.send_to(notice, |visit| members.contains(&visit.id));
            }
        }
        Ok(summary)
    }

    pub(crate) async fn mend_tournament(
        &self,
        title: &Title,
        mend: Mend,
    ) -> Result<Summary, Refusal> {
        let mend = match mend {
            Mend::Set(options) => Mend::Set(self.with_whole_section(options)?),
            other => other,
        };
        self.contests.mend(title, mend).await
    }

    pub(crate) async fn restore_entrant(&self, title: &Title, name: &Name) -> Result<(), Refusal> {
        let gate = self.players.gate_of(name).await?;
        if self.players.account(gate.id)?.banned {
            return Err(Refusal::Banned);
        }
        let mailbox = self.players.mailbox(&gate);
        self.contests.restore_entrant(title, gate.id, name, mailbox.as_ref()).await
    }

    /// An excused tournament does not count towards the player's mark.
    pub(crate) async fn excuse(
        &self,
        title: &Title,
        name: &Name,
        is_excused: bool,
    ) -> Result<(), Refusal> {
        let gate = self.players.gate_of(name).await?;
        self.contests.excuse(title, gate.id, is_excused).await
    }

    pub(crate) async fn start_season(&self, name: Title) -> Result<(), Refusal> {
        self.players.start_season(name.clone()).await?;
        self.contests.begin_season(name);
        Ok(())
    }

    /// Puts the section's name, as the class list has it, in place of what was typed.
    fn with_whole_section(&self, mut options: Options) -> Result<Options, Refusal> {
        if let Some(Some(section)) = &mut options.section {
            *section = self.players.find_section(section)?;
        }
        Ok(options)
    }
}
