//! Tournament entries as rows. The `kind` words are part of the stored format.

use rusqlite::{Connection, Result, Row, params};

use crate::games::{Call, Move};
use crate::model::{Money, Name, PlayerId, TournamentId};
use crate::tournament::{Act, Entry};

#[derive(Default)]
struct Columns<'a> {
    kind: &'static str,
    account: Option<i64>,
    name: Option<&'a str>,
    round: Option<u32>,
    value: Option<i64>,
    millis: Option<u64>,
    by_bot: Option<bool>,
}

pub(super) fn append(db: &Connection, tournament: TournamentId, entry: &Entry) -> Result<()> {
    let Columns { kind, account, name, round, value, millis, by_bot } = columns(entry);
    let mut statement = db.prepare_cached(
        "INSERT INTO tournament_entries (tournament, kind, account, name, round, value, millis, by_bot)
         VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
    )?;
    statement.execute(params![tournament.0, kind, account, name, round, value, millis, by_bot])?;
    Ok(())
}

pub(super) fn load(db: &Connection, tournament: TournamentId) -> Result<Vec<Entry>> {
    db.prepare_cached("SELECT * FROM tournament_entries WHERE tournament = ? ORDER BY id")?
        .query_map([tournament.0], entry)?
        .collect()
}

fn columns(entry: &Entry) -> Columns<'_> {
    let about_all = |kind| Columns { kind, ..Columns::default() };
    let about = |kind, player: &PlayerId| Columns { account: Some(player.0), ..about_all(kind) };
    match entry {
        Entry::Joined { player, name } => {
            Columns { name: Some(name.as_str()), ..about("joined", player) }
        }
        Entry::Left { player } => about("left", player),
        Entry::Removed { player } => about("removed", player),
        Entry::Started => about_all("started"),
        Entry::RoundOpened => about_all("round_opened"),
        Entry::RoundClosed => about_all("round_closed"),
        Entry::Ended => about_all("ended"),
        Entry::Cancelled => about_all("cancelled"),
        Entry::Acted { player, round, act, millis, by_bot } => {
            let (kind, value) = match *act {
                Act::Begin => ("begin", None),
                Act::Forfeit => ("forfeit", None),
                Act::Wager(wager) => ("wager", Some(wager.cents())),
                Act::Move(Move::Guess(number)) => ("guess", Some(number.into())),
                Act::Move(Move::Point(point)) => ("point", Some(point.into())),
                Act::Move(Move::Call(Call::Higher)) => ("higher", None),
                Act::Move(Move::Call(Call::Lower)) => ("lower", None),
            };
            Columns {
                round: Some(*round),
                value,
                millis: Some(*millis),
                by_bot: Some(*by_bot),
                ..about(kind, player)
            }
        }
    }
}

fn entry(row: &Row) -> Result<Entry> {
    let player = || row.get("account").map(PlayerId);
    let acted = |act| -> Result<Entry> {
        Ok(Entry::Acted {
            player: player()?,
            round: row.get("round")?,
            act,
            millis: row.get("millis")?,
            by_bot: row.get("by_bot")?,
        })
    };
    match row.get_ref("kind")?.as_str()? {
        "joined" => {
            let name = Name::unchecked(row.get_ref("name")?.as_str()?);
            Ok(Entry::Joined { player: player()?, name })
        }
        "left" => Ok(Entry::Left { player: player()? }),
        "removed" => Ok(Entry::Removed { player: player()? }),
        "started" => Ok(Entry::Started),
        "round_opened" => Ok(Entry::RoundOpened),
        "round_closed" => Ok(Entry::RoundClosed),
        "ended" => Ok(Entry::Ended),
        "cancelled" => Ok(Entry::Cancelled),
        "begin" => acted(Act::Begin),
        "forfeit" => acted(Act::Forfeit),
        "wager" => acted(Act::Wager(Money::from_cents(row.get("value")?))),
        "guess" => acted(Act::Move(Move::Guess(row.get("value")?))),
        "point" => acted(Act::Move(Move::Point(row.get("value")?))),
        "higher" => acted(Act::Move(Move::Call(Call::Higher))),
        "lower" => acted(Act::Move(Move::Call(Call::Lower))),
        _ => Err(rusqlite::types::FromSqlError::InvalidType.into()),
    }
}
