//! Holds the source to the table of layers in ARCHITECTURE.md.

use std::fs;
use std::path::{Path, PathBuf};

fn sources(path: PathBuf) -> Vec<PathBuf> {
    match fs::read_dir(&path) {
        Ok(entries) => entries.flat_map(|entry| sources(entry.unwrap().path())).collect(),
        Err(_) => [path.with_extension("rs")].into_iter().filter(|file| file.exists()).collect(),
    }
}

#[test]
fn no_import_points_upward() {
    let page = include_str!("../../ARCHITECTURE.md");
    let table = page.lines().skip_while(|line| !line.starts_with("| Layer")).skip(2);
    let layers = table.map_while(|row| row.strip_prefix("| `")?.split("` |").next());
    let modules: Vec<&str> = layers.flat_map(|cell| cell.split("`, `")).collect();
    assert_eq!(modules.len(), 19);

    for (depth, module) in modules.iter().enumerate() {
        let files = sources(Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(module));
        assert!(!files.is_empty(), "{module}");
        for file in files {
            let code = fs::read_to_string(&file).unwrap();
            for line in code.lines().filter(|line| !line.trim_start().starts_with("//")) {
                let upward =
                    modules[..depth].iter().find(|above| line.contains(&format!("crate::{above}")));
                assert_eq!(upward, None, "{}: {line}", file.display());
            }
        }
    }
}
