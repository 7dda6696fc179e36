//! What the other players are doing: the news, the next one to catch, and who won a duel.

use std::fmt;

use super::games::title;
use super::words::count;
use crate::hall::{Deed, Movement, Story};
use crate::tournament::{Margin, Verdict};

pub(crate) fn headline(Story { who, deed }: &Story) -> String {
    match deed {
        Deed::FirstPlace => format!("{who} took first place."),
        Deed::WonDuel => format!("{who} won a duel."),
        Deed::WonAt(game) => format!("{who} won at {}.", title(*game)),
        Deed::WonTournament(name) => format!("{who} won tournament {name}."),
        Deed::Solved(game) => format!("{who} solved {}.", title(*game)),
        Deed::Waiting(game) => format!("{who} is waiting for an opponent: play {game}"),
        Deed::Streak(wins) => format!("{who} has won {wins} games in a row."),
    }
}

pub(super) fn movement(Movement { from, to, next }: &Movement) -> impl fmt::Display {
    fmt::from_fn(move |f| {
        match (*from, *to) {
            (_, None) => write!(f, "No wins yet."),
            (None, Some(to)) => write!(f, "You are on the board at #{to}."),
            (Some(from), Some(to)) if to < from => write!(f, "Up from #{from} to #{to}."),
            (Some(from), Some(to)) if to > from => write!(f, "Down from #{from} to #{to}."),
            (Some(_), Some(to)) => write!(f, "Still #{to}."),
        }?;
        match next {
            Some((name, wins)) => write!(f, " Next above: {name}, with {}.", count(*wins, "win")),
            None => Ok(()),
        }
    })
}

pub(super) fn verdict(
    Verdict { first: (winner, theirs), second: (loser, others), margin }: &Verdict,
) -> String {
    let level = format!("each had {}", count(theirs.wins, "win"));
    let why = match margin {
        Margin::Draw => {
            return format!("The duel is a draw: nothing separates {winner} and {loser}.");
        }
        Margin::Absence => format!("{loser} did not play"),
        Margin::Wins => format!("{} to {}", count(theirs.wins, "game"), others.wins),
        Margin::ChanceGivenAway => format!("{level}, and {winner} made the better moves"),
        Margin::Time => format!("{level} and played as well, and {winner} was faster"),
    };
    format!("{winner} wins the duel: {why}.")
}
