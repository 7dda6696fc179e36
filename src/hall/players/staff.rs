//! Who is staff, and whether their password can still be trusted.

use super::Players;
use crate::model::{Name, PlayerId, Refusal};
use crate::store::Change;

impl Players {
    pub(crate) fn is_staff(&self, id: PlayerId) -> bool {
        self.check_staff_rights(id) != Err(Refusal::AdminOnly)
    }

    pub(crate) fn check_staff_rights(&self, id: PlayerId) -> Result<(), Refusal> {
        let rights = self.map.read(id, |player| match &player.account {
            Some(account) if account.is_staff && account.password_was_exposed => {
                Err(Refusal::RightsSuspended)
            }
            Some(account) if account.is_staff => Ok(()),
            _ => Err(Refusal::AdminOnly),
        });
        rights.unwrap_or(Err(Refusal::AdminOnly))
    }

    pub(crate) fn staff(&self) -> Vec<Name> {
        let mut names = Vec::new();
        self.map.read_all(|_, player| {
            if player.account.as_ref().is_some_and(|account| account.is_staff) {
                names.push(player.name.clone());
            }
        });
        names.sort();
        names
    }

    /// It is noted for students too, since one may be made staff later.
    pub(crate) async fn note_exposed_password(&self, id: PlayerId) {
        let Ok(gate) = self.gate(id).await else { return };
        let Ok(mut account) = self.account(id) else { return };
        if !account.password_was_exposed {
            account.password_was_exposed = true;
            // Unlike other changes, this one holds in memory even if the disk refuses it: a failing
            // disk must neither keep a student out nor leave a known password its rights.
            let _ = self.writer.write(Change::Account { id, account: account.clone() }).await;
            let _ = self.apply_account(&gate, account);
        }
    }
}
