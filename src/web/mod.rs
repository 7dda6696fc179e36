//! The web pages, the JSON API and play over a WebSocket. Only `/play` changes anything.

mod admission;
mod api;
mod cache;
mod connections;
mod live;
mod pages;
mod play;
mod problem;

use std::sync::Arc;

use axum::Router;
use axum::http::{HeaderValue, StatusCode, header};
use axum::middleware::{from_fn, map_response};
use axum::response::Response;
use axum::routing::get;
pub(crate) use connections::serve;

use self::cache::Cache;
use self::problem::Problem;
use crate::hall::Contest;
use crate::model::Title;
use crate::net::Services;

const CONTENT_SECURITY_POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; \
    img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

struct Site {
    services: Arc<Services>,
    cache: Cache,
    qr_code: String,
}

type State = axum::extract::State<Arc<Site>>;

fn router(services: Arc<Services>) -> Router {
    let qr_code = pages::qr_code(&services.addresses.play_url().unwrap_or_default());
    Router::new()
        .route("/", get(pages::home))
        .route("/tournament/{name}", get(pages::projector))
        .merge(play::routes())
        .route("/assets/{name}", get(pages::asset))
        .route("/live/hall", get(live::hall))
        .route("/live/tournament/{name}", get(live::tournament))
        .route("/api/leaderboard", get(api::leaderboard))
        .route("/api/tournaments", get(api::tournaments))
        .route("/api/tournaments/{name}", get(api::tournament))
        .route("/metrics", get(api::metrics))
        .route("/healthz", get(api::health))
        .fallback(pages::not_found)
        .layer(from_fn(problem::explain_api_failures))
        .layer(map_response(async |mut response: Response| {
            for (name, value) in [
                (header::CONTENT_SECURITY_POLICY, CONTENT_SECURITY_POLICY),
                (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
                (header::CACHE_CONTROL, "no-store"),
            ] {
                // A route may have set its own.
                response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
            }
            response
        }))
        .with_state(Arc::new(Site { services, cache: Cache::default(), qr_code }))
}

impl Site {
    async fn tournament(&self, name: &str) -> Result<Arc<Contest>, Problem> {
        let message = || "No tournament has that name.".to_owned();
        let found = self.services.hall.contests.find(&Title::unchecked(name));
        found.map_err(|refusal| Problem::new(StatusCode::NOT_FOUND, (&refusal).into(), message()))
    }
}
