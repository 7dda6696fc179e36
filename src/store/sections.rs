//! A student's sections as stored text: the cell as it was written, then a line for each section.

use rusqlite::Transaction;
use rusqlite_migration::HookResult;

use crate::model::{Joining, Section, Sections};

pub(super) fn write(sections: &Sections) -> String {
    let lines = sections.written().into_iter().chain(sections.each());
    lines.map(Section::as_str).collect::<Vec<_>>().join("\n")
}

pub(super) fn read(text: &str) -> Sections {
    let mut lines = text.lines();
    Sections::new(lines.next().unwrap_or_default(), &lines.collect::<Vec<_>>())
}

/// Part of migration 3. Version 2 stored only the cell, for students and for entrants.
pub(super) fn split_stored_cells(db: &Transaction) -> HookResult {
    let layout: Option<String> =
        db.query_row("SELECT max(class_list_layout) FROM server", [], |row| row.get(0))?;
    let joining = match layout.as_deref() {
        Some("canvas") => Joining::Sentence,
        Some("moodle") => Joining::Commas,
        _ => Joining::Either,
    };
    for (select, update) in [
        ("SELECT id, section FROM students", "UPDATE students SET sections = ? WHERE id = ?"),
        (
            "SELECT id, detail FROM tournament_entries WHERE kind = 'joined' AND detail NOT NULL",
            "UPDATE tournament_entries SET detail = ? WHERE id = ?",
        ),
    ] {
        let mut select = db.prepare(select)?;
        let cells = select.query_map([], |row| Ok((row.get(0)?, row.get(1)?)))?;
        for (id, cell) in cells.collect::<Result<Vec<(i64, String)>, _>>()? {
            db.execute(update, (write(&Sections::new(&cell, &joining.split(&cell))), id))?;
        }
    }
    Ok(())
}
