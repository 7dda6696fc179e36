//! Who is who, and what they have said, as text for admins.

use super::screen::Column::Left;
use super::screen::{CHAT, HEADING, PLAIN, Screen};
use super::words::{count, page_of, time};
use crate::hall::{Message, Register, RegisterRow};
use crate::model::{ExtraTime, Name, Student};

pub(super) fn accounts(screen: &mut Screen, Register { page, never_logged_in }: &Register) {
    let total = page.total;
    let pages = page_of(page);
    screen.styled(
        HEADING,
        format_args!("ACCOUNTS: {total}, {never_logged_in} never logged in{pages}"),
    );
    let rows: Vec<Vec<String>> = page.rows.iter().map(cells).collect();
    // A server with no class list, or no sign-up question, has nothing to put in those columns.
    let headings = ["Name", "Real name", "ID", "Section", "Answer", ""];
    let is_used = |&column: &usize| rows.iter().any(|cells| !cells[column].is_empty());
    let used: Vec<usize> = (0..headings.len()).filter(is_used).collect();
    let columns: Vec<_> = used.iter().map(|&column| Left(headings[column])).collect();
    let only_used =
        |cells: &Vec<String>| used.iter().map(|&column| cells[column].clone()).collect();
    screen.table(&columns, &rows.iter().map(|cells| (PLAIN, only_used(cells))).collect::<Vec<_>>());
    if page.pages == 1 && page.rows.len() < total {
        screen.line(format_args!(
            "These are the first {}. Type more to find fewer.",
            page.rows.len()
        ));
    }
}

fn cells(row: &RegisterRow) -> Vec<String> {
    let student = row.student.as_ref().map(Student::reveal).unwrap_or_default();
    let mut notes = Vec::new();
    if row.name.is_none() {
        notes.push("no account".to_owned());
    } else if !row.has_logged_in {
        notes.push("never logged in".to_owned());
    }
    if row.is_banned {
        notes.push("banned".to_owned());
    }
    if row.extra_time != ExtraTime::NONE {
        notes.push(format!("extra time {}", row.extra_time));
    }
    vec![
        row.name.as_ref().map_or("-", Name::as_str).to_owned(),
        student.full_name,
        student.id,
        student.section,
        row.signup_answer.as_ref().map(ToString::to_string).unwrap_or_default(),
        notes.join(", "),
    ]
}

pub(super) fn messages(screen: &mut Screen, name: &Name, messages: &[Message]) {
    let number = count(messages.len(), "message");
    screen.styled(
        HEADING,
        format_args!("MESSAGES: {name}, the last {number} since the server started"),
    );
    for Message { to, text, ago } in messages {
        let to = to.as_ref().map_or("everyone", Name::as_str);
        screen.message(CHAT, &format!("[{} ago, to {to}] {text}", time(*ago)));
    }
}
