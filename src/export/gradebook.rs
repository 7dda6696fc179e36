//! A season's marks: a row for each student, absentees included.

use serde::Serialize;

use super::Request;
use super::class_page::{Class, Marked};
use super::people::{Listing, People};
use super::spreadsheet::{Column, rows_to_csv, table, text_cell};
use super::{ExportError, Exported, FORMAT_VERSION, gradebook_note};
use crate::coursework::{self, Choice, Course, ItemStatus, MarkedItem, Member, Sitting, Stage};
use crate::model::{Millionths, Student, Timestamp, Title};
use crate::roster::{Layout, Mark, MarkedStudent};
use crate::store::{Database, Scope, Season};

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
    rows: Vec<Row>,
    items: Vec<ItemHeading>,
    #[serde(skip)]
    pub note: String,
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
    mark: Option<f64>,
    /// In the order of the document's items.
    items: Vec<ItemCell>,
    #[serde(skip)]
    student: Option<Student>,
    #[serde(skip)]
    has_withdrawn: bool,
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
    now: Timestamp,
) -> Result<Document, ExportError> {
    let course = chosen_course(database, season, marking)?;
    let items = course.gradebook_items(&season.name);
    let (class, students): (Vec<Member>, Vec<Option<&Student>>) =
        people.class().into_iter().unzip();

    let row = |(member, student): (&Member, Option<&Student>)| {
        let statuses: Vec<ItemStatus> =
            items.iter().map(|item| course.status(item, member, now)).collect();
        let cell = |status: &ItemStatus| ItemCell {
            mark: status.score().map(out_of_100),
            status: status.into(),
        };
        Row {
            name: people.name_of(member),
            listing: Listing::of(student),
            mark: coursework::mark(&statuses, marking.best).map(out_of_100),
            items: statuses.iter().map(cell).collect(),
            student: student.cloned(),
            has_withdrawn: member.has_withdrawn(),
        }
    };
    let heading = |one: &MarkedItem| ItemHeading {
        name: one.item.name.to_string(),
        sittings: one.sittings.iter().map(|sitting| sitting.name().to_string()).collect(),
    };
    Ok(Document {
        format_version: FORMAT_VERSION,
        season: season.name.to_string(),
        rows: class.iter().zip(students).map(row).collect(),
        items: items.iter().map(heading).collect(),
        note: gradebook_note::Note { course: &course, class: &class, people, now }.about(&items),
    })
}

pub(super) fn page(
    database: &Database,
    people: &People,
    season: &Season,
    marking: &Marking,
    request: &Request,
) -> Result<Exported, ExportError> {
    let course = chosen_course(database, season, marking)?;
    let (items, class) = (course.gradebook_items(&season.name), people.class());
    let mut students = Vec::new();
    for (member, student) in &class {
        let statuses: Vec<ItemStatus> =
            items.iter().map(|item| course.status(item, member, request.now)).collect();
        let mark = coursework::mark(&statuses, marking.best);
        students.push(Marked { member, student: *student, mark, statuses });
    }
    let (now, zone) = (request.now, &request.zone);
    let members: Vec<Member> = class.iter().map(|(member, _)| member.clone()).collect();
    let page = Class { database, people, course: &course, items: &items, students, now, zone };
    Ok(Exported {
        text: page.to_html(&season.name)?,
        note: gradebook_note::Note { course: &course, class: &members, people, now }.about(&items),
        wants_byte_order_mark: false,
    })
}

fn chosen_course(
    database: &Database,
    season: &Season,
    marking: &Marking,
) -> Result<Course, ExportError> {
    let mut course = database.course(&Scope::Season(season.name.clone()))?;
    check_names(&course, &season.name, &marking.choice)?;
    marking.choice.narrow(&mut course);
    Ok(course)
}

fn check_names(course: &Course, season: &Title, choice: &Choice) -> Result<(), ExportError> {
    let can_be_named = |one: &Sitting| {
        one.season() == season && !one.is_at(Stage::Waiting) && !one.is_at(Stage::Running)
    };
    let sittings: Vec<Sitting> = course.sittings().filter(can_be_named).collect();
    for name in choice.only.iter().chain(&choice.skip) {
        let named: Vec<&Sitting> =
            sittings.iter().filter(|sitting| sitting.answers_to(name)).collect();
        let Some(first) = named.first() else {
            let mut known: Vec<&str> = sittings.iter().map(|one| one.name().as_str()).collect();
            for item in sittings.iter().filter_map(|one| one.counting().item()) {
                if !known.contains(&item.name.as_str()) {
                    known.push(item.name.as_str());
                }
            }
            return Err(ExportError::NotInSeason { name: name.clone(), known: known.join(", ") });
        };
        if !choice.only.contains(name) {
            continue;
        } else if first.counting().item().is_none() {
            let kind = if first.is_homework() { "homework" } else { "tournament" };
            return Err(ExportError::IsPractice { name: name.clone(), kind });
        } else if named.iter().all(|sitting| sitting.is_at(Stage::Void)) {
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

impl Document {
    pub(super) fn to_csv(&self) -> Result<String, ExportError> {
        let mut columns = vec![Column::text("name", |row: &Row| row.name.as_deref())];
        columns.extend(Listing::columns(|row: &Row| Some(&row.listing)));
        columns.push(Column::optional("mark", |row: &Row| row.mark.map(two_places)));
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
        let mark =
            |score: Option<f64>| score.map_or(Mark::Blank, |score| Mark::Score(two_places(score)));
        let item_mark = |item: &ItemCell| {
            if item.status == <&str>::from(ItemStatus::Excused) {
                Mark::Excused
            } else {
                mark(item.mark)
            }
        };
        for row in self.rows.iter().filter(|row| !row.has_withdrawn) {
            let student = row.student.as_ref().ok_or(ExportError::NoClassList)?;
            let marks = if by_item {
                row.items.iter().map(item_mark).collect()
            } else {
                vec![mark(row.mark)]
            };
            students.push(MarkedStudent { student, marks });
        }
        let names = if by_item {
            self.items.iter().map(|item| &item.name).collect()
        } else {
            vec![&self.season]
        };
        let assignments: Vec<String> =
            names.iter().map(|name| format!("Gamehall {name}")).collect();
        let layout = layout.ok_or(ExportError::NoClassList)?;
        let sheet = layout.mark_sheet(assignments, students, text_cell);
        Ok(Exported {
            note: format!("{}{}{}", self.note, sheet.advice, sheet.warning),
            text: rows_to_csv([sheet.header].into_iter().chain(sheet.rows))?,
            wants_byte_order_mark: layout != Layout::Canvas,
        })
    }
}
