//! The manual lists every command, event and code.

use strum::VariantNames;

use crate::admin::Confirmation;
use crate::games::{Call, Hint};
use crate::metrics::Limit;
use crate::model::{ChallengeEnd, CloseReason, Refusal};
use crate::render::json::WireEvent;
use crate::render::{Screen, reports};
use crate::session::{Info, all_commands};
use crate::tournament::{Exit, Measure, Pause, PlayResult, RoundState};

#[test]
fn help_fits_eighty_columns() {
    let mut screen = Screen::new(false);
    reports::help(&mut screen, &all_commands().collect::<Vec<_>>(), &[]);
    let text = screen.into_text();
    assert!(text.is_ascii() && text.lines().all(|line| line.len() < 80), "{text}");
}

#[test]
fn no_script_can_have_a_move_that_would_be_read_as_a_command() {
    for command in all_commands() {
        for spelling in command
            .aliases
            .iter()
            .chain([&command.name()])
            .filter(|one| one.chars().all(char::is_alphanumeric))
        {
            assert!(crate::games::script::is_a_command(spelling), "{spelling}");
        }
    }
}

/// The words in backquotes in the first column of the tables under a heading.
fn listed(page: &'static str, heading: &str) -> Vec<&'static str> {
    let section = page.split("\n## ").find(|section| section.starts_with(heading)).unwrap();
    let cells = section.lines().filter_map(|line| line.strip_prefix("| `")?.split("` | ").next());
    let mut words: Vec<_> = cells.skip(1).flat_map(|cell| cell.split("`, `")).collect();
    words.sort_unstable();
    words
}

fn sorted(lists: &[&[&'static str]]) -> Vec<&'static str> {
    let mut words = lists.concat();
    // These are never sent: a closing session reports its close, and a lost one has no reader.
    words.retain(|word| !["closing", "lost"].contains(word));
    words.sort_unstable();
    words.dedup();
    words
}

#[test]
fn the_manual_lists_every_event_and_code() {
    let page = include_str!("../../../docs/protocol.md");
    assert_eq!(listed(page, "Events"), sorted(&[WireEvent::VARIANTS]));
    assert_eq!(listed(page, "Error codes"), sorted(&[Refusal::VARIANTS]));
    assert_eq!(listed(page, "Info codes"), sorted(&[Info::VARIANTS, Confirmation::VARIANTS]));
    assert_eq!(listed(page, "Close reasons"), sorted(&[CloseReason::VARIANTS]));
}

#[test]
fn the_manual_has_every_word_that_a_field_can_hold() {
    let pages =
        [include_str!("../../../docs/protocol.md"), include_str!("../../../docs/server.md")]
            .concat();
    let contests = [Pause::VARIANTS, Exit::VARIANTS, RoundState::VARIANTS, PlayResult::VARIANTS];
    let others = [
        ChallengeEnd::VARIANTS,
        Hint::VARIANTS,
        Call::VARIANTS,
        Limit::VARIANTS,
        Measure::VARIANTS,
        crate::coursework::ItemStatus::VARIANTS,
    ];
    for word in [contests.concat(), others.concat()].concat() {
        assert!(pages.contains(&format!("`{word}`")), "{word}");
    }
}

#[test]
fn the_manual_lists_every_command() {
    let pages = [include_str!("../../../docs/players.md"), include_str!("../../../docs/admin.md")];
    for command in all_commands() {
        let usage = format!("`{}`", command.usage.replace('|', "\\|"));
        assert!(pages.iter().any(|page| page.contains(&usage)), "{usage}");
    }
}
