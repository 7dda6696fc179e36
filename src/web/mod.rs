//! The web pages, the JSON API and play over a WebSocket. Only `/play` changes anything.

mod admission;
mod api;
mod assets;
mod cache;
mod connections;
mod handout;
mod live;
mod pages;
mod play;
mod problem;
mod qr_codes;
#[cfg(test)]
mod shapes;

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
use crate::model::{Reader, Refusal, Title};
use crate::net::Services;

const CONTENT_SECURITY_POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; \
    img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

struct Site {
    services: Arc<Services>,
    cache: Cache,
    page_version: u64,
}

type State = axum::extract::State<Arc<Site>>;

fn router(services: Arc<Services>) -> Router {
    let page_version = pages::page_version(&services);
    Router::new()
        .route("/", get(pages::home))
        .route("/odds", get(pages::odds))
        .route("/homework/{name}", get(handout::handout))
        .route("/homework/{name}/{file}", get(handout::download))
        .route("/tournament/{name}", get(pages::wall))
        .route("/tournament/{name}/debrief", get(pages::debrief))
        .route("/tournament/{name}/join.svg", get(qr_codes::join_code))
        .route("/tournament/{name}/results.svg", get(qr_codes::results_code))
        .merge(play::routes())
        .route("/assets/qr.svg", get(qr_codes::play_code))
        .route("/assets/{*name}", get(pages::asset))
        .merge(live::routes())
        .route("/api/leaderboard", get(api::leaderboard))
        .route("/api/tournaments", get(api::tournaments))
        .route("/api/tournaments/{name}", get(api::tournament))
        .route("/metrics", get(api::metrics))
        .route("/healthz", get(api::health))
        .fallback(pages::not_found)
        .layer(from_fn(problem::explain_api_failures))
        .layer(map_response(move |mut response: Response| async move {
            response.headers_mut().insert("gamehall-page-version", page_version.into());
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
        .with_state(Arc::new(Site { services, cache: Cache::default(), page_version }))
}

impl Site {
    /// The address to give to classmates for one of our paths.
    fn url_of(&self, path: &str) -> String {
        format!("{}{path}", self.services.addresses.url.as_deref().unwrap_or_default())
    }

    async fn tournament(&self, name: &str) -> Result<Arc<Contest>, Problem> {
        let found =
            self.services.hall.contests.find_for(Reader::Public, &Title::unchecked(name)).await;
        found.map_err(|refusal| {
            let (status, message) = match refusal {
                Refusal::UnknownTournament => {
                    (StatusCode::NOT_FOUND, "No tournament has that name.")
                }
                _ => (StatusCode::SERVICE_UNAVAILABLE, "The tournament cannot be read just now."),
            };
            Problem::new(status, (&refusal).into(), message)
        })
    }
}
