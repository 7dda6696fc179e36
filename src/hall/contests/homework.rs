//! Setting homework, and storing attempts at it.

use std::collections::HashMap;
use std::sync::Arc;

use tokio::sync::RwLockReadGuard;

use super::Contests;
use crate::marking::Sitting;
use crate::model::{OptionFault, PlayerId, Refusal, Title};
use crate::store::{AttemptKey, AttemptSummary, Change, Homework};
use crate::tournament::{Attempt, HomeworkOptions, Terms};

impl Contests {
    pub(crate) fn homework(&self, name: &Title) -> Result<Arc<Homework>, Refusal> {
        self.homework
            .read()
            .iter()
            .find(|one| one.name == *name)
            .cloned()
            .ok_or(Refusal::UnknownHomework)
    }

    /// Oldest first.
    pub(in crate::hall) fn homework_where(
        &self,
        is_wanted: impl Fn(&Homework) -> bool,
    ) -> Vec<Arc<Homework>> {
        self.homework.read().iter().filter(|one| is_wanted(one)).cloned().collect()
    }

    pub(in crate::hall) async fn create_homework(
        &self,
        name: Title,
        terms: Terms,
    ) -> Result<Arc<Homework>, Refusal> {
        let _naming = self.naming_gate.lock().await;
        self.check_new(&name, &terms.settings, true)?;
        let id = self.lobby().take_next_id();
        let season = self.lobby().season.clone();
        self.save_homework(Homework { id, name, season, terms, extensions: HashMap::new() }).await
    }

    pub(in crate::hall) async fn change_homework(
        &self,
        name: &Title,
        options: &HomeworkOptions,
        may_recount: bool,
    ) -> Result<Arc<Homework>, Refusal> {
        let _naming = self.naming_gate.lock().await;
        let _no_moves = self.homework_gate.write().await;
        let old = self.homework(name)?;
        let terms = options.applied_to(&old.name, &old.terms).map_err(Refusal::BadOption)?;
        let (before, after) = (&old.terms.settings, &terms.settings);
        if !may_recount && (&before.counts, &before.section) != (&after.counts, &after.section) {
            return Err(Refusal::NotForStaff);
        } else if before.section != after.section
            && old.terms.due.has_passed()
            && terms.due.has_passed()
        {
            return Err(Refusal::BadOption(OptionFault::SettledAtTheDeadline));
        } else if before.counts != after.counts {
            self.check_item(name, &old.season, after, true)?;
        }
        let id = old.id;
        if (&before.games, before.rounds) != (&after.games, after.rounds)
            && !self.read(move |database| database.attempts_at(id)).await?.is_empty()
        {
            return Err(Refusal::BadOption(OptionFault::FixedOnceBegun));
        }
        let changed = self.save_homework(Homework { terms, ..Homework::clone(&old) }).await?;
        self.take_excuses_along(name, &old.terms.settings).await?;
        Ok(changed)
    }

    /// The caller holds the player's gate.
    pub(in crate::hall) async fn extend_homework(
        &self,
        name: &Title,
        player: PlayerId,
        options: &HomeworkOptions,
    ) -> Result<Arc<Homework>, Refusal> {
        let _no_moves = self.homework_gate.write().await;
        let mut homework = Homework::clone(&*self.homework(name)?);
        let extension = homework.extensions.entry(player).or_default();
        extension.due = options.due.clone().or(extension.due.take());
        extension.attempts = options.attempts.or(extension.attempts);
        self.save_homework(homework).await
    }

    pub(crate) async fn delete_homework(&self, name: &Title) -> Result<(), Refusal> {
        let _naming = self.naming_gate.lock().await;
        let _no_moves = self.homework_gate.write().await;
        let id = self.homework(name)?.id;
        self.writer.write(Change::DeleteTournament(name.clone())).await?;
        self.homework.write().retain(|one| one.id != id);
        Ok(())
    }

    async fn save_homework(&self, homework: Homework) -> Result<Arc<Homework>, Refusal> {
        if homework.is_open_for_anyone() && homework.season != self.lobby().season {
            return Err(Refusal::BadOption(OptionFault::EarlierSeason));
        }
        self.writer.write(Change::Homework(Box::new(homework.clone()))).await?;
        let homework = Arc::new(homework);
        let mut all = self.homework.write();
        all.retain(|one| one.id != homework.id);
        all.push(homework.clone());
        all.sort_by_key(|one| one.id);
        Ok(homework)
    }

    /// For an account whose deletion has been committed.
    pub(in crate::hall) async fn forget_extensions(&self, player: PlayerId) {
        let _no_changes = self.homework_gate.write().await;
        for homework in self.homework.write().iter_mut() {
            if homework.extensions.contains_key(&player) {
                Arc::make_mut(homework).extensions.remove(&player);
            }
        }
    }

    /// Keeps the terms of all homework as they are, for a caller who is about to store an attempt.
    pub(in crate::hall) async fn hold_homework(&self) -> RwLockReadGuard<'_, ()> {
        self.homework_gate.read().await
    }

    pub(in crate::hall) async fn attempts_by(
        &self,
        player: PlayerId,
    ) -> Result<Vec<AttemptSummary>, Refusal> {
        if self.homework.read().is_empty() {
            return Ok(Vec::new());
        }
        self.read(move |database| database.attempts_by(player)).await
    }

    pub(in crate::hall) async fn attempt(
        &self,
        homework: &Arc<Homework>,
        key: AttemptKey,
    ) -> Result<Attempt, Refusal> {
        let homework = homework.clone();
        self.read(move |database| database.attempt(&homework, key)).await
    }

    /// The one that counts. Of two that are as good, the later.
    pub(in crate::hall) async fn best_attempt(
        &self,
        homework: &Arc<Homework>,
        player: PlayerId,
    ) -> Result<Attempt, Refusal> {
        let attempts = self.attempts_by(player).await?.into_iter();
        let best =
            attempts.filter(|one| one.key.homework == homework.id).max_by_key(|one| one.score);
        self.attempt(homework, best.ok_or(Refusal::NothingToReview)?.key).await
    }

    pub(in crate::hall) async fn homework_sitting(
        &self,
        homework: &Arc<Homework>,
    ) -> Result<Sitting, Refusal> {
        let homework = homework.clone();
        self.read(move |database| database.homework_sitting(&homework)).await
    }
}
