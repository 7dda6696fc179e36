//! A student's marks, and what follows from them: excuses, and who may sit a make-up.

use std::collections::HashSet;

use super::Hall;
use crate::marking::{Candidate, Choice, Status};
use crate::model::{Counts, Name, PlayerId, Refusal, StudentId, Title};
use crate::tournament::{Entry, Settings};

#[derive(Debug)]
pub(crate) struct Marks {
    pub name: Name,
    pub items: Vec<(Title, Status)>,
}

impl Hall {
    pub(crate) async fn marks(&self, name: &Name) -> Result<Marks, Refusal> {
        let player = self.players.find(name)?;
        let who = self.players.candidate(player);
        let is_marked = self.players.is_marked(player);
        let sittings = self.contests.sittings(None).await?;
        let items = Choice::default().items(&sittings).into_iter().filter(|_| is_marked);
        Ok(Marks {
            name: self.players.name_of(player)?,
            items: items.map(|item| (item.name.clone(), item.status(who))).collect(),
        })
    }

    /// `typed` is an account's name, or a student's ID. Returns the item's name.
    pub(crate) async fn excuse(
        &self,
        title: &Title,
        typed: &Name,
        is_excused: bool,
    ) -> Result<Title, Refusal> {
        let gate = self.players.gate_of(typed).await;
        // With the gate, this keeps the account and the student from going before the commit.
        let _class_list = self.players.hold_class_list().await;
        let who = match &gate {
            Ok(gate) => self.players.candidate(gate.id),
            Err(_) => {
                let class_list = self.players.class_list();
                let stored =
                    StudentId::parse(typed.as_str()).and_then(|id| class_list.with_id(&id));
                let stored = stored.ok_or(Refusal::UnknownPlayer)?;
                Candidate { student: Some(stored.key), account: stored.account }
            }
        };
        self.contests.excuse(title, who, is_excused).await
    }

    pub(crate) async fn admit(&self, title: &Title, name: &Name) -> Result<(), Refusal> {
        let gate = self.players.gate_of(name).await?;
        let contest = self.contests.find(title).await?;
        if contest.is_marked() {
            self.players.check_is_on_the_list(gate.id)?;
        }
        contest.record_for_all(Entry::Admitted { player: gate.id }).await?;
        self.room.openings_changed();
        Ok(())
    }

    /// Those who get a mark, and whom a sitting with these settings is for.
    pub(crate) async fn audience(&self, settings: &Settings) -> Result<Vec<Candidate>, Refusal> {
        let mut audience = self.players.candidates(settings.section.as_ref());
        if let Counts::MakeUp(item) = &settings.counts {
            let sittings = self.contests.sittings(Some(item.clone())).await?;
            let items = Choice::default().items(&sittings);
            audience.retain(|&who| items.iter().any(|item| item.may_be_made_up_by(who)));
            let now_sitting = self.contests.now_sitting(item);
            audience.retain(|who| !who.account.is_some_and(|id| now_sitting.contains(&id)));
        }
        Ok(audience)
    }

    /// Works out again whom each make-up admits. Every menu asks, and cannot wait for the disk.
    pub(crate) async fn review_make_ups(&self) {
        for contest in self.contests.make_ups() {
            if let Ok(audience) = self.audience(&contest.summary().settings).await {
                contest.open_make_up_to(accounts_of(&audience));
                self.room.openings_changed();
            }
        }
    }
}

pub(super) fn accounts_of(audience: &[Candidate]) -> HashSet<PlayerId> {
    audience.iter().filter_map(|who| who.account).collect()
}
