//! What the command line asks of a server that will not fit in a line. This is not a public interface.

use serde::{Deserialize, Serialize};

use super::{Answer, Confirmation, RosterRequest};
use crate::hall::Hall;

#[derive(Serialize, Deserialize)]
pub(crate) enum ConsoleRequest {
    Roster(RosterRequest),
    AddGame { name: String, source: String },
    RemoveGame(String),
}

impl ConsoleRequest {
    /// For the log: the command, and what may be said of its arguments.
    pub(super) fn summary(&self) -> (&'static str, Option<String>) {
        match self {
            Self::Roster(_) => ("roster", None),
            Self::AddGame { name, .. } => ("game add", Some(name.clone())),
            Self::RemoveGame(name) => ("game remove", Some(name.clone())),
        }
    }

    pub(super) async fn carry_out(self, hall: &Hall) -> Answer {
        let done = match self {
            Self::Roster(request) => return request.carry_out(hall).await,
            Self::AddGame { name, source } => {
                Confirmation::GameAdded(hall.scripts.add(name, source).await?)
            }
            Self::RemoveGame(name) => Confirmation::GameRemoved(hall.scripts.remove(&name).await?),
        };
        hall.room.openings_changed();
        Ok(done.into())
    }
}
