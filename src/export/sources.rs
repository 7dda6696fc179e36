//! The file that each student handed in with their best attempt, and which of those are the same.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::path::PathBuf;

use strum::VariantArray;

use super::people::People;
use super::{ExportError, find_season};
use crate::coursework::AttemptRecord;
use crate::model::{GameKind, Language, Name, PlayerId, Title, without_accents};
use crate::store::{DataFolder, Database, Scope};

#[derive(Default)]
pub(crate) struct Sources {
    /// Each path is a student's folder and a file in it. No part of it comes from the file's own name.
    pub files: Vec<(PathBuf, Vec<u8>)>,
    pub students: usize,
    pub without_a_file: Vec<Name>,
    /// Each group has handed in files that differ only in white space.
    pub the_same: BTreeSet<BTreeSet<Name>>,
}

/// This blocks.
pub(crate) fn sources(folder: &DataFolder, name: &Title) -> Result<Sources, ExportError> {
    let database = Database::open_read_only(folder)?;
    database.load_scripts()?;
    let people = People::read(&database, &find_season(&database, None)?, true)?;
    let course = database.course(&Scope::Work(vec![name.clone()]))?;
    let homework = course.homework_named(name).map_err(|_| ExportError::UnknownHomework)?;

    let mut sources = Sources::default();
    let mut writers: BTreeMap<Vec<u8>, BTreeSet<Name>> = BTreeMap::new();
    for (member, _) in people.class() {
        let attempts = course
            .records
            .attempts_by(member.account)
            .iter()
            .filter(|one| one.key.homework == homework.id);
        let Some(best) = AttemptRecord::best(attempts) else { continue };
        let Some(student) = people.players.get(&best.key.player) else { continue };
        let kept = database.sources(best.key)?;
        if kept.is_empty() {
            sources.without_a_file.push(student.name.clone());
        }
        sources.students += usize::from(!kept.is_empty());
        for (age, source) in kept.into_iter().rev().enumerate() {
            writers
                .entry(without_white_space(&source.bytes))
                .or_default()
                .insert(student.name.clone());
            let file = format!(
                "{}{}",
                if age == 0 { String::new() } else { format!("earlier-{age}-") },
                source.language.file_name()
            );
            sources.files.push((
                [folder_name(&student.name, student.id), file].iter().collect(),
                source.bytes,
            ));
        }
    }
    let starters = starters(&homework.plan.games);
    sources.the_same = writers
        .into_iter()
        .filter(|(text, names)| names.len() > 1 && !starters.contains(text))
        .map(|(_, names)| names)
        .collect();
    Ok(sources)
}

/// The number keeps apart names that come out alike, and those that Windows reserves, such as `Con`.
fn folder_name(name: &Name, id: PlayerId) -> String {
    let safe: String = without_accents(name.as_str())
        .chars()
        .map(|c| if c.is_alphanumeric() { c } else { '_' })
        .collect();
    format!("{safe}-{}", id.0)
}

fn without_white_space(bytes: &[u8]) -> Vec<u8> {
    let text = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    text.iter().copied().filter(|byte| !byte.is_ascii_whitespace()).collect()
}

/// The handout's, each game's own, and the one that `gamehall starter` gives with no game named.
fn starters(games: &[GameKind]) -> HashSet<Vec<u8>> {
    let compiled: Vec<GameKind> =
        GameKind::COMPILED.into_iter().filter(|game| game.has_decisions()).collect();
    let choices: Vec<&[GameKind]> = games.chunks(1).chain([games, &compiled]).collect();
    let in_one_language = |language: &'static Language| {
        choices.iter().map(|games| without_white_space(language.starter(games).as_bytes()))
    };
    Language::VARIANTS.iter().flat_map(in_one_language).collect()
}
