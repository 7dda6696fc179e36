//! The words that a script may not use, because they mean something already.
//!
//! A session reads a command before a move, so a move of the same name could never be made. A test
//! holds this list to the commands.

use std::sync::LazyLock;

use foldhash::HashSet;

use super::Fault;
use crate::model::{GameKind, GameName, ShortWord};

const COMMANDS: &str = "accept accounts admin again announce attempt ban challenge chat color connect create \
    decline delete erase export find forfeit help homework join kick leaderboard leave link \
    marks menu messages mode mute odds password play puzzles quiet quit refill rematch rename \
    review rules say script season source staff standings stats status tell top tournament \
    tournaments unban unmute upload watch who withdraw x";
/// Boards, prompts, what `who` says, and what may follow a game's name.
const OTHER_WORDS: &str =
    "bank begin duel easy house me name opponent point rate skill wager watching wins";
/// The JSON prompt has these beside the fields.
pub(super) const PARTS_OF_THE_PROMPT: [&str; 4] = ["type", "prompt", "unasked", "moves"];

/// The solver asks this of every move in every position.
pub(crate) fn is_a_command(word: &str) -> bool {
    static WORDS: LazyLock<HashSet<&str>> = LazyLock::new(|| COMMANDS.split(' ').collect());
    WORDS.contains(word)
}

/// The name of a new game, from that of its file. It is read as a player's typing would be.
pub(crate) fn name_for_a_new_game(typed: &str) -> Result<GameName, Fault> {
    let name = GameName::from_typed(typed).ok_or_else(|| {
        Fault::new(format!(
            "a game's name is its file's: a letter, then letters and digits, up to {} in all",
            ShortWord::MAX_LENGTH
        ))
    })?;
    let word = name.0.as_str();
    if is_a_command(word)
        || OTHER_WORDS.split(' ').any(|other| other == word)
        || word.parse::<GameKind>().is_ok()
    {
        return Err(Fault::new(format!(
            "\"{word}\" means something in Gamehall already. Rename the file"
        )));
    }
    Ok(name)
}
