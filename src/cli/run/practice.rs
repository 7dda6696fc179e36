//! The program plays with no server.

use anyhow::{Context, Result, bail};

use super::program::Program;
use super::report::Report;
use crate::cli::remote::ReviewedMove;
use crate::games::{FormulaDraws, Game, Opponent};
use crate::model::{GameKind, Name, Outcome};

pub(super) async fn play(
    program: &mut Program,
    games: &[GameKind],
    rounds: u32,
    seed: u64,
) -> Result<Report> {
    let (seed, name) = (seed.to_string(), Name::unchecked("practice"));
    let mut report = Report::new(rounds);
    for (round, &kind) in (1..=rounds).zip(games.iter().cycle()) {
        let mut game = deal(kind, FormulaDraws::new(&seed, round.into(), &name))?;
        while let Some(turn) = game.turn() {
            let made = program.ask(&(&turn).into()).await?;
            if game.play(made).is_err() {
                bail!("the rules refused the move {made}");
            }
        }
        for mistake in game.decisions().iter().filter(|decision| decision.is_a_mistake()) {
            report.note_move(ReviewedMove {
                made: mistake.made.to_string(),
                question: mistake.turn.line(),
                facing: mistake.turn.with_names(),
                best_answer: mistake.first_best_move().briefly(),
                kept: mistake.kept().millionths().0,
            });
        }
        report.note_game(
            game.accuracy().unwrap_or_default(),
            game.outcome() == Some(Outcome::Won),
            game.is_flawless(),
        );
    }
    Ok(report)
}

fn deal(kind: GameKind, draws: FormulaDraws) -> Result<Game> {
    let mut faults = Vec::new();
    let game = Game::open(kind, draws, Opponent::House, &mut faults);
    game.with_context(|| {
        format!(
            "the script of {kind} fails: {}",
            faults.first().map(ToString::to_string).unwrap_or_default()
        )
    })
}
