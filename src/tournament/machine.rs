//! The state of a tournament, and how each entry changes it. No other file can change it.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use super::entrants::Entrants;
use super::schedule::Schedule;
use super::turnout::Turnout;
use super::{
    Act, EntrantStatus, Entry, Field, FinalRow, Pause, Phase, Plays, Seating, Seed, Settings,
    Standings, ending,
};
use crate::model::{Counts, PlayerId, Refusal};

/// How long a table waits for someone whose connection has dropped.
const GRACE: Duration = Duration::from_mins(1);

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
    settings: Arc<Settings>,
    seed: Seed,
    entrants: Entrants,
    schedule: Schedule,
    turnout: Turnout,
    admitted: HashSet<PlayerId>,
    guest_list: GuestList,
    /// Who is to move first in a duel of a game for two.
    starter: Option<PlayerId>,
    /// The final standings, if the tournament was read back after it had finished.
    stored_rows: HashMap<PlayerId, FinalRow>,
    unplayable: Vec<(PlayerId, u32)>,
    /// Computed when first asked for, and dropped by any entry that could change it.
    standings: OnceLock<Standings>,
}

/// Who may enter, going by the other sittings of its item. It is not in the journal: the hall
/// keeps it up to date. An admin can admit someone whatever it says.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct GuestList {
    pub barred: HashSet<PlayerId>,
    pub may_make_up: HashSet<PlayerId>,
}

impl Tournament {
    pub(crate) fn new(settings: Settings, seed: Seed) -> Self {
        Self {
            settings: Arc::new(settings),
            seed,
            entrants: Entrants::default(),
            schedule: Schedule::default(),
            turnout: Turnout::default(),
            admitted: HashSet::new(),
            guest_list: GuestList::default(),
            starter: None,
            stored_rows: HashMap::new(),
            unplayable: Vec::new(),
            standings: OnceLock::new(),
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
        tournament.schedule.pause_for_restart(Duration::from_millis(reading), &tournament.settings);
        // Who had been shown the round is not stored, so it waits for all who could play it.
        let owing = tournament.players().filter(|&player| tournament.owes_a_game(player)).collect();
        tournament.turnout.wait_for(owing);
        tournament
    }

    pub(crate) fn settings(&self) -> &Arc<Settings> {
        &self.settings
    }

    /// The player and round of each stored move that the rules refused. Only damage leaves any.
    pub(crate) fn unplayable(&self) -> &[(PlayerId, u32)] {
        &self.unplayable
    }

    pub(super) fn seed(&self) -> &Seed {
        &self.seed
    }

    pub(super) fn entrants(&self) -> &Entrants {
        &self.entrants
    }

    pub(super) fn schedule(&self) -> &Schedule {
        &self.schedule
    }

    pub(super) fn turnout(&self) -> &Turnout {
        &self.turnout
    }

    pub(crate) fn guest_list(&self) -> &GuestList {
        &self.guest_list
    }

    pub(super) fn starter(&self) -> Option<PlayerId> {
        self.starter
    }

    pub(crate) fn set_starter(&mut self, player: PlayerId) {
        self.starter = Some(player);
    }

    pub(crate) fn is_admitted(&self, player: PlayerId) -> bool {
        self.admitted.contains(&player)
    }

    pub(crate) fn set_guest_list(&mut self, guest_list: GuestList) {
        self.guest_list = guest_list;
    }

    /// What it counts for is the course's to store, and can change even after the end.
    pub(crate) fn set_counts(&mut self, counts: Counts) {
        Arc::make_mut(&mut self.settings).counts = counts;
    }

    pub(super) fn standings(&self) -> &Standings {
        self.standings.get_or_init(|| {
            let computed = Standings::compute(&self.field());
            if self.phase() == Phase::Finished {
                ending::overrule(computed, &self.stored_rows)
            } else {
                computed
            }
        })
    }

    pub(super) fn field(&self) -> Field<'_> {
        Field {
            settings: &self.settings,
            seed: &self.seed,
            entrants: self.entrants.iter().collect(),
            closed: self.closed_rounds(),
            clocks: self.schedule.round_lengths(),
        }
    }

    /// Applies a journal entry. The caller has already checked it.
    pub(crate) fn apply(&mut self, entry: &Entry, now: Instant) {
        match entry {
            Entry::Joined(applicant) => {
                let is_new = self.entrant(applicant.player).is_none();
                let erased = self.stored_rows.get(&applicant.player).and_then(FinalRow::erased);
                self.entrants.join(applicant, erased);
                if is_new {
                    self.forget_standings();
                }
            }
            Entry::Left { player } => self.withdraw(*player, EntrantStatus::Left),
            Entry::Removed { player } => {
                self.withdraw(
                    *player,
                    EntrantStatus::Removed { after_round: self.closed_rounds() },
                );
                self.forget_standings();
            }
            Entry::Restored { player } => self.restore(*player),
            Entry::Admitted { player } => {
                self.admitted.insert(*player);
            }
            Entry::Renamed { player, name } => {
                self.entrants.rename(*player, name);
                self.forget_standings();
            }
            Entry::ExtraTimeChanged { player, extra_time } => {
                self.entrants.set_extra_time(*player, *extra_time)
            }
            Entry::SettingsChanged(settings) => {
                self.settings = Arc::new(Settings::clone(settings));
                self.forget_standings();
            }
            Entry::Extended(time) => self.schedule.extend(*time, now),
            Entry::Acted { player, round, act, millis, by_bot } => {
                if self.record(*player, *act, *millis, *by_bot).is_none() {
                    self.unplayable.push((*player, *round));
                }
            }
            Entry::Started => self.enter(Phase::Break, now),
            Entry::RoundOpened => self.enter(Phase::Round, now),
            Entry::Paired(seatings) => self.seat_everyone(seatings, now),
            Entry::RoundClosed => self.close_round(now),
            Entry::Ended => self.enter(Phase::Finished, now),
            Entry::Cancelled => self.enter(Phase::Cancelled, now),
        }
    }

    pub(crate) fn set_online(&mut self, player: PlayerId, is_online: bool) {
        if is_online {
            self.turnout.arrive(player, self.owes_a_game(player));
        } else {
            self.turnout.depart(player);
        }
    }

    pub(crate) fn note_drop(&mut self, player: PlayerId, now: Instant) {
        if self.turnout.is_online(player)
            && self.entrant(player).is_some_and(|one| one.game(self.round()).is_some())
        {
            self.turnout.give_a_grace(player, self.schedule.clock().elapsed(now) + GRACE);
        }
    }

    /// The player's own clock stands still meanwhile.
    pub(crate) fn set_waiting_for_the_solver(
        &mut self,
        player: PlayerId,
        is_waiting: bool,
        now: Instant,
    ) {
        self.turnout.set_waiting_for_the_solver(player, is_waiting, now);
    }

    pub(crate) fn pause(&mut self, reason: Pause, now: Instant) -> Result<(), Refusal> {
        self.schedule.pause(reason, now)
    }

    pub(crate) fn resume(&mut self, now: Instant) -> Result<(), Refusal> {
        self.schedule.resume(now)
    }

    /// Forfeits the open round. Before the start, it takes the entrant off the list.
    fn withdraw(&mut self, player: PlayerId, why: EntrantStatus) {
        if self.phase() == Phase::Open {
            self.entrants.unlist(player, why);
            self.forget_standings();
        } else if self.owes_a_game(player) {
            self.record(player, Act::Forfeit, 0, false);
            self.entrants.withdraw(player, why, Some(self.round()));
        } else {
            self.entrants.withdraw(player, why, None);
        }
    }

    fn restore(&mut self, player: PlayerId) {
        let round = self.round();
        if self.entrants.restore(player, round) {
            // The forfeit must not be what lets the round close early.
            let anyone_finished = self.entrants.iter().any(|other| other.is_done_with(round));
            self.turnout.set_anyone_finished(anyone_finished);
        }
        self.forget_standings();
    }

    fn seat_everyone(&mut self, seatings: &[Seating], now: Instant) {
        let round = self.round();
        for (table, &Seating { first, second }) in (1..).zip(seatings) {
            let Some((second, opening)) = second else {
                self.entrants.give_a_bye(first, round);
                continue;
            };
            match self.seed.reopen_table(&self.settings, round, table, opening) {
                Some(start) => {
                    self.keep_plays(first, Plays::seated([first, second], table, start), false)
                }
                None => self.unplayable.push((first, round)),
            }
            // A knockout keeps the place of someone who has left or been removed.
            for player in [first, second] {
                if !self.has_rounds_left(player) {
                    self.record(player, Act::Forfeit, 0, false);
                }
            }
        }
        self.enter(Phase::Round, now);
    }

    fn keep_plays(&mut self, player: PlayerId, Plays([own, theirs]): Plays, by_bot: bool) {
        let round = self.round();
        if let Some(seat) = &own.seat {
            self.entrants.keep_play(seat.opponent, round, theirs, false);
        }
        self.entrants.keep_play(player, round, own, by_bot);
    }

    fn close_round(&mut self, now: Instant) {
        for player in self.players().collect::<Vec<_>>() {
            if let Some(plays) = self.plays(player) {
                self.keep_plays(player, plays.at_the_close(), false);
            }
        }
        self.entrants.note_who_is_away(self.round());
        self.schedule.count_closed_round();
        self.forget_standings();
        let is_last = self.closed_rounds() >= self.total_rounds();
        self.enter(if is_last { Phase::Finished } else { Phase::Break }, now);
    }

    /// `None` if the act cannot be played.
    fn record(&mut self, player: PlayerId, act: Act, millis: u64, by_bot: bool) -> Option<()> {
        if self.settings.is_for_two() {
            self.keep_plays(player, self.plays(player)?.after(act, millis).ok()?, by_bot);
            self.turnout.forget_wait(player);
            return Some(());
        }
        let round = self.round();
        let play =
            self.entrant(player)?.try_act(&self.settings, &self.seed, round, act, millis).ok()?;
        if play.is_over() {
            self.turnout.finish(player);
        }
        self.entrants.keep_play(player, round, play, by_bot);
        Some(())
    }

    fn enter(&mut self, phase: Phase, now: Instant) {
        self.schedule.enter(phase, &self.settings, now);
        if !phase.is_running() {
            self.forget_standings();
        }
        let shown_the_round =
            self.turnout.online().filter(|&player| self.owes_a_game(player)).collect();
        self.turnout.wait_for(shown_the_round);
        self.turnout.set_anyone_finished(false);
    }

    fn forget_standings(&mut self) {
        self.standings.take();
    }
}
