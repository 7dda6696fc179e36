//! The rows of a class list that are not students.

use super::row::heading_key;

/// As `heading_key` writes them, without digits.
const SUMMARY_LABELS: &str = "total totals grandtotal subtotal totalstudents studentstotal average classaverage median count";
const GROUP_WORDS: [&str; 6] = ["section", "group", "lab", "class", "period", "team"];
const STUDENT_ROLES: [&str; 4] = ["student", "learner", "pupil", "participant"];
/// Not `designer` or `coordinator`, which a student may be in a team.
const STAFF_ROLES: &str = "teacher instructor lecturer professor faculty tutor ta assistant grader \
                           marker observer staff admin administrator";

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum SkipReason {
    #[error("it is above the headings")]
    AboveHeadings,
    #[error("it repeats the headings")]
    RepeatedHeadings,
    #[error("it has no name")]
    NoName,
    #[error("\"{0}\" looks like a title, a note or a total")]
    Note(String),
    #[error("it gives the points of each assignment")]
    Points,
    #[error("it says how grades are posted")]
    Posting,
    #[error("it is the system's own test student")]
    TestStudent,
    #[error("its role is {0}")]
    Role(String),
    #[error("{name} has the status {status}")]
    Status { name: String, status: String },
}

pub(super) fn is_no_name(name: &str) -> bool {
    !name.contains(char::is_alphanumeric) && !is_a_lost_name(name)
}

/// Like `?? ??`, which a spreadsheet makes of a name in another script. That is a student, so the
/// row must go on to be refused, with the reason.
pub(super) fn is_a_lost_name(name: &str) -> bool {
    name.contains("??")
}

/// Like `Total` or `Total students: 28`.
pub(super) fn is_summary_label(name: &str) -> bool {
    let key = heading_key(name).replace(|c: char| c.is_ascii_digit(), "");
    SUMMARY_LABELS.split(' ').any(|label| label == key)
}

/// Like `Lab B` or `Absent:`, on a row of its own.
pub(super) fn is_note(text: &str) -> bool {
    let names_a_group = match text.split_once(' ') {
        Some((word, rest)) => GROUP_WORDS.contains(&heading_key(word).as_str()) && rest.len() <= 3,
        None => false,
    };
    names_a_group || text.contains(':') || text.starts_with(['#', '`']) || text.starts_with("sep=")
}

pub(super) fn is_student_role(role: &str) -> bool {
    has_word(role, |word| STUDENT_ROLES.contains(&word.trim_end_matches('s')))
}

pub(super) fn is_staff_role(role: &str) -> bool {
    has_word(role, |word| STAFF_ROLES.split(' ').any(|staff| staff == word))
}

pub(super) fn has_left(status: &str) -> bool {
    has_word(status, |word| word.starts_with("drop") || word.starts_with("withdr"))
}

fn has_word(text: &str, is_wanted: impl Fn(&str) -> bool) -> bool {
    text.to_lowercase().split(|c: char| !c.is_alphabetic()).any(is_wanted)
}
