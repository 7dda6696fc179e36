//! Who is who, for admins only: each account beside what the class list says.

use super::Players;
use crate::model::{
    ExtraTime, Name, Page, PageRequest, PlainText, Refusal, Student, caseless, without_accents,
};

const MOST_FOUND: usize = 50;

#[derive(Clone, Debug)]
pub(crate) struct RegisterRow {
    /// `None` for a student who has no account yet.
    pub name: Option<Name>,
    pub student: Option<Student>,
    pub signup_answer: Option<PlainText>,
    pub has_logged_in: bool,
    pub is_banned: bool,
    pub extra_time: ExtraTime,
}

#[derive(Debug)]
pub(crate) struct Register {
    pub page: Page<RegisterRow>,
    /// Over all pages.
    pub never_logged_in: usize,
}

impl Players {
    /// Those who have never logged in come first, since they are the ones to chase.
    pub(crate) fn register(&self, request: PageRequest) -> Result<Register, Refusal> {
        let rows = self.register_rows();
        let page = Page::cut(request, rows.len(), None, |range| rows[range].to_vec())?;
        Ok(Register { page, never_logged_in: count_never_logged_in(&rows) })
    }

    /// Those whose names, ID, email or sign-up answer have every word of `text` in them.
    pub(crate) fn search_register(&self, text: &str) -> Register {
        let wanted = without_accents(&caseless(text));
        let mut rows = self.register_rows();
        rows.retain(|row| {
            let details = without_accents(&caseless(&row.details()));
            let mut words = wanted.split([' ', ',']).map(|word| word.trim_start_matches('#'));
            words.all(|word| details.contains(word))
        });
        let total = rows.len();
        let never_logged_in = count_never_logged_in(&rows);
        rows.truncate(MOST_FOUND);
        Register { page: Page { rows, own: None, number: 1, pages: 1, total }, never_logged_in }
    }

    fn register_rows(&self) -> Vec<RegisterRow> {
        let class_list = self.class_list.read();
        let mut rows = Vec::new();
        for stored in class_list.students().filter(|stored| stored.account.is_none()) {
            rows.push(RegisterRow {
                name: None,
                student: Some(stored.student.clone()),
                signup_answer: None,
                has_logged_in: false,
                is_banned: false,
                extra_time: ExtraTime::NONE,
            });
        }
        self.map.read_all(|id, player| {
            let Some(account) = &player.account else { return };
            rows.push(RegisterRow {
                name: Some(player.name.clone()),
                student: class_list.of_account(id).map(|stored| stored.student.clone()),
                signup_answer: account.answer().cloned(),
                has_logged_in: account.has_logged_in,
                is_banned: account.banned,
                extra_time: account.extra_time,
            });
        });
        rows.sort_by(|a, b| a.has_logged_in.cmp(&b.has_logged_in).then(a.name.cmp(&b.name)));
        rows
    }
}

impl RegisterRow {
    fn details(&self) -> String {
        let student = self.student.as_ref().map(Student::reveal).unwrap_or_default();
        let name = self.name.as_ref().map_or("", Name::as_str);
        let answer = self.signup_answer.as_ref().map_or("", PlainText::as_str);
        [name, answer, &student.full_name, &student.id, &student.user_name, &student.email]
            .join(" ")
    }
}

fn count_never_logged_in(rows: &[RegisterRow]) -> usize {
    rows.iter().filter(|row| !row.has_logged_in).count()
}
