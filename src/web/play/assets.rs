//! The play page's scripts and styles, built into the binary.

use axum::extract::Path;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};

/// Pairs each name with the text of that file in `assets/play`.
macro_rules! files {
    ($($name:literal),* $(,)?) => {
        &[$(($name, include_str!(concat!("../assets/play/", $name)))),*]
    };
}

const FILES: &[(&str, &str)] = files![
    "chance.js",
    "chat.js",
    "commentary.js",
    "contest-bar.js",
    "contest.js",
    "dom.js",
    "drawings.js",
    "events.js",
    "game.js",
    "games.css",
    "guess.js",
    "hall.js",
    "high-low.js",
    "link.js",
    "lobby.js",
    "login.js",
    "main.js",
    "menu.js",
    "notices.js",
    "page.css",
    "pager.js",
    "pairs.js",
    "panels.css",
    "passwords.js",
    "people.js",
    "profile.js",
    "ranks.js",
    "remembered.js",
    "reports.js",
    "session.js",
    "stage.js",
    "state.js",
    "tables.js",
    "tabs.js",
    "text-menu.js",
    "viewport.js",
    "words.js",
];

pub(super) async fn file(Path(name): Path<String>) -> Response {
    let Some((_, text)) = FILES.iter().find(|(known, _)| *known == name) else {
        return (StatusCode::NOT_FOUND, "There is no such file.\n").into_response();
    };
    let kind = if name.ends_with(".css") {
        "text/css; charset=utf-8"
    } else {
        "text/javascript; charset=utf-8"
    };
    ([(header::CONTENT_TYPE, kind)], *text).into_response()
}

/// The page asks for them all at once. Following their imports would take a round trip a level.
pub(super) fn scripts() -> Vec<&'static str> {
    FILES.iter().map(|(name, _)| *name).filter(|name| name.ends_with(".js")).collect()
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::FILES;

    #[test]
    fn every_file_of_the_page_is_served() {
        let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/src/web/assets/play");
        let entries = std::fs::read_dir(folder).unwrap();
        let mut on_disk: BTreeSet<String> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        // It holds only types, for the checker.
        on_disk.remove("shapes.js");
        assert_eq!(on_disk, FILES.iter().map(|(name, _)| name.to_string()).collect());
    }
}
