//! The cache's rules: what is stale, who waits for whom, and how much is kept.

use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::mpsc;
use std::time::{Duration, Instant};

use futures_util::future::join_all;

use super::freshness::REFRESH;
use super::*;

const STILL: Source = Source { version: 1, is_ticking: false };

fn api_of(id: u32) -> View {
    View::Api(Some(TournamentId(id.into())))
}

/// A cache whose every view is the number of the build that made it.
#[derive(Default)]
struct Counting {
    cache: Cache,
    builds: Arc<AtomicU32>,
}

impl Counting {
    async fn get(&self, view: View, source: Source) -> u32 {
        let builds = self.builds.clone();
        let copy = move || builds.fetch_add(1, Ordering::SeqCst) + 1;
        number_in(self.cache.get(view, || source, copy).await).await
    }
}

async fn number_in(response: Response) -> u32 {
    let body = axum::body::to_bytes(response.into_body(), usize::MAX).await.unwrap();
    serde_json::from_slice(&body).unwrap()
}

#[test]
fn each_view_goes_stale_by_its_own_rule() {
    let wall = View::Wall(None);
    let api = View::Api(None);
    let changed = Source { version: 2, ..STILL };
    let ticking = Source { is_ticking: true, ..STILL };
    let busy = Source { version: 2, is_ticking: true };
    for (why, view, source, took_ms, age_ms, is_fresh) in [
        ("nothing has happened", wall, STILL, 1, 3_600_000, true),
        ("nothing has happened", api, STILL, 1, 3_600_000, true),
        ("a page can wait for the refresh", wall, changed, 1, 249, true),
        ("the refresh has come", wall, changed, 1, 250, false),
        ("a program sees a change at once", api, changed, 1, 0, false),
        ("a program sees a move at once", api, busy, 1, 10, false),
        ("the clock has hardly moved", api, ticking, 1, 249, true),
        ("the clock has moved", api, ticking, 1, 250, false),
        ("the clock has moved", wall, ticking, 1, 250, false),
        ("a costly view rests during a round", api, busy, 100, 999, true),
        ("a costly view rests during a round", wall, busy, 100, 999, true),
        ("it has rested", api, busy, 100, 1000, false),
        ("no move is waiting", api, changed, 100, 1, false),
    ] {
        let began = Instant::now();
        let stamp = Stamp { version: 1, began, took: Duration::from_millis(took_ms) };
        let later = began + Duration::from_millis(age_ms);
        assert_eq!(stamp.is_fresh(view, source, later), is_fresh, "{view:?}: {why}");
    }
}

#[tokio::test(start_paused = true)]
async fn five_hundred_readers_share_one_build_for_each_change() {
    let counting = Counting::default();
    for version in [1, 2] {
        let source = Source { version, is_ticking: false };
        let seen = join_all((0..500).map(|_| counting.get(api_of(1), source))).await;
        assert_eq!(seen, [version as u32; 500]);
    }
}

#[tokio::test(start_paused = true)]
async fn the_hall_is_built_once_for_each_refresh() {
    let counting = Counting::default();
    for build in [1, 2] {
        assert_eq!(counting.get(View::Hall, Source::ALWAYS_CHANGING).await, build);
        tokio::time::advance(REFRESH / 2).await;
        assert_eq!(counting.get(View::Hall, Source::ALWAYS_CHANGING).await, build);
        tokio::time::advance(REFRESH / 2).await;
    }
}

#[tokio::test]
async fn a_slow_build_holds_up_no_other_view_and_outlives_its_reader() {
    let counting = Counting::default();
    let (release, released) = mpsc::channel();
    let (begin, begun) = tokio::sync::oneshot::channel();
    let slow_copy = move || {
        begin.send(()).unwrap();
        released.recv().unwrap()
    };
    tokio::select! {
        _ = counting.cache.get(api_of(1), || STILL, slow_copy) => panic!("it was not released"),
        _ = begun => {}
    }
    assert_eq!(counting.get(api_of(2), STILL).await, 1);
    release.send(77).unwrap();
    assert_eq!(counting.get(api_of(1), STILL).await, 77);
}

#[tokio::test]
async fn reading_old_tournaments_drops_the_views_that_nobody_watches() {
    let counting = Counting::default();
    for id in 0..1000 {
        assert_eq!(counting.get(View::Wall(None), STILL).await, 1);
        counting.get(api_of(id), STILL).await;
    }
    assert_eq!(counting.cache.slots.lock().len(), MOST_VIEWS);
    assert_eq!(counting.get(api_of(999), STILL).await, 1001);
    assert_eq!(counting.get(api_of(0), STILL).await, 1002);
}
