//! Class lists: reading one, planning its import, and writing slips and marks.
//!
//! Nothing here does I/O. The errors and summaries quote the list, so they are for the teacher's
//! terminal and never for a log.

mod advice;
mod class_list;
mod field;
mod handout;
mod identity;
mod layout;
mod plan;
mod quoting;
mod read;
mod real_name;
mod row;
mod skip;
mod summary;
#[cfg(test)]
mod tests;

pub(crate) use advice::closing_warning;
pub(crate) use class_list::ClassList;
pub(crate) use field::Field;
pub(crate) use handout::{
    AddressLine, LOGIN_COLUMNS, Login, SlipDetails, random_password, slips_page,
};
pub(crate) use layout::{Layout, Mark, MarkedStudent};
pub(crate) use plan::{
    Account, AccountStep, ListedStudent, NameStyle, OtherAccount, Plan, PlanOptions, plan_import,
    refuse_other_ids,
};
pub(crate) use quoting::shell_word;
pub(crate) use read::{MAX_FILE_BYTES, ReadOptions, read_class_list};
pub(crate) use summary::{describe_list, describe_plan};
#[cfg(test)]
use {layout::MarkSheet, plan::PlanError};

/// For the fuzzer: whatever the bytes, reading ends, and what it says is safe to show.
#[cfg(any(test, fuzzing))]
pub(crate) fn check_any_bytes(bytes: &[u8]) {
    let said = match read_class_list(bytes, &ReadOptions::default()) {
        Err(error) => error.to_string(),
        Ok(list) => {
            assert!(!list.students.is_empty() || !list.leavers.is_empty());
            assert!(list.students.iter().all(|row| !row.student.full_name().is_empty()));
            let plan =
                plan_import(&list, &[], &[], PlanOptions::default(), |_| true, &mut rand::rng());
            describe_list(&list)
                + &describe_plan(&plan.expect("an empty hall has room for all"))
                + &closing_warning(&list)
        }
    };
    assert!(!said.contains(|c: char| c.is_control() && c != '\n'));
}
