//! Which tournaments there are, and who is in which tournament, duel or challenge.

use std::cmp::Reverse;
use std::collections::{HashMap, VecDeque};
use std::sync::Arc;

use super::duels::Challenge;
use super::tables::Waiting;
use super::{Contest, Summary};
use crate::hall::Mailbox;
use crate::hall::news::News;
use crate::model::{ChallengeEnd, Counts, PlayerId, Reader, Refusal, Title, TournamentId};
use crate::store::FinishedTournament;
use crate::tournament::{Phase, Settings, Tournament};

/// Enough for the projectors and the `standings` of one lesson.
const MOST_CACHED: usize = 8;

pub(super) enum Found {
    InMemory(Arc<Contest>),
    Stored(TournamentId),
}

pub(super) struct Lobby {
    pub season: Title,
    last_id: TournamentId,
    /// In the order of their ids.
    finished: Vec<(TournamentId, Summary)>,
    /// The finished tournaments that are in memory, the latest last.
    cached: VecDeque<Arc<Contest>>,
    /// A tournament that was read back across one of these may be out of date.
    pub changes_to_the_archive: u64,
    /// Those that are not over, which every menu asks about.
    pub live: Vec<Arc<Contest>>,
    /// A player keeps a seat until their session has shown them how the contest ended.
    tournament_seats: HashMap<PlayerId, Arc<Contest>>,
    duel_seats: HashMap<PlayerId, Arc<Contest>>,
    pub challenges: Vec<Challenge>,
    /// At most one for each game.
    pub waiting: Vec<Waiting>,
    pub news: Arc<News>,
    /// Those that took entries when the pages were last told. A new tournament clears it, since
    /// pages hear of that at once, and it may be cancelled before the next comparison.
    pub openings: Option<Vec<(Title, Arc<Settings>)>>,
}

impl Lobby {
    pub(super) fn new(
        season: Title,
        last_id: TournamentId,
        finished: Vec<FinishedTournament>,
        news: Arc<News>,
    ) -> Self {
        Self {
            season,
            last_id,
            finished: finished.into_iter().map(|stored| (stored.id, stored.into())).collect(),
            cached: VecDeque::new(),
            changes_to_the_archive: 0,
            live: Vec::new(),
            tournament_seats: HashMap::new(),
            duel_seats: HashMap::new(),
            challenges: Vec::new(),
            waiting: Vec::new(),
            news,
            openings: None,
        }
    }

    /// Lists a tournament that is not over, and seats those who have rounds to come.
    pub(super) fn add(&mut self, contest: Arc<Contest>) {
        contest.read(|tournament| {
            for player in tournament.players().filter(|&player| tournament.has_rounds_left(player))
            {
                self.tournament_seats.insert(player, contest.clone());
            }
        });
        self.live.push(contest);
        self.openings = None;
    }

    pub(super) fn take_next_id(&mut self) -> TournamentId {
        self.last_id.0 += 1;
        self.last_id
    }

    /// Moves the tournaments that are over out of `live`. Cancelled ones are dropped.
    pub(super) fn archive_finished(&mut self) {
        let is_over = |contest: &mut Arc<Contest>| contest.read(Tournament::phase).is_over();
        let over: Vec<_> = self.live.extract_if(.., is_over).collect();
        for contest in over {
            if let (Some(id), Phase::Finished) = (contest.id(), contest.read(Tournament::phase)) {
                let position = self.finished.partition_point(|(earlier, _)| *earlier < id);
                self.finished.insert(position, (id, contest.summary()));
                self.cache(contest);
            }
        }
    }

    pub(super) fn cache(&mut self, contest: Arc<Contest>) {
        if self.cached.len() == MOST_CACHED {
            self.cached.pop_front();
        }
        self.cached.push_back(contest);
    }

    /// Returns its name.
    pub(super) fn set_counts_if_finished(
        &mut self,
        id: TournamentId,
        counts: &Counts,
    ) -> Option<Title> {
        self.clear_cache();
        let (_, summary) = self.finished.iter_mut().find(|(finished, _)| *finished == id)?;
        let Summary { title, season, mut settings, progress, .. } = summary.clone();
        Arc::make_mut(&mut settings).counts = counts.clone();
        *summary = Summary::new(title.clone(), season, settings, progress);
        Some(title)
    }

    /// Whether the player has sat this contest's item in a sitting that its guest list may not know
    /// of yet: one that is under way, or has only just finished.
    pub(super) fn has_lately_sat_its_item(&self, contest: &Arc<Contest>, player: PlayerId) -> bool {
        let Summary { season, settings, .. } = contest.summary();
        let mut others =
            self.live.iter().chain(&self.cached).filter(|other| !Arc::ptr_eq(other, contest));
        others.any(|other| {
            let theirs = other.summary();
            // An excused student may make up for a sitting that they have played.
            let can_be_made_up =
                theirs.progress.phase.is_over() && !theirs.settings.counts.is_a_make_up();
            (&theirs.season, theirs.settings.counts.item()) == (&season, settings.counts.item())
                && !(settings.counts.is_a_make_up() && can_be_made_up)
                && other.read(|one| one.has_been_sat_by(player) && !one.is_void())
        })
    }

    /// A make-up that has finished is known only to admins, and to those who look up their own row.
    pub(super) fn is_a_finished_make_up(&self, title: &Title) -> bool {
        self.finished
            .iter()
            .any(|(_, one)| one.title == *title && one.settings.counts.is_a_make_up())
    }

    pub(super) fn clear_cache(&mut self) {
        self.cached.clear();
        self.changes_to_the_archive += 1;
    }

    pub(super) fn unlist(&mut self, title: &Title) {
        self.finished.retain(|(_, summary)| summary.title != *title);
        self.clear_cache();
    }

    pub(super) fn has_finished_any(&self) -> bool {
        !self.finished.is_empty()
    }

    pub(super) fn find(&self, title: &Title) -> Result<Found, Refusal> {
        let mut in_memory = self.live.iter().chain(&self.cached);
        if let Some(contest) = in_memory.find(|contest| contest.title == *title) {
            return Ok(Found::InMemory(contest.clone()));
        }
        let stored = self.finished.iter().rfind(|(_, summary)| summary.title == *title);
        stored.map(|&(id, _)| Found::Stored(id)).ok_or(Refusal::UnknownTournament)
    }

    /// Newest first. A make-up that has finished is listed only to admins.
    pub(super) fn summaries(&self, reader: Reader) -> Vec<Summary> {
        let live = self.live.iter().filter(|contest| contest.is_known_to(reader));
        let live = live.map(|contest| (contest.id(), contest.summary()));
        let finished = self.finished.iter().rev();
        let finished = finished
            .filter(|(_, summary)| reader.is_admin() || !summary.settings.counts.is_a_make_up())
            .map(|(id, summary)| (Some(*id), summary.clone()));
        let mut all: Vec<_> = live.chain(finished).collect();
        all.sort_by_key(|(id, _)| Reverse(*id));
        all.into_iter().map(|(_, summary)| summary).collect()
    }

    /// Every contest that is not over, or whose end someone has yet to be shown.
    pub(super) fn in_use(&self) -> Vec<Arc<Contest>> {
        let seated = self.tournament_seats.values().chain(self.duel_seats.values());
        let mut contests: Vec<_> = self.live.iter().chain(seated).cloned().collect();
        contests.sort_by_key(Arc::as_ptr);
        contests.dedup_by(|a, b| Arc::ptr_eq(a, b));
        contests
    }

    pub(super) fn tournament_of(&self, player: PlayerId) -> Option<Arc<Contest>> {
        self.tournament_seats.get(&player).cloned()
    }

    pub(super) fn duel_of(&self, player: PlayerId) -> Option<Arc<Contest>> {
        self.duel_seats.get(&player).cloned()
    }

    /// The tournament that has rounds to come for the player, whether or not it has started.
    pub(super) fn entered_by(&self, player: PlayerId) -> Option<Arc<Contest>> {
        self.tournament_of(player).filter(|contest| contest.read(|one| one.has_rounds_left(player)))
    }

    /// The duel or started tournament that has rounds to come for the player.
    pub(super) fn playing_in(&self, player: PlayerId) -> Option<Arc<Contest>> {
        self.seats(player).find(|contest| contest.is_playing(player)).cloned()
    }

    /// With no mailbox, the player is offline.
    pub(super) fn seat(
        &mut self,
        player: PlayerId,
        contest: &Arc<Contest>,
        mailbox: Option<&Arc<Mailbox>>,
    ) {
        if contest.is_playing(player) {
            self.stop_waiting(player);
        }
        if let Some(earlier) = self.seats_for(contest).insert(player, contest.clone()) {
            earlier.set_online(player, None);
        }
        contest.set_online(player, mailbox);
    }

    pub(super) fn release(&mut self, player: PlayerId, contest: &Arc<Contest>) {
        let seats = self.seats_for(contest);
        if seats.get(&player).is_some_and(|held| Arc::ptr_eq(held, contest)) {
            seats.remove(&player);
            contest.set_online(player, None);
        }
    }

    pub(super) fn set_online(&mut self, player: PlayerId, mailbox: Option<&Arc<Mailbox>>) {
        for contest in self.seats(player) {
            contest.set_online(player, mailbox);
        }
        self.end_challenges(ChallengeEnd::Withdrawn, |challenge| challenge.involves(player));
        self.stop_waiting(player);
    }

    /// Ends the matching challenges and tells both sides of each.
    pub(super) fn end_challenges(
        &mut self,
        reason: ChallengeEnd,
        ends: impl Fn(&Challenge) -> bool,
    ) {
        for challenge in self.challenges.extract_if(.., |challenge| ends(challenge)) {
            challenge.end(reason);
        }
    }

    fn seats(&self, player: PlayerId) -> impl Iterator<Item = &Arc<Contest>> {
        self.duel_seats.get(&player).into_iter().chain(self.tournament_seats.get(&player))
    }

    fn seats_for(&mut self, contest: &Contest) -> &mut HashMap<PlayerId, Arc<Contest>> {
        if contest.is_duel() { &mut self.duel_seats } else { &mut self.tournament_seats }
    }
}
