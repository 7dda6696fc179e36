//! The files that the pages load, all built into the binary.

use include_dir::{Dir, File, include_dir};

static FOLDER: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/web/assets");

/// The media type and the contents of a script, a style sheet or a picture.
pub(super) fn find(name: &str) -> Option<(&'static str, &'static [u8])> {
    let kind = match name.rsplit('.').next()? {
        "css" => "text/css; charset=utf-8",
        "js" => "text/javascript; charset=utf-8",
        "svg" => "image/svg+xml",
        _ => return None,
    };
    Some((kind, FOLDER.get_file(name)?.contents()))
}

pub(super) fn all() -> Vec<&'static File<'static>> {
    files_under(&FOLDER)
}

/// The play page asks for them all at once. Following their imports would take a round trip a level.
pub(super) fn play_scripts() -> Vec<&'static str> {
    let names = all().into_iter().filter_map(|file| file.path().to_str());
    let is_needed = |name: &&str| name.starts_with("play/") || name.starts_with("shared/");
    names.filter(is_needed).filter(|name| name.ends_with(".js")).collect()
}

fn files_under(folder: &'static Dir<'static>) -> Vec<&'static File<'static>> {
    folder.files().chain(folder.dirs().flat_map(files_under)).collect()
}
