//! The admin's commands that change both a tournament and the course. Each is one commit.

use super::contests::PendingEntry;
use super::{Hall, Summary, calendar_now};
use crate::coursework::{Official, Sitting};
use crate::model::{Name, Notice, PlayerId, Refusal, Title};
use crate::store::{Change, StoredTournament};
use crate::tournament::{Entry, Options, Seed, Settings, Tournament};

impl Hall {
    /// Opens it for entries, and invites everyone online who may enter. Returns it with how many
    /// students it is for.
    pub(crate) async fn create_tournament(
        &self,
        official: Official,
        name: Title,
        settings: Settings,
    ) -> Result<(Summary, usize), Refusal> {
        let mut draft = self.draft(official, names_in(&name, &settings), None).await?;
        let (id, seed) = (self.contests.take_next_id(), Seed::from_bytes(rand::random()));
        draft.amendment.add_tournament(id, &name, &settings)?;
        let mut tournament = Tournament::new(settings.clone(), seed.clone());
        let at = calendar_now();
        self.commit(
            &draft,
            vec![Change::Tournament { id, name: name.clone(), settings, seed, at }],
        )
        .await?;

        let (course, class) = (draft.amendment.course(), draft.amendment.class());
        let sitting = course.tournament(id)?;
        tournament.set_guest_list(course.guest_list(sitting, class, at));
        let summary = self.contests.add(StoredTournament {
            id,
            name,
            season: sitting.season.clone(),
            tournament,
        });
        let audience = course.audience(Sitting::Tournament(sitting), class, at);
        self.invite(&summary, audience.iter().filter_map(|member| member.account));
        Ok((summary, audience.len()))
    }

    pub(crate) async fn change_tournament(
        &self,
        official: Official,
        name: &Title,
        options: &Options,
    ) -> Result<Summary, Refusal> {
        let contest = self.contests.find(name).await?;
        let id = contest.id().ok_or(Refusal::UnknownTournament)?;
        let mut settings = contest.read(|tournament| tournament.changed_by(options))?;
        let mut draft = self.draft(official, names_in(name, &settings), None).await?;
        // One that has finished takes no entry. All that can change then is what it counts for.
        let mut pending = None;
        if self.contests.find_unfinished(name).is_ok() {
            let change = |tournament: &Tournament| {
                settings = tournament.changed_by(options)?;
                Ok(Entry::SettingsChanged(Box::new(settings.clone())))
            };
            pending = Some(PendingEntry::new(contest.clone(), change).await?);
        }
        draft.amendment.change_tournament(id, &settings)?;
        self.commit(&draft, pending.iter().flat_map(PendingEntry::changes).collect()).await?;
        pending.into_iter().for_each(PendingEntry::apply);
        let summary = contest.summary();
        Ok(Summary::new(summary.title, summary.season, settings.into(), summary.progress))
    }

    pub(crate) async fn start_tournament(
        &self,
        official: Official,
        name: &Title,
    ) -> Result<Summary, Refusal> {
        let contest = self.contests.find_unfinished(name)?;
        self.review_guest_lists().await;
        // What it counts for cannot change meanwhile, and nor can the season.
        let _draft = self.draft(official, Vec::new(), None).await?;
        self.contests.start(&contest).await?;
        self.coursework.revise();
        Ok(contest.summary())
    }

    pub(crate) async fn delete_tournament(
        &self,
        official: Official,
        name: &Title,
    ) -> Result<(), Refusal> {
        let draft = self.draft(official, Vec::new(), None).await?;
        self.contests.phase_of(name).ok_or(Refusal::UnknownTournament)?;
        let _no_entries = match self.contests.find_unfinished(name) {
            Ok(contest) => Some(contest.hold_gate().await),
            Err(_) => None,
        };
        self.commit(&draft, vec![Change::DeleteTournament(name.clone())]).await?;
        self.contests.apply_deletion(name);
        Ok(())
    }

    pub(crate) async fn admit(
        &self,
        official: Official,
        name: &Title,
        student: &Name,
    ) -> Result<(), Refusal> {
        let player = self.players.find(student)?;
        let contest = self.contests.find_unfinished(name)?;
        if contest.is_marked() {
            self.players.check_is_on_the_list(player)?;
        }
        let mut draft = self.draft(official, vec![name.clone()], Some(player)).await?;
        let pending = PendingEntry::new(contest, |_| Ok(Entry::Admitted { player })).await?;
        pending.tournaments().for_each(|id| draft.amendment.admit(id, player));
        self.commit(&draft, pending.changes()).await?;
        pending.apply();
        self.room.openings_changed();
        Ok(())
    }

    pub(crate) async fn remove_entrant(
        &self,
        official: Official,
        name: &Title,
        entrant: &Name,
    ) -> Result<(), Refusal> {
        let contest = self.contests.find_unfinished(name)?;
        let player = contest.read(|one| one.player_named(entrant)).ok_or(Refusal::NotAnEntrant)?;
        let mut draft = self.draft(official, vec![name.clone()], None).await?;
        let pending = PendingEntry::new(contest, |_| Ok(Entry::Removed { player })).await?;
        pending.tournaments().for_each(|id| draft.amendment.remove(id, player));
        self.commit(&draft, pending.changes()).await?;
        pending.apply();
        Ok(())
    }

    pub(crate) async fn restore_entrant(
        &self,
        official: Official,
        name: &Title,
        entrant: &Name,
    ) -> Result<(), Refusal> {
        let player = self.players.find(entrant)?;
        let mut draft = self.draft(official, vec![name.clone()], Some(player)).await?;
        if self.players.account(player)?.banned {
            return Err(Refusal::Banned);
        }
        let contest = self.contests.find_unfinished(name)?;
        let pending =
            PendingEntry::new(contest.clone(), |_| Ok(Entry::Restored { player })).await?;
        if self.contests.is_entered_elsewhere(player, &contest) {
            return Err(Refusal::PlayerBusy(entrant.clone()));
        }
        pending.tournaments().for_each(|id| draft.amendment.restore(id, player));
        self.commit(&draft, pending.changes()).await?;
        pending.apply();
        let mailbox = draft.gate.as_ref().and_then(|gate| self.players.mailbox(gate));
        self.contests.reseat(player, &contest, mailbox.as_ref()).await;
        Ok(())
    }

    /// Nobody is invited who would then be refused.
    fn invite(&self, summary: &Summary, audience: impl Iterator<Item = PlayerId>) {
        let notice = Notice::TournamentCreated(summary.title.clone());
        let invited = match &summary.settings.section {
            _ if summary.settings.counts.is_marked() => audience.collect(),
            Some(section) => self.players.class_list().members_of(section),
            None => return self.room.broadcast(notice),
        };
        self.room.send_to(notice, |visit| invited.contains(&visit.id));
    }
}

/// The tournament's own, and that of the item that it is to count for.
fn names_in(name: &Title, settings: &Settings) -> Vec<Title> {
    [name].into_iter().chain(settings.counts.item()).cloned().collect()
}
