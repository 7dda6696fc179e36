//! What the teacher is told about a file and about the plan for it.
//!
//! The wording suits a dry run as well as a real one. The caller says which it was.

use std::collections::BTreeMap;

use super::class_list::{ClassList, Column};
use super::field::Field;
use super::identity::label;
use super::plan::{Account, AccountStep, ListedStudent, NameStyle, Plan, PlannedStudent};
use super::quoting::{quoted, shortened};
use super::row::Source;
use crate::model::Section;

/// How the file was read: its layout, its columns, and the rows that were skipped.
pub(crate) fn describe_list(list: &ClassList) -> String {
    let source = match &list.source {
        Source::Text { encoding, .. } => format!("{encoding} text"),
        Source::Sheet { name } => format!("sheet \"{name}\""),
    };
    let count = list.students.len();
    let noun = if count == 1 { "student" } else { "students" };
    let description = list.layout.system().description();
    let mut text = format!("Found {count} {noun} in {description} ({source}).\n");
    if matches!(list.source, Source::Text { is_a_guess: true, .. }) {
        text += "That encoding is a guess. If a name looks wrong, remove any account made from it\n\
                 (gamehall admin delete NAME confirm), and give another: --encoding macintosh\n";
    }
    let used =
        list.columns.iter().filter_map(|one| Some(format!("{}: {}", one.field?, with_sample(one))));
    text += &block("Columns used", used.collect());
    text += &long_block("Other columns", list.unused_columns().map(with_sample).collect());
    text += &long_block("Sections", section_sizes(list));
    let has_halves = list.column(Field::FirstName).or(list.column(Field::LastName)).is_some();
    if !has_halves && list.students.iter().any(|row| row.student.last_name().is_some()) {
        text += "A name with a comma is read as \"Last, First\".\n";
    }
    if list.columns.is_empty()
        && let [first, second, ..] = list.students.as_slice()
        && second.row > first.row + 1
    {
        let name = first.student.full_name();
        text += &format!("\"{name}\" is taken for a student. If it is a title, remove it.\n");
    }

    let skipped = list.skipped.iter().map(|one| format!("row {}: {}", one.row, one.reason));
    text += &block("Rows skipped, besides empty ones", skipped.collect());
    if list.column(Field::Id).is_some() {
        let without_id = list.students.iter().filter(|row| row.student.id().is_none());
        let lines = without_id.map(|row| format!("row {}: {}", row.row, row.student.full_name()));
        text += &block("Students with no ID", lines.collect());
    }
    text
}

fn with_sample(column: &Column) -> String {
    match column.values.first() {
        Some(value) => format!("{}, such as {}", quoted(&column.heading), quoted(value)),
        None => format!("{}, which is empty", quoted(&column.heading)),
    }
}

fn section_sizes(list: &ClassList) -> Vec<String> {
    let mut sizes: BTreeMap<&Section, usize> = BTreeMap::new();
    for section in list.students.iter().flat_map(|row| row.student.sections().each()) {
        *sizes.entry(section).or_default() += 1;
    }
    sizes.iter().map(|(section, size)| format!("{section}: {size}")).collect()
}

/// Who is new, who has changed, who has gone, and whose ID has been claimed.
pub(crate) fn describe_plan(plan: &Plan) -> String {
    let mut created = Vec::new();
    let mut adopted = Vec::new();
    let mut waiting = Vec::new();
    let mut also_claimed = Vec::new();
    let mut updated = Vec::new();
    let mut namesakes = Vec::new();
    let mut back = Vec::new();
    let mut unchanged = 0;
    for planned in &plan.students {
        let who = label(&planned.student);
        let claims = account_names(&planned.claims);
        match &planned.account {
            AccountStep::Create(name) => created.push(format!("{who}: {name}")),
            AccountStep::Adopt(account) => adopted.push(format!("{who}: {}", account.name)),
            AccountStep::Wait => waiting.push(format!("{who}: {claims}")),
            AccountStep::Keep if !claims.is_empty() => {
                also_claimed.push(format!("{who}: {claims}"))
            }
            AccountStep::Keep => {}
        }
        if planned.known.as_ref().is_some_and(|known| known.has_withdrawn) {
            back.push(who.clone());
        } else if planned.is_updated() {
            updated.push(format!("{who}: {}", changes(planned)));
        } else if planned.account == AccountStep::Keep {
            unchanged += 1;
        }
        if planned.has_namesake {
            namesakes.push(format!("row {}: {who}", planned.row));
        }
    }

    let mut text = String::new();
    let shows_real_names = !created.is_empty() && plan.options.names == NameStyle::Real;
    text += &block("New accounts", created);
    if shows_real_names {
        text += "The leaderboards are public, and show these account names. \
                 --names random gives neutral names instead.\n";
    }
    text += &block("Given the account that signed up with their ID", adopted);
    if !waiting.is_empty() {
        text += &block("No account yet, because these accounts signed up with their ID", waiting);
        text += "Anyone can type a classmate's ID, so check them. --adopt joins those claimed once, \
                 and the admin command \"link NAME ID\" joins one by hand.\n\
                 If a claim is false, link or delete that account and import again.\n";
    }
    text += &block("Have an account, but these others signed up with their ID", also_claimed);
    text += &block("Updated", updated);
    if unchanged > 0 {
        text += &format!("Unchanged: {unchanged}\n");
    }
    text += &block("Back on the list, after withdrawing", back);
    text += &block(
        "Withdrawn: they keep their records, and owe nothing new",
        still_enrolled(&plan.withdrawn),
    );
    text += &block("Not in this file, but kept on the list", still_enrolled(&plan.gone));
    text += &block(
        "Taken for newcomers, with the name of one of those but another ID, user name or email",
        namesakes,
    );
    text
}

/// A line for each of these who had not withdrawn already.
fn still_enrolled(students: &[ListedStudent]) -> Vec<String> {
    let line = |listed: &ListedStudent| match &listed.account {
        Some(account) => format!("{}: {}", label(&listed.student), account.name),
        None => label(&listed.student),
    };
    students.iter().filter(|listed| !listed.has_withdrawn).map(line).collect()
}

/// A block that need not be read to its end.
fn long_block(title: &str, lines: Vec<String>) -> String {
    if lines.is_empty() {
        return String::new();
    }
    format!("{title} ({}):\n  {}\n", lines.len(), shortened(lines).join("\n  "))
}

/// Nothing at all if there are no lines.
fn block(title: &str, lines: Vec<String>) -> String {
    if lines.is_empty() {
        return String::new();
    }
    format!("{title} ({}):\n  {}\n", lines.len(), lines.join("\n  "))
}

fn account_names(accounts: &[Account]) -> String {
    let names: Vec<&str> = accounts.iter().map(|account| account.name.as_str()).collect();
    names.join(", ")
}

fn changes(planned: &PlannedStudent) -> String {
    let old = planned.known.as_ref().map(|known| known.student.reveal()).unwrap_or_default();
    let new = planned.student.reveal();
    let mut changes = Vec::new();
    for (field, old, new) in [
        (Field::Name, old.full_name, new.full_name),
        (Field::Id, old.id, new.id),
        (Field::UserName, old.user_name, new.user_name),
        (Field::Email, old.email, new.email),
        (Field::Section, old.section, new.section),
    ] {
        if old == new {
            continue;
        }
        changes.push(if old.is_empty() {
            format!("{field} is now {new}")
        } else if new.is_empty() {
            format!("{field} was {old}, is now none")
        } else {
            format!("{field} was {old}, is now {new}")
        });
    }
    if changes.is_empty() { "details for --lms".to_owned() } else { changes.join("; ") }
}
