//! Finds the self-made accounts whose sign-up answer is a student's ID.

use std::collections::HashMap;

use super::{ListedStudent, OtherAccount, PlannedStudent};
use crate::model::StudentId;

/// Fills in each student's `claims`. An answer may leave out an ID's leading zeros, as long as
/// it then fits only one student.
pub(super) fn attach(
    students: &mut [PlannedStudent],
    gone: &[ListedStudent],
    others: &[OtherAccount],
) {
    // Those who have gone come last, so that their IDs are not mistaken for anyone else's.
    let in_file = students.iter().map(|planned| &planned.student);
    let everyone = in_file.chain(gone.iter().map(|gone| &gone.student));
    let mut owners: HashMap<String, Vec<(usize, StudentId)>> = HashMap::new();
    for (position, student) in everyone.enumerate() {
        if let Some(id) = student.id() {
            let key = id.without_leading_zeros().to_owned();
            owners.entry(key).or_default().push((position, id.clone()));
        }
    }

    for other in others {
        let Some(answer) = StudentId::parse(other.signup_answer.as_str()) else { continue };
        let Some(similar) = owners.get(answer.without_leading_zeros()) else { continue };
        let owner = match similar.as_slice() {
            [only] => Some(only),
            several => several.iter().find(|(_, id)| *id == answer),
        };
        if let Some((position, _)) = owner
            && let Some(planned) = students.get_mut(*position)
        {
            planned.claims.push(other.account.clone());
        }
    }
}
