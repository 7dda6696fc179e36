//! Putting a sitting into an item, and taking it from one to another.

use super::{Amendment, Edit};
use crate::coursework::{
    Counting, Item, ItemId, Member, Purpose, Ruling, RulingKind, Sitting, SittingId, Stage,
    TournamentSitting,
};
use crate::model::{Counts, Refusal, Title, TournamentId};
use crate::tournament::Settings;

impl Amendment {
    /// The tournament's own row is for the caller to store.
    pub(crate) fn add_tournament(
        &mut self,
        id: TournamentId,
        name: &Title,
        settings: &Settings,
    ) -> Result<(), Refusal> {
        self.course.check_name_is_free(name, &self.season, &settings.counts)?;
        self.course.tournaments.push(TournamentSitting {
            id,
            name: name.clone(),
            season: self.season.clone(),
            counting: Counting::default(),
            section: None,
            stage: Stage::Waiting,
            began: None,
        });
        self.change_tournament(id, settings)
    }

    /// So are its new options, apart from what it counts for.
    pub(crate) fn change_tournament(
        &mut self,
        id: TournamentId,
        settings: &Settings,
    ) -> Result<(), Refusal> {
        let old = self.course.tournament(id)?.clone();
        if let Some(tournament) = self.course.tournaments.iter_mut().find(|one| one.id == id) {
            tournament.section = settings.section.clone();
        }
        if old.counting.counts() != settings.counts {
            let sitting = SittingId::Tournament(id);
            let counting =
                self.counting_for(sitting, &old.season, &old.counting, &settings.counts)?;
            self.apply(Edit::SetCounting(id, counting));
            self.follow_move(sitting, &old.counting);
        }
        Ok(())
    }

    /// Makes the item, if it is new.
    pub(super) fn counting_for(
        &mut self,
        sitting: SittingId,
        season: &Title,
        old: &Counting,
        counts: &Counts,
    ) -> Result<Counting, Refusal> {
        self.course.check_can_count(sitting, season, counts).map_err(Refusal::BadOption)?;
        let Some(name) = counts.item() else {
            return Ok(Counting { purpose: Purpose::Practice, ..old.clone() });
        };
        let known =
            self.course.items.iter().find(|item| item.season == *season && item.name == *name);
        let item = known.cloned().unwrap_or_else(|| {
            let last = self.course.items.iter().map(|item| item.id.0).max().unwrap_or(0);
            let item = Item { id: ItemId(last + 1), season: season.clone(), name: name.clone() };
            self.apply(Edit::AddItem(item.clone()));
            item
        });
        let purpose = if counts.is_a_make_up() { Purpose::MakeUp } else { Purpose::Ordinary };
        Ok(Counting { purpose, last_item: Some(item) })
    }

    /// A sitting has just been given another item. If it leaves no ordinary sitting behind, the
    /// make-ups and the excuses go with it.
    pub(super) fn follow_move(&mut self, moved: SittingId, old: &Counting) {
        let Some(to) = self.course.sitting(moved).and_then(|one| one.counting().item()).cloned()
        else {
            return;
        };
        let from = old.last_item.as_ref().map(|item| item.id);
        if from == Some(to.id) {
            return;
        }
        let emptied = from.filter(|&item| self.is_emptied(item, old.purpose));
        let mut arrivals = vec![moved];
        if let Some(emptied) = emptied {
            arrivals.extend(self.move_make_ups(emptied, &to));
        }
        let sittings = self.course.marked_item(to.id).map(|item| item.sittings).unwrap_or_default();
        let (arrived, already_there): (Vec<Sitting>, Vec<Sitting>) =
            sittings.into_iter().partition(|one| arrivals.contains(&one.id()));

        let mut rulings = Vec::new();
        for member in &self.class {
            let has_sat = |&sitting: &Sitting| self.course.has_sat(sitting, member);
            let scores = Scores {
                brings_one: arrived.iter().any(has_sat),
                had_one_there: already_there.iter().any(has_sat),
            };
            rulings.extend(self.excuses_after_move(member, emptied, to.id, scores));
        }
        for ruling in rulings {
            self.apply(Edit::AddRuling(ruling));
        }
    }

    fn sittings_of(&self, item: ItemId) -> impl Iterator<Item = Sitting<'_>> {
        self.course.sittings().filter(move |one| one.counting().item_id() == Some(item))
    }

    /// Whether the item is left with nothing, or only with the make-ups of the sitting that has gone.
    fn is_emptied(&self, item: ItemId, purpose_of_the_gone: Purpose) -> bool {
        match purpose_of_the_gone {
            Purpose::MakeUp => self.sittings_of(item).next().is_none(),
            Purpose::Ordinary | Purpose::Practice => {
                self.sittings_of(item).all(|one| one.is_a_make_up())
            }
        }
    }

    /// For an item that has nothing but make-ups. Returns them.
    fn move_make_ups(&mut self, from: ItemId, to: &Item) -> Vec<SittingId> {
        let make_ups: Vec<SittingId> = self.sittings_of(from).map(|one| one.id()).collect();
        for &make_up in &make_ups {
            if let SittingId::Tournament(id) = make_up {
                let counting = Counting { purpose: Purpose::MakeUp, last_item: Some(to.clone()) };
                self.apply(Edit::SetCounting(id, counting));
            }
        }
        make_ups
    }

    /// An excuse is never carried over a score, whichever of the two items had which.
    fn excuses_after_move(
        &self,
        member: &Member,
        emptied: Option<ItemId>,
        to: ItemId,
        scores: Scores,
    ) -> Vec<Ruling> {
        let excuses_from = |item| {
            member.persons().filter_map(move |person| self.course.records.excuse(person, item))
        };
        let brought: Vec<Ruling> = emptied.into_iter().flat_map(excuses_from).collect();
        let mut rulings = Vec::new();
        if scores.brings_one && brought.is_empty() {
            rulings.extend(
                excuses_from(to).map(|old| self.ruling(old.about, RulingKind::ExcuseEnded(to))),
            );
        }
        if let Some(from) = emptied.filter(|_| !scores.had_one_there) {
            for old in brought {
                rulings.push(self.ruling(old.about, RulingKind::ExcuseEnded(from)));
                rulings.push(Ruling { kind: RulingKind::Excused(to), ..old });
            }
        }
        rulings
    }
}

/// Which side of a move has a student's score.
struct Scores {
    brings_one: bool,
    had_one_there: bool,
}
