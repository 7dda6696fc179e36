//! Excusing one student, admitting them to a tournament, and taking them out of one.

use super::{Amendment, Edit};
use crate::coursework::{Member, Person, Ruling, RulingKind, SittingId, SittingResult, Stage};
use crate::model::{PlayerId, Refusal, Title, TournamentId};

impl Amendment {
    /// `name` is an item's or a sitting's, and the whole item is meant. Returns the item's name.
    pub(crate) fn excuse(
        &mut self,
        name: &Title,
        member: &Member,
        is_excused: bool,
    ) -> Result<Title, Refusal> {
        let item = self.course.item_meant(name)?.clone();
        self.allow_to_staff();
        if !is_excused {
            for person in member.persons() {
                if self.course.records.excuse(person, item.id).is_some() {
                    self.rule(person, RulingKind::ExcuseEnded(item.id));
                }
            }
        } else if let Some(person) = member.persons().next() {
            self.rule(person, RulingKind::Excused(item.id));
        }
        Ok(item.name)
    }

    pub(crate) fn admit(&mut self, tournament: TournamentId, account: PlayerId) {
        self.allow_to_staff();
        self.apply(Edit::AddDebt(Person::Account(account), SittingId::Tournament(tournament)));
        self.rule(Person::Account(account), RulingKind::Admitted(tournament));
    }

    pub(crate) fn remove(&mut self, tournament: TournamentId, account: PlayerId) {
        self.rule(Person::Account(account), RulingKind::Removed(tournament));
        if self.course.tournament(tournament).is_ok_and(|one| one.stage == Stage::Running) {
            // This result is stored only at the finish, but its effect has to be checked now.
            let result = SittingResult { is_removed: true, has_begun: false, accuracy: None };
            self.course.records.results.insert((account, tournament), result);
        }
    }

    pub(crate) fn restore(&mut self, tournament: TournamentId, account: PlayerId) {
        self.rule(Person::Account(account), RulingKind::Restored(tournament));
    }

    /// Staff may excuse, admit or extend one student, even though that changes a settled score.
    pub(super) fn allow_to_staff(&mut self) {
        self.before = None;
    }

    pub(super) fn ruling(&self, about: Person, kind: RulingKind) -> Ruling {
        Ruling { about, kind, by: self.official.account, at: Some(self.now) }
    }

    fn rule(&mut self, about: Person, kind: RulingKind) {
        self.apply(Edit::AddRuling(self.ruling(about, kind)));
    }
}
