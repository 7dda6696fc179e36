//! Works out what importing a class list would change. Carrying it out is the caller's job.

mod claims;
mod matching;
mod names;
mod other_ids;

use std::collections::HashSet;

use rand::Rng;

use self::names::NameMaker;
pub(crate) use self::other_ids::refuse_other_ids;
use super::class_list::{ClassList, StudentRow};
use super::field::Field;
use super::identity::{Detail, StudentIndex};
use crate::model::{Name, PlainText, PlayerId, Student, StudentKey, caseless};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Account {
    pub id: PlayerId,
    pub name: Name,
}

/// A student who is on the list already.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct ListedStudent {
    pub key: StudentKey,
    pub account: Option<Account>,
    pub student: Student,
    pub has_withdrawn: bool,
}

/// An account that belongs to nobody on the list.
pub(crate) struct OtherAccount {
    pub account: Account,
    pub signup_answer: PlainText,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum NameStyle {
    /// Like `Ana.A`.
    #[default]
    Real,
    /// Like `BraveOtter`.
    Random,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct PlanOptions {
    pub names: NameStyle,
    /// Whether a student gets the one account that gave their ID at sign-up.
    pub adopt: bool,
}

#[derive(Debug)]
pub(crate) struct Plan {
    pub options: PlanOptions,
    /// One for each student of the file, in its order.
    pub students: Vec<PlannedStudent>,
    /// On the list but not in the file. They stay as they are.
    pub gone: Vec<ListedStudent>,
    /// On the list, and in the file only as having left.
    pub withdrawn: Vec<ListedStudent>,
}

#[derive(Debug)]
pub(crate) struct PlannedStudent {
    pub row: usize,
    /// Their entry as it is now, or `None` for a newcomer.
    pub known: Option<ListedStudent>,
    /// What to store: the file's details, and those known earlier that the file lacks.
    pub student: Student,
    pub account: AccountStep,
    /// The other accounts whose sign-up answer is this student's ID.
    pub claims: Vec<Account>,
    /// A newcomer who has the name of someone who has gone, but another ID, user name or email.
    pub has_namesake: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum AccountStep {
    /// They have an account, and it is not touched.
    Keep,
    Create(Name),
    /// This account becomes theirs, with the name and password that it has.
    Adopt(Account),
    /// They go on the list with no account, since one of the claims is probably theirs. `link`
    /// or a later import settles it; if no claim is left by then, that import makes an account.
    Wait,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum PlanError {
    #[error(
        "row {row} could be {first} or {second}, who are both on the list; \
         give the row the ID, user name or email of just one of them"
    )]
    SeveralStudents { row: usize, first: String, second: String },
    #[error(
        "rows {first_row} and {second_row} could both be {student}, who is on the list; \
         import the right one by itself first"
    )]
    SeveralRows { first_row: usize, second_row: usize, student: String },
    #[error(
        "row {row} has the ID of {id_owner} but the name of {name_owner}; \
         check that the file's columns line up"
    )]
    CrossedId { row: usize, id_owner: String, name_owner: String },
    #[error(
        "{count} of the {rows} students are on the list already, by name, under other IDs, so the \
         column {column} is probably not the ID that the list has. Import again with --id-column \
         {better}, or with --force if the file is right"
    )]
    OtherIds { count: usize, rows: usize, column: String, better: String },
    #[error("row {row}: no public name is free")]
    NoFreeName { row: usize },
}

impl PlannedStudent {
    /// Whether they are on the list already, with details that must be stored again.
    pub(crate) fn is_updated(&self) -> bool {
        self.known.as_ref().is_some_and(|known| known.student != self.student)
    }
}

/// `is_free` says whether a new account may have a name: that it is not reserved, taken, or like
/// one that is taken. The plan keeps its own new names apart.
pub(crate) fn plan_import(
    list: &ClassList,
    listed: &[ListedStudent],
    others: &[OtherAccount],
    options: PlanOptions,
    is_free: impl Fn(&Name) -> bool,
    rng: &mut impl Rng,
) -> Result<Plan, PlanError> {
    let matches = matching::match_rows(&list.students, listed)?;
    let gone: Vec<ListedStudent> = matches.unmatched().cloned().collect();
    let gone_index = StudentIndex::new(gone.iter().map(|gone| &gone.student));

    let mut students = Vec::new();
    for (position, row) in list.students.iter().enumerate() {
        let known = matches.student_of_row(position);
        let student = match known {
            Some(known) => {
                merge(&known.student, &row.student, list.column(Field::Section).is_some())
            }
            None => row.student.clone(),
        };
        students.push(PlannedStudent {
            row: row.row,
            known: known.cloned(),
            has_namesake: known.is_none() && !gone_index.sharing(Detail::Name, &student).is_empty(),
            student,
            account: AccountStep::Wait,
            claims: Vec::new(),
        });
    }
    claims::attach(&mut students, &gone, others);

    let mut names = NameMaker::new(options.names, &is_free);
    for (planned, row) in students.iter_mut().zip(&list.students) {
        let has_account = planned.known.as_ref().is_some_and(|known| known.account.is_some());
        planned.account = match planned.claims.as_slice() {
            _ if has_account => AccountStep::Keep,
            [] => match names.make(&planned.student, &row.preferred_name, rng) {
                Some(name) => AccountStep::Create(name),
                None => return Err(PlanError::NoFreeName { row: planned.row }),
            },
            [only] if options.adopt => AccountStep::Adopt(only.clone()),
            _ => AccountStep::Wait,
        };
    }
    let withdrawn = who_has_left(list, &gone)?;
    let gone =
        gone.into_iter().filter(|one| withdrawn.iter().all(|left| left.key != one.key)).collect();
    Ok(Plan { options, students, gone, withdrawn })
}

/// A student who has dropped one section and is active in another has not left.
fn who_has_left(list: &ClassList, gone: &[ListedStudent]) -> Result<Vec<ListedStudent>, PlanError> {
    let details =
        |row: &StudentRow| Detail::SUREST_FIRST.map(|detail| detail.of(&row.student).map(caseless));
    let mut seen: HashSet<_> = list.students.iter().map(details).collect();
    let leavers: Vec<StudentRow> =
        list.leavers.iter().filter(|row| seen.insert(details(row))).cloned().collect();
    let matches = matching::match_rows(&leavers, gone)?;
    Ok((0..leavers.len()).filter_map(|row| matches.student_of_row(row)).cloned().collect())
}

/// A file with fewer columns than the last one loses nothing. Only a section can be taken away,
/// by an empty cell in a file that has sections.
fn merge(known: &Student, from_file: &Student, file_has_sections: bool) -> Student {
    let mut merged = known.reveal();
    let new = from_file.reveal();

    let is_same_name = caseless(&new.full_name) == caseless(&merged.full_name);
    if !is_same_name || !new.first_name.is_empty() {
        merged.first_name = new.first_name;
        merged.last_name = new.last_name;
    }
    merged.full_name = new.full_name;
    if !new.id.is_empty() {
        merged.id = with_its_zeros(new.id, &merged.id);
    }
    if !new.user_name.is_empty() {
        merged.user_name = with_its_zeros(new.user_name, &merged.user_name);
    }
    if !new.email.is_empty() {
        merged.email = new.email;
    }
    if file_has_sections {
        merged.section = new.section;
        merged.memberships = new.memberships;
    }
    for (heading, cell) in new.source_cells {
        let known = merged.source_cells.entry(heading).or_default();
        *known = with_its_zeros(cell, known);
    }
    Student::new(merged)
}

/// A list that was opened and saved in a spreadsheet has `42` where it had `0042`.
fn with_its_zeros(new: String, known: &str) -> String {
    let is_only_zeros = |lost: &str| lost.bytes().all(|byte| byte == b'0');
    let has_lost_zeros = !new.is_empty() && known.strip_suffix(&new).is_some_and(is_only_zeros);
    if has_lost_zeros { known.to_owned() } else { new }
}
