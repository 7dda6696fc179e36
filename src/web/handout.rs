//! A piece of homework's page, with its starters and scripts. It holds nothing about any student.

use askama::Template;
use axum::extract::Path;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use strum::VariantArray;

use super::State;
use super::pages::{Masthead, masthead, missing, page};
use crate::games::{FormulaDraws, Game, Move, Opponent, Shape, Turn, Value};
use crate::hall::Assignment;
use crate::model::{Field, GameKind, Language, Name, Title};
use crate::render::games::{Texts, texts};

const NO_SUCH_HOMEWORK: &str = "No homework has that name.";

#[derive(Template)]
#[template(path = "handout.html")]
struct Handout<'a> {
    hall: Masthead<'a>,
    work: Assignment,
    scoring: &'static str,
    games: Vec<Example>,
    /// What follows `--game`.
    practice: String,
}

/// One game, with a question from a deal that is no student's.
struct Example {
    kind: GameKind,
    texts: Texts,
    turn: Turn,
    best: Move,
}

impl Example {
    fn of(kind: GameKind) -> Option<Self> {
        let game = Game::open(
            kind,
            FormulaDraws::new("handout", 1, &Name::unchecked("handout")),
            Opponent::House,
            &mut Vec::new(),
        )?;
        Some(Self { kind, texts: texts(kind), turn: game.turn()?, best: game.best_move()? })
    }

    /// Each part of the line: its name, what it is, and its value in the example.
    fn parts(&self) -> Vec<(String, String, String)> {
        let part = |(field, value): (Field, Value)| match (field.shape, &value) {
            (Shape::List, Value::List(numbers)) => (
                field.name.to_string(),
                "a length, then that many numbers".into(),
                format!("{} {value}", numbers.len()),
            ),
            (Shape::ListOf(length), _) => {
                (field.name.to_string(), format!("{length} numbers"), value.to_string())
            }
            _ => (field.name.to_string(), "a number".into(), value.to_string()),
        };
        self.turn.fields_in_the_line().map(part).collect()
    }
}

pub(super) async fn handout(site: State, Path(name): Path<String>) -> Response {
    let hall = &site.services.hall;
    let Ok(work) = hall.assignment_for_anyone(&Title::unchecked(&name)) else {
        return missing(&site, NO_SUCH_HOMEWORK);
    };
    let mut kinds = work.plan.games.clone();
    kinds.sort_by_key(|kind| kind.name());
    kinds.dedup();
    let by_file =
        |kind: &GameKind| format!("{kind}{}", if kind.script().is_some() { ".lua" } else { "" });
    let practice = kinds.iter().map(by_file).collect::<Vec<_>>().join(",");
    let Ok(games) =
        hall.scripts.solver.run(move || kinds.into_iter().filter_map(Example::of).collect()).await
    else {
        return StatusCode::SERVICE_UNAVAILABLE.into_response();
    };
    page(
        StatusCode::OK,
        &Handout {
            hall: masthead(&site),
            scoring: crate::render::scoring(&work),
            work,
            games,
            practice,
        },
    )
}

pub(super) async fn download(site: State, Path((name, file)): Path<(String, String)>) -> Response {
    let hall = &site.services.hall;
    let Ok(work) = hall.assignment_for_anyone(&Title::unchecked(&name)) else {
        return missing(&site, NO_SUCH_HOMEWORK);
    };
    let games = work.plan.games;
    let text = match Language::VARIANTS.iter().find(|language| language.file_name() == file) {
        Some(language) => hall.scripts.solver.run(move || language.starter(&games)).await.ok(),
        None => games
            .iter()
            .filter_map(|game| game.script())
            .find(|script| format!("{}.lua", script.name) == file)
            .map(|script| script.source.clone()),
    };
    let headers = [
        (header::CONTENT_TYPE, "text/plain; charset=utf-8"),
        (header::CONTENT_DISPOSITION, "attachment"),
    ];
    text.map_or_else(
        || missing(&site, "There is no such file."),
        |text| (headers, text).into_response(),
    )
}
