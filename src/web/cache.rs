//! Builds what spectators ask for once, and hands the same bytes to all of them.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use axum::body::Bytes;
use axum::http::header;
use axum::response::{IntoResponse, Response};
use parking_lot::Mutex;
use serde::Serialize;

use crate::hall::Contest;
use crate::model::TournamentId;

/// Pages ask twice a second, so a change is on the wall within a second.
const REFRESH: Duration = Duration::from_millis(250);

#[derive(Default)]
pub(super) struct Cache(Mutex<HashMap<Key, Built>>);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Key {
    Hall,
    Projector(Option<TournamentId>),
    Api(Option<TournamentId>),
}

struct Built {
    body: Bytes,
    at: Instant,
    took: Duration,
    version: u64,
}

impl Cache {
    pub(super) fn hall<T: Serialize>(&self, build: impl FnOnce() -> T) -> Response {
        self.get(Key::Hall, 0, |built| built.at.elapsed() >= REFRESH, build)
    }

    /// However fast the moves come, a projector's view is built at most once per refresh.
    pub(super) fn projector<T: Serialize>(
        &self,
        contest: &Contest,
        build: impl FnOnce() -> T,
    ) -> Response {
        let (version, is_ticking) = (contest.version(), contest.is_ticking());
        let is_stale = |built: &Built| {
            built.at.elapsed() >= REFRESH && (is_ticking || built.version != version)
        };
        self.get(Key::Projector(contest.id()), version, is_stale, build)
    }

    /// The API shows a change at once, except that a large view, which moves have to wait for, is
    /// kept long enough that building it takes a small share of a running round.
    pub(super) fn api<T: Serialize>(
        &self,
        contest: &Contest,
        build: impl FnOnce() -> T,
    ) -> Response {
        let (version, is_ticking) = (contest.version(), contest.is_ticking());
        let is_stale = |built: &Built| {
            let (age, has_changed) = (built.at.elapsed(), built.version != version);
            if is_ticking {
                age >= 10 * built.took && (has_changed || age >= REFRESH)
            } else {
                has_changed
            }
        };
        self.get(Key::Api(contest.id()), version, is_stale, build)
    }

    fn get<T: Serialize>(
        &self,
        key: Key,
        version: u64,
        is_stale: impl Fn(&Built) -> bool,
        build: impl FnOnce() -> T,
    ) -> Response {
        let mut cache = self.0.lock();
        let fresh =
            cache.get(&key).filter(|built| !is_stale(built)).map(|built| built.body.clone());
        let body = fresh.unwrap_or_else(|| {
            let at = Instant::now();
            let body = Bytes::from(crate::render::json::to_text(&build()));
            cache.insert(key, Built { body: body.clone(), at, took: at.elapsed(), version });
            body
        });
        ([(header::CONTENT_TYPE, "application/json")], body).into_response()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn five_hundred_readers_share_one_build_for_each_change() {
        let (cache, mut builds) = (Cache::default(), 0);
        for version in [1, 2] {
            for _ in 0..500 {
                cache.get(
                    Key::Hall,
                    version,
                    |built| built.version != version,
                    || {
                        builds += 1;
                        builds
                    },
                );
            }
        }
        assert_eq!(builds, 2);
    }
}
