//! Results as CSV or JSON, read from the database so that it works with the server up or down.
//!
//! The row types here are a published format.

mod accounts;
mod class_page;
mod comparison;
mod fault;
mod gradebook;
mod gradebook_note;
mod homework;
mod leaderboard;
mod people;
mod scripts;
mod sources;
mod spreadsheet;
mod tables;
mod tournament;
mod verify;

pub(crate) use gradebook::Marking;
pub(crate) use sources::sources;
pub(crate) use spreadsheet::{rows_to_csv, text_cell};
pub(crate) use verify::{Verified, verify};

use self::people::People;
use crate::model::{Board, Timestamp, Title};
use crate::store::{DataFolder, Database, Season, StoreError};

/// The version of the JSON exports.
const FORMAT_VERSION: u32 = 1;

#[derive(Clone, Debug)]
pub(crate) enum Subject {
    /// With no season, the current one.
    Leaderboard {
        board: Board,
        season: Option<Title>,
    },
    Tournament(Title),
    Homework(Title),
    Accounts,

    Gradebook {
        season: Option<Title>,
        marking: Marking,
    },
}

#[derive(Debug)]
pub(crate) struct Exported {
    pub text: String,
    /// For the teacher, and no part of the file. It may be empty.
    pub note: String,
    /// Excel needs one to read CSV as UTF-8, and Canvas can choke on one.
    pub wants_byte_order_mark: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FileFormat {
    Csv,
    Json,
    /// Only for the gradebook.
    Html,
}

#[derive(Clone, Debug)]
pub(crate) struct Request {
    pub subject: Subject,
    pub format: FileFormat,
    pub with_answers: bool,
    /// It decides which deadlines have passed.
    pub now: Timestamp,
    /// The class's, for times that people read.
    pub zone: jiff::tz::TimeZone,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum ExportError {
    #[error("there is no season of that name; there is: {known}")]
    UnknownSeason { known: String },
    #[error("there is no tournament of that name")]
    UnknownTournament,
    #[error("there is no homework of that name")]
    UnknownHomework,
    #[error("{name} is no item or finished tournament of that season; these are: {known}")]
    NotInSeason { name: Title, known: String },
    #[error("tournament {0} has no round with a decision, so it cannot make a mark")]
    NoAccuracy(Title),
    #[error(
        "{name} is practice, so it makes no mark. For its results: gamehall export {kind} {name}\n\
         To mark it, if its format and games allow that: gamehall admin {kind} set {name} counts={name}"
    )]
    IsPractice { name: Title, kind: &'static str },
    #[error("--no-answers makes a file to hand out, and this one would hold everyone's marks")]
    IsMarked,
    #[error("only the gradebook can be written as HTML")]
    NoPage,
    #[error("--lms needs a class list: gamehall roster import FILE")]
    NoClassList,
    #[error(transparent)]
    Store(#[from] StoreError),
    #[error(transparent)]
    Csv(#[from] csv::Error),
    #[error(transparent)]
    Json(#[from] serde_json::Error),
}

/// This blocks.
pub(crate) fn export(folder: &DataFolder, request: &Request) -> Result<Exported, ExportError> {
    let database = Database::open_read_only(folder)?;
    database.load_scripts()?;
    let people = |season: &Season| People::read(&database, season, request.with_answers);
    let current = find_season(&database, None)?;
    let format = request.format;
    let mut note = String::new();
    let text = match &request.subject {
        Subject::Leaderboard { board, season } => {
            let season = find_season(&database, season.as_ref())?;
            let document = leaderboard::read(&people(&season)?, *board, &season);
            format.write(&document, leaderboard::Document::to_csv)?
        }
        Subject::Tournament(title) => {
            let document = tournament::read(&database, &people(&current)?, title)?;
            format.write(&document, tournament::Document::to_csv)?
        }
        Subject::Homework(title) => {
            let document = homework::read(&database, &people(&current)?, title, request)?;
            format.write(&document, homework::Document::to_csv)?
        }
        Subject::Accounts => {
            format.write(&accounts::read(&people(&current)?), accounts::Document::to_csv)?
        }
        Subject::Gradebook { .. } if !request.with_answers => return Err(ExportError::IsMarked),
        Subject::Gradebook { season, marking } if format == FileFormat::Html => {
            let season = find_season(&database, season.as_ref())?;
            return gradebook::page(&database, &people(&season)?, &season, marking, request);
        }
        Subject::Gradebook { season, marking } => {
            let season = find_season(&database, season.as_ref())?;
            let document =
                gradebook::read(&database, &people(&season)?, &season, marking, request.now)?;
            if marking.for_lms {
                return document.for_lms(&database, marking.by_item);
            }
            note = document.note.clone();
            format.write(&document, gradebook::Document::to_csv)?
        }
    };
    Ok(Exported { text, note, wants_byte_order_mark: format == FileFormat::Csv })
}

/// With no name, the current one.
fn find_season(database: &Database, name: Option<&Title>) -> Result<Season, ExportError> {
    let seasons = database.seasons()?;
    let found = seasons.iter().rfind(|season| name.is_none_or(|name| season.name == *name));
    found.cloned().ok_or_else(|| {
        let names: Vec<&str> = seasons.iter().map(|season| season.name.as_str()).collect();
        ExportError::UnknownSeason { known: names.join(", ") }
    })
}

impl FileFormat {
    fn write<Document: serde::Serialize>(
        self,
        document: &Document,
        to_csv: fn(&Document) -> Result<String, ExportError>,
    ) -> Result<String, ExportError> {
        match self {
            Self::Csv => to_csv(document),
            Self::Html => Err(ExportError::NoPage),
            Self::Json => Ok(serde_json::to_string_pretty(document)? + "\n"),
        }
    }
}
