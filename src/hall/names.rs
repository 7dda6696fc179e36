//! Changing a name everywhere, and taking one out of everything.
//!
//! A deleted account's name stays in its tournaments, and is free for someone else. Where several
//! accounts have had a name, an admin picks one by typing its id too, as in `Ana.A:12`.

use super::Hall;
use crate::model::{Name, Namesake, PlayerId, Refusal, StudentId};
use crate::store::Change;
use crate::tournament::Entry;

/// Who has asked to be forgotten.
pub(crate) enum Erasable {
    Player(PlayerId),
    /// A student who has no account, and so no name here.
    Student(StudentId),
}

impl Hall {
    /// With no id, it is whoever has the name now or, if nobody has, the latest to be shown by it.
    pub(crate) async fn rename(&self, old: &Name, new: &Name) -> Result<(), Refusal> {
        let (old, picked) = split_id(old);
        let mut players = Vec::new();
        for deleted in self.contests.deleted_entrants(&old).await? {
            if deleted.names.last() == Some(&old) {
                players.push(deleted.id);
            }
        }
        players.extend(self.players.find(&old));
        let id = players.into_iter().rfind(|&id| picked.is_none_or(|picked| picked == id));
        let id = id.ok_or(Refusal::UnknownPlayer)?;

        let gate = self.players.gate(id).await.ok();
        if let Some(gate) = &gate {
            let old = self.players.rename(gate, new).await?;
            self.room.rename(&old, new);
        } else {
            self.players.check_name_is_free(new)?;
            self.writer.write(Change::Rename { id, name: new.clone() }).await?;
        }
        self.contests.apply_rename(id, new);
        Ok(())
    }

    /// Finds the one person whom `typed` can mean, if they can be erased just now.
    pub(crate) async fn find_erasable(&self, typed: &Name) -> Result<Erasable, Refusal> {
        let (name, picked) = split_id(typed);
        let mut namesakes = Vec::new();
        for deleted in self.contests.deleted_entrants(&name).await? {
            namesakes.push(Namesake::Deleted(deleted.id, deleted.tournaments));
        }
        namesakes.extend(self.players.find(&name).map(Namesake::Current));
        namesakes.retain(|namesake| picked.is_none_or(|picked| picked == namesake.id()));
        match &namesakes[..] {
            [] => {
                let id = self.id_of_a_student_with_no_account(typed.as_str());
                id.map(Erasable::Student).ok_or(Refusal::UnknownPlayer)
            }
            [only] => {
                self.check_not_in_play(only.id())?;
                Ok(Erasable::Player(only.id()))
            }
            _ => Err(Refusal::WhichPlayer(name, namesakes)),
        }
    }

    /// Returns the ID of a class-list entry that may be theirs too: one with no account, whose ID
    /// they gave at sign-up. Anyone can type a classmate's ID, so that is for the admin to judge.
    pub(crate) async fn erase(&self, who: Erasable) -> Result<Option<StudentId>, Refusal> {
        let player = match who {
            Erasable::Player(player) => player,
            Erasable::Student(id) => return self.players.erase_student(&id).await.map(|()| None),
        };
        // A deleted account has no gate, and nothing that could change meanwhile.
        let gate = self.players.gate(player).await.ok();
        let answer = self.players.account(player).map(|account| account.signup_answer);
        let _class_list = self.players.hold_class_list().await;
        // This takes them out of a tournament that has not started, which cannot start meanwhile.
        let removal = self.contests.prepare(Entry::Removed { player }).await;
        self.check_not_in_play(player)?;
        self.writer.write(Change::Erase { id: player }).await?;

        removal.apply();
        if let Some(gate) = &gate {
            self.forget(gate).await;
        }
        self.contests.apply_rename(player, &Name::erased(player));
        Ok(self.id_of_a_student_with_no_account(answer.unwrap_or_default().as_str()))
    }

    fn id_of_a_student_with_no_account(&self, text: &str) -> Option<StudentId> {
        StudentId::parse(text).filter(|id| self.players.class_list().without_account(id).is_some())
    }

    /// A running tournament needs its entrants' games and names to work out what comes next.
    fn check_not_in_play(&self, player: PlayerId) -> Result<(), Refusal> {
        match self.contests.running_with(player) {
            Some(title) => Err(Refusal::StillEntered(title)),
            None => Ok(()),
        }
    }
}

fn split_id(typed: &Name) -> (Name, Option<PlayerId>) {
    if let Some((name, id)) = typed.as_str().split_once(':')
        && let Ok(id) = id.parse()
    {
        return (Name::unchecked(name), Some(PlayerId(id)));
    }
    (typed.clone(), None)
}
