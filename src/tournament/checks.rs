//! Whether an entry is allowed just now.

use std::time::{Duration, Instant};

use super::{
    Act, Applicant, Entrant, EntrantStatus, Entry, Options, Phase, Role, Settings, Tournament,
};
use crate::model::{Name, OptionFault, PlayerId, Reader, Refusal};

/// Each join is a row in the journal for good.
const MOST_JOINS: u32 = 20;
/// However often a round is extended.
const LONGEST_ROUND: Duration = Duration::from_hours(2);

impl Tournament {
    /// The entry for an act made now, to pass to [`Tournament::check`].
    pub(crate) fn act(
        &self,
        player: PlayerId,
        round: u32,
        act: Act,
        by_bot: bool,
        now: Instant,
    ) -> Entry {
        let millis = self.schedule().clock().elapsed(now).as_millis() as u64;
        Entry::Acted { player, round, act, millis, by_bot }
    }

    /// What the options would become, if they can still be changed.
    pub(crate) fn changed_by(&self, options: &Options) -> Result<Settings, Refusal> {
        let settings = match self.phase() {
            Phase::Open => options.applied_to(self.settings()),
            Phase::Break | Phase::Round => options.applied_in_play(self.settings(), self.round()),
            Phase::Finished => {
                options.applied_afterwards(self.settings()).ok_or(Refusal::TournamentOver)?
            }
            Phase::Cancelled => return Err(Refusal::TournamentOver),
        };
        settings.map_err(Refusal::BadOption)
    }

    pub(crate) fn check(&self, entry: &Entry, now: Instant) -> Result<(), Refusal> {
        if self.phase().is_over() {
            return Err(Refusal::TournamentOver);
        }
        let entrants = self.entrants();
        let needed = self
            .settings()
            .format
            .facts()
            .fewest_entrants
            .max(1 + usize::from(self.settings().is_for_two()));
        match entry {
            Entry::Joined(applicant) => self.check_join(applicant),
            Entry::Restored { player } => self.check_restore(*player),
            Entry::Extended(time) => self.check_extension(*time),
            Entry::Admitted { player } if entrants.is_removed(*player) => {
                Err(Refusal::RestoreFirst)
            }
            Entry::Admitted { .. } if !self.takes_entries() => Err(Refusal::EntryClosed),
            Entry::ExtraTimeChanged { player, .. }
                if entrants.get(*player).is_none() && !entrants.is_removed(*player) =>
            {
                Err(Refusal::NotAnEntrant)
            }
            Entry::Left { player } if entrants.status(*player) != Some(EntrantStatus::In) => {
                Err(Refusal::NotEntered)
            }
            Entry::Removed { player } => match entrants.status(*player) {
                Some(EntrantStatus::In | EntrantStatus::Left) => Ok(()),
                Some(EntrantStatus::Removed { .. }) | None => Err(Refusal::NotAnEntrant),
            },
            Entry::Acted { .. } if self.schedule().paused_by().is_some() => Err(Refusal::Paused),
            Entry::Acted { player, round, act, millis, .. } if self.settings().is_for_two() => {
                let is_out_of_time = self.remaining_for(*player, now).is_zero();
                let plays = self
                    .plays(*player)
                    .filter(|_| *round == self.round() && is_out_of_time == (*act == Act::TimeOut));
                plays.ok_or(Refusal::NoRound)?.after(*act, *millis).map(drop)
            }
            Entry::Paired(_) if self.phase() != Phase::Break => Err(Refusal::AlreadyStarted),
            Entry::Acted { player, round, act, millis, .. } => {
                let in_time = *round == self.round() && !self.remaining_for(*player, now).is_zero();
                let entrant =
                    entrants.get(*player).filter(|_| in_time && self.owes_a_game(*player));
                entrant.ok_or(Refusal::NoRound)?.try_act(
                    self.settings(),
                    self.seed(),
                    *round,
                    *act,
                    *millis,
                )?;
                Ok(())
            }
            Entry::Started if self.phase() != Phase::Open => Err(Refusal::AlreadyStarted),
            Entry::Started if entrants.len() < needed => Err(Refusal::TooFewEntrants { needed }),
            Entry::Started => self.check_nobody_retakes(),
            Entry::Ended if self.phase() == Phase::Open => Err(Refusal::NotStarted),
            _ => Ok(()),
        }
    }

    pub(crate) fn takes_entries(&self) -> bool {
        self.phase() == Phase::Open
            || (self.phase().is_running() && self.settings().format.facts().takes_late_entries)
    }

    pub(crate) fn would_admit(&self, applicant: &Applicant) -> bool {
        self.takes_entries() && self.check_join(applicant).is_ok()
    }

    pub(crate) fn require_open_round(&self) -> Result<(), Refusal> {
        self.schedule().require_running()?;
        if self.phase() == Phase::Round { Ok(()) } else { Err(Refusal::BetweenRounds) }
    }

    fn check_join(&self, applicant: &Applicant) -> Result<(), Refusal> {
        let player = applicant.player;
        // Missed rounds can leave even a newcomer to a bankroll with no chips.
        let newcomer = Entrant::new(applicant.clone());
        let entrant = self.entrant(player);
        if self.entrants().is_removed(player) {
            return Err(Refusal::Removed);
        }
        if entrant.is_none() {
            self.check_it_is_for(applicant)?;
            self.check_newcomer(&newcomer)?;
        }
        if let Some(item) = self.settings().counts.item()
            && self.would_be_a_retake(player)
        {
            Err(Refusal::AlreadySat(item.clone()))
        } else if self.elimination(entrant.unwrap_or(&newcomer)).is_some() {
            Err(Refusal::Eliminated)
        } else if self.entrants().times_joined(player) >= MOST_JOINS {
            Err(Refusal::TooManyJoins)
        } else {
            Ok(())
        }
    }

    fn would_be_a_retake(&self, player: PlayerId) -> bool {
        self.guest_list().barred.contains(&player)
            && !self.is_admitted(player)
            && !self.has_been_sat_by(player)
    }

    /// They joined before it was given its item.
    fn check_nobody_retakes(&self) -> Result<(), Refusal> {
        let retaking =
            self.entrants().iter().filter(|entrant| self.would_be_a_retake(entrant.player));
        let names: Vec<Name> = retaking.map(|entrant| entrant.name.clone()).collect();
        if names.is_empty() { Ok(()) } else { Err(Refusal::WouldRetake(names)) }
    }

    fn check_it_is_for(&self, applicant: &Applicant) -> Result<(), Refusal> {
        let Settings { section, counts, .. } = &**self.settings();
        if counts.is_marked() && applicant.role == Role::Staff {
            Ok(())
        } else if !self.is_known_to(Reader::Player(applicant.player)) {
            Err(Refusal::UnknownTournament)
        } else if counts.is_marked() && applicant.role == Role::Outsider {
            Err(Refusal::NotOnTheList)
        } else if let Some(section) = section
            && !applicant.sections.include(section)
            && !self.is_admitted(applicant.player)
        {
            Err(Refusal::OtherSection(section.clone()))
        } else {
            Ok(())
        }
    }

    /// A make-up shows who missed the lab, so only those whom it admits can tell that it exists.
    pub(crate) fn is_known_to(&self, reader: Reader) -> bool {
        let admits = |player| {
            self.is_admitted(player)
                || self.guest_list().may_make_up.contains(&player)
                || self.entrants().times_joined(player) > 0
        };
        !self.settings().counts.is_a_make_up()
            || reader.is_admin()
            || reader.player().is_some_and(admits)
    }

    fn check_newcomer(&self, newcomer: &Entrant) -> Result<(), Refusal> {
        // A deleted or renamed entrant joined under this name, and would share these deals.
        if self.entrants().has_deal_name(&newcomer.deal_name) {
            Err(Refusal::NameInUse)
        } else if !self.takes_entries() {
            Err(Refusal::EntryClosed)
        } else {
            Ok(())
        }
    }

    fn check_restore(&self, player: PlayerId) -> Result<(), Refusal> {
        if let Some(entrant) = self.entrants().removed_before_start(player) {
            return self.check_newcomer(entrant);
        }
        let Some(EntrantStatus::Removed { after_round }) = self.entrants().status(player) else {
            return Err(Refusal::NotRemoved);
        };
        if self.settings().rules().has_decided_a_match_since(self, player, after_round) {
            return Err(Refusal::MatchDecided);
        }
        Ok(())
    }

    fn check_extension(&self, time: Duration) -> Result<(), Refusal> {
        self.require_open_round()?;
        if self.round_length() + time > LONGEST_ROUND {
            return Err(Refusal::BadOption(OptionFault::Extension));
        }
        Ok(())
    }
}
