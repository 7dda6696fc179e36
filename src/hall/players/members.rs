//! Who gets a mark, as the course wants them, and who may take part in marked work.

use super::Players;
use super::class_list::ClassList;
use crate::coursework::Member;
use crate::hall::calendar_now;
use crate::model::{Name, PlayerId, Refusal, StudentId};
use crate::store::{Change, StoredStudent};
use crate::tournament::Role;

impl Players {
    pub(in crate::hall) fn role(&self, id: PlayerId) -> Role {
        let class_list = self.class_list();
        let is_enrolled =
            class_list.of_account(id).is_some_and(|stored| !stored.history.has_withdrawn());
        if self.is_staff(id) {
            Role::Staff
        } else if class_list.is_empty() || is_enrolled {
            Role::Student
        } else {
            Role::Outsider
        }
    }

    /// For an account that is about to be let into marked work.
    pub(in crate::hall) fn check_is_on_the_list(&self, id: PlayerId) -> Result<(), Refusal> {
        if self.role(id) == Role::Outsider { Err(Refusal::NotOnTheList) } else { Ok(()) }
    }

    /// The gradebook's rows.
    pub(in crate::hall) fn class(&self) -> Vec<Member> {
        let class_list = self.class_list();
        let listed = class_list
            .students()
            .map(|stored| self.member_of(&class_list, Some(stored), stored.account));
        let mut class: Vec<Member> = listed.flatten().collect();
        if class_list.is_empty() {
            self.map.read_all(|id, player| {
                class.extend(
                    player
                        .account
                        .as_ref()
                        .and_then(|account| Member::new(None, Some(account.facts(id)), None)),
                );
            });
        }
        class
    }

    /// `None` if the account gets no mark.
    pub(in crate::hall) fn member(&self, id: PlayerId) -> Option<Member> {
        let class_list = self.class_list();
        self.member_of(&class_list, class_list.of_account(id), Some(id))
    }

    /// `typed` is an account's name, or a student's ID.
    pub(in crate::hall) fn member_meant(&self, typed: &Name) -> Result<Member, Refusal> {
        let member = match self.find(typed) {
            Ok(id) => self.member(id),
            Err(_) => {
                let stored = self.student_meant(typed)?;
                self.member_of(&self.class_list(), Some(&stored), stored.account)
            }
        };
        member.ok_or(Refusal::GetsNoMark)
    }

    /// For admins: the account's name or, with none, the student's own.
    pub(in crate::hall) fn label(&self, member: &Member) -> String {
        let real_name =
            || Some(self.class_list().get(member.student?)?.student.full_name().to_owned());
        let account_name = member.account.and_then(|id| self.name_of(id).ok());
        account_name.map(|name| name.to_string()).or_else(real_name).unwrap_or_default()
    }

    /// A student who has withdrawn keeps their records, and owes nothing new.
    pub(crate) async fn set_withdrawn(
        &self,
        typed: &Name,
        has_withdrawn: bool,
    ) -> Result<(), Refusal> {
        let _season = self.hold_season().await;
        let _class_list = self.hold_class_list().await;
        let mut stored = self.student_meant(typed)?;
        stored.history.note(calendar_now(), (!has_withdrawn).then(|| stored.student.sections()));
        self.writer.write(Change::Student(stored.clone())).await?;
        self.class_list.write().put(stored);
        Ok(())
    }

    fn student_meant(&self, typed: &Name) -> Result<StoredStudent, Refusal> {
        let class_list = self.class_list();
        let stored = match self.find(typed) {
            Ok(account) => class_list.of_account(account).ok_or(Refusal::GetsNoMark),
            Err(unknown) => StudentId::parse(typed.as_str())
                .and_then(|id| class_list.with_id(&id))
                .ok_or(unknown),
        };
        stored.cloned()
    }

    fn member_of(
        &self,
        class_list: &ClassList,
        stored: Option<&StoredStudent>,
        account: Option<PlayerId>,
    ) -> Option<Member> {
        let facts = account.and_then(|id| {
            self.map.read(id, |player| Some(player.account.as_ref()?.facts(id))).ok()?
        });
        let list_began = class_list.students().next().and_then(|first| first.history.began());
        Member::new(stored.map(|stored| (stored.key, &stored.history)), facts, list_began)
    }
}
