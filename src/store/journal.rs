//! Tournament entries as rows. The `kind` words are part of the stored format.

use std::time::Duration;

use rusqlite::types::FromSqlError;
use rusqlite::{Connection, Result, Row, params};

use super::{sections, settings};
use crate::games::{Call, Move};
use crate::model::{ExtraTime, Money, Name, PlayerId, TournamentId};
use crate::tournament::{Act, Applicant, Entry, Seating};

#[derive(Default)]
struct Columns<'a> {
    kind: &'static str,
    account: Option<i64>,
    name: Option<&'a str>,
    round: Option<u32>,
    value: Option<i64>,
    millis: Option<u64>,
    by_bot: Option<bool>,
    detail: Option<String>,
}

pub(super) fn append(db: &Connection, tournament: TournamentId, entry: &Entry) -> Result<()> {
    let Columns { kind, account, name, round, value, millis, by_bot, detail } = columns(entry);
    let mut statement = db.prepare_cached(
        "INSERT INTO tournament_entries
            (tournament, kind, account, name, round, value, millis, by_bot, detail)
         VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
    )?;
    let id = tournament.0;
    statement.execute(params![id, kind, account, name, round, value, millis, by_bot, detail])?;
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
        Entry::Joined(Applicant { player, name, sections, extra_time, role: _ }) => Columns {
            name: Some(name.as_str()),
            value: Some(extra_time.0.into()),
            detail: Some(sections::write(sections)),
            ..about("joined", player)
        },
        Entry::Restored { player } => about("restored", player),
        Entry::Admitted { player } => about("admitted", player),
        Entry::Renamed { player, name } => {
            Columns { name: Some(name.as_str()), ..about("renamed", player) }
        }
        Entry::ExtraTimeChanged { player, extra_time } => {
            Columns { value: Some(extra_time.0.into()), ..about("extra_time", player) }
        }
        Entry::SettingsChanged(changed) => {
            Columns { detail: Some(settings::write(changed)), ..about_all("set") }
        }
        Entry::Extended(time) => {
            Columns { millis: Some(time.as_millis() as u64), ..about_all("extended") }
        }
        Entry::Left { player } => about("left", player),
        Entry::Removed { player } => about("removed", player),
        Entry::Started => about_all("started"),
        Entry::RoundOpened => about_all("round_opened"),
        Entry::Paired(seatings) => Columns {
            detail: Some(seatings.iter().map(write_seating).collect()),
            ..about_all("paired")
        },
        Entry::RoundClosed => about_all("round_closed"),
        Entry::Ended => about_all("ended"),
        Entry::Cancelled => about_all("cancelled"),
        Entry::Acted { player, round, act, millis, by_bot } => {
            let (kind, value) = match *act {
                Act::Begin => ("begin", None),
                Act::Forfeit => ("forfeit", None),
                Act::TimeOut => ("time_out", None),
                Act::Wager(wager) => ("wager", Some(wager.cents())),
                Act::Move(Move::Number(number)) => ("number", Some(number.into())),
                Act::Move(Move::Call(Call::Higher)) => ("higher", None),
                Act::Move(Move::Call(Call::Lower)) => ("lower", None),
                Act::Move(Move::Word(_)) => ("word", None),
                Act::Opened(_) => ("opened", None),
                Act::Judged(_) => ("judged", None),
            };
            Columns {
                detail: match act {
                    Act::Move(Move::Word(word)) => Some(word.to_string()),
                    Act::Opened(opening) => Some(opening.to_string()),
                    Act::Judged(judged) => Some(judged.to_string()),
                    _ => None,
                },
                round: Some(*round),
                value,
                millis: Some(*millis),
                by_bot: Some(*by_bot),
                ..about(kind, player)
            }
        }
    }
}

/// A line of `FIRST SECOND OPENING` or, for a bye, of `FIRST`.
fn write_seating(Seating { first, second }: &Seating) -> String {
    match second {
        Some((second, opening)) => format!("{} {} {opening}\n", first.0, second.0),
        None => format!("{}\n", first.0),
    }
}

fn read_seating(line: &str) -> Option<Seating> {
    let player = |word: &str| word.parse().ok().map(PlayerId);
    match line.split(' ').collect::<Vec<_>>()[..] {
        [first] => Some(Seating { first: player(first)?, second: None }),
        [first, second, opening] => Some(Seating {
            first: player(first)?,
            second: Some((player(second)?, opening.parse().ok()?)),
        }),
        _ => None,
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
    let name = || -> Result<Name> { Ok(Name::unchecked(row.get_ref("name")?.as_str()?)) };
    let detail = || row.get::<_, Option<String>>("detail").map(Option::unwrap_or_default);
    let extra_time =
        || row.get("value").map(|percent: Option<u32>| ExtraTime(percent.unwrap_or(0)));
    match row.get_ref("kind")?.as_str()? {
        "joined" => Ok(Entry::Joined(Applicant {
            sections: sections::read(&detail()?),
            extra_time: extra_time()?,
            ..Applicant::new(player()?, name()?)
        })),
        "restored" => Ok(Entry::Restored { player: player()? }),
        "admitted" => Ok(Entry::Admitted { player: player()? }),
        "renamed" => Ok(Entry::Renamed { player: player()?, name: name()? }),
        "extra_time" => {
            Ok(Entry::ExtraTimeChanged { player: player()?, extra_time: extra_time()? })
        }
        "set" => {
            let changed = settings::read(&detail()?).ok_or(FromSqlError::InvalidType)?;
            Ok(Entry::SettingsChanged(Box::new(changed)))
        }
        "extended" => Ok(Entry::Extended(Duration::from_millis(row.get("millis")?))),
        "left" => Ok(Entry::Left { player: player()? }),
        "removed" => Ok(Entry::Removed { player: player()? }),
        "started" => Ok(Entry::Started),
        "round_opened" => Ok(Entry::RoundOpened),
        "round_closed" => Ok(Entry::RoundClosed),
        "ended" => Ok(Entry::Ended),
        "cancelled" => Ok(Entry::Cancelled),
        "begin" => acted(Act::Begin),
        "opened" => acted(Act::Opened(detail()?.parse().map_err(|()| FromSqlError::InvalidType)?)),
        "judged" => acted(Act::Judged(detail()?.parse().map_err(|()| FromSqlError::InvalidType)?)),
        "word" => acted(Act::Move(Move::of_a_script(&detail()?).ok_or(FromSqlError::InvalidType)?)),
        "forfeit" => acted(Act::Forfeit),
        "time_out" => acted(Act::TimeOut),
        "paired" => {
            let seatings: Option<_> = detail()?.lines().map(read_seating).collect();
            Ok(Entry::Paired(seatings.ok_or(FromSqlError::InvalidType)?))
        }
        "wager" => acted(Act::Wager(Money::from_cents(row.get("value")?))),
        // Versions 1 and 2 of the database have a kind for each game's number.
        "number" | "guess" | "point" => acted(Act::Move(Move::Number(row.get("value")?))),
        "higher" => acted(Act::Move(Move::Call(Call::Higher))),
        "lower" => acted(Act::Move(Move::Call(Call::Lower))),
        _ => Err(FromSqlError::InvalidType.into()),
    }
}
