//! The details that tell one student from another.

use std::collections::HashMap;

use crate::model::{Student, caseless};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display)]
pub(crate) enum Detail {
    #[strum(to_string = "ID")]
    Id,
    #[strum(to_string = "user name")]
    UserName,
    #[strum(to_string = "email")]
    Email,
    #[strum(to_string = "name")]
    Name,
}

impl Detail {
    pub(super) const SUREST_FIRST: [Self; 4] = [Self::Id, Self::UserName, Self::Email, Self::Name];

    pub(super) fn of(self, student: &Student) -> Option<&str> {
        match self {
            Self::Id => student.id().map(|id| id.reveal()),
            Self::UserName => student.user_name(),
            Self::Email => student.email(),
            Self::Name => Some(student.full_name()),
        }
    }
}

/// A student's name, with the surest other detail that they have.
pub(super) fn label(student: &Student) -> String {
    let details = [Detail::Id, Detail::UserName, Detail::Email];
    match details.into_iter().find_map(|detail| detail.of(student)) {
        Some(detail) => format!("{} ({detail})", student.full_name()),
        None => student.full_name().to_owned(),
    }
}

/// Finds students by a detail, without regard to case. A student is known by their position.
pub(super) struct StudentIndex {
    by_detail: HashMap<(Detail, String), Vec<usize>>,
    by_id_without_zeros: HashMap<String, Vec<usize>>,
}

impl StudentIndex {
    pub(super) fn new<'a>(students: impl Iterator<Item = &'a Student>) -> Self {
        let mut index = Self { by_detail: HashMap::new(), by_id_without_zeros: HashMap::new() };
        for (position, student) in students.enumerate() {
            for detail in Detail::SUREST_FIRST {
                if let Some(value) = detail.of(student) {
                    index.by_detail.entry((detail, caseless(value))).or_default().push(position);
                }
            }
            if let Some(id) = student.id() {
                let key = id.without_leading_zeros().to_owned();
                index.by_id_without_zeros.entry(key).or_default().push(position);
            }
        }
        index
    }

    /// The positions of those who have the same `detail` as `student`. An ID that nobody has is
    /// looked for again without its leading zeros.
    pub(super) fn sharing(&self, detail: Detail, student: &Student) -> &[usize] {
        let Some(value) = detail.of(student) else { return &[] };
        match self.by_detail.get(&(detail, caseless(value))) {
            Some(positions) => positions,
            None if detail == Detail::Id => self.sharing_id_without_zeros(student),
            None => &[],
        }
    }

    fn sharing_id_without_zeros(&self, student: &Student) -> &[usize] {
        let found =
            student.id().and_then(|id| self.by_id_without_zeros.get(id.without_leading_zeros()));
        found.map(Vec::as_slice).unwrap_or_default()
    }
}
