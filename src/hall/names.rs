//! Changing a name everywhere, and taking one out of everything.

use super::Hall;
use crate::model::{Name, PlayerId, Refusal, StudentId};
use crate::store::Change;
use crate::tournament::Entry;

impl Hall {
    /// A deleted account's name stays in its tournaments, so that can be changed too.
    pub(crate) async fn rename(&self, old: &Name, new: &Name) -> Result<(), Refusal> {
        let Ok(gate) = self.players.gate_of(old).await else {
            return self.rename_deleted(old, new).await;
        };
        let old = self.players.rename(&gate, new).await?;
        self.room.rename(&old, new);
        self.contests.apply_rename(gate.id, new).await;
        Ok(())
    }

    async fn rename_deleted(&self, old: &Name, new: &Name) -> Result<(), Refusal> {
        let latest = self.contests.deleted_entrants(old).await?.into_iter().max();
        let id = latest.ok_or(Refusal::UnknownPlayer)?;
        self.players.check_name_is_free(new)?;
        self.writer.write(Change::Rename { id, name: new.clone() }).await?;
        self.contests.apply_rename(id, new).await;
        Ok(())
    }

    /// Refuses as [`Hall::erase`] would, and changes nothing.
    pub(crate) async fn check_erase(&self, name: &Name) -> Result<(), Refusal> {
        let mut players = self.contests.deleted_entrants(name).await?;
        players.extend(self.players.find(name));
        let is_a_students_id = StudentId::parse(name.as_str())
            .is_some_and(|id| self.players.student_without_account(&id).is_some());
        if players.is_empty() && !is_a_students_id {
            return Err(Refusal::UnknownPlayer);
        }
        self.check_none_is_in_play(&players)
    }

    /// Erases the account of that name, and any deleted ones that had it. A student who has no
    /// account, and so no name, is erased by their ID.
    pub(crate) async fn erase(&self, name: &Name) -> Result<(), Refusal> {
        let mut players = self.contests.deleted_entrants(name).await?;
        let gate = self.players.gate_of(name).await.ok();
        players.extend(gate.as_ref().map(|gate| gate.id));
        let Some(&latest) = players.last() else {
            let id = StudentId::parse(name.as_str()).ok_or(Refusal::UnknownPlayer)?;
            return self.players.erase_student(&id).await;
        };

        let _class_list = self.players.hold_class_list().await;
        // This takes them out of a tournament that has not started, which cannot start meanwhile.
        let removal = self.contests.prepare(Entry::Removed { player: latest }).await;
        self.check_none_is_in_play(&players)?;
        let changes = players.iter().map(|&id| Change::Erase { id });
        self.writer.write(Change::Together(changes.collect())).await?;

        removal.apply();
        if let Some(gate) = &gate {
            self.forget(gate).await;
        }
        for player in players {
            self.contests.apply_rename(player, &Name::erased(player)).await;
        }
        Ok(())
    }

    /// A running tournament needs its entrants' games and names to work out what comes next.
    fn check_none_is_in_play(&self, players: &[PlayerId]) -> Result<(), Refusal> {
        match players.iter().find_map(|&player| self.contests.running_with(player)) {
            Some(title) => Err(Refusal::StillEntered(title)),
            None => Ok(()),
        }
    }
}
