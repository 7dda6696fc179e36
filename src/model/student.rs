//! A person on the class list.
//!
//! Real names, IDs and emails are for the teacher alone. The types that hold them have no
//! `Serialize` and no `Display`, and their `Debug` shows nothing, so none of them can reach a
//! player, a page or a log unless someone calls an accessor.

use std::collections::BTreeMap;
use std::fmt;

use super::caseless::Caseless;
use super::{PlainText, Section, Sections};

/// An entry of the class list. It is not a `PlayerId`, because an entry may have no account yet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct StudentKey(pub i64);

/// Cells of the imported file, by heading, that its own system needs back with the marks.
pub(crate) type SourceCells = BTreeMap<String, String>;

/// What a `Student` is made from. What is not known is empty. These are plain strings, so one
/// should live only on its way to the database, an export or an admin.
#[derive(Clone, Default)]
pub(crate) struct StudentParts {
    pub full_name: String,
    pub first_name: String,
    pub last_name: String,
    pub id: String,
    pub user_name: String,
    pub email: String,
    /// The cell as it was written, which may name several.
    pub section: String,
    /// Each section that the cell names.
    pub memberships: Vec<String>,
    pub source_cells: SourceCells,
}

/// What the class list says about one person. Only the sections are public.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Student {
    full_name: PlainText,
    first_name: PlainText,
    last_name: PlainText,
    id: Option<StudentId>,
    user_name: PlainText,
    email: PlainText,
    sections: Sections,
    source_cells: SourceCells,
}

impl Student {
    pub(crate) fn new(parts: StudentParts) -> Self {
        Self {
            full_name: PlainText::new(parts.full_name),
            first_name: PlainText::new(parts.first_name),
            last_name: PlainText::new(parts.last_name),
            id: StudentId::parse(&parts.id),
            user_name: PlainText::new(parts.user_name),
            email: PlainText::new(parts.email),
            sections: Sections::new(&parts.section, &parts.memberships),
            source_cells: parts.source_cells,
        }
    }

    /// Everything at once, to be stored or written out. `Student::new` takes it back unchanged.
    pub(crate) fn reveal(&self) -> StudentParts {
        StudentParts {
            full_name: self.full_name.to_string(),
            first_name: self.first_name.to_string(),
            last_name: self.last_name.to_string(),
            id: self.id().map(StudentId::reveal).unwrap_or_default().to_owned(),
            user_name: self.user_name.to_string(),
            email: self.email.to_string(),
            section: self.section().map(Section::as_str).unwrap_or_default().to_owned(),
            memberships: self.sections.each().iter().map(Section::to_string).collect(),
            source_cells: self.source_cells.clone(),
        }
    }

    pub(crate) fn full_name(&self) -> &str {
        self.full_name.as_str()
    }

    pub(crate) fn first_name(&self) -> Option<&str> {
        unless_empty(&self.first_name)
    }

    pub(crate) fn last_name(&self) -> Option<&str> {
        unless_empty(&self.last_name)
    }

    pub(crate) fn id(&self) -> Option<&StudentId> {
        self.id.as_ref()
    }

    /// Their login at the school, which is not their name here.
    pub(crate) fn user_name(&self) -> Option<&str> {
        unless_empty(&self.user_name)
    }

    pub(crate) fn email(&self) -> Option<&str> {
        unless_empty(&self.email)
    }

    /// Their sections as the class list wrote them, for showing.
    pub(crate) fn section(&self) -> Option<&Section> {
        self.sections.written()
    }

    pub(crate) fn sections(&self) -> &Sections {
        &self.sections
    }

    pub(crate) fn source_cells(&self) -> &SourceCells {
        &self.source_cells
    }
}

impl fmt::Debug for Student {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Student(..)")
    }
}

fn unless_empty(text: &PlainText) -> Option<&str> {
    Some(text.as_str()).filter(|text| !text.is_empty())
}

/// The school's ID for a student. It keeps its leading zeros, and is compared without case.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct StudentId(Caseless);

impl StudentId {
    /// `None` if nothing is left. A `#` or `'` in front is no part of an ID: people put it there
    /// to stop a spreadsheet from reading a number.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let text = PlainText::new(text);
        Caseless::parse(text.as_str().trim_start_matches(['#', '\'', ' '])).map(Self)
    }

    pub(crate) fn reveal(&self) -> &str {
        self.0.shown.as_str()
    }

    /// The same for `0042` and `42`, for finding an ID whose zeros a spreadsheet or a typist dropped.
    pub(crate) fn without_leading_zeros(&self) -> &str {
        self.0.key.trim_start_matches('0')
    }
}

impl fmt::Debug for StudentId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("StudentId(..)")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ana() -> Student {
        Student::new(StudentParts {
            full_name: "Ana\u{1b} Alfa".into(),
            first_name: "Ana".into(),
            id: "#0042".into(),
            section: "Lab A".into(),
            source_cells: SourceCells::from([("ID".into(), "5100".into())]),
            ..StudentParts::default()
        })
    }

    #[test]
    fn debug_output_gives_nothing_away() {
        assert_eq!(format!("{:?} {:?}", ana(), ana().id()), "Student(..) Some(StudentId(..))");
    }

    #[test]
    fn a_student_is_safe_to_show_and_survives_being_stored() {
        assert_eq!(ana().full_name(), "Ana Alfa");
        assert_eq!(ana().email(), None);
        assert_eq!(Student::new(ana().reveal()), ana());
    }

    #[test]
    fn ids_ignore_case_and_keep_their_zeros() {
        assert_eq!(StudentId::parse(" #s042 "), StudentId::parse("S０４２"));
        assert_ne!(StudentId::parse("0042"), StudentId::parse("42"));
        assert_eq!(ana().id().unwrap().reveal(), "0042");
        assert_eq!(ana().id().unwrap().without_leading_zeros(), "42");
        assert_eq!(StudentId::parse(" # "), None);
    }
}
