//! Joining and leaving contests, and being taken out of them.

use std::sync::Arc;

use tokio::sync::OwnedRwLockWriteGuard;

use super::{Contest, Contests};
use crate::hall::{Mailbox, Visit, now};
use crate::model::{Notice, PlayerId, Reader, Refusal, Title, TournamentId};
use crate::store::Change;
use crate::tournament::{Applicant, Entry, Role, Tournament};

/// An entry, for one unfinished tournament or for all that take it: checked, but not yet
/// stored. It holds the gates of those tournaments, so what was checked stays true. Dropping it
/// changes nothing.
pub(in crate::hall) struct PendingEntry {
    entry: Entry,
    contests: Vec<(Arc<Contest>, OwnedRwLockWriteGuard<()>)>,
}

impl PendingEntry {
    pub(in crate::hall) async fn new(
        contest: Arc<Contest>,
        decide: impl FnOnce(&Tournament) -> Result<Entry, Refusal>,
    ) -> Result<Self, Refusal> {
        let gate = contest.hold_gate().await;
        let entry = contest.read(decide)?;
        contest.read(|tournament| tournament.check(&entry, now()))?;
        Ok(Self { entry, contests: vec![(contest, gate)] })
    }

    pub(in crate::hall) fn tournaments(&self) -> impl Iterator<Item = TournamentId> {
        self.contests.iter().filter_map(|(contest, _)| contest.id())
    }

    pub(in crate::hall) fn changes(&self) -> Vec<Change> {
        self.contests.iter().filter_map(|(contest, _)| contest.change_for(&self.entry)).collect()
    }

    /// Carries it out, once its changes have been committed.
    pub(in crate::hall) fn apply(self) {
        for (contest, _gate) in self.contests {
            contest.apply(&self.entry);
            contest.nudge_all();
        }
    }
}

impl Contests {
    /// The tournaments that would let the player in, oldest first.
    pub(in crate::hall) fn joinable(&self, applicant: &Applicant) -> Vec<Title> {
        let mut titles = Vec::new();
        for contest in &self.lobby.lock().live {
            if contest.read(|tournament| tournament.would_admit(applicant)) {
                titles.push(contest.title.clone());
            }
        }
        titles
    }

    /// The contest that the player's session should be showing. A duel comes before a tournament.
    pub(crate) fn seat_of(&self, visit: &Visit) -> Option<Arc<Contest>> {
        let lobby = self.lobby.lock();
        lobby.duel_of(visit.id).or_else(|| lobby.tournament_of(visit.id))
    }

    /// Says that the player has been shown the end of their part in a contest.
    pub(crate) fn release_seat(&self, visit: &Visit, contest: &Arc<Contest>) {
        // A session that is closing has shown nothing, so the seat waits for the next one.
        if visit.mailbox.close_reason().is_none() {
            self.lobby.lock().release(visit.id, contest);
        }
    }

    pub(in crate::hall) fn playing_in(&self, player: PlayerId) -> Option<Arc<Contest>> {
        self.lobby.lock().playing_in(player)
    }

    /// With no mailbox, the player has gone offline.
    pub(in crate::hall) fn set_online(&self, player: PlayerId, mailbox: Option<&Arc<Mailbox>>) {
        self.lobby.lock().set_online(player, mailbox);
    }

    pub(in crate::hall) async fn join(
        &self,
        visit: &Visit,
        applicant: Applicant,
        title: Option<Title>,
    ) -> Result<Arc<Contest>, Refusal> {
        let entered = self.lobby().entered_by(visit.id);
        if let Some(entered) = entered {
            return match title {
                Some(title) if title != entered.title => {
                    Err(Refusal::AlreadyEntered(entered.title.clone()))
                }
                // Asking twice is no mistake: a script may join each time that it connects.
                _ => Ok(entered),
            };
        }
        let contest = match title {
            Some(title) => self.named_to_join(&applicant, &title)?,
            None => self.only_one_to_join(&applicant)?,
        };
        self.check_is_no_retake(&contest, visit.id)?;
        // A running tournament voids a duel, which must not be a way out of a lost game.
        let is_at_a_table = self.playing_in(visit.id).is_some_and(|duel| duel.is_for_two());
        if is_at_a_table && contest.read(|one| one.phase().is_running()) {
            return Err(Refusal::InGame);
        }
        contest.record_for_one(visit.id, Entry::Joined(applicant)).await?;
        self.lobby.lock().seat(visit.id, &contest, Some(&visit.mailbox));
        if contest.is_playing(visit.id) {
            self.cancel_duel_of(visit.id).await;
        }
        Ok(contest)
    }

    pub(in crate::hall) async fn withdraw(&self, visit: &Visit) -> Result<(), Refusal> {
        let contest =
            self.seat_of(visit).filter(|contest| contest.read(|one| one.has_rounds_left(visit.id)));
        let contest = contest.ok_or(Refusal::NotEntered)?;
        contest.record_for_one(visit.id, Entry::Left { player: visit.id }).await?;
        // If that was the last entrant, it ends now, or their menu would invite them to join it
        // again. If this write fails, the deadline task makes it later.
        let _ = contest.record_due().await;
        if contest.is_duel() && !contest.is_for_two() {
            contest.tell_others(visit.id, Notice::OpponentLeft(visit.name.clone()));
        }
        visit.mailbox.nudge();
        Ok(())
    }

    /// The caller holds the player's gate, so they cannot join anything meanwhile.
    pub(in crate::hall) async fn prepare(&self, entry: Entry) -> PendingEntry {
        let live = self.lobby().live.clone();
        let mut contests = Vec::new();
        for contest in live {
            let gate = contest.hold_gate().await;
            if contest.read(|tournament| tournament.check(&entry, now())).is_ok() {
                contests.push((contest, gate));
            }
        }
        PendingEntry { entry, contests }
    }

    /// Someone can be put back into a tournament only if they have not entered another.
    pub(in crate::hall) fn is_entered_elsewhere(
        &self,
        player: PlayerId,
        contest: &Arc<Contest>,
    ) -> bool {
        self.lobby().entered_by(player).is_some_and(|entered| !Arc::ptr_eq(&entered, contest))
    }

    /// For an entrant who has just been put back. With no mailbox, they are offline.
    pub(in crate::hall) async fn reseat(
        &self,
        player: PlayerId,
        contest: &Arc<Contest>,
        mailbox: Option<&Arc<Mailbox>>,
    ) {
        if contest.read(|tournament| tournament.has_rounds_left(player)) {
            self.lobby().seat(player, contest, mailbox);
        }
        if contest.is_playing(player) {
            self.cancel_duel_of(player).await;
        }
    }

    /// Takes away the seats of a player who has been removed from everything.
    pub(in crate::hall) async fn unseat(&self, player: PlayerId) {
        self.cancel_duel_of(player).await;
        let mut lobby = self.lobby.lock();
        if let Some(contest) = lobby.tournament_of(player) {
            lobby.release(player, &contest);
        }
    }

    /// A tournament under way that lists the player, even as one who has left or is out.
    pub(in crate::hall) fn running_with(&self, player: PlayerId) -> Option<Title> {
        let lobby = self.lobby();
        let lists_them = |contest: &&Arc<Contest>| {
            contest.read(|one| one.phase().is_running() && one.entrant(player).is_some())
        };
        lobby.live.iter().find(lists_them).map(|contest| contest.title.clone())
    }

    fn named_to_join(&self, applicant: &Applicant, title: &Title) -> Result<Arc<Contest>, Refusal> {
        let reader = reader_of(applicant);
        if !reader.is_admin() && self.lobby().is_a_finished_make_up(title) {
            return Err(Refusal::UnknownTournament);
        }
        let contest = self.find_unfinished(title)?;
        if contest.is_known_to(reader) { Ok(contest) } else { Err(Refusal::UnknownTournament) }
    }

    fn check_is_no_retake(&self, contest: &Arc<Contest>, player: PlayerId) -> Result<(), Refusal> {
        let Some(item) = contest.read(|one| one.settings().counts.item().cloned()) else {
            return Ok(());
        };
        let belongs_here =
            contest.read(|one| one.is_admitted(player) || one.has_been_sat_by(player));
        if !belongs_here && self.lobby().has_lately_sat_its_item(contest, player) {
            return Err(Refusal::AlreadySat(item));
        }
        Ok(())
    }

    fn only_one_to_join(&self, applicant: &Applicant) -> Result<Arc<Contest>, Refusal> {
        match &self.joinable(applicant)[..] {
            // The newest is tried anyway. It refuses with its own reason or, if it is a knockout
            // that the player had left, takes them back. Another section's is not theirs to hear of.
            [] => {
                let is_known = |contest: &&Arc<Contest>| {
                    let section = contest.read(|one| one.settings().section.clone());
                    contest.is_known_to(reader_of(applicant))
                        && applicant.sections.fit(section.as_ref())
                };
                self.lobby().live.iter().rfind(is_known).cloned().ok_or(Refusal::NoTournament)
            }
            [title] => self.find_unfinished(title),
            titles => Err(Refusal::WhichTournament(titles.to_vec())),
        }
    }
}

/// Staff may try a make-up too, so they can tell that it exists.
fn reader_of(applicant: &Applicant) -> Reader {
    match applicant.role {
        Role::Staff => Reader::Admin(Some(applicant.player)),
        Role::Student | Role::Outsider => Reader::Player(applicant.player),
    }
}
