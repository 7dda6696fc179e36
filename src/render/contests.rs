//! What an entrant is told as a tournament or duel goes on, as text.

use std::time::Duration;

use super::screen::{BAD, GOOD, HEADING, NEWS, PLAIN, Screen};
use super::words::{self, contest_name, count, pause_reason, percent, time};
use super::{games, standings};
use crate::hall::Summary;
use crate::model::Name;
use crate::session::{Label, Opening, Table};
use crate::tournament::{
    Decider, Exit, MatchScore, Pause, Phase, PlayResult, Progress, Rank, Settings,
};

pub(super) fn joined(
    screen: &mut Screen,
    Summary { title, settings, progress, .. }: &Summary,
    hash: &str,
) {
    screen.styled(GOOD, format_args!("You have joined tournament {title}."));
    screen.prose(PLAIN, &rounds_and_games(settings));
    screen.line(settings.ranking_rule());
    screen.line(format_args!("Fairness hash: {hash}"));
    if progress.phase == Phase::Open {
        screen.line("Stay connected. You can play as usual until it starts.");
    }
}

pub(crate) fn rounds_and_games(settings: &Settings) -> String {
    let plays_matches = settings.format.facts().plays_matches;
    // With fewer rounds than games, the last games never come up.
    let played = if plays_matches { usize::MAX } else { settings.rounds as usize };
    let games = words::list(settings.games.iter().take(played).map(|&game| games::title(game)));
    let rounds = count(settings.rounds, "round");
    let per = if plays_matches { " a match" } else { "" };
    let each = if settings.is_for_two() { "for each move" } else { "each" };
    format!("{rounds}{per}, {} {each}: {games}.", time(settings.clock))
}

pub(super) fn starting(
    screen: &mut Screen,
    contest: &Label,
    progress: &Progress,
    opponent: Option<&Name>,
    hash: &str,
) {
    let subject = match opponent {
        Some(opponent) if contest.is_duel => format!("Your duel with {opponent}"),
        _ => contest_name(contest),
    };
    let is_counting_down = progress.phase == Phase::Break
        && progress.closed == 0
        && progress.pause.is_none()
        && !progress.remaining.is_zero();
    if is_counting_down {
        screen.styled(NEWS, format_args!("{subject} starts in {}.", time(progress.remaining)));
    } else {
        screen.styled(NEWS, format_args!("{subject} is under way."));
    }
    screen.line(format_args!("Fairness hash: {hash}"));
}

pub(super) fn round_opened(screen: &mut Screen, opening: &Opening) {
    let Opening { contest, progress, game, opponent, is_bye } = opening;
    screen.blank();
    let round = progress.round();
    let rounds = progress.total_rounds;
    screen.styled(HEADING, format_args!("{}, round {round} of {rounds}", contest_name(contest)));
    if *is_bye && !progress.format.facts().plays_matches {
        screen.line("You have a bye, which scores as a win.");
    } else if *is_bye {
        screen.line("You have a bye: you go through to the next stage without playing.");
    } else {
        let for_what = if game.is_for_two() { " for each move" } else { "" };
        let against = opponent.as_ref().map(|name| format!(", against {name}")).unwrap_or_default();
        screen.line(format_args!(
            "{}{against}. You have {}{for_what}.",
            games::title(*game),
            time(progress.remaining)
        ));
    }
}

pub(super) fn warning(screen: &mut Screen, remaining: Duration) {
    screen.styled(NEWS, format_args!("{} left in this round!", time(remaining)));
}

pub(super) fn extended(screen: &mut Screen, remaining: Duration) {
    screen.styled(NEWS, format_args!("This round has more time: {} left.", time(remaining)));
}

pub(super) fn round_closed(
    screen: &mut Screen,
    result: Option<PlayResult>,
    score: Option<&MatchScore>,
    table: &Table,
) {
    let (style, result) = match result {
        Some(PlayResult::Won) => (GOOD, " You won it."),
        Some(PlayResult::Drawn) => (PLAIN, " You drew it."),
        Some(PlayResult::Lost | PlayResult::Forfeited) => (PLAIN, " You lost it."),
        Some(PlayResult::Unfinished) => (BAD, " Time ran out, so it counts as a loss."),
        Some(PlayResult::Missed) => (BAD, " You missed it, so it counts as a loss."),
        None => (PLAIN, ""),
    };
    screen.blank();
    screen.styled(style, format_args!("Round {} is over.{result}", table.progress.closed));
    if let Some(score) = score {
        match_so_far(screen, score, table.settings.rank);
    }
    if table.progress.phase.is_running() {
        standings::rows(screen, table);
        let Progress { phase, remaining, .. } = table.progress;
        let plays_on = table.own_row().is_some_and(|own| own.exit.is_none());
        if plays_on && phase == Phase::Break && !remaining.is_zero() {
            screen.line(format_args!("The next round opens in {}.", time(remaining)));
        }
    }
}

fn match_so_far(screen: &mut Screen, score: &MatchScore, rank: Rank) {
    let MatchScore { opponent, won, decider, .. } = score;
    let [yours, theirs] = match rank {
        Rank::Wins => [score.wins, score.their_wins].map(|wins| wins.to_string()),
        Rank::Skill => {
            [score.accuracy, score.their_accuracy].map(|mean| percent(mean.unwrap_or_default()))
        }
    };
    let (loser, was) =
        if *won == Some(true) { (opponent.as_str(), "was") } else { ("you", "were") };
    let why = match decider {
        Decider::Removal => format!(": {loser} {was} removed"),
        Decider::Absence => format!(": {loser} did not play"),
        Decider::Leaving => format!(": {loser} had left"),
        Decider::Score => String::new(),
        Decider::EarlierStages => ": it was a tie, so the earlier stages decided".into(),
        Decider::TieBreaks => format!(", on the tie-breaks: {}", score.tie_break),
        Decider::Slot => ": a dead tie goes to the earlier slot in the draw".into(),
    };
    let (style, verdict) = match won {
        Some(true) => (GOOD, format!("You win the match{why}!")),
        Some(false) => (BAD, format!("You lose the match{why}.")),
        None => (PLAIN, "The match goes on.".to_owned()),
    };
    screen.prose(style, &format!("You {yours}, {opponent} {theirs}. {verdict}"));
}

pub(super) fn paused(screen: &mut Screen, contest: &Label, reason: Pause) {
    let until = if reason == Pause::WriteFailed { "it can" } else { "the teacher resumes it" };
    let subject = contest_name(contest);
    let reason = pause_reason(reason);
    screen.prose(NEWS, &format!("{subject} is paused: {reason}.\nYour game waits until {until}."));
}

pub(super) fn resumed(screen: &mut Screen, contest: &Label, remaining: Duration) {
    screen.prose(
        NEWS,
        &format!("{} is resumed, with {} on the clock.", contest_name(contest), time(remaining)),
    );
}

pub(super) fn left(screen: &mut Screen, contest: &Label, exit: Exit) {
    let object =
        if contest.is_duel { "the duel".into() } else { format!("tournament {}", contest.title) };
    let news = match exit {
        Exit::Left => format!("You have left {object}."),
        Exit::Removed => format!("You have been removed from {object}."),
        Exit::Broke => format!("You have no chips left in {object}."),
        Exit::KnockedOut => format!("You are knocked out of {object}."),
    };
    screen.styled(NEWS, news);
    if matches!(exit, Exit::KnockedOut | Exit::Broke) {
        let title = &contest.title;
        let advice = format!(
            "Follow the rest with \"standings {title}\" or on the projector, or duel someone \
             else who is out: challenge PLAYER"
        );
        screen.prose(PLAIN, &advice);
    }
}

pub(super) fn cancelled(screen: &mut Screen, contest: &Label) {
    screen.styled(NEWS, format_args!("{} is cancelled.", contest_name(contest)));
}
