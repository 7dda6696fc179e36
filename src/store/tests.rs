//! What is written comes back, and an older file is read without being changed.

use std::fs;

use rusqlite_migration::M;

use super::migrations::MIGRATIONS;
use super::{Account, Change, DataFolder, Database};
use crate::model::{
    GameKind, Millionths, Money, Name, Outcome, PasswordHash, PlayerId, Record, SeasonId, Timestamp,
};

#[test]
fn every_games_results_survive_a_restart() {
    let directory = tempfile::tempdir().unwrap();
    let folder = DataFolder::new(directory.path());
    let database = Database::open(&folder).unwrap();
    let id = PlayerId(1);
    let season = SeasonId(1);
    let bank = Money::from_cents(500);
    let account = Account::new(PasswordHash("hash".into()), Timestamp::default());
    let name = Name::unchecked("alice");
    let sign_up = Change::SignUp { id, name, account, season, bank };
    sign_up.execute(&database.connection).unwrap();

    // Each game gets a day of its own and different counts, so that no two columns can be swapped.
    let mut record = Record::new(bank);
    for (day, game) in (1..).zip([GameKind::Chance, GameKind::Deck, GameKind::Guess]) {
        for count in 0..10 * day {
            let outcome = Outcome::won_if(count % 3 == 0);
            record.rank(
                game.name(),
                outcome,
                Timestamp::from_seconds(day as i64 * 86_400),
                5 * day,
            );
            let own = record.of_mut(game.name());
            own.played.count(outcome);
            own.accuracy.count(Millionths(count * day));
            if game.is_puzzle() {
                own.form.get_or_insert_default().count(Millionths(count));
            }
            let change = Change::Record {
                id,
                season,
                record: record.clone().into(),
                after_game: Some(game),
            };
            change.execute(&database.connection).unwrap();
        }
    }
    drop(database);

    let mut stored = Vec::new();
    Database::open(&folder).unwrap().each_player(season, |one| stored.push(one.record)).unwrap();
    assert_eq!(stored, [record]);
}

#[test]
fn an_older_database_is_read_as_the_latest_and_left_as_it_is() {
    let directory = tempfile::tempdir().unwrap();
    let folder = DataFolder::new(directory.path());
    let released = include_bytes!("../../tests/fixtures/v1/gamehall.db");
    fs::write(folder.database(), released).unwrap();

    let future = [&MIGRATIONS[..], &[M::up("UPDATE seasons SET name = upper(name)")]].concat();
    let database = Database::open_as_stored(&folder).unwrap().brought_up_to(&future).unwrap();
    assert_eq!(database.seasons().unwrap()[1].name.as_str(), "SPRING");

    let backup = directory.path().join("backup.db");
    super::back_up(&folder, &backup).unwrap();
    let backup = rusqlite::Connection::open(backup).unwrap();
    assert_eq!(backup.pragma_query_value(None, "user_version", |row| row.get(0)), Ok(1));
    assert!(fs::read(folder.database()).unwrap() == released);
}
