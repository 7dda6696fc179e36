//! Version 2 stored only the cell that named a student's sections. This lists each of them.

use rusqlite::Transaction;
use rusqlite_migration::HookResult;

use crate::model::{Joining, Sections};
use crate::store::sections::write;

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
