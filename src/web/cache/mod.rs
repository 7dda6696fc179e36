//! Builds what spectators ask for once, and hands the same bytes to all of them.

mod freshness;
#[cfg(test)]
mod tests;

use std::collections::VecDeque;
use std::sync::Arc;

use axum::body::Bytes;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde::Serialize;

use self::freshness::{Source, Stamp};
use crate::hall::{Contest, now};
use crate::model::TournamentId;
use crate::render::json::to_text;

/// Far more than one room looks at together. A view that was dropped is only built again.
const MOST_VIEWS: usize = 64;

/// The JSON of the views that were asked for most recently.
///
/// The list's lock is held only to find a view's slot. Each slot has an async lock of its own, so
/// the readers of one view wait for a single build, and nobody else waits at all.
#[derive(Default)]
pub(super) struct Cache {
    /// The most recently used comes first.
    slots: parking_lot::Mutex<VecDeque<(View, Slot)>>,
}

type Slot = Arc<tokio::sync::Mutex<Option<Built>>>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum View {
    Hall,
    SeasonOdds,
    Workings,
    Wall(Option<TournamentId>),
    Debrief(Option<TournamentId>),
    Api(Option<TournamentId>),
}

struct Built {
    body: Bytes,
    stamp: Stamp,
}

impl Cache {
    pub(super) async fn hall<T: Serialize>(
        &self,
        copy: impl FnOnce() -> T + Send + 'static,
    ) -> Response {
        self.get(View::Hall, || Source::ALWAYS_CHANGING, copy).await
    }

    pub(super) async fn season_odds<T: Serialize>(
        &self,
        copy: impl FnOnce() -> T + Send + 'static,
    ) -> Response {
        self.get(View::SeasonOdds, || Source::ALWAYS_CHANGING, copy).await
    }

    pub(super) async fn workings<T: Serialize>(
        &self,
        copy: impl FnOnce() -> T + Send + 'static,
    ) -> Response {
        self.get(View::Workings, || Source::NEVER_CHANGING, copy).await
    }

    pub(super) async fn debrief<T: Serialize>(
        &self,
        contest: &Arc<Contest>,
        copy: impl FnOnce(&Contest) -> T + Send + 'static,
    ) -> Response {
        self.of_contest(View::Debrief(contest.id()), contest, copy).await
    }

    pub(super) async fn wall<T: Serialize>(
        &self,
        contest: &Arc<Contest>,
        copy: impl FnOnce(&Contest) -> T + Send + 'static,
    ) -> Response {
        self.of_contest(View::Wall(contest.id()), contest, copy).await
    }

    pub(super) async fn api<T: Serialize>(
        &self,
        contest: &Arc<Contest>,
        copy: impl FnOnce(&Contest) -> T + Send + 'static,
    ) -> Response {
        self.of_contest(View::Api(contest.id()), contest, copy).await
    }

    async fn of_contest<T: Serialize>(
        &self,
        view: View,
        contest: &Arc<Contest>,
        copy: impl FnOnce(&Contest) -> T + Send + 'static,
    ) -> Response {
        let source = || Source { version: contest.version(), is_ticking: contest.is_ticking() };
        let contest = contest.clone();
        self.get(view, source, move || copy(&contest)).await
    }

    /// `copy` takes what the view shows out of the hall. Its locks are free again by the time that
    /// the JSON is written.
    async fn get<T: Serialize>(
        &self,
        view: View,
        source: impl FnOnce() -> Source,
        copy: impl FnOnce() -> T + Send + 'static,
    ) -> Response {
        // Read before the wait, so that all who queue behind a build can be content with it.
        let source = source();
        let mut slot = self.slot(view).lock_owned().await;
        if let Some(built) = slot.as_ref()
            && built.stamp.is_fresh(view, source, now())
        {
            return json_response(built.body.clone());
        }
        // The thread owns the slot, so its work is kept even if this reader hangs up.
        let build = tokio::task::spawn_blocking(move || {
            let began = now();
            let body = Bytes::from(to_text(&copy()));
            let stamp = Stamp { version: source.version, began, took: now() - began };
            *slot = Some(Built { body: body.clone(), stamp });
            body
        });
        match build.await {
            Ok(body) => json_response(body),
            Err(_) => StatusCode::INTERNAL_SERVER_ERROR.into_response(),
        }
    }

    fn slot(&self, view: View) -> Slot {
        let mut slots = self.slots.lock();
        let position = slots.iter().position(|(held, _)| *held == view);
        let found = position.and_then(|position| slots.remove(position));
        let slot = found.map(|(_, slot)| slot).unwrap_or_default();
        slots.push_front((view, slot.clone()));
        slots.truncate(MOST_VIEWS);
        slot
    }
}

fn json_response(body: Bytes) -> Response {
    ([(header::CONTENT_TYPE, "application/json")], body).into_response()
}
