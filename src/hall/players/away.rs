//! Games that players dropped out of. Each waits a while, and then counts as a loss.

use tokio_util::sync::CancellationToken;

use super::{Casual, Gate, Players};
use crate::hall::now;
use crate::model::{Outcome, PlayerId};

impl Players {
    pub(in crate::hall) async fn expire_games(&self, stopping: &CancellationToken) {
        for id in self.overdue() {
            let gate = self.gate(id).await;
            // A game that a stop cuts off is void, and a failing disk may yet recover.
            if stopping.is_cancelled() || !self.writer.is_healthy() {
                return;
            }
            match gate {
                Ok(gate) => self.expire_game(&gate).await,
                Err(_deleted) => {
                    self.away.lock().remove(&id);
                }
            }
        }
    }

    /// Counts the player's game as a loss, if they have been away from it too long.
    pub(super) async fn expire_game(&self, gate: &Gate<'_>) {
        let since = self.away.lock().get(&gate.id).copied();
        if since.is_none_or(|since| now() - since < self.config.limits.resume) {
            return;
        }
        let casual = self.map.update(gate.id, |player| player.casual.take());
        // A sitting just ends: no dice are dealt before the point, so there is no loss to dodge.
        if let Ok(Some(Casual::Game(game))) = casual {
            if self.settle(gate, &game, Outcome::Lost, None).await.is_err() {
                // The game is put back, to be counted when the disk works again.
                let _ = self.map.update(gate.id, |player| player.casual = Some(Casual::Game(game)));
                return;
            }
            let _ = self.map.update(gate.id, |player| player.lost_while_away = true);
        }
        self.away.lock().remove(&gate.id);
    }

    fn overdue(&self) -> Vec<PlayerId> {
        let away = self.away.lock();
        let overdue = away.iter().filter(|&(_, &since)| now() - since >= self.config.limits.resume);
        overdue.map(|(&id, _)| id).collect()
    }
}
