//! The state of a tournament, and how each entry changes it.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use super::clock::Clock;
use super::formats::Pairing;
use super::{Act, Entrant, Entry, Exit, Field, Pause, Phase, Seed, Settings, Standings, Status};
use crate::model::{Name, PlayerId, Refusal};

/// Each join is a row in the journal for good.
const MOST_JOINS: u32 = 20;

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
    by_name: HashMap<Name, PlayerId>,
    /// Everyone who was removed, including those with no place because it was before the start.
    pub(super) barred: HashSet<PlayerId>,
    joins: HashMap<PlayerId, u32>,
    pub(super) phase: Phase,
    /// How many rounds have closed.
    pub(super) closed: u32,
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
            by_name: HashMap::new(),
            barred: HashSet::new(),
            joins: HashMap::new(),
            phase: Phase::Open,
            closed: 0,
            standings: OnceLock::new(),
            clock: Clock::default(),
            pause: None,
            online: HashSet::new(),
            awaited: HashSet::new(),
            anyone_finished: false,
        }
    }

    /// Replays a journal. A tournament that was running comes back paused, with a fresh clock.
    pub(crate) fn restore(settings: Settings, seed: Seed, journal: &[Entry], now: Instant) -> Self {
        let mut tournament = Self::new(settings, seed);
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
            Entry::Joined { player, name } => self.check_join(*player, name),
            Entry::Left { player } if self.status(*player) != Some(Status::In) => {
                Err(Refusal::NotEntered)
            }
            Entry::Removed { player } => match self.status(*player) {
                Some(Status::In | Status::Left) => Ok(()),
                Some(Status::Removed { .. }) | None => Err(Refusal::NotAnEntrant),
            },
            Entry::Acted { .. } if self.pause.is_some() => Err(Refusal::Paused),
            Entry::Acted { player, round, act, millis, .. } => {
                let in_time = *round == self.round() && !self.clock.remaining(now).is_zero();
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
            Entry::Joined { player, name } => self.join(*player, name),
            Entry::Left { player } => self.withdraw(*player, Status::Left),
            Entry::Removed { player } => {
                self.barred.insert(*player);
                self.withdraw(*player, Status::Removed { after_round: self.closed });
                self.standings.take();
            }
            Entry::Acted { player, act, millis, by_bot, .. } => {
                self.record(*player, *act, *millis, *by_bot);
            }
            Entry::Started => self.enter(Phase::Break, now),
            Entry::RoundOpened => self.enter(Phase::Round, now),
            Entry::RoundClosed => {
                self.closed += 1;
                self.standings.take();
                let is_last = self.closed >= self.total_rounds();
                self.enter(if is_last { Phase::Finished } else { Phase::Break }, now);
            }
            Entry::Ended => self.enter(Phase::Finished, now),
            Entry::Cancelled => self.enter(Phase::Cancelled, now),
        }
    }

    pub(crate) fn standings(&self) -> &Standings {
        self.standings.get_or_init(|| {
            Standings::compute(&Field {
                settings: &self.settings,
                seed: &self.seed,
                entrants: self.entrants.values().collect(),
                closed: self.closed,
            })
        })
    }

    pub(crate) fn player_named(&self, name: &Name) -> Option<PlayerId> {
        self.by_name.get(name).copied()
    }

    pub(crate) fn takes_entries(&self) -> bool {
        self.phase == Phase::Open
            || (self.phase.is_running() && self.settings.format.facts().takes_late_entries)
    }

    pub(crate) fn would_admit(&self, player: PlayerId, name: &Name) -> bool {
        self.takes_entries() && self.check_join(player, name).is_ok()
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

    fn status(&self, player: PlayerId) -> Option<Status> {
        self.entrants.get(&player).map(|entrant| entrant.status)
    }

    fn phase_length(&self) -> Duration {
        if self.phase == Phase::Round { self.settings.clock } else { self.settings.break_time }
    }

    fn check_join(&self, player: PlayerId, name: &Name) -> Result<(), Refusal> {
        // A deleted entrant's name stays in the record, and the deals follow from the name.
        let name_is_used = self.player_named(name).is_some_and(|holder| holder != player);
        // Missed rounds can leave even a newcomer to a bankroll with no chips.
        let newcomer = Entrant::new(player, name.clone());
        if self.barred.contains(&player) || name_is_used {
            Err(Refusal::Removed)
        } else if !self.takes_entries() && !self.entrants.contains_key(&player) {
            Err(Refusal::EntryClosed)
        } else if self.elimination(self.entrants.get(&player).unwrap_or(&newcomer)).is_some() {
            Err(Refusal::Eliminated)
        } else if self.joins.get(&player).is_some_and(|&joins| joins >= MOST_JOINS) {
            Err(Refusal::TooManyJoins)
        } else {
            Ok(())
        }
    }

    fn join(&mut self, player: PlayerId, name: &Name) {
        *self.joins.entry(player).or_default() += 1;
        if let Some(entrant) = self.entrants.get_mut(&player) {
            entrant.status = Status::In;
        } else {
            self.entrants.insert(player, Entrant::new(player, name.clone()));
            self.by_name.insert(name.clone(), player);
            self.standings.take();
        }
    }

    fn withdraw(&mut self, player: PlayerId, status: Status) {
        if self.phase == Phase::Open {
            if let Some(entrant) = self.entrants.remove(&player) {
                self.by_name.remove(&entrant.name);
                self.standings.take();
            }
            return;
        }
        if self.owes_a_game(player) {
            self.record(player, Act::Forfeit, 0, false);
        }
        if let Some(entrant) = self.entrants.get_mut(&player) {
            entrant.status = status;
        }
    }

    fn record(&mut self, player: PlayerId, act: Act, millis: u64, by_bot: bool) {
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
        }
        if self.pause.is_none() {
            self.clock.run(now);
        }
        let online = self.online.iter().copied();
        self.awaited = online.filter(|&player| self.owes_a_game(player)).collect();
        self.anyone_finished = false;
    }
}
