//! Setting homework, changing it, and extending it for one student.

use super::{Amendment, Edit};
use crate::coursework::{
    AttemptRecord, Counting, Extension, Homework, HomeworkId, HomeworkOptions, Person, Plan,
    RulingKind, Scoring, Sitting, SittingId,
};
use crate::model::{
    Counts, DeadlineFault, DueDate, OptionFault, PlayerId, Refusal, Timestamp, Title,
};

const DEFAULT_ATTEMPTS: u32 = 3;
const DEFAULT_ROUNDS: u32 = 100;

impl Amendment {
    pub(crate) fn add_homework(
        &mut self,
        name: &Title,
        options: &HomeworkOptions,
    ) -> Result<(), Refusal> {
        let games = options.games.clone().ok_or(OptionFault::Missing("games=GAMES"))?;
        let due = self.deadline(options.due.ok_or(OptionFault::Missing("due=WHEN"))?, self.now)?;
        if due <= self.now {
            return Err(OptionFault::BadDeadline(DeadlineFault::Past).into());
        }
        let counts = options.counts.clone().unwrap_or(Counts::Towards(name.clone()));
        let season = self.season.clone();
        self.course.check_name_is_free(name, &season, &counts)?;
        let id = HomeworkId(self.course.last_homework.0 + 1);
        let counting =
            self.counting_for(SittingId::Homework(id), &season, &Counting::default(), &counts)?;
        self.apply(Edit::PutHomework(Homework {
            id,
            name: name.clone(),
            season,
            counting,
            section: options.section.clone().flatten(),
            plan: Plan {
                games,
                rounds: options.rounds.unwrap_or(DEFAULT_ROUNDS),
                scoring: options.scoring.unwrap_or(Scoring::Flawless),
            },
            needs_source: options.needs_source.unwrap_or(false),
            attempts: options.attempts.unwrap_or(DEFAULT_ATTEMPTS),
            due,
            falls_due: Some(due),
        }));
        Ok(())
    }

    /// Returns how many attempts that are under way it ends.
    pub(crate) fn change_homework(
        &mut self,
        name: &Title,
        options: &HomeworkOptions,
    ) -> Result<usize, Refusal> {
        let old = self.course.homework_named(name)?.clone();
        let mut new = old.clone();
        new.plan.games = options.games.clone().unwrap_or(new.plan.games);
        new.plan.rounds = options.rounds.unwrap_or(new.plan.rounds);
        new.plan.scoring = options.scoring.unwrap_or(new.plan.scoring);
        new.needs_source = options.needs_source.unwrap_or(new.needs_source);
        new.attempts = options.attempts.unwrap_or(new.attempts);
        new.section = options.section.clone().unwrap_or(new.section);
        if let Some(due) = options.due {
            new.due = self.deadline(due, self.now)?;
        }
        let stays_closed = old.due <= self.now && new.due <= self.now;
        if !stays_closed {
            // A deadline in the past takes effect now, on the class as it is now.
            new.falls_due = Some(new.due.max(self.now));
        }

        if new.plan != old.plan && !self.attempts_at(old.id).is_empty() {
            return Err(OptionFault::FixedOnceBegun.into());
        } else if new.section != old.section && stays_closed {
            return Err(OptionFault::SettledAtTheDeadline.into());
        } else if new.due > self.now && old.season != self.season {
            return Err(OptionFault::EarlierSeason.into());
        }
        let sitting = SittingId::Homework(old.id);
        if let Some(counts) =
            options.counts.as_ref().filter(|&counts| *counts != old.counting.counts())
        {
            new.counting = self.counting_for(sitting, &old.season, &old.counting, counts)?;
        }
        let ended = self.change_terms(&old, Edit::PutHomework(new));
        self.follow_move(sitting, &old.counting);
        Ok(ended)
    }

    /// Returns how many attempts that are under way it ends, by taking time back.
    pub(crate) fn extend(
        &mut self,
        name: &Title,
        account: PlayerId,
        options: &HomeworkOptions,
    ) -> Result<usize, Refusal> {
        let homework = self.course.homework_named(name)?.clone();
        let before = self.course.standing(&homework, Some(account), self.now);
        let old = self.course.records.extension(Some(account), homework.id).unwrap_or_default();
        let due =
            options.due.map(|due| self.deadline(due, before.due.max(self.now))).transpose()?;
        let extension =
            Extension { due: due.or(old.due), attempts: options.attempts.or(old.attempts) };
        let after = homework.standing(Some(extension), &[], self.now);

        let sitting = Sitting::Homework(&homework);
        let audience = self.course.audience(sitting, &self.class, self.now);
        let is_for_them = audience.iter().any(|member| member.account == Some(account));
        let lets_them_in = !before.is_extended && before.used == 0 && !is_for_them;
        let has_new_terms = (after.due, after.attempts) != (before.due, before.attempts);
        if (before.is_closed && after.is_closed) || !(has_new_terms || lets_them_in) {
            return Err(OptionFault::ChangesNothing { is_closed: after.is_closed }.into());
        } else if !after.is_closed && homework.season != self.season {
            return Err(OptionFault::EarlierSeason.into());
        }
        self.allow_to_staff();
        let person = Person::Account(account);
        self.apply(Edit::AddDebt(person, sitting.id()));
        let ruling = self.ruling(person, RulingKind::Extended(homework.id, extension));
        Ok(self.change_terms(&homework, Edit::AddRuling(ruling)))
    }

    /// Applies an edit that may move deadlines. What one has ended stays ended, so that is stored.
    /// Returns how many attempts the edit itself ends.
    fn change_terms(&mut self, old: &Homework, edit: Edit) -> usize {
        let mut under_way = Vec::new();
        for attempt in self.attempts_at(old.id).into_iter().filter(|attempt| !attempt.is_ended) {
            let standing = self.course.standing(old, Some(attempt.key.player), self.now);
            if standing.is_closed {
                self.apply(Edit::EndAttempt(attempt.key, standing.due));
            } else {
                under_way.push(attempt.key);
            }
        }
        self.apply(edit);
        let Ok(new) = self.course.homework_named(&old.name) else { return 0 };
        under_way.retain(|key| self.course.standing(new, Some(key.player), self.now).is_closed);
        for &key in &under_way {
            self.apply(Edit::EndAttempt(key, self.now));
        }
        under_way.len()
    }

    fn attempts_at(&self, homework: HomeworkId) -> Vec<AttemptRecord> {
        let all = self.course.records.attempts.values().flatten();
        all.filter(|attempt| attempt.key.homework == homework).copied().collect()
    }

    fn deadline(&self, due: DueDate, start: Timestamp) -> Result<Timestamp, OptionFault> {
        due.counted_from(start, &self.zone).map_err(OptionFault::BadDeadline)
    }
}
