//! The files that the pages load, all built into the binary.

use axum::extract::Path;
use axum::http::header;
use axum::response::{IntoResponse, Response};

use super::{State, pages};

/// Pairs each name with the text of that file in the `assets` folder.
macro_rules! files {
    ($($name:literal,)*) => {
        &[$(($name, include_str!(concat!("assets/", $name))),)*]
    };
}

pub(super) const FILES: &[(&str, &str)] = files![
    "base.css",
    "common.js",
    "drawing.js",
    "home.css",
    "home.js",
    "home-board.js",
    "icon.svg",
    "play/chance.js",
    "play/chat.js",
    "play/commentary.js",
    "play/contest-bar.js",
    "play/contest.js",
    "play/dom.js",
    "play/drawings.js",
    "play/events.js",
    "play/game.js",
    "play/games.css",
    "play/guess.js",
    "play/hall.js",
    "play/high-low.js",
    "play/link.js",
    "play/lobby.js",
    "play/login.js",
    "play/main.js",
    "play/menu.js",
    "play/notices.js",
    "play/page.css",
    "play/pager.js",
    "play/pairs.js",
    "play/panels.css",
    "play/passwords.js",
    "play/people.js",
    "play/profile.js",
    "play/ranks.js",
    "play/remembered.js",
    "play/reports.js",
    "play/session.js",
    "play/stage.js",
    "play/state.js",
    "play/tables.js",
    "play/tabs.js",
    "play/text-menu.js",
    "play/viewport.js",
    "play/words.js",
    "poll.js",
    "screen.css",
    "slides/debrief.js",
    "slides/debrief-pictures.js",
    "slides/deck.js",
    "slides/luck.js",
    "slides/odds.js",
    "slides/odds-pictures.js",
    "slides/slides.css",
    "wall/chips.js",
    "wall/clock.js",
    "wall/entrants.js",
    "wall/fit.js",
    "wall/frame.css",
    "wall/frame.js",
    "wall/knockout.js",
    "wall/main.js",
    "wall/panels.css",
    "wall/panels.js",
    "wall/phone.css",
    "wall/phone.js",
    "wall/podium.js",
    "wall/standings.js",
    "wall/turns.js",
];

pub(super) async fn file(site: State, Path(name): Path<String>) -> Response {
    let Some(&(_, body)) = FILES.iter().find(|(listed, _)| *listed == name) else {
        return pages::missing(&site, "There is no such file.");
    };
    let kind = match name.rsplit('.').next() {
        Some("css") => "text/css; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        _ => "image/svg+xml",
    };
    ([(header::CONTENT_TYPE, kind)], body).into_response()
}

/// The play page asks for them all at once. Following their imports would take a round trip a level.
pub(super) fn play_scripts() -> Vec<&'static str> {
    let names = FILES.iter().map(|&(name, _)| name);
    names.filter(|name| name.starts_with("play/") && name.ends_with(".js")).collect()
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;
    use std::path::{Path, PathBuf};

    use super::FILES;

    fn files_under(folder: &Path) -> Vec<PathBuf> {
        let paths = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
        paths.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
    }

    #[test]
    fn every_file_in_the_folder_is_served() {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/web/assets");
        let mut on_disk: BTreeSet<PathBuf> = files_under(&folder).into_iter().collect();
        // These hold only types, for the checker.
        on_disk.retain(|path| !path.ends_with("shapes.js"));
        assert_eq!(on_disk, FILES.iter().map(|(name, _)| folder.join(name)).collect());
    }
}
