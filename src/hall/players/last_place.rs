//! Where a player's web page was, so that a reload or a drop brings it back to the same screen.

use std::sync::Arc;

use super::Players;
use crate::hall::{AttemptResult, Contest, Visit};
use crate::model::{Name, Title};
use crate::tournament::TableView;

/// It is not stored, and a new login starts at the menu.
#[derive(Clone)]
pub(crate) enum LastPlace {
    Menu(Option<Ended>),
    Contest(Arc<Contest>),
    Attempt(Title),
    Watching(Name),
}

/// A result that stays on the screen until the player moves on.
#[derive(Clone)]
pub(crate) enum Ended {
    Casual,
    Table(Box<TableView>),
    Watched(Box<TableView>),
    Attempt(Arc<AttemptResult>),
}

impl Players {
    pub(crate) fn remember_place(&self, visit: &Visit, place: LastPlace) {
        // A guest who has just logged in is gone.
        let _ = self.map.update(visit.id, |player| player.last_place = Some(Box::new(place)));
    }

    pub(crate) fn last_place(&self, visit: &Visit) -> Option<LastPlace> {
        self.map.read(visit.id, |player| player.last_place.as_deref().cloned()).ok()?
    }
}
