//! A season's marks: a row for each student, absentees included.

use std::collections::{BTreeSet, HashMap};

use serde::Serialize;

use super::people::{Listing, People};
use super::spreadsheet::{Column, rows_to_csv, table, text_cell};
use super::{ExportError, Exported, FORMAT_VERSION};
use crate::model::{Accuracies, Millionths, PlayerId, Student, StudentKey, Title};
use crate::roster::{Layout, MarkedStudent};
use crate::store::{Database, Expected, FinishedTournament, Season};
use crate::tournament::FinalRow;

/// Which tournaments make the mark.
#[derive(Clone, Debug, Default)]
pub(crate) struct Marking {
    /// With none, those that are for marks.
    pub only: Vec<Title>,
    pub skip: Vec<Title>,
    pub best: Option<usize>,
}

#[derive(Serialize)]
pub(super) struct Document {
    format_version: u32,
    season: String,
    tournaments: Vec<Heading>,
    /// Accounts that played for marks and belong to nobody on the class list.
    #[serde(skip)]
    unlisted: Vec<String>,
    rows: Vec<Row>,
}

#[derive(Serialize)]
struct Heading {
    name: String,
    counted: bool,
}

#[derive(Serialize)]
struct Row {
    name: Option<String>,
    #[serde(flatten)]
    listing: Listing,
    played: usize,
    mark: Option<f64>,
    /// In the order of the document's tournaments.
    results: Vec<Option<Cell>>,
    #[serde(skip)]
    student: Option<Student>,
}

#[derive(Serialize)]
struct Cell {
    place: usize,
    accuracy: Option<f64>,
}

/// One finished tournament of the season.
struct Source {
    name: Title,
    is_counted: bool,
    expected: Expected,
    results: HashMap<PlayerId, FinalRow>,
}

pub(super) fn read(
    database: &Database,
    people: &People,
    season: &Season,
    marking: &Marking,
) -> Result<Document, ExportError> {
    let sources = read_sources(database, season, marking)?;
    let row = |key, account: Option<PlayerId>, student: Option<&Student>| {
        let results = sources.iter().map(|source| source.results.get(&account?));
        Row {
            name: account.and_then(|id| people.players.get(&id)).map(|one| one.name.to_string()),
            listing: Listing::of(student.filter(|_| people.shows_listings())),
            played: results.clone().flatten().filter(|result| result.played > 0).count(),
            mark: mark(&sources, key, account, marking.best).map(out_of_100),
            results: results.map(|result| result.map(Cell::new)).collect(),
            student: student.cloned(),
        }
    };
    let mut rows = Vec::new();
    for stored in &people.students {
        rows.push(row(Some(stored.key), stored.account, Some(&stored.student)));
    }
    if people.students.is_empty() {
        let mut players = Vec::new();
        database.each_player(season.id, |player| players.push((player.name, player.id)))?;
        players.sort();
        rows.extend(players.into_iter().map(|(_, id)| row(None, Some(id), None)));
    }
    let headings = sources
        .iter()
        .map(|source| Heading { name: source.name.to_string(), counted: source.is_counted });
    Ok(Document {
        format_version: FORMAT_VERSION,
        season: season.name.to_string(),
        tournaments: headings.collect(),
        unlisted: unlisted_players(&sources, people),
        rows,
    })
}

fn read_sources(
    database: &Database,
    season: &Season,
    marking: &Marking,
) -> Result<Vec<Source>, ExportError> {
    let mut finished = database.finished_tournaments()?;
    finished.retain(|tournament| tournament.season == season.name);
    for name in marking.only.iter().chain(&marking.skip) {
        if !finished.iter().any(|tournament| tournament.name == *name) {
            let known: Vec<&str> = finished.iter().map(|one| one.name.as_str()).collect();
            return Err(ExportError::NotInSeason { name: name.clone(), known: known.join(", ") });
        }
    }
    let mut sources = Vec::new();
    for FinishedTournament { id, name, settings, .. } in finished {
        let rows = database.final_rows(id)?;
        // One that was ended before any round had closed has measured nobody.
        let has_accuracy = rows.iter().any(|row| row.score.accuracy().is_some());
        let is_named = marking.only.contains(&name);
        if is_named && !has_accuracy {
            return Err(ExportError::NoAccuracy(name));
        }
        let is_chosen = if marking.only.is_empty() { settings.is_for_marks() } else { is_named };
        sources.push(Source {
            is_counted: is_chosen && has_accuracy && !marking.skip.contains(&name),
            expected: database.expected(id)?,
            results: rows.into_iter().map(|row| (row.player, row)).collect(),
            name,
        });
    }
    Ok(sources)
}

/// Each may be a student who made an account of their own, and is getting 0 on their proper one.
fn unlisted_players(sources: &[Source], people: &People) -> Vec<String> {
    let counted = sources.iter().filter(|source| source.is_counted);
    let entrants: BTreeSet<&PlayerId> = counted.flat_map(|source| source.results.keys()).collect();
    let unlisted = entrants.into_iter().filter(|&&id| people.is_missing_from_the_list(id));
    unlisted.filter_map(|id| people.players.get(id)).map(|player| player.name.to_string()).collect()
}

/// `None` if no tournament counts for them.
fn mark(
    sources: &[Source],
    student: Option<StudentKey>,
    account: Option<PlayerId>,
    best: Option<usize>,
) -> Option<Millionths> {
    let mut accuracies = Vec::new();
    for source in sources {
        let result = account.and_then(|account| source.results.get(&account));
        let was_expected = source.expected.includes(student, account, result.is_some());
        if source.is_counted && was_expected && !source.expected.excuses(account) {
            match result {
                // A knockout may have ended before an entrant with a bye had anything to play.
                Some(result) if !result.removed => accuracies.extend(result.score.accuracy()),
                _ => accuracies.push(Millionths(0)),
            }
        }
    }
    accuracies.sort_by(|a, b| b.cmp(a));
    accuracies.truncate(best.unwrap_or(usize::MAX));
    Accuracies::from_iter(accuracies).mean()
}

/// To two decimal places.
fn out_of_100(share: Millionths) -> f64 {
    share.hundredths_of_a_percent() as f64 / 100.0
}

fn two_places(number: f64) -> String {
    format!("{number:.2}")
}

impl Cell {
    /// Someone who was removed is marked 0, whatever they had played.
    fn new(result: &FinalRow) -> Self {
        let accuracy = result.score.accuracy();
        let accuracy = accuracy.map(|mean| if result.removed { 0.0 } else { out_of_100(mean) });
        Self { place: result.place, accuracy }
    }
}

impl Document {
    pub(super) fn to_csv(&self) -> Result<String, ExportError> {
        let mut columns = vec![Column::text("name", |row: &Row| row.name.as_deref())];
        columns.extend(Listing::columns(|row: &Row| Some(&row.listing)));
        columns.push(Column::plain("played", |row: &Row| row.played));
        columns.push(Column::optional("mark", |row: &Row| row.mark.map(two_places)));
        for (index, Heading { name, .. }) in self.tournaments.iter().enumerate() {
            columns.push(Column::optional(&format!("{name}_place"), move |row: &Row| {
                Some(row.results[index].as_ref()?.place)
            }));
            columns.push(Column::optional(&format!("{name}_accuracy"), move |row: &Row| {
                row.results[index].as_ref()?.accuracy.map(two_places)
            }));
        }
        table(&columns, &self.rows)
    }

    /// Which tournaments made the marks, since the file does not show it.
    pub(super) fn note(&self) -> String {
        let counted = self.tournaments.iter().filter(|heading| heading.counted);
        let mut note = match &counted.map(|heading| heading.name.as_str()).collect::<Vec<_>>()[..] {
            [] => {
                "No finished tournament counts, so the marks are empty. Those with format=points \
                   and rank=skill do; --only chooses others.\n"
                    .to_owned()
            }
            names => format!("Marks are from: {}\n", names.join(", ")),
        };
        if !self.unlisted.is_empty() {
            note += &format!(
                "Played, but not on the class list: {}\n\
                 If one is a student's: gamehall admin link NAME ID\n",
                self.unlisted.join(", ")
            );
        }
        note
    }

    /// The marks in the form that the class list's own system takes back.
    pub(super) fn for_lms(&self, database: &Database) -> Result<Exported, ExportError> {
        let layout = database.class_list_layout()?.as_deref().and_then(Layout::from_word);
        let mut students = Vec::new();
        for row in &self.rows {
            let student = row.student.as_ref().ok_or(ExportError::NoClassList)?;
            students.push(MarkedStudent { student, mark: row.mark.map(two_places) });
        }
        let assignment = format!("Gamehall {}", self.season);
        let sheet =
            layout.ok_or(ExportError::NoClassList)?.mark_sheet(&assignment, &students, text_cell);
        let note = self.note() + &sheet.warning;
        Ok(Exported { text: rows_to_csv([sheet.header].into_iter().chain(sheet.rows))?, note })
    }
}
