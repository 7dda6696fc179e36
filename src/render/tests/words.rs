//! Every word that is published or stored. Each is made from the name of its variant, so renaming a
//! variant changes the snapshot. Only an addition may be accepted.

use strum::VariantNames;

use crate::admin::Confirmation;
use crate::games::{Call, Hint};
use crate::metrics::Limit;
use crate::model::{ChallengeEnd, CloseReason, GameKind, Outcome, Refusal, Rejection};
use crate::session::{Info, Mode};
use crate::tournament::{Exit, Format, Measure, Pause, PlayResult, Rank, RoundState};

#[test]
fn every_published_word() {
    let lists = [
        ("call", Call::VARIANTS),
        ("challenge end", ChallengeEnd::VARIANTS),
        ("close reason", CloseReason::VARIANTS),
        ("confirmation", Confirmation::VARIANTS),
        ("decision", crate::coursework::RulingKind::VARIANTS),
        ("exit", Exit::VARIANTS),
        ("format", Format::VARIANTS),
        ("game", &GameKind::COMPILED.map(GameKind::word)),
        ("hint", Hint::VARIANTS),
        ("info", Info::VARIANTS),
        ("limit", Limit::VARIANTS),
        ("mark status", crate::coursework::ItemStatus::VARIANTS),
        ("measure", Measure::VARIANTS),
        ("mode", Mode::VARIANTS),
        ("outcome", Outcome::VARIANTS),
        ("pause", Pause::VARIANTS),
        ("rank", Rank::VARIANTS),
        ("refusal", Refusal::VARIANTS),
        ("rejection", Rejection::VARIANTS),
        ("result", PlayResult::VARIANTS),
        ("round state", RoundState::VARIANTS),
    ];
    let mut lines = Vec::new();
    for (list, words) in lists {
        lines.extend(words.iter().map(|word| format!("{list}: {word}")));
    }
    insta::assert_snapshot!(lines.join("\n"));
}
