//! The items that tournaments and homework are sittings of, and the names that they all share.

use std::collections::HashSet;

use super::Contests;
use crate::marking::{Candidate, Sitting};
use crate::model::{Counts, OptionFault, PlayerId, Refusal, Title, TournamentId};
use crate::store::Change;
use crate::tournament::{Entry, Settings};

/// A tournament or a piece of homework, as far as names and items go.
pub(super) struct Work {
    pub id: TournamentId,
    pub name: Title,
    pub season: Title,
    pub item: Option<Title>,
    pub is_a_make_up: bool,
    pub is_homework: bool,
}

impl Contests {
    fn works(&self) -> Vec<Work> {
        let mut works = self.lobby().works();
        works.extend(self.homework.read().iter().map(|one| Work {
            id: one.id,
            name: one.name.clone(),
            season: one.season.clone(),
            item: one.terms.settings.counts.item().cloned(),
            is_a_make_up: false,
            is_homework: true,
        }));
        works
    }

    /// The caller holds the naming gate.
    pub(super) fn check_new(
        &self,
        name: &Title,
        settings: &Settings,
        is_homework: bool,
    ) -> Result<(), Refusal> {
        let season = self.lobby().season.clone();
        let would_hide_an_item = |other: &Work| {
            other.season == season
                && other.item.as_ref() == Some(name)
                && settings.counts.item() != Some(name)
        };
        if self.works().iter().any(|other| other.name == *name || would_hide_an_item(other)) {
            return Err(Refusal::TitleTaken);
        }
        self.check_item(name, &season, settings, is_homework)
    }

    /// Whether the work of this name can count as its settings say. The caller holds the naming gate.
    pub(super) fn check_item(
        &self,
        name: &Title,
        season: &Title,
        settings: &Settings,
        is_homework: bool,
    ) -> Result<(), Refusal> {
        let Some(item) = settings.counts.item().cloned() else { return Ok(()) };
        let mut others = self.works();
        others.retain(|other| other.name != *name && other.season == *season);
        let is_in_item = |other: &Work| other.item.as_ref() == Some(&item);
        let fault =
            if others.iter().any(|other| is_in_item(other) && other.is_homework != is_homework) {
                OptionFault::ItemOfOtherKind(item)
            } else if others.iter().any(is_in_item) {
                return Ok(());
            } else if settings.counts.is_a_make_up() {
                OptionFault::NoSuchItem(item)
            } else if others.iter().any(|other| other.name == item) {
                OptionFault::NotItsOwnItem(item)
            } else {
                return Ok(());
            };
        Err(Refusal::BadOption(fault))
    }

    /// `name` is an item's or a sitting's, and the whole item is excused. Returns its name.
    pub(in crate::hall) async fn excuse(
        &self,
        name: &Title,
        who: Candidate,
        is_excused: bool,
    ) -> Result<Title, Refusal> {
        // This keeps the sittings from being deleted before the excuses are written.
        let _naming = self.naming_gate.lock().await;
        let works = self.works();
        let of_that_item =
            works.iter().filter(|work| work.item.as_ref() == Some(name)).max_by_key(|work| work.id);
        let named = of_that_item
            .or(works.iter().find(|work| work.name == *name))
            .ok_or(Refusal::UnknownTournament)?;
        let is_beside_it = |work: &&Work| {
            work.id == named.id
                || (work.item.is_some()
                    && (&work.item, &work.season) == (&named.item, &named.season))
        };
        let item = named.item.clone().unwrap_or(named.name.clone());
        let excuses = works.iter().filter(is_beside_it).map(|work| Change::Excuse {
            tournament: work.id,
            item: item.clone(),
            who,
            is_excused,
        });
        self.writer.write(Change::Together(excuses.collect())).await?;
        Ok(item)
    }

    /// If this tournament has just left an item with nothing but make-ups, they go along. Otherwise
    /// whoever sat one would be absent from the new item. The caller holds the naming gate.
    pub(super) async fn take_make_ups_along(
        &self,
        name: &Title,
        before: &Settings,
    ) -> Result<(), Refusal> {
        let works = self.works();
        let Some(moved) = works.iter().find(|work| work.name == *name) else { return Ok(()) };
        let (Some(from), Some(to)) = (before.counts.item().cloned(), &moved.item) else {
            return Ok(());
        };
        let left_behind: Vec<&Work> = works
            .iter()
            .filter(|work| work.season == moved.season && work.item.as_ref() == Some(&from))
            .collect();
        if from == *to
            || before.counts.is_a_make_up()
            || left_behind.iter().any(|work| !work.is_a_make_up)
        {
            return Ok(());
        }
        for make_up in left_behind {
            let contest = self.find(&make_up.name).await?;
            contest
                .decide_for_all(|tournament| {
                    let mut settings = Settings::clone(tournament.settings());
                    settings.counts = Counts::MakeUp(to.clone());
                    Ok(Entry::SettingsChanged(Box::new(settings)))
                })
                .await?;
            self.relist(&contest).await;
        }
        Ok(())
    }

    /// If the item that this work has just left has no other sitting, its excuses go along. The
    /// caller holds the naming gate.
    pub(super) async fn take_excuses_along(
        &self,
        name: &Title,
        before: &Settings,
    ) -> Result<(), Refusal> {
        let works = self.works();
        let Some(moved) = works.iter().find(|work| work.name == *name) else { return Ok(()) };
        let key = |item: Option<Title>| item.unwrap_or(name.clone());
        let (from, to) = (key(before.counts.item().cloned()), key(moved.item.clone()));
        let is_still_sat =
            |work: &Work| work.season == moved.season && work.item.as_ref() == Some(&from);
        if from == to || works.iter().any(is_still_sat) {
            return Ok(());
        }
        self.writer.write(Change::MoveExcuses { tournament: moved.id, from, to }).await
    }

    /// Those who have begun a game in a sitting of the item that is not over, and so have no result yet.
    pub(in crate::hall) fn now_sitting(&self, item: &Title) -> HashSet<PlayerId> {
        let mut players = HashSet::new();
        for contest in &self.lobby().live {
            contest.read(|tournament| {
                if tournament.settings().counts.item() == Some(item) {
                    players.extend(tournament.players_who_have_begun());
                }
            });
        }
        players
    }

    /// This season's sittings of one item, or of all.
    pub(in crate::hall) async fn sittings(
        &self,
        of: Option<Title>,
    ) -> Result<Vec<Sitting>, Refusal> {
        let season = self.lobby().season.clone();
        self.read(move |database| {
            database
                .sittings(&season, |item| item.is_some() && (of.is_none() || item == of.as_ref()))
        })
        .await
    }
}
