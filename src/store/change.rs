//! Everything that can be written, and the SQL that writes it.

use std::sync::Arc;

use rusqlite::{Connection, Result, params};

use super::{
    AttemptChange, BrowserLogin, Rating, StoredStudent, attempts, browser_logins, class_list,
    edits, journal, names, ratings, records, results, scripts, settings, tournaments,
};
use crate::coursework::{AccountFacts, AttemptKey, Edit, HomeworkId};
use crate::model::{
    ExtraTime, GameKind, GameName, Money, Name, PasswordHash, PlainText, PlayerId, Record, Script,
    SeasonId, StudentKey, Timestamp, Title, TournamentId,
};
use crate::tournament::{Ending, Entry, Seed, Settings};

/// What is kept of a player from season to season.
#[derive(Clone, Debug)]
pub(crate) struct Account {
    pub password_hash: PasswordHash,
    pub created: Timestamp,
    pub signup_answer: PlainText,
    pub color: bool,
    pub quiet: bool,
    pub muted: bool,
    pub banned: bool,
    pub extra_time: ExtraTime,
    /// Only an account that came from a class list can be without a login.
    pub has_logged_in: bool,
    /// Whether it has the admin commands that running a lesson takes.
    pub is_staff: bool,
    /// Whether the password has crossed the network in clear since the teacher last set it.
    pub password_was_exposed: bool,
    /// Whether it was made by `gamehall bots`.
    pub is_practice: bool,
    pub short_menu: bool,
}

impl Account {
    pub(crate) fn new(password_hash: PasswordHash, created: Timestamp) -> Self {
        Self {
            created,
            password_hash,
            signup_answer: PlainText::default(),
            color: false,
            quiet: false,
            muted: false,
            banned: false,
            extra_time: ExtraTime::NONE,
            has_logged_in: true,
            is_staff: false,
            password_was_exposed: false,
            is_practice: false,
            short_menu: false,
        }
    }

    /// As it is once the teacher has given it a new password.
    pub(crate) fn with_new_password(self, password_hash: PasswordHash) -> Self {
        Self { password_hash, password_was_exposed: false, ..self }
    }

    pub(crate) fn facts(&self, id: PlayerId) -> AccountFacts {
        AccountFacts {
            id,
            created: self.created,
            can_get_marks: !self.is_staff && !self.is_practice,
        }
    }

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
    },
    Account {
        id: PlayerId,
        account: Account,
    },
    /// `after_game` names the game that has just been counted, if the change came of one.
    Record {
        id: PlayerId,
        season: SeasonId,
        record: Arc<Record>,
        after_game: Option<GameKind>,
    },
    Delete {
        id: PlayerId,
    },
    Rename {
        id: PlayerId,
        name: Name,
    },
    Erase {
        id: PlayerId,
    },
    Student(StoredStudent),
    EraseStudent(StudentKey),
    ClassListLayout(String),
    /// With no login, forgets the player's.
    BrowserLogin {
        id: PlayerId,
        login: Option<BrowserLogin>,
    },
    BrowsersSeen {
        ids: Vec<PlayerId>,
        at: Timestamp,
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
    Start {
        tournament: TournamentId,
        at: Timestamp,
    },
    Ending {
        tournament: TournamentId,
        ending: Ending,
    },
    LatestSettings {
        tournament: TournamentId,
        settings: Settings,
    },
    DeleteTournament(Title),
    Ratings(SeasonId, Box<[Rating; 2]>),
    /// Says which version a game's name means, if any.
    ListScript(GameName, Option<&'static Script>),
    Course(Box<Edit>),
    DeleteHomework(HomeworkId),
    Attempt(AttemptKey, AttemptChange),
    /// Several changes that must not land apart.
    Together(Vec<Change>),
    /// A write with no meaning, to find out whether a failed disk works again.
    Probe,
}

impl Change {
    /// Whether it deletes something personal, of which no trace may stay in the files.
    pub(super) fn needs_scrub(&self) -> bool {
        match self {
            Self::Delete { .. }
            | Self::Erase { .. }
            | Self::EraseStudent(_)
            | Self::DeleteHomework(_)
            | Self::DeleteTournament(_) => true,
            Self::Together(changes) => changes.iter().any(Self::needs_scrub),
            _ => false,
        }
    }
    pub(super) fn execute(&self, db: &Connection) -> Result<()> {
        let run = |sql: &str, values: &[&dyn rusqlite::ToSql]| -> Result<()> {
            db.prepare_cached(sql)?.execute(values)?;
            Ok(())
        };
        if self.needs_scrub() {
            run("UPDATE server SET needs_scrub = 1", params![])?;
        }
        if let Self::Tournament { settings, .. } | Self::LatestSettings { settings, .. } = self {
            scripts::keep(db, &settings.games)?;
        }
        match self {
            Self::SignUp { id, name, account, season, bank } => {
                run(
                    "INSERT INTO accounts
                        (id, name, password_hash, signup_answer, created_micros, color, quiet, muted,
                         banned, extra_time_percent, has_logged_in, is_staff, password_was_exposed,
                         is_practice)
                     VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                    params![
                        id.0,
                        name.as_str(),
                        account.password_hash.0,
                        account.signup_answer.as_str(),
                        account.created.micros(),
                        account.color,
                        account.quiet,
                        account.muted,
                        account.banned,
                        account.extra_time.0,
                        account.has_logged_in,
                        account.is_staff,
                        account.password_was_exposed,
                        account.is_practice,
                    ],
                )?;
                run(
                    "INSERT INTO records (season, account, bank, granted) VALUES (?1, ?2, ?3, ?3)",
                    params![season.0, id.0, bank.cents()],
                )
            }
            Self::Account { id, account } => run(
                "UPDATE accounts
                 SET (password_hash, color, quiet, muted, banned, extra_time_percent, has_logged_in,
                     is_staff, short_menu, password_was_exposed) = (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
                 WHERE id = ?",
                params![
                    account.password_hash.0,
                    account.color,
                    account.quiet,
                    account.muted,
                    account.banned,
                    account.extra_time.0,
                    account.has_logged_in,
                    account.is_staff,
                    account.short_menu,
                    account.password_was_exposed,
                    id.0,
                ],
            ),
            Self::Record { id, season, record, after_game } => match *after_game {
                Some(game) => records::save_game(db, *id, *season, record, game.name()),
                None => records::save_shared(db, *id, *season, record),
            },
            Self::Delete { id } => run("DELETE FROM accounts WHERE id = ?", params![id.0]),
            Self::Rename { id, name } => names::rename(db, *id, name),
            Self::Erase { id } => names::erase(db, *id),
            Self::Student(student) => class_list::save(db, student),
            Self::EraseStudent(key) => run("DELETE FROM students WHERE id = ?", params![key.0]),
            Self::ClassListLayout(word) => {
                run("UPDATE server SET class_list_layout = ?", params![word])
            }
            Self::BrowserLogin { id, login } => browser_logins::save(db, *id, login.as_ref()),
            Self::BrowsersSeen { ids, at } => browser_logins::mark_seen(db, ids, *at),
            Self::Season { id, name, bank, at } => {
                run(
                    "INSERT INTO seasons (id, name, started) VALUES (?, ?, ?)",
                    params![id.0, name.as_str(), at.seconds()],
                )?;
                edits::carry_waiting_tournaments(db, *id)?;
                run(
                    "INSERT INTO records (season, account, bank, granted)
                     SELECT ?1, id, ?2, ?2 FROM accounts",
                    params![id.0, bank.cents()],
                )
            }
            Self::Chat { is_on } => run("UPDATE server SET chat_is_on = ?", params![is_on]),
            Self::Tournament { id, name, settings, seed, at } => run(
                "INSERT INTO tournaments (id, name, options, latest_options, seed, created, season)
                 VALUES (?1, ?2, ?3, ?3, ?4, ?5, (SELECT max(id) FROM seasons))",
                params![
                    id.0,
                    name.as_str(),
                    settings::write(settings),
                    seed.reveal(),
                    at.seconds()
                ],
            ),
            Self::Entry { tournament, entry } => journal::append(db, *tournament, entry),
            Self::Start { tournament, at } => run(
                "UPDATE tournaments SET (has_started, began) = (1, ?) WHERE id = ?",
                params![at.micros(), tournament.0],
            ),
            Self::Ending { tournament, ending } => results::save(db, *tournament, ending),
            Self::LatestSettings { tournament, settings } => run(
                "UPDATE tournaments SET latest_options = ? WHERE id = ?",
                params![settings::write(settings), tournament.0],
            ),
            Self::ListScript(name, script) => scripts::list(db, *name, *script),
            Self::Ratings(season, both) => {
                both.iter().try_for_each(|rating| ratings::save(db, *season, rating))
            }
            Self::Course(edit) => edits::save(db, edit),
            Self::DeleteHomework(id) => run("DELETE FROM homework WHERE id = ?", params![id.0]),
            Self::Attempt(key, change) => attempts::save(db, *key, change),
            Self::DeleteTournament(name) => tournaments::delete(db, name),
            Self::Together(changes) => changes.iter().try_for_each(|change| change.execute(db)),
            Self::Probe => run("UPDATE server SET probes = probes + 1", params![]),
        }
    }
}
