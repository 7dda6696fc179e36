//! A piece of homework, and how it stands for one student.

use strum::{EnumString, IntoStaticStr, VariantNames};

use super::{AttemptRecord, Counting};
use crate::model::{GameKind, Millionths, Refusal, Section, Timestamp, Title};

/// Never reused, even after a delete.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct HomeworkId(pub i64);

/// The games of each attempt.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Plan {
    /// They are played in turn. Never empty.
    pub games: Vec<GameKind>,
    pub rounds: u32,
    pub scoring: Scoring,
}

/// What an attempt's score is. Each word is typed by teachers, published and stored.
#[derive(Clone, Copy, Debug, PartialEq, EnumString, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Scoring {
    /// The share of games that are finished with nothing but best moves.
    Flawless,
    Accuracy,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Homework {
    pub id: HomeworkId,
    pub name: Title,
    pub season: Title,
    pub counting: Counting,
    pub section: Option<Section>,
    pub plan: Plan,
    /// Whether an attempt must be run from a file.
    pub needs_source: bool,
    pub attempts: u32,
    pub due: Timestamp,
    /// When it really closes, which is after `due` if that was set in the past. `None` if it closed
    /// before version 5 of the database, whose migration has recorded who owes it.
    pub falls_due: Option<Timestamp>,
}

/// One student's own terms. They never make the class's worse.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Extension {
    pub due: Option<Timestamp>,
    pub attempts: Option<u32>,
}

/// A piece of homework as it stands for one student at one moment.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct HomeworkStanding {
    pub due: Timestamp,
    pub is_closed: bool,
    pub attempts: u32,
    /// One that is under way included.
    pub used: u32,
    pub is_under_way: bool,
    /// Of the attempts that are over.
    pub best: Option<Millionths>,
    pub is_extended: bool,
}

impl Plan {
    /// The game of a round, counted from 1.
    pub(super) fn game_of(&self, round: u32) -> GameKind {
        self.games[round.saturating_sub(1) as usize % self.games.len()]
    }
}

impl Homework {
    /// With no extension and no attempts, on the class's terms.
    pub(crate) fn standing(
        &self,
        extension: Option<Extension>,
        attempts: &[AttemptRecord],
        now: Timestamp,
    ) -> HomeworkStanding {
        let own = extension.unwrap_or_default();
        let due = own.due.map_or(self.due, |own| own.max(self.due));
        let is_closed = due <= now;
        let attempts_here = || attempts.iter().filter(|attempt| attempt.key.homework == self.id);
        let is_over = |attempt: &&AttemptRecord| attempt.is_over(due, now);
        HomeworkStanding {
            due,
            is_closed,
            attempts: self.attempts.max(own.attempts.unwrap_or(0)),
            used: attempts_here().map(|attempt| attempt.key.number).max().unwrap_or(0),
            is_under_way: attempts_here().any(|attempt| !is_over(&attempt)),
            best: attempts_here().filter(is_over).map(|attempt| attempt.score).max(),
            is_extended: extension.is_some(),
        }
    }

    /// Whether a student may play it, deadline and attempts aside.
    pub(crate) fn check_is_for(
        &self,
        standing: HomeworkStanding,
        is_in_its_section: bool,
        has_tried_another_sitting: bool,
    ) -> Result<(), Refusal> {
        // Someone who has begun, and then changed section, may finish.
        if standing.is_extended || standing.used > 0 {
            return Ok(());
        }
        match (&self.section, self.counting.item()) {
            (Some(section), _) if !is_in_its_section => Err(Refusal::OtherSection(section.clone())),
            (_, Some(item)) if has_tried_another_sitting => {
                Err(Refusal::AlreadySat(item.name.clone()))
            }
            _ => Ok(()),
        }
    }
}

impl HomeworkStanding {
    pub(crate) fn attempts_left(self) -> u32 {
        self.attempts.saturating_sub(self.used)
    }

    pub(crate) fn can_be_improved(self) -> bool {
        let has_more_to_play = self.is_under_way || self.attempts_left() > 0;
        !self.is_closed && has_more_to_play && self.best != Some(Millionths::WHOLE)
    }
}
