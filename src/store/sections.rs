//! A student's sections as stored text: the cell as it was written, then a line for each section.

use crate::model::{Section, Sections};

pub(super) fn write(sections: &Sections) -> String {
    let lines = sections.written().into_iter().chain(sections.each());
    lines.map(Section::as_str).collect::<Vec<_>>().join("\n")
}

pub(super) fn read(text: &str) -> Sections {
    let mut lines = text.lines();
    Sections::new(lines.next().unwrap_or_default(), &lines.collect::<Vec<_>>())
}
