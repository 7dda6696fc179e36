//! Who may enter, and what joining, leaving and being removed do.

use super::{Act, Applicant, Entrant, Phase, Status, Tournament};
use crate::model::{Name, PlayerId, Refusal};

/// Each join is a row in the journal for good.
const MOST_JOINS: u32 = 20;

impl Tournament {
    /// By the name that is shown. Of a deleted account and a later one of that name, the later.
    pub(crate) fn player_named(&self, name: &Name) -> Option<PlayerId> {
        self.entrants.values().rfind(|entrant| entrant.name == *name).map(|entrant| entrant.player)
    }

    pub(crate) fn takes_entries(&self) -> bool {
        self.phase == Phase::Open
            || (self.phase.is_running() && self.settings.format.facts().takes_late_entries)
    }

    pub(crate) fn would_admit(&self, applicant: &Applicant) -> bool {
        self.takes_entries() && self.check_join(applicant).is_ok()
    }

    pub(super) fn check_join(&self, applicant: &Applicant) -> Result<(), Refusal> {
        let player = applicant.player;
        // Missed rounds can leave even a newcomer to a bankroll with no chips.
        let newcomer = Entrant::new(applicant.clone());
        let entrant = self.entrants.get(&player);
        if self.barred.contains(&player) {
            return Err(Refusal::Removed);
        }
        if entrant.is_none() {
            self.check_newcomer(&newcomer)?;
            if let Some(section) = &self.settings.section
                && applicant.section.as_ref() != Some(section)
            {
                return Err(Refusal::OtherSection(section.clone()));
            }
        }
        if self.elimination(entrant.unwrap_or(&newcomer)).is_some() {
            Err(Refusal::Eliminated)
        } else if self.joins.get(&player).is_some_and(|&joins| joins >= MOST_JOINS) {
            Err(Refusal::TooManyJoins)
        } else {
            Ok(())
        }
    }

    pub(super) fn check_newcomer(&self, newcomer: &Entrant) -> Result<(), Refusal> {
        // A deleted or renamed entrant joined under this name, and would share these deals.
        if self.deal_names.contains(&newcomer.deal_name) {
            Err(Refusal::NameInUse)
        } else if !self.takes_entries() {
            Err(Refusal::EntryClosed)
        } else {
            Ok(())
        }
    }

    pub(super) fn join(&mut self, applicant: &Applicant) {
        let player = applicant.player;
        *self.joins.entry(player).or_default() += 1;
        if let Some(entrant) = self.entrants.get_mut(&player) {
            entrant.status = Status::In;
        } else {
            let erased = self.stored_rows.get(&player).and_then(|row| row.erased());
            self.enrol(Entrant { erased, ..Entrant::new(applicant.clone()) });
        }
        self.set_extra_time(player, applicant.extra_time);
    }

    pub(super) fn enrol(&mut self, entrant: Entrant) {
        self.deal_names.insert(entrant.deal_name.clone());
        self.entrants.insert(entrant.player, entrant);
        self.forget_standings();
    }

    pub(super) fn remove(&mut self, player: PlayerId) {
        self.barred.insert(player);
        let round = self.round();
        let had_a_game = self.owes_a_game(player);
        if let Some(entrant) = self.entrants.get_mut(&player) {
            entrant.status_before_removal = entrant.status;
        }
        if let Some(entrant) = self.withdraw(player, Status::Removed { after_round: self.closed }) {
            self.removed_before_start.insert(player, entrant);
        }
        if had_a_game
            && let Some(entrant) = self.entrants.get_mut(&player)
            && let Some(play) = entrant.plays.get_mut(&round)
        {
            play.cut_off_by_removal = true;
        }
        self.forget_standings();
    }

    /// Forfeits the open round. Before the start, it takes the entrant off the list and returns them.
    pub(super) fn withdraw(&mut self, player: PlayerId, status: Status) -> Option<Entrant> {
        if self.phase == Phase::Open {
            let entrant = self.entrants.remove(&player)?;
            self.deal_names.remove(&entrant.deal_name);
            self.forget_standings();
            return Some(entrant);
        }
        if self.owes_a_game(player) {
            self.record(player, Act::Forfeit, 0, false);
        }
        self.entrants.get_mut(&player)?.status = status;
        None
    }
}
