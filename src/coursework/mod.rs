//! Marked work, with no I/O and no clock: items, homework, attempts, who owes what, and marks.
//!
//! A [`Course`] holds the facts, and [`Course::status`] says where a student stands in an item. A
//! command is worked out as an [`Amendment`], whose edits the hall stores in one commit.

mod amendment;
mod attempt;
mod class;
mod course;
mod homework;
mod marks;
mod options;
mod records;
mod sitting;
mod staff;
mod status;

pub(crate) use amendment::{Amendment, Edit, Official};
pub(crate) use attempt::{Attempt, Totals};
pub(crate) use class::{AccountFacts, History, Member, Period, Person};
pub(crate) use course::{Course, Item, ItemId, MarkedItem};
pub(crate) use homework::{Extension, Homework, HomeworkId, HomeworkStanding, Plan, Scoring};
pub(crate) use marks::{Choice, mark};
pub(crate) use options::HomeworkOptions;
pub(crate) use records::{
    AttemptKey, AttemptRecord, Method, Records, Ruling, RulingKind, SittingResult,
};
pub(crate) use sitting::{Counting, Purpose, Sitting, SittingId, Stage, TournamentSitting};
pub(crate) use status::ItemStatus;
