//! What `/odds` shows: each game's working, which never changes, and the season's games so far.

use axum::response::Response;
use serde::Serialize;

use super::luck::LuckShape;
use crate::games::{Picture, Probability};
use crate::hall::Hall;
use crate::model::{GameKind, Outcome};
use crate::web::State;

/// In the order of the games, as the workings are.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Season {
    games: Vec<LuckShape>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct WorkingShape {
    steps: Vec<(String, String)>,
    picture: PictureShape,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "snake_case")]
enum PictureShape {
    SearchTree { found_on: Vec<Option<usize>> },
    Curves { curves: Vec<Vec<f32>> },
    Growth { chances: Vec<f32>, rolls: usize },
    Falls { point: u8, falls: Vec<(Vec<i32>, bool)> },
}

pub(super) async fn season(site: State) -> Response {
    let hall = site.services.hall.clone();
    site.cache.season_odds(move || season_so_far(&hall)).await
}

fn season_so_far(hall: &Hall) -> Season {
    let totals = hall.players.totals();
    let games = totals
        .iter()
        .filter_map(|&(game, tally)| Some(LuckShape::new(game, tally, game.best_odds()?)))
        .collect();
    Season { games }
}

pub(super) async fn working(site: State) -> Response {
    let shape = |game: &GameKind| {
        let working = game.working()?;
        Some(WorkingShape { steps: working.steps, picture: working.picture.into() })
    };
    site.cache
        .workings(move || GameKind::WORKSHEET.iter().filter_map(shape).collect::<Vec<_>>())
        .await
}

impl From<Picture> for PictureShape {
    fn from(picture: Picture) -> Self {
        // Half the digits are plenty for a curve.
        let short = |chances: Vec<Probability>| chances.iter().map(|one| one.0 as f32).collect();
        match picture {
            Picture::SearchTree(found_on) => Self::SearchTree { found_on },
            Picture::Curves(curves) => {
                Self::Curves { curves: curves.into_iter().map(short).collect() }
            }
            Picture::Growth { chances, rolls } => Self::Growth { chances: short(chances), rolls },
            Picture::Falls { point, falls } => {
                let falls = falls.into_iter().map(|(dice, end)| (dice, end == Outcome::Won));
                Self::Falls { point, falls: falls.collect() }
            }
        }
    }
}
