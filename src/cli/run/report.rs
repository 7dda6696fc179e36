//! How the program did: a bar while it plays, and then its score and its costliest moves.

use std::io::{self, IsTerminal};

use crate::cli::remote::{ReviewedMove, shown_safely};
use crate::cli::tell;
use crate::games::Move;
use crate::model::{Accuracies, GameKind, Millionths};
use crate::render::{count, percent};

const MOVES_SHOWN: usize = 3;
const BAR_WIDTH: u64 = 30;

pub(super) struct Report {
    pub accuracies: Accuracies,
    pub wins: u64,
    pub flawless: u64,
    /// The costliest first.
    mistakes: Vec<ReviewedMove>,
    /// How many games there will be, or 0 for no bar.
    planned: u64,
    /// How much of the bar has been drawn.
    drawn: Option<u64>,
}

impl Report {
    pub(super) fn new(planned: u32) -> Self {
        let planned = if io::stderr().is_terminal() { planned.into() } else { 0 };
        Self {
            accuracies: Accuracies::default(),
            wins: 0,
            flawless: 0,
            mistakes: Vec::new(),
            planned,
            drawn: None,
        }
    }

    pub(super) fn note_move(&mut self, reviewed: ReviewedMove) {
        let is_outdone = self
            .mistakes
            .iter()
            .any(|known| are_alike(known, &reviewed) && known.kept <= reviewed.kept);
        if reviewed.kept < Millionths::WHOLE.0 && !is_outdone {
            self.mistakes.retain(|known| !are_alike(known, &reviewed));
            self.mistakes.push(reviewed);
            self.mistakes.sort_by_key(|mistake| mistake.kept);
            self.mistakes.truncate(MOVES_SHOWN);
        }
    }

    pub(super) fn note_game(&mut self, accuracy: Millionths, is_won: bool, is_flawless: bool) {
        self.flawless += u64::from(is_flawless);
        self.accuracies.count(accuracy);
        self.wins += u64::from(is_won);
        let Some(filled) = (BAR_WIDTH * self.accuracies.games).checked_div(self.planned) else {
            return;
        };
        if self.drawn.replace(filled) != Some(filled) {
            let (bar, width) = ("#".repeat(filled as usize), BAR_WIDTH as usize);
            tell(&format!("\r[{bar:width$}] {} of {} ", self.accuracies.games, self.planned));
        }
    }

    fn accuracy(&self) -> Millionths {
        self.accuracies.mean().unwrap_or_default()
    }

    pub(super) fn to_text(&self) -> String {
        let mut text = format!(
            "{} of {} flawless\nAccuracy: {}\nWins: {} of {}\n",
            self.flawless,
            count(self.accuracies.games, "game"),
            percent(self.accuracy()),
            self.wins,
            self.accuracies.games
        );
        if !self.mistakes.is_empty() {
            text += "\nThe costliest moves:\n";
        }
        for mistake in &self.mistakes {
            let (question, answer, best) = as_lines(mistake);
            let kept = percent(Millionths(mistake.kept));
            text += &format!(
                "  Facing {}\n    answered {answer}, which kept {kept} of the chance; a best answer is {best}\n    \
                 To try it, paste: {question}\n",
                shown_safely(&mistake.facing)
            );
        }
        text
    }

    pub(super) fn to_json(&self) -> String {
        let costliest = self.mistakes.iter().map(|mistake| {
            let (question, answer, best) = as_lines(mistake);
            serde_json::json!({ "question": question, "answer": answer, "best": best })
        });
        let object = serde_json::json!({
            "accuracy": self.accuracy().0,
            "games": self.accuracies.games,
            "wins": self.wins,
            "flawless": self.flawless,
            "costliest": costliest.collect::<Vec<_>>(),
        });
        format!("{object}\n")
    }

    /// Ends the bar's line, so that whatever is said next has one of its own.
    pub(super) fn end_bar(&mut self) {
        if self.drawn.take().is_some() {
            tell("\n");
        }
    }
}

impl Drop for Report {
    fn drop(&mut self) {
        self.end_bar();
    }
}

/// Whether two are likely to be one mistake made twice.
fn are_alike(one: &ReviewedMove, other: &ReviewedMove) -> bool {
    let game = |mistake: &ReviewedMove| mistake.question.split(' ').next().map(str::to_owned);
    let costs_the_same = one.kept == other.kept && one.kept > 0;
    let has_the_same_moves = (&one.made, &one.best_answer) == (&other.made, &other.best_answer);
    game(one) == game(other)
        && (one.question == other.question || costs_the_same || has_the_same_moves)
}

/// The question, the answer and a best answer, as the program reads and prints them.
fn as_lines(mistake: &ReviewedMove) -> (String, String, String) {
    let is_compiled =
        mistake.question.split(' ').next().is_some_and(|game| game.parse::<GameKind>().is_ok());
    let answer = Move::read(&mistake.made)
        .filter(|_| is_compiled)
        .map_or(mistake.made.clone(), Move::briefly);
    [&mistake.question, &answer, &mistake.best_answer]
        .map(|text| shown_safely(text).to_string())
        .into()
}
