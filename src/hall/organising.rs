//! Running a class: the admin's jobs that need both the players and the contests.

use super::{Hall, Mend, Summary};
use crate::model::{ExtraTime, Name, Notice, Refusal, StudentId, Title};
use crate::store::Change;
use crate::tournament::{Entry, Options, Settings};

/// The account that a student had before a `link`.
#[derive(Debug)]
pub(crate) struct Unlinked {
    pub name: Name,
    /// Its results there no longer count towards the student's mark.
    pub tournaments: Vec<Title>,
}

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

    /// It takes effect at once, even in a round that is open.
    pub(crate) async fn set_extra_time(
        &self,
        name: &Name,
        extra_time: ExtraTime,
    ) -> Result<(), Refusal> {
        let gate = self.players.gate_of(name).await?;
        let mut account = self.players.account(gate.id)?;
        account.extra_time = extra_time;
        let change = Change::Account { id: gate.id, account: account.clone() };
        self.commit_with_entry(Entry::ExtraTimeChanged { player: gate.id, extra_time }, change)
            .await?;
        self.players.apply_account(&gate, account)
    }

    pub(crate) async fn link(
        &self,
        name: &Name,
        id: &StudentId,
    ) -> Result<Option<Unlinked>, Refusal> {
        let earlier = self.players.link(&self.players.gate_of(name).await?, id).await?;
        let Some(earlier) = earlier else { return Ok(None) };
        // The link has been made, so a failure to say more about it must not read as a refusal.
        let placings = self.contests.placings(earlier).await.unwrap_or_default();
        let tournaments = placings.into_iter().map(|placing| placing.tournament).collect();
        Ok(self.players.name_of(earlier).ok().map(|name| Unlinked { name, tournaments }))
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
