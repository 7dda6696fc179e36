//! Everything that can be written, and the SQL that writes it.

use rusqlite::{Connection, Result, params};

use super::journal;
use crate::model::{
    GameKind, Money, Name, PasswordHash, PlainText, PlayerId, Record, SeasonId, Timestamp, Title,
    TournamentId,
};
use crate::tournament::{Entry, Seed, Settings};

/// What is kept of a player from season to season.
#[derive(Clone, Debug)]
pub(crate) struct Account {
    pub password_hash: PasswordHash,
    pub signup_answer: PlainText,
    pub color: bool,
    pub quiet: bool,
    pub muted: bool,
    pub banned: bool,
}

impl Account {
    pub(crate) fn is_on_the_boards(&self) -> bool {
        !self.banned
    }

    /// `None` if no question was asked at sign-up.
    pub(crate) fn answer(&self) -> Option<&PlainText> {
        Some(&self.signup_answer).filter(|answer| !answer.as_str().is_empty())
    }
}

/// Each change lands whole or not at all.
#[derive(Debug)]
pub(crate) enum Change {
    SignUp {
        id: PlayerId,
        name: Name,
        account: Account,
        season: SeasonId,
        bank: Money,
        at: Timestamp,
    },
    Account {
        id: PlayerId,
        account: Account,
    },
    Record {
        id: PlayerId,
        season: SeasonId,
        record: Record,
    },
    Delete {
        id: PlayerId,
    },
    Season {
        id: SeasonId,
        name: Title,
        bank: Money,
        at: Timestamp,
    },
    Chat {
        is_on: bool,
    },
    Tournament {
        id: TournamentId,
        name: Title,
        settings: Settings,
        seed: Seed,
        at: Timestamp,
    },
    Entry {
        tournament: TournamentId,
        entry: Entry,
    },
    Probe,
}

impl Change {
    pub(super) fn execute(&self, db: &Connection) -> Result<()> {
        let run = |sql, params: &[&dyn rusqlite::ToSql]| {
            db.prepare_cached(sql)?.execute(params).map(drop)
        };
        match self {
            Self::SignUp { id, name, account, season, bank, at } => {
                let (hash, answer) = (&account.password_hash.0, account.signup_answer.as_str());
                run(
                    "INSERT INTO accounts VALUES (?, ?, ?, ?, ?, ?, ?, 0, 0)",
                    params![id.0, name.as_str(), hash, answer, at.0, account.color, account.quiet],
                )?;
                run(
                    "INSERT INTO records (season, account, bank, granted) VALUES (?1, ?2, ?3, ?3)",
                    params![season.0, id.0, bank.cents()],
                )
            }
            Self::Account { id, account } => {
                let Account { password_hash, color, quiet, muted, banned, .. } = account;
                run(
                    "UPDATE accounts SET (password_hash, color, quiet, muted, banned) = (?, ?, ?, ?, ?)
                     WHERE id = ?",
                    params![password_hash.0, color, quiet, muted, banned, id.0],
                )
            }
            Self::Record { id, season, record } => save_record(db, *id, *season, record),
            Self::Delete { id } => run("DELETE FROM accounts WHERE id = ?", params![id.0]),
            Self::Season { id, name, bank, at } => {
                run("INSERT INTO seasons VALUES (?, ?, ?)", params![id.0, name.as_str(), at.0])?;
                run(
                    "INSERT INTO records (season, account, bank, granted)
                     SELECT ?1, id, ?2, ?2 FROM accounts",
                    params![id.0, bank.cents()],
                )
            }
            Self::Chat { is_on } => run("UPDATE server SET chat_is_on = ?", params![is_on]),
            Self::Tournament { id, name, settings, seed, at } => run(
                "INSERT INTO tournaments VALUES (?, ?, ?, ?, ?)",
                params![id.0, name.as_str(), settings.options(), seed.reveal(), at.0],
            ),
            Self::Entry { tournament, entry } => journal::append(db, *tournament, entry),
            Self::Probe => run("UPDATE server SET probes = probes + 1", params![]),
        }
    }
}

fn save_record(db: &Connection, id: PlayerId, season: SeasonId, record: &Record) -> Result<()> {
    let mut statement = db.prepare_cached(
        "UPDATE records SET (
            bank, granted, last_played, games_that_day, statistics_wins, statistics_losses,
            guess_wins, guess_losses, guess_ranked_wins, guess_ranked_losses,
            highlow_wins, highlow_losses, highlow_ranked_wins, highlow_ranked_losses,
            pairs_wins, pairs_losses, pairs_ranked_wins, pairs_ranked_losses,
            chance_wins, chance_losses, chance_ranked_wins, chance_ranked_losses
         ) = (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
         WHERE account = ? AND season = ?",
    )?;
    let [guess, highlow, pairs, chance] =
        [GameKind::Guess, GameKind::HighLow, GameKind::Pairs, GameKind::Chance];
    let Record { statistics, played, ranked, bank, granted, last_played, games_that_day } = record;
    #[rustfmt::skip]
    let values = params![
        bank.cents(), granted.cents(), last_played.map(|at| at.0), games_that_day,
        statistics.wins, statistics.losses,
        played[guess].wins, played[guess].losses, ranked[guess].wins, ranked[guess].losses,
        played[highlow].wins, played[highlow].losses, ranked[highlow].wins, ranked[highlow].losses,
        played[pairs].wins, played[pairs].losses, ranked[pairs].wins, ranked[pairs].losses,
        played[chance].wins, played[chance].losses, ranked[chance].wins, ranked[chance].losses,
        id.0, season.0,
    ];
    statement.execute(values).map(drop)
}
