//! A season's marks: a row for each student, absentees included.

use serde::Serialize;

use super::people::{Listing, People};
use super::spreadsheet::{Column, rows_to_csv, table, text_cell};
use super::{ExportError, Exported, FORMAT_VERSION, gradebook_note};
use crate::marking::{self, Candidate, Choice, Item, Outcome, Sitting, Status};
use crate::model::{Millionths, Student};
use crate::roster::{Layout, MarkedStudent};
use crate::store::{Database, Season};

#[derive(Clone, Debug, Default)]
pub(crate) struct Marking {
    pub choice: Choice,
    /// How many of each student's items count.
    pub best: Option<usize>,
    /// In the form that the class list's own system takes back.
    pub for_lms: bool,
    /// In that form, a column for each item in place of the mark.
    pub by_item: bool,
}

#[derive(Serialize)]
pub(super) struct Document {
    format_version: u32,
    season: String,
    tournaments: Vec<Heading>,
    rows: Vec<Row>,
    items: Vec<ItemHeading>,
    #[serde(skip)]
    pub note: String,
}

#[derive(Serialize)]
struct Heading {
    name: String,
    counted: bool,
}

#[derive(Serialize)]
struct ItemHeading {
    name: String,
    sittings: Vec<String>,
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
    /// In the order of the document's items.
    items: Vec<ItemCell>,
    #[serde(skip)]
    student: Option<Student>,
}

#[derive(Serialize)]
struct Cell {
    place: usize,
    accuracy: Option<f64>,
}

#[derive(Serialize)]
struct ItemCell {
    mark: Option<f64>,
    status: &'static str,
}

pub(super) fn read(
    database: &Database,
    people: &People,
    season: &Season,
    marking: &Marking,
) -> Result<Document, ExportError> {
    let sittings = database.sittings(&season.name, |_| true)?;
    check_names(&sittings, &marking.choice)?;
    let items = marking.choice.items(&sittings);
    let tournaments = || sittings.iter().filter(|sitting| !sitting.is_homework);
    let class = people.class(database, season)?;

    let row = |&(who, student): &(Candidate, Option<&Student>)| {
        let outcomes = || tournaments().map(|sitting| sitting.outcome_of(who));
        let statuses: Vec<Status> = items.iter().map(|item| item.status(who)).collect();
        Row {
            name: people.name_of(who),
            listing: Listing::of(student.filter(|_| people.shows_listings())),
            played: outcomes().flatten().filter(|outcome| outcome.has_begun).count(),
            mark: marking::mark(&statuses, marking.best).map(out_of_100),
            results: outcomes().map(|outcome| outcome.and_then(Cell::new)).collect(),
            items: statuses
                .iter()
                .map(|status| ItemCell {
                    mark: status.score().map(out_of_100),
                    status: status.into(),
                })
                .collect(),
            student: student.cloned(),
        }
    };
    let heading = |sitting: &Sitting| Heading {
        name: sitting.name.to_string(),
        counted: marking.choice.counts(sitting),
    };
    let item_heading = |item: &Item| ItemHeading {
        name: item.name.to_string(),
        sittings: item.sittings.iter().map(|one| one.name.to_string()).collect(),
    };
    let candidates: Vec<Candidate> = class.iter().map(|&(who, _)| who).collect();
    Ok(Document {
        format_version: FORMAT_VERSION,
        season: season.name.to_string(),
        tournaments: tournaments().map(heading).collect(),
        rows: class.iter().map(row).collect(),
        items: items.iter().map(item_heading).collect(),
        note: gradebook_note::note(&items, &candidates, people),
    })
}

fn check_names(sittings: &[Sitting], choice: &Choice) -> Result<(), ExportError> {
    for name in choice.only.iter().chain(&choice.skip) {
        let mut named = sittings.iter().filter(|sitting| sitting.answers_to(name)).peekable();
        if named.peek().is_none() {
            let mut known: Vec<&str> = sittings.iter().map(|one| one.name.as_str()).collect();
            for item in sittings.iter().filter_map(|one| one.item.as_ref()) {
                if !known.contains(&item.as_str()) {
                    known.push(item.as_str());
                }
            }
            return Err(ExportError::NotInSeason { name: name.clone(), known: known.join(", ") });
        }
        if let Some(practice) = named.peek().filter(|one| one.item.is_none())
            && choice.only.contains(name)
        {
            let kind = if practice.is_homework { "homework" } else { "tournament" };
            return Err(ExportError::IsPractice { name: name.clone(), kind });
        }
        if choice.only.contains(name) && !named.any(|sitting| sitting.has_measured) {
            return Err(ExportError::NoAccuracy(name.clone()));
        }
    }
    Ok(())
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
    fn new(outcome: &Outcome) -> Option<Self> {
        let accuracy =
            outcome.accuracy.map(|mean| if outcome.is_removed { 0.0 } else { out_of_100(mean) });
        Some(Self { place: outcome.place?, accuracy })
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
        for (index, ItemHeading { name, .. }) in self.items.iter().enumerate() {
            columns.push(Column::optional(&format!("{name}_mark"), move |row: &Row| {
                row.items[index].mark.map(two_places)
            }));
            columns.push(Column::plain(&format!("{name}_status"), move |row: &Row| {
                row.items[index].status
            }));
        }
        table(&columns, &self.rows)
    }

    /// The marks in the form that the class list's own system takes back.
    pub(super) fn for_lms(
        &self,
        database: &Database,
        by_item: bool,
    ) -> Result<Exported, ExportError> {
        let layout = database.class_list_layout()?.as_deref().and_then(Layout::from_word);
        let mut students = Vec::new();
        for row in &self.rows {
            let student = row.student.as_ref().ok_or(ExportError::NoClassList)?;
            let marks = if by_item {
                row.items.iter().map(|item| item.mark).collect()
            } else {
                vec![row.mark]
            };
            students.push(MarkedStudent {
                student,
                marks: marks.into_iter().map(|mark| mark.map(two_places)).collect(),
            });
        }
        let names = if by_item {
            self.items.iter().map(|item| &item.name).collect()
        } else {
            vec![&self.season]
        };
        let assignments: Vec<String> =
            names.iter().map(|name| format!("Gamehall {name}")).collect();
        let sheet =
            layout.ok_or(ExportError::NoClassList)?.mark_sheet(&assignments, &students, text_cell);
        let note = format!("{}{}", self.note, sheet.warning);
        Ok(Exported { text: rows_to_csv([sheet.header].into_iter().chain(sheet.rows))?, note })
    }
}
