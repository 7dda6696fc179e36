//! Rows that share a student's surest detail: one for each enrolment, or else a mistake.
//!
//! That detail must be theirs alone, or the next import could not find them again. Lesser ones may
//! be shared: two students can have one name, and twins their parent's email.

use super::error::ReadError;
use crate::model::{Student, caseless};
use crate::roster::class_list::StudentRow;
use crate::roster::identity::{Detail, StudentIndex};

pub(super) fn merge(rows: Vec<StudentRow>) -> Result<Vec<StudentRow>, ReadError> {
    let index = StudentIndex::new(rows.iter().map(|row| &row.student));
    let mut merged = Vec::new();
    for (position, row) in rows.iter().enumerate() {
        let mut details = Detail::SUREST_FIRST.into_iter();
        let Some((detail, value)) = details.find_map(|one| Some((one, one.of(&row.student)?)))
        else {
            continue;
        };
        let sharing = index.sharing(detail, &row.student);
        let first = &rows[sharing[0]];
        // The first of them is checked against the rest, and the rest against the first.
        let others = if sharing[0] == position { &sharing[1..] } else { &sharing[..1] };
        if let Some(other) = others
            .iter()
            .map(|&other| &rows[other])
            .find(|other| !is_one_person(&row.student, &other.student, detail))
        {
            let second_row = other.row.max(row.row);
            return Err(ReadError::Duplicate {
                first_row: first.row,
                second_row,
                detail,
                value: value.to_owned(),
            });
        }
        if sharing[0] == position {
            let student =
                with_every_section(sharing.iter().map(|&one| &rows[one].student), &row.student);
            merged.push(StudentRow {
                row: row.row,
                student,
                preferred_name: row.preferred_name.clone(),
            });
        }
    }
    Ok(merged)
}

/// A name alone proves nothing, since classmates share them.
fn is_one_person(one: &Student, other: &Student, shared: Detail) -> bool {
    let agree = |detail: Detail| detail.of(one).map(caseless) == detail.of(other).map(caseless);
    shared != Detail::Name && Detail::SUREST_FIRST.into_iter().all(agree)
}

fn with_every_section<'a>(
    enrolments: impl Iterator<Item = &'a Student>,
    student: &Student,
) -> Student {
    let mut cells = Vec::new();
    let mut parts = student.reveal();
    parts.memberships.clear();
    for sections in enrolments.map(Student::sections) {
        cells.extend(sections.written().filter(|cell| !cells.contains(cell)));
        parts.memberships.extend(sections.each().iter().map(ToString::to_string));
    }
    parts.section = cells.iter().map(|cell| cell.as_str()).collect::<Vec<_>>().join(", ");
    Student::new(parts)
}
