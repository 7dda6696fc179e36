//! Results as CSV or JSON, read from the database so that it works with the server up or down.
//!
//! The row types here are a published format: columns and fields are added, never changed.

mod leaderboard;
mod spreadsheet;
mod tournament;
mod verify;

pub(crate) use verify::verify;

use crate::model::{Board, Title};
use crate::store::{DataFolder, Database, StoreError};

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
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FileFormat {
    Csv,
    Json,
}

#[derive(Clone, Debug)]
pub(crate) struct Request {
    pub subject: Subject,
    pub format: FileFormat,
    pub with_answers: bool,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum ExportError {
    #[error("there is no season of that name; there is: {known}")]
    UnknownSeason { known: String },
    #[error("there is no tournament of that name")]
    UnknownTournament,
    #[error(transparent)]
    Store(#[from] StoreError),
    #[error(transparent)]
    Csv(#[from] csv::Error),
    #[error(transparent)]
    Json(#[from] serde_json::Error),
}

/// This blocks.
pub(crate) fn export(folder: &DataFolder, request: &Request) -> Result<String, ExportError> {
    let database = Database::open_read_only(folder)?;
    match &request.subject {
        Subject::Leaderboard { board, season } => {
            let document =
                leaderboard::read(&database, *board, season.as_ref(), request.with_answers)?;
            match request.format {
                FileFormat::Csv => document.to_csv(),
                FileFormat::Json => to_json(&document),
            }
        }
        Subject::Tournament(title) => {
            let document = tournament::read(&database, title, request.with_answers)?;
            match request.format {
                FileFormat::Csv => document.to_csv(),
                FileFormat::Json => to_json(&document),
            }
        }
    }
}

fn to_json(document: &impl serde::Serialize) -> Result<String, ExportError> {
    Ok(serde_json::to_string_pretty(document)? + "\n")
}
