//! What a player is told about their contest: the difference between two views of it.
//!
//! It is a pure function, so coming back after a drop needs no code of its own. The earlier view is
//! just missing.

use super::table_news::table_news;
use super::{Event, Info, Label, Opening, Table};
use crate::tournament::{Part, Phase, Progress, View};

pub(super) const ROWS_AFTER_A_ROUND: usize = 5;

/// `before` is the view that the player was last told of, if there was one.
pub(crate) fn contest_news(contest: &Label, before: Option<&View>, now: &View) -> Vec<Event> {
    let mut news = Vec::new();
    let has_heard_the_end = before.is_some_and(View::is_done);
    if has_heard_the_end && !now.is_playing() {
        return news;
    }
    if now.settings.is_for_two() {
        news = table_news(before, now, contest.is_duel);
        // One game between two people needs no word of rounds or standings.
        if contest.is_duel {
            let has_result = now.tables.iter().any(|table| table.result.is_some());
            news.extend((now.is_done() && !has_result).then(|| Info::GameVoid.into()));
            return news;
        }
    }
    // How far play had got, if the player was taking part in it.
    let earlier_play = before.filter(|before| before.is_playing()).map(|before| before.progress);

    if earlier_play.is_some_and(|earlier| earlier.closed < now.progress.closed) {
        news.push(round_closed(contest, now));
    }
    if let Some(exit) = now.exit()
        && before.and_then(View::exit) != Some(exit)
    {
        news.push(Event::TournamentLeft(contest.clone(), exit));
    }
    match now.progress.phase {
        Phase::Finished => {
            if earlier_play.is_some_and(|earlier| {
                earlier.phase == Phase::Round && earlier.closed == now.progress.closed
            }) {
                news.push(Info::RoundNotCounted(now.progress.round()).into());
            }
            news.push(Event::TournamentFinished(table(contest, now, now.leaders.rows.len())));
        }
        Phase::Cancelled => news.push(Event::TournamentCancelled(contest.clone())),
        Phase::Break | Phase::Round if now.is_playing() => {
            if earlier_play.is_none() {
                news.push(starting(contest, now));
            }
            if earlier_play.is_some()
                && before.is_some_and(|before| before.settings.rounds != now.settings.rounds)
            {
                news.push(Info::RoundsChanged(now.progress.total_rounds).into());
            }
            news.extend(pause_news(contest, earlier_play, now.progress));
            news.extend(before.and_then(|before| clock_news(before, now)));
            news.extend(round_news(contest, earlier_play, now));
        }
        Phase::Open | Phase::Break | Phase::Round => {}
    }
    news
}

fn round_closed(contest: &Label, now: &View) -> Event {
    // The final standings follow at once, so the last round needs no table of its own.
    let rows = if now.progress.phase.is_over() { 0 } else { ROWS_AFTER_A_ROUND };
    Event::RoundClosed {
        result: now.last_result,
        score: now.match_score.clone(),
        table: table(contest, now, rows),
    }
}

fn starting(contest: &Label, now: &View) -> Event {
    let opponent = if contest.is_duel { &now.only_rival } else { &now.opponent };
    Event::TournamentStarting {
        contest: contest.clone(),
        progress: Box::new(now.progress),
        opponent: opponent.clone(),
        fairness_hash: now.fairness_hash.clone(),
    }
}

fn pause_news(contest: &Label, earlier: Option<Progress>, now: Progress) -> Option<Event> {
    match (earlier.and_then(|earlier| earlier.pause), now.pause) {
        (None, Some(reason)) => Some(Event::TournamentPaused(contest.clone(), reason)),
        (Some(_), None) => Some(Event::TournamentResumed(contest.clone(), now.remaining)),
        _ => None,
    }
}

/// More time on the player's clock, or none left on it in a round that is waiting for someone else.
fn clock_news(before: &View, now: &View) -> Option<Event> {
    let is_same_round = [before, now].iter().all(|view| view.progress.phase == Phase::Round)
        && before.progress.closed == now.progress.closed
        && before.is_playing();
    let had_a_game = !matches!(before.part, Part::Wait | Part::Bye);
    if !is_same_round {
        None
    } else if now.progress.round_length > before.progress.round_length {
        Some(Event::RoundExtended(now.progress.remaining))
    } else if had_a_game && now.progress.remaining.is_zero() && !now.settings.is_for_two() {
        Some(Info::TimeUp.into())
    } else {
        None
    }
}

/// The opening of a round that the player has not been shown, or the warning of its close.
fn round_news(contest: &Label, earlier: Option<Progress>, now: &View) -> Option<Event> {
    let progress = now.progress;
    if !progress.is_taking_moves() || now.part == Part::Wait {
        return None;
    }
    let is_bye = now.part == Part::Bye;
    match earlier {
        Some(earlier) if earlier.is_taking_moves() && earlier.closed == progress.closed => {
            let warns = progress.closing_soon
                && !earlier.closing_soon
                && !is_bye
                && !now.settings.is_for_two();
            warns.then_some(Event::RoundWarning(progress.remaining))
        }
        _ => Some(Event::RoundOpened(Box::new(Opening {
            contest: contest.clone(),
            progress,
            game: now.game(),
            opponent: now.opponent.clone(),
            is_bye,
        }))),
    }
}

/// The first `rows` of the standings, and the player's own row if it comes later.
pub(super) fn table(contest: &Label, now: &View, rows: usize) -> Box<Table> {
    let mut page = now.leaders.clone();
    let cut_off = page.rows.split_off(rows.min(page.rows.len()));
    if let Some(own) = cut_off.into_iter().find(|row| row.standing.player == now.player) {
        page.own = Some(own);
    }
    Box::new(Table {
        contest: contest.clone(),
        progress: now.progress,
        settings: now.settings.clone(),
        page,
        reader: Some(now.player),
        fairness_hash: now.fairness_hash.clone(),
        seed: now.seed.clone(),
    })
}
