//! A small script for the tests to change, and ways to deal it.

mod calling;
mod refusals;
mod solving;

use super::solver::Solution;
use super::*;
use crate::games::{FormulaDraws, Game};
use crate::model::{GameKind, GameName, Name, Script};

const COUNTDOWN: &str = r#"title = "Test"
players = 1
rules = "Count down."
fields = { "n" }
function deal(draw) return { n = 3 } end
function moves(at) return { 1, 2 } end
function outcomes(at, move) return { { to = at.n <= move and "win" or { n = at.n - move } } } end
"#;

/// `changes` begins on line 8, and its definitions replace the earlier ones.
fn script(changes: &str) -> Result<&'static Script, Fault> {
    load(GameName::from_typed("test").unwrap(), &format!("{COUNTDOWN}{changes}"))
}

fn draws(round: u64) -> FormulaDraws {
    FormulaDraws::new("7", round, &Name::unchecked("ann"))
}

fn open(kind: GameKind, round: u64) -> Game {
    Game::open(kind, draws(round), Opponent::House, &mut Vec::new()).unwrap()
}

fn open_script(changes: &str) -> Game {
    open(GameKind::Script(script(changes).unwrap()), 1)
}
