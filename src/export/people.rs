//! Who is behind each account: the columns that are for the teacher alone.

use std::collections::HashMap;

use serde::Serialize;

use super::spreadsheet::Column;
use crate::coursework::Member;
use crate::model::{PlayerId, Reader, Student};
use crate::store::{Database, Season, StoreError, StoredPlayer, StoredStudent};

/// What the class list says of someone. Each is null for an account that is not on it.
#[derive(Clone, Default, Serialize)]
pub(super) struct Listing {
    full_name: Option<String>,
    student_id: Option<String>,
    email: Option<String>,
    section: Option<String>,
}

impl Listing {
    pub(super) fn of(student: Option<&Student>) -> Self {
        let parts = student.map(Student::reveal).unwrap_or_default();
        let known = |text: String| Some(text).filter(|text| !text.is_empty());
        Self {
            full_name: known(parts.full_name),
            student_id: known(parts.id),
            email: known(parts.email),
            section: known(parts.section),
        }
    }

    /// Its four columns, for a table whose rows each have a listing or none.
    pub(super) fn columns<Row: 'static>(
        listing: fn(&Row) -> Option<&Listing>,
    ) -> [Column<'static, Row>; 4] {
        [
            Column::text("full_name", move |row| listing(row)?.full_name.as_deref()),
            Column::text("student_id", move |row| listing(row)?.student_id.as_deref()),
            Column::text("email", move |row| listing(row)?.email.as_deref()),
            Column::text("section", move |row| listing(row)?.section.as_deref()),
        ]
    }
}

/// The accounts of one season, and the class list.
pub(super) struct People {
    pub players: HashMap<PlayerId, StoredPlayer>,
    pub students: Vec<StoredStudent>,
    positions: HashMap<PlayerId, usize>,
    with_answers: bool,
}

impl People {
    pub(super) fn read(
        database: &Database,
        season: &Season,
        with_answers: bool,
    ) -> Result<Self, StoreError> {
        let mut players = HashMap::new();
        database.each_player(season.id, |player| {
            players.insert(player.id, player);
        })?;
        let students = database.students()?;
        let accounts = students.iter().enumerate().filter_map(|(at, one)| Some((one.account?, at)));
        Ok(Self { players, positions: accounts.collect(), students, with_answers })
    }

    /// Whom the file is for.
    pub(super) fn reader(&self) -> Reader {
        if self.with_answers { Reader::Admin(None) } else { Reader::Public }
    }

    pub(super) fn signup_answer(&self, player: PlayerId) -> Option<String> {
        let answer = self.players.get(&player)?.account.answer()?;
        self.with_answers.then(|| answer.to_string())
    }

    pub(super) fn can_get_marks(&self, player: PlayerId) -> bool {
        self.players.get(&player).is_some_and(|stored| stored.account.facts(player).can_get_marks)
    }

    pub(super) fn name_of(&self, member: &Member) -> Option<String> {
        self.players.get(&member.account?).map(|player| player.name.to_string())
    }

    /// Those who get a mark, in the order of the class list or, with none, of their names.
    pub(super) fn class(&self) -> Vec<(Member, Option<&Student>)> {
        let facts = |id| Some(self.players.get(&id)?.account.facts(id));
        let Some(first) = self.students.first() else {
            let mut players: Vec<&StoredPlayer> = self.players.values().collect();
            players.sort_by_key(|player| &player.name);
            let members =
                players.iter().filter_map(|player| Member::new(None, facts(player.id), None));
            return members.map(|member| (member, None)).collect();
        };
        let mut class = Vec::new();
        for stored in &self.students {
            let listed = Some((stored.key, &stored.history));
            let member = Member::new(listed, stored.account.and_then(facts), first.history.began());
            class.extend(member.map(|member| (member, Some(&stored.student))));
        }
        class
    }

    pub(super) fn is_missing_from_the_list(&self, player: PlayerId) -> bool {
        !self.students.is_empty() && !self.positions.contains_key(&player)
    }

    /// Whether boards and tournaments get the class list's columns.
    pub(super) fn shows_listings(&self) -> bool {
        self.with_answers && !self.students.is_empty()
    }

    pub(super) fn listing(&self, player: PlayerId) -> Option<Listing> {
        let student = self.positions.get(&player).map(|&at| &self.students[at].student);
        self.shows_listings().then(|| Listing::of(student))
    }
}
