//! The admin's commands about homework and excuses. Each is one commit.

use super::Assignment;
use crate::coursework::{Amendment, HomeworkOptions, Official, Sitting};
use crate::hall::{Hall, calendar_now};
use crate::model::{Name, Refusal, Title};
use crate::store::Change;

impl Hall {
    /// Returns it with how many students it is for.
    pub(crate) async fn create_homework(
        &self,
        official: Official,
        name: &Title,
        options: &HomeworkOptions,
    ) -> Result<(Assignment, usize), Refusal> {
        let mut draft = self.draft(official, names_in(name, options), None).await?;
        draft.amendment.add_homework(name, options)?;
        self.commit(&draft, Vec::new()).await?;
        self.as_set(&draft.amendment, name)
    }

    /// `may_end` is asked if the change would end attempts, with how many.
    pub(crate) async fn change_homework(
        &self,
        official: Official,
        name: &Title,
        options: &HomeworkOptions,
        may_end: impl FnOnce(usize) -> Result<(), Refusal>,
    ) -> Result<(Assignment, usize), Refusal> {
        let mut draft = self.draft(official, names_in(name, options), None).await?;
        let ended = draft.amendment.change_homework(name, options)?;
        if ended > 0 {
            may_end(ended)?;
        }
        self.commit(&draft, Vec::new()).await?;
        self.as_set(&draft.amendment, name)
    }

    /// Returns it as it now stands for that student.
    pub(crate) async fn extend_homework(
        &self,
        official: Official,
        name: &Title,
        student: &Name,
        options: &HomeworkOptions,
        may_end: impl FnOnce(usize) -> Result<(), Refusal>,
    ) -> Result<Assignment, Refusal> {
        let player = self.players.find(student)?;
        self.check_would_be_marked(&*self.coursework.homework(name)?, player)?;
        let mut draft = self.draft(official, vec![name.clone()], Some(player)).await?;
        let ended = draft.amendment.extend(name, player, options)?;
        if ended > 0 {
            may_end(ended)?;
        }
        self.commit(&draft, Vec::new()).await?;
        let course = draft.amendment.course();
        let homework = course.homework_named(name)?;
        Ok(self.assignment(homework, course.standing(homework, Some(player), calendar_now())))
    }

    pub(crate) async fn delete_homework(
        &self,
        official: Official,
        name: &Title,
    ) -> Result<(), Refusal> {
        let draft = self.draft(official, Vec::new(), None).await?;
        let id = self.coursework.homework(name)?.id;
        self.commit(&draft, vec![Change::DeleteHomework(id)]).await?;
        self.coursework.homework.write().retain(|one| one.id != id);
        self.room.openings_changed();
        Ok(())
    }

    /// `student` is an account's name, or a student's ID. Returns the item's name.
    pub(crate) async fn excuse(
        &self,
        official: Official,
        name: &Title,
        student: &Name,
        is_excused: bool,
    ) -> Result<Title, Refusal> {
        let mut draft = self.draft(official, vec![name.clone()], None).await?;
        let member = self.players.member_meant(student)?;
        let item = draft.amendment.excuse(name, &member, is_excused)?;
        self.commit(&draft, Vec::new()).await?;
        Ok(item)
    }

    fn as_set(&self, amendment: &Amendment, name: &Title) -> Result<(Assignment, usize), Refusal> {
        let (course, now) = (amendment.course(), calendar_now());
        let homework = course.homework_named(name)?;
        let students = course.audience(Sitting::Homework(homework), amendment.class(), now).len();
        Ok((self.assignment(homework, homework.standing(None, &[], now)), students))
    }
}

/// The homework's own, and that of the item that it is to count for.
fn names_in(name: &Title, options: &HomeworkOptions) -> Vec<Title> {
    let item = options.counts.as_ref().and_then(|counts| counts.item());
    [name].into_iter().chain(item).cloned().collect()
}
