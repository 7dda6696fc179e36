//! The steps from each version of the database to the next. One that has landed is never edited.

mod to_version_3;
mod to_version_4;
mod to_version_5;

use std::sync::LazyLock;

use rusqlite_migration::M;

pub(super) static MIGRATIONS: LazyLock<Vec<M<'static>>> = LazyLock::new(|| {
    vec![
        M::up(include_str!("1.sql")),
        M::up(include_str!("2.sql")),
        M::up_with_hook(include_str!("3.sql"), to_version_3::split_stored_cells),
        M::up_with_hook(include_str!("4.sql"), to_version_4::shut_out_practice_players),
        M::up_with_hook("", to_version_5::migrate),
        M::up(include_str!("6.sql")),
    ]
});
