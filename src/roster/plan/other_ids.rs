//! Catches a file that gives the same class under another kind of ID, such as a system's own.

use std::collections::HashSet;

use super::{Plan, PlanError, PlannedStudent};
use crate::model::{Student, StudentId, caseless};
use crate::roster::class_list::ClassList;
use crate::roster::field::Field;
use crate::roster::quoting::{quoted, shell_word};

/// Going ahead would list everyone twice, or overwrite the IDs that the marks go back under.
pub(crate) fn refuse_other_ids(list: &ClassList, plan: &Plan) -> Result<(), PlanError> {
    let Some(column) = list.column(Field::Id) else { return Ok(()) };
    let known = plan.students.iter().filter_map(|planned| planned.known.as_ref());
    let listed: Vec<&Student> = known.chain(&plan.gone).map(|listed| &listed.student).collect();
    let listed_ids: HashSet<&str> =
        listed.iter().filter_map(|one| one.id()).map(StudentId::without_leading_zeros).collect();
    let names_with_ids: HashSet<String> = listed
        .iter()
        .filter(|one| one.id().is_some())
        .map(|one| caseless(one.full_name()))
        .collect();
    let is_listed = |id: &StudentId| listed_ids.contains(id.without_leading_zeros());

    let has_another_id = |planned: &&PlannedStudent| {
        planned.student.id().is_some_and(|id| !is_listed(id))
            && names_with_ids.contains(&caseless(planned.student.full_name()))
    };
    let (count, rows) = (plan.students.iter().filter(has_another_id).count(), plan.students.len());
    if 2 * count <= rows {
        return Ok(());
    }
    let better = list.unused_columns().find(|other| {
        2 * other
            .values
            .iter()
            .filter_map(|value| StudentId::parse(value))
            .filter(is_listed)
            .count()
            > rows
    });
    // An empty heading says that there is no ID, and the rows are then matched by name.
    let better = shell_word(better.map_or("", |other| &other.heading));
    Err(PlanError::OtherIds { count, rows, column: quoted(&column.heading), better })
}
