//! "Did you mean ...?"

use std::cmp::Reverse;

use super::{Command, split_word};

/// What people try before they have read `help`, and the command that does it here.
const OTHER_SERVERS_WORDS: [(&str, &str); 4] =
    [("login", "connect"), ("signin", "connect"), ("register", "create"), ("signup", "create")];
const MOST_TYPOS: usize = 3;
const SHORTEST_ABBREVIATION: usize = 3;

/// The command that a mistyped line most likely meant.
pub(crate) fn nearest(
    line: &str,
    among: impl Iterator<Item = &'static Command>,
) -> Option<&'static Command> {
    let line = line.trim_start_matches('/').to_lowercase();
    let mut candidates = Vec::new();
    for command in among {
        let fewest = command.spellings().filter_map(|spelling| typos(&line, spelling)).min();
        // In `tournament strat`, the word that is spelled right is not the one to suggest.
        if let Some(typos @ 1..) = fewest {
            candidates.push((typos, command));
        }
    }
    let best =
        candidates.into_iter().min_by_key(|(typos, one)| (*typos, Reverse(one.name().len())));
    best.map(|(_, command)| command)
}

/// How many slips turn `spelling` into the start of `line`. `None` if it takes too many.
fn typos(line: &str, spelling: &str) -> Option<usize> {
    let (first_typed, _) = split_word(line);
    let is_another_servers_word = OTHER_SERVERS_WORDS.contains(&(first_typed, spelling));
    // `start lab4`, for `tournament start lab4`.
    let lacks_its_first_word = spelling.strip_prefix("tournament ") == Some(first_typed);
    if is_another_servers_word || lacks_its_first_word {
        return Some(1);
    }

    let word_count = spelling.split(' ').count();
    let typed = line.split_whitespace().take(word_count).collect::<Vec<_>>().join(" ");
    // A shared first word must not make `tournament stop` close to `tournament start`.
    let (typed, spelling) = match (split_word(&typed), split_word(spelling)) {
        ((first, rest), (word, meant)) if first == word && !rest.is_empty() => (rest, meant),
        _ => (typed.as_str(), spelling),
    };
    let is_abbreviated = (SHORTEST_ABBREVIATION..spelling.len()).contains(&typed.len())
        && spelling.starts_with(typed);
    let typos = if is_abbreviated { 1 } else { strsim::osa_distance(typed, spelling) };
    let one_in_four_letters = (spelling.len() + 1) / 4;
    (typos <= one_in_four_letters.min(MOST_TYPOS)).then_some(typos)
}
