//! Class lists: reading one, planning its import, and writing slips and marks.
//!
//! Nothing here does I/O. The errors and summaries quote the list, so they are for the teacher's
//! terminal and never for a log.

mod handout;
mod identity;
mod layout;
mod plan;
mod read;
mod summary;
#[cfg(test)]
mod tests;

pub(crate) use handout::{
    AddressLine, LOGIN_COLUMNS, Login, SlipDetails, random_password, slips_page,
};
pub(crate) use layout::{Layout, MarkedStudent};
pub(crate) use plan::{
    Account, AccountStep, ListedStudent, NameStyle, OtherAccount, Plan, PlanOptions,
    PlannedStudent, plan_import,
};
#[cfg(any(test, fuzzing))]
pub(crate) use read::check_any_bytes;
pub(crate) use read::{ClassList, MAX_FILE_BYTES, ReadOptions, read_class_list};
pub(crate) use summary::{describe_list, describe_plan};
#[cfg(test)]
use {layout::MarkSheet, plan::PlanError};
