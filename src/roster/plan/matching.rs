//! Decides which rows of a file are students who are on the list already.
//!
//! It goes by ID, then by user name or email, then by name. Each pass sees only the rows and
//! students that earlier passes left, and pairs two only if neither could be anyone else.

use std::collections::HashMap;

use super::{ListedStudent, PlanError};
use crate::model::{Student, StudentId, caseless};
use crate::roster::class_list::StudentRow;
use crate::roster::identity::{Detail, StudentIndex, label};

const PASSES: [&[Detail]; 3] = [&[Detail::Id], &[Detail::UserName, Detail::Email], &[Detail::Name]];

/// Rows and listed students are both known by their positions.
pub(super) struct Matches<'a> {
    rows: &'a [StudentRow],
    listed: &'a [ListedStudent],
    index: StudentIndex,
    row_keys: Vec<Keys>,
    listed_keys: Vec<Keys>,
    student_of_row: HashMap<usize, usize>,
    row_of_student: HashMap<usize, usize>,
}

pub(super) fn match_rows<'a>(
    rows: &'a [StudentRow],
    listed: &'a [ListedStudent],
) -> Result<Matches<'a>, PlanError> {
    let mut matches = Matches {
        rows,
        listed,
        index: StudentIndex::new(listed.iter().map(|listed| &listed.student)),
        row_keys: rows.iter().map(|row| Keys::of(&row.student)).collect(),
        listed_keys: listed.iter().map(|listed| Keys::of(&listed.student)).collect(),
        student_of_row: HashMap::new(),
        row_of_student: HashMap::new(),
    };
    // Pairing two by name can settle a doubt about an email, so go round until nothing changes.
    loop {
        let paired_before = matches.student_of_row.len();
        for details in PASSES {
            matches.pair_the_certain(details);
        }
        if matches.student_of_row.len() == paired_before {
            break;
        }
    }
    matches.refuse_doubts()?;
    matches.refuse_crossed_ids()?;
    Ok(matches)
}

impl<'a> Matches<'a> {
    pub(super) fn student_of_row(&self, row: usize) -> Option<&'a ListedStudent> {
        self.student_of_row.get(&row).map(|&student| &self.listed[student])
    }

    pub(super) fn unmatched(&self) -> impl Iterator<Item = &'a ListedStudent> {
        let positions = (0..self.listed.len()).filter(|p| !self.row_of_student.contains_key(p));
        positions.map(|position| &self.listed[position])
    }

    fn pair_the_certain(&mut self, details: &[Detail]) {
        let mut times_wanted = vec![0; self.listed.len()];
        let mut sure_rows = Vec::new();
        for row in 0..self.rows.len() {
            let candidates = self.candidates(row, details);
            for &student in &candidates {
                times_wanted[student] += 1;
            }
            if let [student] = candidates[..] {
                sure_rows.push((row, student));
            }
        }
        for (row, student) in sure_rows {
            if times_wanted[student] == 1 {
                self.student_of_row.insert(row, student);
                self.row_of_student.insert(student, row);
            }
        }
    }

    /// The unpaired students that an unpaired row could be, going by these details.
    fn candidates(&self, row: usize, details: &[Detail]) -> Vec<usize> {
        let mut found = Vec::new();
        if self.student_of_row.contains_key(&row) {
            return found;
        }
        for &detail in details {
            for &student in self.index.sharing(detail, &self.rows[row].student) {
                if self.row_keys[row].could_be(&self.listed_keys[student], detail)
                    && !self.row_of_student.contains_key(&student)
                {
                    found.push(student);
                }
            }
        }
        found.sort_unstable();
        found.dedup();
        found
    }

    /// A row that still has a candidate was left unpaired because there was a rival.
    fn refuse_doubts(&self) -> Result<(), PlanError> {
        let mut wanted_by = HashMap::new();
        for (position, StudentRow { row, .. }) in self.rows.iter().enumerate() {
            match self.candidates(position, &Detail::SUREST_FIRST)[..] {
                [] => {}
                [student] => {
                    if let Some(first_row) = wanted_by.insert(student, *row) {
                        let student = self.label(student);
                        return Err(PlanError::SeveralRows {
                            first_row,
                            second_row: *row,
                            student,
                        });
                    }
                }
                [first, second, ..] => {
                    return Err(PlanError::SeveralStudents {
                        row: *row,
                        first: self.label(first),
                        second: self.label(second),
                    });
                }
            }
        }
        Ok(())
    }

    /// Sorting one column of a spreadsheet by itself gives everyone a classmate's ID. Going by
    /// the IDs would then hand each student's marks to someone else.
    fn refuse_crossed_ids(&self) -> Result<(), PlanError> {
        let keeps_name = |student: usize| {
            let row = self.row_of_student.get(&student);
            row.is_some_and(|&row| self.row_keys[row].name == self.listed_keys[student].name)
        };
        for (position, row) in self.rows.iter().enumerate() {
            let Some(&id_owner) = self.student_of_row.get(&position) else { continue };
            let matched_by_id = self.index.sharing(Detail::Id, &row.student).contains(&id_owner);
            if !matched_by_id || keeps_name(id_owner) {
                continue;
            }
            let namesakes = self.index.sharing(Detail::Name, &row.student);
            if let Some(&name_owner) = namesakes.iter().find(|&&student| !keeps_name(student)) {
                return Err(PlanError::CrossedId {
                    row: row.row,
                    id_owner: self.label(id_owner),
                    name_owner: self.label(name_owner),
                });
            }
        }
        Ok(())
    }

    fn label(&self, student: usize) -> String {
        label(&self.listed[student].student)
    }
}

/// A student's details, in the form in which they are compared.
struct Keys {
    id: Option<StudentId>,
    id_without_zeros: Option<String>,
    user_name: Option<String>,
    email: Option<String>,
    name: String,
}

impl Keys {
    fn of(student: &Student) -> Self {
        Self {
            id: student.id().cloned(),
            id_without_zeros: student.id().map(|id| id.without_leading_zeros().to_owned()),
            user_name: student.user_name().map(caseless),
            email: student.email().map(caseless),
            name: caseless(student.full_name()),
        }
    }

    /// Whether two who have the `shared` detail in common can be one person.
    fn could_be(&self, other: &Self, shared: Detail) -> bool {
        let ids_differ = differ(&self.id_without_zeros, &other.id_without_zeros);
        match shared {
            // 42 and 0042 may be two people's, so a part of the name has to agree too.
            Detail::Id => self.id == other.id || self.shares_a_word_of_the_name(other),
            // With another ID and another name too, it is a brother or sister, not a correction.
            Detail::UserName | Detail::Email => !ids_differ || self.name == other.name,
            // Names repeat, so any surer detail outweighs one.
            Detail::Name if self.id_without_zeros.is_some() && other.id_without_zeros.is_some() => {
                !ids_differ
            }
            Detail::Name => {
                !differ(&self.user_name, &other.user_name) && !differ(&self.email, &other.email)
            }
        }
    }

    fn shares_a_word_of_the_name(&self, other: &Self) -> bool {
        self.name.split(' ').any(|word| other.name.split(' ').any(|theirs| theirs == word))
    }
}

/// What is not known differs from nothing.
fn differ(one: &Option<String>, other: &Option<String>) -> bool {
    one.is_some() && other.is_some() && one != other
}
