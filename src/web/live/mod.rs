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

pub(super) fn routes() -> Router<Arc<Site>> {
    Router::new()
        .route("/live/hall", get(home::hall))
        .route("/live/board", get(home::board))
        .route("/live/odds", get(odds::season))
        .route("/live/odds/working", get(odds::working))
        .route("/live/tournament/{name}", get(wall::tournament))
        .route("/live/tournament/{name}/debrief", get(debrief::tournament))
}

/// Shows the visitor what each route answers with.
#[cfg(test)]
pub(super) fn visit_shapes(visitor: &mut impl ts_rs::TypeVisitor) {
    visitor.visit::<home::HomeShape>();
    visitor.visit::<home::BoardPage>();
    visitor.visit::<odds::Season>();
    visitor.visit::<odds::WorkingShape>();
    visitor.visit::<wall::Wall>();
    visitor.visit::<debrief::DebriefShape>();
}
