//! Seasons: each has its own records, boards and banks.

use tokio::sync::{RwLockReadGuard, RwLockWriteGuard};

use super::{Boards, Players};
use crate::hall::calendar_now;
use crate::model::{Notice, Record, Refusal, SeasonId, Title};
use crate::store::{Change, Season};

impl Players {
    pub(crate) fn season(&self) -> Season {
        let seasons = self.seasons.read();
        seasons[seasons.len() - 1].clone()
    }

    pub(crate) fn season_id(&self) -> SeasonId {
        let seasons = self.seasons.read();
        seasons[seasons.len() - 1].id
    }

    pub(crate) fn check_season_is_new(&self, name: &Title) -> Result<(), Refusal> {
        let is_taken = self.seasons.read().iter().any(|season| season.name == *name);
        if is_taken { Err(Refusal::TitleTaken) } else { Ok(()) }
    }

    /// No season starts while this is held.
    pub(in crate::hall) async fn hold_season(&self) -> RwLockReadGuard<'_, ()> {
        self.season_gate.read().await
    }

    /// Waits for every change that is under way, and holds up new ones.
    pub(in crate::hall) async fn hold_everyone(&self) -> RwLockWriteGuard<'_, ()> {
        self.season_gate.write().await
    }

    /// Fresh boards and banks for everyone. Open casual games are void.
    pub(in crate::hall) async fn start_season(
        &self,
        _everyone: &RwLockWriteGuard<'_, ()>,
        name: Title,
    ) -> Result<(), Refusal> {
        self.check_season_is_new(&name)?;
        let id = SeasonId(self.season().id.0 + 1);
        let bank = self.config.accounts.starting_bank;
        let change = Change::Season { id, name: name.clone(), bank, at: calendar_now() };
        self.writer.write(change).await?;

        self.seasons.write().push(Season { id, name: name.clone() });
        let mut boards = self.boards.write();
        *boards = Boards::new(Vec::new());
        self.news.clear();
        self.map.update_all(|player| {
            player.record = Record::new(bank);
            player.lost_while_away = false;
            let game_voided = player.casual.take().is_some();
            if let Some(mailbox) = &player.mailbox {
                mailbox.send(Notice::NewSeason { name: name.clone(), game_voided });
            }
        });
        Ok(())
    }
}
