//! The parts of a class, and the ones that a student is in.

use std::collections::BTreeSet;
use std::fmt;

use super::Refusal;
use super::caseless::{Caseless, caseless};

/// A part of the class, such as `Lab A`. It is public, and is compared and sorted without case.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Section(Caseless);

impl Section {
    /// `None` for blank text.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        Caseless::parse(text).map(Self)
    }

    pub(crate) fn as_str(&self) -> &str {
        self.0.shown.as_str()
    }

    /// Without case or punctuation.
    fn words(&self) -> Vec<String> {
        let name = caseless(self.as_str());
        name.split(|c: char| !c.is_alphanumeric())
            .filter(|word| !word.is_empty())
            .map(str::to_owned)
            .collect()
    }

    /// The name cut at every `, ` and ` and `, without case.
    fn pieces(&self) -> Vec<String> {
        Joining::Either.split(&caseless(self.as_str()))
    }

    /// The one with this name or, failing that, the only one with these words or letters in it.
    fn closest<'a>(&self, among: &BTreeSet<&'a Section>) -> Option<&'a Section> {
        let wanted = self.words();
        let those_with = |fits: &dyn Fn(Vec<String>) -> bool| -> Vec<&'a Section> {
            among.iter().copied().filter(|section| fits(section.words())).collect()
        };
        let the_same_words = those_with(&|words| words == wanted);
        // `A` is a word of `Lab A` only, though it is a letter of `Lab B` too.
        let those_words_among_others =
            those_with(&|words| wanted.iter().all(|word| words.contains(word)));
        let those_letters = those_with(&|words| words.concat().contains(&wanted.concat()));
        let mut closest_first =
            [the_same_words, those_words_among_others, those_letters].into_iter();
        match closest_first.find(|found| !found.is_empty())?[..] {
            [only] => Some(only),
            _ => None,
        }
    }
}

impl fmt::Display for Section {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

/// A student's sections: the cell as the class list has it, and each section that it names.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Sections {
    written: Option<Section>,
    each: BTreeSet<Section>,
}

impl Sections {
    /// With no `memberships`, the cell is one section's name.
    pub(crate) fn new(written: &str, memberships: &[impl AsRef<str>]) -> Self {
        let written = Section::parse(written);
        let mut each: BTreeSet<Section> =
            memberships.iter().filter_map(|name| Section::parse(name.as_ref())).collect();
        if each.is_empty() {
            each.extend(written.clone());
        }
        Self { written, each }
    }

    pub(crate) fn written(&self) -> Option<&Section> {
        self.written.as_ref()
    }

    pub(crate) fn each(&self) -> &BTreeSet<Section> {
        &self.each
    }

    pub(crate) fn include(&self, section: &Section) -> bool {
        self.each.contains(section) || self.include_in_pieces(section)
    }

    /// Whether work that is set for `section`, or with none for everyone, is for this student.
    pub(crate) fn fit(&self, section: Option<&Section>) -> bool {
        section.is_none_or(|section| self.include(section))
    }

    /// A name such as `Art and Design` looks like two, so it was cut up with the rest of the cell.
    fn include_in_pieces(&self, section: &Section) -> bool {
        // Marking asks this of every student, and most names have nothing to be cut at.
        if !section.0.key.contains(", ") && !section.0.key.contains(" and ") {
            return false;
        }
        let wanted = section.pieces();
        let cell = self.written().map(Section::pieces).unwrap_or_default();
        cell.windows(wanted.len()).any(|run| run == wanted)
    }

    /// What a teacher means by `typed`, in a class whose students have these sections.
    pub(crate) fn find<'a>(
        typed: &Section,
        class: impl Iterator<Item = &'a Self>,
    ) -> Result<Section, Refusal> {
        let class: Vec<&Self> = class.collect();
        let sections = class.iter().flat_map(|theirs| &theirs.each).collect();
        let in_pieces = class.iter().any(|theirs| theirs.include_in_pieces(typed)).then_some(typed);
        let found = typed.closest(&sections).or(in_pieces);
        found.cloned().ok_or_else(|| Refusal::UnknownSection {
            known: sections.into_iter().cloned().collect(),
        })
    }
}

/// How a system writes several sections in one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Joining {
    /// Canvas: `A and B`, or `A, B, and C`.
    Sentence,
    /// Moodle: `A, B`.
    Commas,
    /// Other files, which are often made from one of those.
    Either,
}

impl Joining {
    pub(crate) fn split(self, cell: &str) -> Vec<String> {
        let names: Vec<&str> = match (self, cell.rsplit_once(", and ")) {
            (Self::Sentence, Some((most, last))) => most.split(", ").chain([last]).collect(),
            (Self::Sentence, None) => cell.split(" and ").collect(),
            (Self::Commas, _) => cell.split(", ").collect(),
            (Self::Either, _) => {
                let parts = cell.split(" and ").map(|part| part.trim_end_matches(','));
                parts.flat_map(|part| part.split(", ")).collect()
            }
        };
        names.into_iter().map(str::to_owned).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sections_ignore_case_and_spacing() {
        assert_eq!(Section::parse("LAB  a"), Section::parse("Lab A"));
        assert!(Section::parse("lab a") < Section::parse("Lab B"));
        assert_eq!(Section::parse(" Lab A ").unwrap().to_string(), "Lab A");
        assert_eq!(Section::parse("\t"), None);
    }

    #[test]
    fn a_section_is_found_by_part_of_its_name() {
        let cells = ["Lab A and Lecture 1", "Lab B and Lecture 1", "Art and Design"];
        let class = cells.map(|cell| Sections::new(cell, &Joining::Sentence.split(cell)));
        let find = |typed| Sections::find(&Section::parse(typed).unwrap(), class.iter()).ok();
        for (typed, found) in [
            ("b", "Lab B"),
            ("lecture", "Lecture 1"),
            ("lab a and lecture 1", cells[0]),
            ("a 1", ""),
            ("art and design", cells[2]),
            ("lab", ""),
        ] {
            assert_eq!(find(typed), Section::parse(found), "{typed}");
        }
    }

    #[test]
    fn a_name_that_looks_like_two_admits_every_member() {
        for (joining, section, cells) in [
            (
                Joining::Sentence,
                "Data and Code A",
                ["Data and Code A and Lecture 1", "Data and Code A", "Data and Code B"],
            ),
            (
                Joining::Either,
                "Mon, 9am",
                ["Lecture 1, Mon, 9am", "Lecture 2, Mon, 9am", "Mon, 2pm, Tue, 9am"],
            ),
        ] {
            let class = cells.map(|cell| Sections::new(cell, &joining.split(cell)));
            let found = Sections::find(&Section::parse(section).unwrap(), class.iter()).unwrap();
            assert_eq!(class.map(|theirs| theirs.include(&found)), [true, true, false], "{found}");
        }
        let in_moodle = Sections::new("Q and A", &Joining::Commas.split("Q and A"));
        assert!(!in_moodle.include(&Section::parse("A").unwrap()));
    }

    #[test]
    fn a_cell_is_split_only_as_its_system_joins_it() {
        for (joining, cell, names) in [
            (Joining::Sentence, "A and B", "A|B"),
            (Joining::Sentence, "A, B, and C", "A|B|C"),
            (Joining::Sentence, "Mon, 9am", "Mon, 9am"),
            (Joining::Sentence, "Mon, 9am and Lecture", "Mon, 9am|Lecture"),
            (Joining::Commas, "Q and A, Team 3", "Q and A|Team 3"),
            (Joining::Either, "A, B", "A|B"),
            (Joining::Either, "A and B", "A|B"),
            (Joining::Either, "A, B and C", "A|B|C"),
            (Joining::Either, "A, B, and C", "A|B|C"),
        ] {
            assert_eq!(joining.split(cell).join("|"), names);
        }
    }
}
