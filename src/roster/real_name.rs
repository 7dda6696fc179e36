//! A person's name, from one cell or from several.

use crate::model::{StudentParts, caseless};

const SUFFIXES: [&str; 5] = ["jr", "sr", "ii", "iii", "iv"];
/// "First name unknown", "no last name" and so on, which registrars enter for those with one name.
const PLACEHOLDERS: [&str; 4] = ["fnu", "lnu", "nfn", "nln"];

/// Fills in the three names of a student. Any of the cells may be empty.
pub(super) fn from_cells(name: &str, first: &str, last: &str) -> StudentParts {
    if name.is_empty() || (!first.is_empty() && !last.is_empty()) {
        return from_parts(first, last);
    }
    // Beside "Vorname" or "Apellidos", the column "Name" or "Nombre" is the other half.
    if !first.is_empty() && !has_words(name, first) {
        return from_parts(first, name);
    }
    if !last.is_empty() && !has_words(name, last) {
        return from_parts(name, last);
    }
    from_whole(name)
}

/// `Alfa, Ana` is last name first. Without a comma, nobody can say where the first name ends.
pub(super) fn from_whole(name: &str) -> StudentParts {
    let pieces = name.split(',').map(str::trim).filter(|piece| !piece.is_empty());
    let (suffixes, pieces): (Vec<&str>, Vec<&str>) = pieces.partition(|piece| is_suffix(piece));
    match pieces.as_slice() {
        [last, first] => from_parts(first, &format!("{last} {}", suffixes.join(" "))),
        _ => StudentParts { full_name: name.to_owned(), ..StudentParts::default() },
    }
}

fn from_parts(first: &str, last: &str) -> StudentParts {
    StudentParts {
        full_name: format!("{first} {last}").trim().to_owned(),
        first_name: first.to_owned(),
        last_name: last.trim().to_owned(),
        ..StudentParts::default()
    }
}

/// As in `Martin King, Jr.`
pub(super) fn is_suffix(word: &str) -> bool {
    SUFFIXES.contains(&caseless(word).trim_end_matches('.'))
}

pub(super) fn is_placeholder(word: &str) -> bool {
    PLACEHOLDERS.contains(&caseless(word).replace('.', "").as_str())
}

fn has_words(name: &str, part: &str) -> bool {
    let spaced = format!(" {} ", caseless(&name.replace(',', " ")));
    spaced.contains(&format!(" {} ", caseless(part)))
}
