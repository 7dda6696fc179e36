//! Running a class: the admin's jobs that need both the players and the contests.

use super::{Hall, calendar_now};
use crate::model::{ExtraTime, Name, Refusal, Student, StudentId, Title};
use crate::store::Change;
use crate::tournament::Entry;

/// What a `link` has done, which a mistyped ID can make more than was meant.
#[derive(Debug)]
pub(crate) struct Link {
    pub name: Name,
    pub student: Student,
    /// The student whose account it was until now.
    pub taken_from: Option<Student>,
    /// The account that the student had until now.
    pub replaced: Option<Name>,
    /// Where that account has results, which no longer count towards the student's mark.
    pub results_left_behind: Vec<Title>,
}

impl Hall {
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

    pub(crate) async fn link(&self, name: &Name, id: &StudentId) -> Result<Link, Refusal> {
        let gate = self.players.gate_of(name).await?;
        let owner = self.players.student(gate.id);
        let before = self.players.link(&gate, id).await?;
        let replaced = before.account.filter(|&account| account != gate.id);
        drop(gate);
        // The link has been made, so a failure to say more about it must not read as a refusal.
        let mut results_left_behind = Vec::new();
        if let Some(account) = replaced {
            let placings = self.contests.placings(account).await.unwrap_or_default();
            results_left_behind.extend(placings.into_iter().map(|placing| placing.tournament));
            let attempts = self.coursework.attempts_by(account).await.unwrap_or_default();
            let tried = self
                .coursework
                .homework_where(|one| attempts.iter().any(|own| own.key.homework == one.id));
            results_left_behind.extend(tried.iter().map(|homework| homework.name.clone()));
        }
        Ok(Link {
            name: name.clone(),
            taken_from: owner.filter(|owner| *owner != before.student),
            student: before.student,
            replaced: replaced.and_then(|account| self.players.name_of(account).ok()),
            results_left_behind,
        })
    }

    pub(crate) async fn start_season(&self, name: Title) -> Result<(), Refusal> {
        // Taken first, so that no homework opens between the check and the new season.
        let everyone = self.players.hold_everyone().await;
        self.coursework.check_all_is_closed(calendar_now())?;
        self.players.start_season(&everyone, name.clone()).await?;
        self.contests.begin_season(name);
        self.contests.ratings().begin_season(self.players.season_id());
        self.coursework.revise();
        Ok(())
    }
}
