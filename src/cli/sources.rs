//! `gamehall export homework NAME --sources DIR`.

use std::fs;
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::print;
use crate::export;
use crate::model::{Name, Title};
use crate::render::count;
use crate::store::{DataFolder, create_private};

pub(super) fn write(data: &DataFolder, homework: &Title, folder: &Path) -> Result<()> {
    let sources = export::sources(data, homework)?;
    // A file that was left from an earlier export would pass for a student's.
    let is_free = fs::read_dir(folder).map_or(true, |mut entries| entries.next().is_none());
    ensure!(is_free, "{} is not empty. Name a new folder", folder.display());
    for (path, bytes) in &sources.files {
        let file = folder.join(path);
        let written = fs::create_dir_all(file.parent().unwrap_or(folder))
            .and_then(|()| create_private(&file)?.write_all(bytes));
        written.with_context(|| format!("cannot write {}", file.display()))?;
    }
    let list =
        |names: Vec<&Name>| names.into_iter().map(Name::as_str).collect::<Vec<_>>().join(", ");
    let mut text = format!(
        "Wrote the files of {} to {}.\n",
        count(sources.students, "student"),
        folder.display()
    );
    if !sources.without_a_file.is_empty() {
        text += &format!(
            "Their best attempt has no file: {}\n",
            list(sources.without_a_file.iter().collect())
        );
    }
    for group in &sources.the_same {
        text += &format!("The same but for white space: {}\n", list(group.iter().collect()));
    }
    print(&text)
}
