//! What the pages poll for. These routes serve the built-in scripts only, and may change.

mod bracket;
mod debrief;
mod home;
mod luck;
mod odds;
mod wall;

use std::sync::Arc;

use axum::Router;
use axum::routing::get;

use super::Site;

/// A word from a fixed list, such as a game's or a state's.
type Word = &'static str;

pub(super) fn routes() -> Router<Arc<Site>> {
    Router::new()
        .route("/live/hall", get(home::hall))
        .route("/live/board", get(home::board))
        .route("/live/odds", get(odds::season))
        .route("/live/odds/working", get(odds::working))
        .route("/live/tournament/{name}", get(wall::tournament))
        .route("/live/tournament/{name}/debrief", get(debrief::tournament))
}
