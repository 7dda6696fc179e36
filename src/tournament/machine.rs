//! The state of a tournament, and how each entry changes it.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use super::clock::Clock;
use super::formats::Pairing;
use super::{
    Act, Entrant, Entry, Exit, Field, FinalRow, Pause, Phase, Seed, Settings, Standings, Status,
    ending,
};
use crate::model::{Name, PlayerId, Refusal};

/// One tournament or duel: its entrants, their games, and the round that it has reached.
///
/// It does no I/O and reads no clock. The hall's `Contest` owns one, passes in the time, and
/// stores each [`Entry`] between [`Tournament::check`] and [`Tournament::apply`].
///
/// Whatever decides a place changes only in `apply`, so replaying the journal gives the same
/// standings.
#[derive(Clone, Debug)]
pub(crate) struct Tournament {
    /// Shared, because every view of the tournament holds them too.
    pub(super) settings: Arc<Settings>,
    pub(super) seed: Seed,
    pub(super) entrants: BTreeMap<PlayerId, Entrant>,
    pub(super) deal_names: HashSet<Name>,
    /// The entrants who have extra time, so that a deadline costs no look at all the others.
    pub(super) with_extra_time: HashSet<PlayerId>,
    /// Everyone who was removed, including those with no place because it was before the start.
    pub(super) barred: HashSet<PlayerId>,
    pub(super) removed_before_start: HashMap<PlayerId, Entrant>,
    pub(super) joins: HashMap<PlayerId, u32>,
    pub(super) phase: Phase,
    /// How many rounds have closed.
    pub(super) closed: u32,
    /// The length of each round that has opened.
    pub(super) clocks: Vec<Duration>,
    /// The final standings, if the tournament was read back after it had finished.
    pub(super) stored_rows: HashMap<PlayerId, FinalRow>,
    /// Computed when first asked for, and dropped by any entry that could change it.
    standings: OnceLock<Standings>,

    // The rest is not in the journal: a restart pauses, with nobody online and a fresh clock.
    pub(super) clock: Clock,
    pub(super) pause: Option<Pause>,
    pub(super) online: HashSet<PlayerId>,
    /// Those who were shown the open round and have not finished it.
    pub(super) awaited: HashSet<PlayerId>,
    pub(super) anyone_finished: bool,
}

impl Tournament {
    pub(crate) fn new(settings: Settings, seed: Seed) -> Self {
        Self {
            settings: Arc::new(settings),
            seed,
            entrants: BTreeMap::new(),
            deal_names: HashSet::new(),
            with_extra_time: HashSet::new(),
            barred: HashSet::new(),
            removed_before_start: HashMap::new(),
            joins: HashMap::new(),
            phase: Phase::Open,
            closed: 0,
            clocks: Vec::new(),
            stored_rows: HashMap::new(),
            standings: OnceLock::new(),
            clock: Clock::default(),
            pause: None,
            online: HashSet::new(),
            awaited: HashSet::new(),
            anyone_finished: false,
        }
    }

    /// Replays a journal. A tournament that was running comes back paused, with a fresh clock.
    /// One that has finished takes its places from `stored_rows`.
    pub(crate) fn replay(
        settings: Settings,
        seed: Seed,
        journal: &[Entry],
        stored_rows: Vec<FinalRow>,
        now: Instant,
    ) -> Self {
        let mut tournament = Self::new(settings, seed);
        tournament.stored_rows = stored_rows.into_iter().map(|row| (row.player, row)).collect();
        let mut reading = 0;
        for entry in journal {
            match entry {
                Entry::Acted { millis, .. } => reading = reading.max(*millis),
                Entry::RoundClosed => reading = 0,
                _ => {}
            }
            tournament.apply(entry, now);
        }
        tournament.online.clear();
        if tournament.phase.is_running() {
            tournament.pause = Some(Pause::Restart);
            // The clock goes on from the latest move, so that a game's time is still a difference.
            let reading = Duration::from_millis(reading);
            tournament.clock = Clock::stopped(reading, tournament.phase_length());
            // Who had been shown the round is not stored, so it waits for all who could play it.
            let players = tournament.entrants.keys().copied();
            tournament.awaited = players.filter(|&player| tournament.owes_a_game(player)).collect();
        }
        tournament
    }

    /// The entry for an act made now, to pass to [`Tournament::check`].
    pub(crate) fn act(
        &self,
        player: PlayerId,
        round: u32,
        act: Act,
        by_bot: bool,
        now: Instant,
    ) -> Entry {
        let millis = self.clock.elapsed(now).as_millis() as u64;
        Entry::Acted { player, round, act, millis, by_bot }
    }

    pub(crate) fn check(&self, entry: &Entry, now: Instant) -> Result<(), Refusal> {
        if self.phase.is_over() {
            return Err(Refusal::TournamentOver);
        }
        let needed = self.settings.format.facts().fewest_entrants;
        match entry {
            Entry::Joined(applicant) => self.check_join(applicant),
            Entry::Restored { player } => self.check_restore(*player),
            Entry::Extended(time) => self.check_extension(*time),
            Entry::ExtraTimeChanged { player, .. }
                if self.status(*player).is_none() && !self.barred.contains(player) =>
            {
                Err(Refusal::NotAnEntrant)
            }
            Entry::Left { player } if self.status(*player) != Some(Status::In) => {
                Err(Refusal::NotEntered)
            }
            Entry::Removed { player } => match self.status(*player) {
                Some(Status::In | Status::Left) => Ok(()),
                Some(Status::Removed { .. }) | None => Err(Refusal::NotAnEntrant),
            },
            Entry::Acted { .. } if self.pause.is_some() => Err(Refusal::Paused),
            Entry::Acted { player, round, act, millis, .. } => {
                let in_time = *round == self.round() && !self.remaining_for(*player, now).is_zero();
                if !in_time || !self.owes_a_game(*player) {
                    return Err(Refusal::NoRound);
                }
                self.entrants[player].try_act(&self.settings, &self.seed, *round, *act, *millis)?;
                Ok(())
            }
            Entry::Started if self.phase != Phase::Open => Err(Refusal::AlreadyStarted),
            Entry::Started if self.entrants.len() < needed => {
                Err(Refusal::TooFewEntrants { needed })
            }
            Entry::Ended if self.phase == Phase::Open => Err(Refusal::NotStarted),
            _ => Ok(()),
        }
    }

    /// Applies a journal entry. The caller has already checked it.
    pub(crate) fn apply(&mut self, entry: &Entry, now: Instant) {
        match entry {
            Entry::Joined(applicant) => self.join(applicant),
            Entry::Left { player } => {
                self.withdraw(*player, Status::Left);
            }
            Entry::Removed { player } => self.remove(*player),
            Entry::Restored { player } => self.restore_entrant(*player),
            Entry::Renamed { player, name } => self.rename(*player, name),
            Entry::ExtraTimeChanged { player, extra_time } => {
                self.set_extra_time(*player, *extra_time);
            }
            Entry::SettingsChanged(settings) => {
                self.settings = Arc::new(Settings::clone(settings));
                self.forget_standings();
            }
            Entry::Extended(time) => self.extend(*time, now),
            Entry::Acted { player, act, millis, by_bot, .. } => {
                self.record(*player, *act, *millis, *by_bot);
            }
            Entry::Started => self.enter(Phase::Break, now),
            Entry::RoundOpened => {
                self.clocks.resize(self.round() as usize, self.settings.clock);
                self.enter(Phase::Round, now);
            }
            Entry::RoundClosed => self.close_round(now),
            Entry::Ended => self.enter(Phase::Finished, now),
            Entry::Cancelled => self.enter(Phase::Cancelled, now),
        }
    }

    pub(crate) fn standings(&self) -> &Standings {
        self.standings.get_or_init(|| {
            let computed = Standings::compute(&self.field());
            if self.phase == Phase::Finished {
                ending::overrule(computed, &self.stored_rows)
            } else {
                computed
            }
        })
    }

    pub(crate) fn field(&self) -> Field<'_> {
        Field {
            settings: &self.settings,
            seed: &self.seed,
            entrants: self.entrants.values().collect(),
            closed: self.closed,
            clocks: &self.clocks,
        }
    }

    pub(super) fn forget_standings(&mut self) {
        self.standings.take();
    }

    /// Whether the player is entered and has rounds still to come.
    pub(crate) fn has_rounds_left(&self, player: PlayerId) -> bool {
        let Some(entrant) = self.entrants.get(&player) else { return false };
        entrant.status == Status::In && !self.phase.is_over() && self.elimination(entrant).is_none()
    }

    /// Whether the player has a game to play, or to finish, in the open round.
    pub(super) fn owes_a_game(&self, player: PlayerId) -> bool {
        self.phase == Phase::Round
            && self.has_rounds_left(player)
            && !self.has_bye(player)
            && !self.entrants[&player].is_done_with(self.round())
    }

    pub(super) fn has_bye(&self, player: PlayerId) -> bool {
        self.pairing(player) == Pairing::Bye
    }

    pub(super) fn pairing(&self, player: PlayerId) -> Pairing {
        self.settings.format.rules().pairing(self, player)
    }

    /// Whether the entrant has gone broke or been knocked out.
    pub(super) fn elimination(&self, entrant: &Entrant) -> Option<Exit> {
        if self.closed == 0 {
            return None;
        }
        self.settings.format.rules().elimination(self, entrant)
    }

    /// The round that is open or comes next.
    pub(super) fn round(&self) -> u32 {
        self.closed + 1
    }

    pub(super) fn total_rounds(&self) -> u32 {
        self.settings.total_rounds(self.entrants.len())
    }

    pub(super) fn status(&self, player: PlayerId) -> Option<Status> {
        self.entrants.get(&player).map(|entrant| entrant.status)
    }

    fn phase_length(&self) -> Duration {
        if self.phase == Phase::Round { self.round_length() } else { self.settings.break_time }
    }

    fn close_round(&mut self, now: Instant) {
        self.closed += 1;
        for entrant in self.entrants.values_mut() {
            if entrant.status == Status::Left {
                entrant.closed_while_away.insert(self.closed);
            }
        }
        self.forget_standings();
        let is_last = self.closed >= self.total_rounds();
        self.enter(if is_last { Phase::Finished } else { Phase::Break }, now);
    }

    pub(super) fn record(&mut self, player: PlayerId, act: Act, millis: u64, by_bot: bool) {
        let round = self.round();
        let Some(entrant) = self.entrants.get_mut(&player) else { return };
        let Ok(play) = entrant.try_act(&self.settings, &self.seed, round, act, millis) else {
            return;
        };
        if play.is_over() {
            self.awaited.remove(&player);
            self.anyone_finished = true;
        }
        entrant.is_bot |= by_bot;
        entrant.plays.insert(round, play);
    }

    fn enter(&mut self, phase: Phase, now: Instant) {
        self.phase = phase;
        self.clock = Clock::stopped(Duration::ZERO, self.phase_length());
        if !phase.is_running() {
            self.pause = None;
            self.forget_standings();
        }
        if self.pause.is_none() {
            self.clock.run(now);
        }
        let online = self.online.iter().copied();
        self.awaited = online.filter(|&player| self.owes_a_game(player)).collect();
        self.anyone_finished = false;
    }
}
