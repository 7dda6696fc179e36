//! One student's marks, and the record behind them. Each read is of that student's work alone.

use crate::coursework::{
    Attempt, AttemptKey, AttemptRecord, Course, Homework, ItemStatus, Member, Person, RulingKind,
};
use crate::hall::readers::Lane;
use crate::hall::{Hall, calendar_now};
use crate::model::{LocalTime, Millionths, Name, PlayerId, Reader, Refusal, Source, Title};
use crate::store::Scope;

#[derive(Debug)]
pub(crate) struct Marks {
    pub name: Name,
    pub items: Vec<(Title, ItemStatus)>,
    /// Empty unless the reader is an admin.
    pub notes: CaseNotes,
}

/// What settles a dispute. Each list is oldest first, and a time is `None` if it was not kept.
#[derive(Debug, Default)]
pub(crate) struct CaseNotes {
    pub attempts: Vec<AttemptNote>,
    pub rulings: Vec<RulingNote>,
}

#[derive(Debug)]
pub(crate) struct AttemptNote {
    pub homework: Title,
    pub number: u32,
    pub score: Millionths,
    pub is_under_way: bool,
    pub began: Option<LocalTime>,
    pub ended: Option<LocalTime>,
}

#[derive(Debug)]
pub(crate) struct RulingNote {
    pub kind: RulingKind,
    pub work: Title,
    /// The terms of an extension.
    pub due: Option<LocalTime>,
    pub attempts: Option<u32>,
    /// `None` for the key, given with no account.
    pub by: Option<Name>,
    pub at: Option<LocalTime>,
}

impl Hall {
    pub(crate) async fn marks(&self, name: &Name, reader: Reader) -> Result<Marks, Refusal> {
        let player = self.players.find(name)?;
        let mut marks = Marks {
            name: self.players.name_of(player)?,
            items: Vec::new(),
            notes: CaseNotes::default(),
        };
        let Some(member) = self.players.member(player) else { return Ok(marks) };
        let course = self.coursework.read(Scope::OneStudent(member.persons().collect())).await?;
        let (season, now) = (self.players.season().name, calendar_now());
        for item in course.gradebook_items(&season) {
            marks.items.push((item.item.name.clone(), course.status(&item, &member, now)));
        }
        if reader.is_admin() {
            marks.notes = CaseNotes {
                attempts: self.attempt_notes(&course, &member, &season),
                rulings: self.ruling_notes(&course, &member, &season),
            };
        }
        Ok(marks)
    }

    /// The sitting of this season's item in which the player did best. `None` if there is no such item.
    pub(in crate::hall) async fn best_sitting(
        &self,
        item: &Title,
        player: PlayerId,
    ) -> Result<Option<Title>, Refusal> {
        let course = self.coursework.read(Scope::OneStudent(vec![Person::Account(player)])).await?;
        let items = course.gradebook_items(&self.players.season().name);
        let Some(item) = items.iter().find(|one| one.item.name == *item) else { return Ok(None) };
        let member = self.players.member(player).ok_or(Refusal::NothingToReview)?;
        let sat = item.sittings.iter().filter(|&&sitting| course.has_sat(sitting, &member));
        let best = sat.max_by_key(|&&sitting| course.score_in(sitting, &member, calendar_now()));
        Ok(Some(best.ok_or(Refusal::NothingToReview)?.name().clone()))
    }

    pub(in crate::hall) async fn best_attempt(
        &self,
        homework: &Homework,
        player: PlayerId,
    ) -> Result<Attempt, Refusal> {
        let key = self.key_of_the_best(homework, player).await?.ok_or(Refusal::NothingToReview)?;
        let homework = homework.clone();
        self.readers.read(Lane::OnePlayer, move |database| database.attempt(&homework, key)).await
    }

    /// The latest file of the attempt that counts.
    pub(crate) async fn source_handed_in(
        &self,
        homework: &Title,
        name: &Name,
    ) -> Result<Source, Refusal> {
        let (homework, player) = (self.coursework.homework(homework)?, self.players.find(name)?);
        let key = self.key_of_the_best(&homework, player).await?.ok_or(Refusal::NoSource)?;
        self.readers
            .read(Lane::OnePlayer, move |database| database.sources(key))
            .await?
            .pop()
            .ok_or(Refusal::NoSource)
    }

    async fn key_of_the_best(
        &self,
        homework: &Homework,
        player: PlayerId,
    ) -> Result<Option<AttemptKey>, Refusal> {
        let attempts = self.coursework.attempts_by(player).await?;
        Ok(AttemptRecord::best(attempts.iter().filter(|one| one.key.homework == homework.id))
            .map(|best| best.key))
    }

    fn attempt_notes(&self, course: &Course, member: &Member, season: &Title) -> Vec<AttemptNote> {
        let now = calendar_now();
        let mut notes = Vec::new();
        for attempt in course.records.attempts_by(member.account) {
            let is_its_own =
                |one: &&Homework| one.id == attempt.key.homework && one.season == *season;
            let Some(homework) = course.homework.iter().find(is_its_own) else { continue };
            let due = course.standing(homework, member.account, now).due;
            notes.push(AttemptNote {
                homework: homework.name.clone(),
                number: attempt.key.number,
                score: attempt.score,
                is_under_way: !attempt.is_over(due, now),
                began: attempt.began.map(|time| self.local_time(time)),
                ended: attempt.end(due, now).map(|time| self.local_time(time)),
            });
        }
        notes
    }

    fn ruling_notes(&self, course: &Course, member: &Member, season: &Title) -> Vec<RulingNote> {
        let mut notes = Vec::new();
        for ruling in member.persons().flat_map(|person| course.records.rulings_about(person)) {
            let subject = course.subject_of(ruling.kind);
            let Some((work, _)) = subject.filter(|&(_, its_season)| its_season == season) else {
                continue;
            };
            let terms = ruling.kind.terms();
            notes.push(RulingNote {
                kind: ruling.kind,
                work: work.clone(),
                due: terms.due.map(|time| self.local_time(time)),
                attempts: terms.attempts,
                by: ruling.by.map(|id| self.players.name_of(id).unwrap_or(Name::erased(id))),
                at: ruling.at.map(|time| self.local_time(time)),
            });
        }
        notes.sort_by(|a, b| a.at.cmp(&b.at));
        notes
    }
}
