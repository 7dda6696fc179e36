//! What a teacher can put right without starting again.

use std::time::{Duration, Instant};

use super::{Entry, Options, Phase, Status, Tournament};
use crate::model::{ExtraTime, Name, OptionFault, PlayerId, Refusal};

/// However often a round is extended.
const LONGEST_ROUND: Duration = Duration::from_hours(2);

impl Tournament {
    /// The entry that changes the options, if they can still be changed.
    pub(crate) fn change_options(&self, options: &Options) -> Result<Entry, Refusal> {
        let settings = match self.phase {
            Phase::Open => options.applied_to(&self.settings),
            Phase::Break | Phase::Round => options.applied_in_play(&self.settings, self.round()),
            Phase::Finished | Phase::Cancelled => return Err(Refusal::TournamentOver),
        };
        Ok(Entry::SettingsChanged(Box::new(settings.map_err(Refusal::BadOption)?)))
    }

    /// Those who have begun the open round's game and not finished it.
    pub(crate) fn in_mid_game(&self) -> Vec<Name> {
        let playing = self.entrants.values().filter(|entrant| {
            self.owes_a_game(entrant.player) && entrant.game(self.round()).is_some()
        });
        playing.map(|entrant| entrant.name.clone()).collect()
    }

    pub(crate) fn require_open_round(&self) -> Result<(), Refusal> {
        self.require_running()?;
        if self.phase == Phase::Round { Ok(()) } else { Err(Refusal::BetweenRounds) }
    }

    pub(super) fn check_extension(&self, time: Duration) -> Result<(), Refusal> {
        self.require_open_round()?;
        if self.round_length() + time > LONGEST_ROUND {
            return Err(Refusal::BadOption(OptionFault::Extension));
        }
        Ok(())
    }

    pub(super) fn extend(&mut self, time: Duration, now: Instant) {
        self.clock.extend(time, now);
        if let Some(length) = self.clocks.last_mut() {
            *length += time;
        }
    }

    pub(super) fn check_restore(&self, player: PlayerId) -> Result<(), Refusal> {
        if let Some(entrant) = self.removed_before_start.get(&player) {
            return self.check_newcomer(entrant);
        }
        let Some(Status::Removed { after_round }) = self.status(player) else {
            return Err(Refusal::NotRemoved);
        };
        if self.settings.format.rules().has_decided_a_match_since(self, player, after_round) {
            return Err(Refusal::MatchDecided);
        }
        Ok(())
    }

    pub(super) fn restore_entrant(&mut self, player: PlayerId) {
        self.barred.remove(&player);
        if let Some(entrant) = self.removed_before_start.remove(&player) {
            self.enrol(entrant);
        }
        let round = self.round();
        let Some(entrant) = self.entrants.get_mut(&player) else { return };
        entrant.status = entrant.status_before_removal;
        if let Some(play) = entrant.plays.get_mut(&round)
            && play.cut_off_by_removal
        {
            play.cut_off_by_removal = false;
            play.forfeited = false;
            if play.game.is_none() {
                entrant.plays.remove(&round);
            }
            // The forfeit must not be what lets the round close early.
            self.anyone_finished = self.entrants.values().any(|other| other.is_done_with(round));
        }
        self.forget_standings();
    }

    pub(super) fn rename(&mut self, player: PlayerId, name: &Name) {
        let entrant = self.entrants.get_mut(&player).or(self.removed_before_start.get_mut(&player));
        if let Some(entrant) = entrant {
            entrant.name = name.clone();
            self.forget_standings();
        }
    }

    pub(super) fn set_extra_time(&mut self, player: PlayerId, extra_time: ExtraTime) {
        let entrant = self.entrants.get_mut(&player).or(self.removed_before_start.get_mut(&player));
        let Some(entrant) = entrant else { return };
        entrant.extra_time = extra_time;
        if extra_time == ExtraTime::NONE {
            self.with_extra_time.remove(&player);
        } else {
            self.with_extra_time.insert(player);
        }
    }
}
