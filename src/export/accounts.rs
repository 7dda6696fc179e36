//! Every account, and every student who has none yet.

use serde::Serialize;

use super::people::{Listing, People};
use super::spreadsheet::{Column, table};
use super::{ExportError, FORMAT_VERSION};
use crate::store::StoredPlayer;

#[derive(Serialize)]
pub(super) struct Document {
    format_version: u32,
    rows: Vec<Row>,
}

#[derive(Default, Serialize)]
struct Row {
    name: Option<String>,
    #[serde(flatten)]
    listing: Listing,
    signup_answer: Option<String>,
    logged_in: bool,
    muted: bool,
    banned: bool,
}

pub(super) fn read(people: &People) -> Document {
    let mut players: Vec<&StoredPlayer> = people.players.values().collect();
    players.sort_by_key(|player| &player.name);
    let mut rows = Vec::new();
    for StoredPlayer { id, name, account, .. } in players {
        rows.push(Row {
            name: Some(name.to_string()),
            listing: people.listing(*id).unwrap_or_default(),
            signup_answer: people.signup_answer(*id),
            logged_in: account.has_logged_in,
            muted: account.muted,
            banned: account.banned,
        });
    }
    for stored in people.students.iter().filter(|one| one.account.is_none()) {
        if people.shows_listings() {
            rows.push(Row { listing: Listing::of(Some(&stored.student)), ..Row::default() });
        }
    }
    Document { format_version: FORMAT_VERSION, rows }
}

impl Document {
    pub(super) fn to_csv(&self) -> Result<String, ExportError> {
        let mut columns = vec![Column::text("name", |row: &Row| row.name.as_deref())];
        columns.extend(Listing::columns(|row: &Row| Some(&row.listing)));
        columns.extend([
            Column::text("signup_answer", |row: &Row| row.signup_answer.as_deref()),
            Column::plain("logged_in", |row: &Row| row.logged_in),
            Column::plain("muted", |row: &Row| row.muted),
            Column::plain("banned", |row: &Row| row.banned),
        ]);
        table(&columns, &self.rows)
    }
}
