//! The JSON objects about people, which only admins are sent.

use serde::Serialize;

use super::{PageShape, millis};
use crate::hall::{Message, Register, RegisterRow};
use crate::model::{Name, Section, StudentId};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct RegisterShape {
    #[serde(flatten)]
    page: PageShape<RegisterRowShape>,
    never_logged_in: usize,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct RegisterRowShape {
    name: Option<String>,
    full_name: Option<String>,
    student_id: Option<String>,
    email: Option<String>,
    section: Option<String>,
    signup_answer: Option<String>,
    logged_in: bool,
    banned: bool,
    extra_time_percent: u32,
}

impl RegisterShape {
    pub(super) fn new(register: &Register) -> Self {
        let page = PageShape::new(&register.page, RegisterRowShape::new);
        Self { page, never_logged_in: register.never_logged_in }
    }
}

impl RegisterRowShape {
    fn new(row: &RegisterRow) -> Self {
        let student = row.student.as_ref();
        Self {
            name: row.name.as_ref().map(Name::to_string),
            full_name: student.map(|one| one.full_name().to_owned()),
            student_id: student.and_then(|one| one.id()).map(StudentId::reveal).map(str::to_owned),
            email: student.and_then(|one| one.email()).map(str::to_owned),
            section: student.and_then(|one| one.section()).map(Section::to_string),
            signup_answer: row.signup_answer.as_ref().map(ToString::to_string),
            logged_in: row.has_logged_in,
            banned: row.is_banned,
            extra_time_percent: row.extra_time.0,
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct MessageShape<'a> {
    to: Option<&'a str>,
    text: &'a str,
    ago_ms: u64,
}

impl<'a> MessageShape<'a> {
    pub(super) fn new(message: &'a Message) -> Self {
        Self {
            to: message.to.as_ref().map(Name::as_str),
            text: message.text.as_str(),
            ago_ms: millis(message.ago),
        }
    }
}
