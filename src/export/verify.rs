//! Checks a tournament's JSON export: deals again, replays the moves, and recomputes the places.

use std::collections::HashSet;

use serde::Deserialize;

use super::comparison::compare;
use super::fault::Fault;
use super::tournament::{Document, EntrantRow, RoundRow, UnplayableMove};
use super::{FORMAT_VERSION, homework};
use crate::games::Game;
use crate::model::{Money, Name, PlayerId};
use crate::tournament::{
    Act, Applicant, Edition, Entrant, EntrantStatus, Erased, Field, Seed, Settings,
};

pub(crate) enum Verified {
    Tournament(VerifiedTournament),
    /// Attempts that are under way have no seed yet, and are taken as given.
    Homework {
        name: String,
        replayed: usize,
        under_way: usize,
    },
}

pub(crate) struct VerifiedTournament {
    pub name: String,
    pub fairness_hash: String,
    pub entrants: usize,
    /// How many of them have no moves to replay, so that their rows were taken as given.
    pub erased: usize,
    /// Each name that is shown, beside the other name that its deals follow from.
    pub renamed: Vec<(String, String)>,
    pub rounds: u32,
}

pub(crate) fn verify(json: &str) -> Result<Verified, Fault> {
    #[derive(Deserialize)]
    struct Header {
        format_version: u32,
        homework: Option<String>,
    }
    let header: Header = serde_json::from_str(json)?;
    if header.format_version != FORMAT_VERSION {
        return Err(Fault::Version(header.format_version));
    }
    let Some(name) = header.homework else {
        return verify_tournament(json).map(Verified::Tournament);
    };
    let (replayed, under_way) = serde_json::from_str::<homework::Document>(json)?.verify()?;
    Ok(Verified::Homework { name, replayed, under_way })
}

fn verify_tournament(json: &str) -> Result<VerifiedTournament, Fault> {
    let document: Document = serde_json::from_str(json)?;
    if let Some(UnplayableMove { name, round }) = document.unplayable_moves.first() {
        return Err(Fault::Unplayable { name: name.clone().unwrap_or_default(), round: *round });
    }
    let seed = Seed::from_text(document.seed.clone().ok_or(Fault::NoSeed)?);
    if *seed.fairness_hash() != document.fairness_hash {
        return Err(Fault::Seed);
    }
    let edition = Edition::from_number(document.rules).ok_or(Fault::Rules)?;
    let settings = document.options.settings(edition).ok_or(Fault::Options)?;
    let clocks = document.clocks().ok_or(Fault::Options)?;
    if document.rounds_closed > settings.total_rounds(document.entrants.len()) {
        return Err(Fault::Rounds);
    }

    let mut entrants = Vec::new();
    let mut names = HashSet::new();
    let mut renamed = Vec::new();
    for (id, row) in (0..).zip(&document.entrants) {
        if row.erased {
            check_erased(row, document.entrants.len())?;
        }
        if let Some(deal_name) = row.deal_name.as_ref().filter(|&dealt| *dealt != row.name) {
            renamed.push((row.name.clone(), deal_name.clone()));
        }
        let entrant = replay(PlayerId(id), row, &settings, &seed, document.rounds_closed)?;
        if !names.insert(entrant.deal_name.clone()) {
            return Err(Fault::Twice(row.name.clone()));
        }
        entrants.push(entrant);
    }
    for table in &document.tables {
        let can_be = settings.is_for_two() && (1..=document.rounds_closed).contains(&table.round);
        let name = table
            .entrants
            .first()
            .and_then(|&index| document.entrants.get(index))
            .map(|row| row.name.clone());
        let replayed = can_be.then(|| table.replay(&mut entrants, &settings, &seed)).flatten();
        replayed
            .ok_or_else(|| Fault::Moves { name: name.unwrap_or_default(), round: table.round })?;
    }
    let field = Field {
        settings: &settings,
        seed: &seed,
        entrants: entrants.iter().collect(),
        closed: document.rounds_closed,
        clocks: &clocks,
    };
    compare(&document, &serde_json::from_str(json)?, &field)?;
    Ok(VerifiedTournament {
        renamed,
        erased: document.entrants.iter().filter(|row| row.erased).count(),
        name: document.name,
        fairness_hash: document.fairness_hash,
        entrants: entrants.len(),
        rounds: document.rounds_closed,
    })
}

fn replay(
    id: PlayerId,
    row: &EntrantRow,
    settings: &Settings,
    seed: &Seed,
    closed: u32,
) -> Result<Entrant, Fault> {
    let deal_name = Name::unchecked(row.deal_name.as_ref().unwrap_or(&row.name));
    let mut entrant = Entrant::new(Applicant::new(id, deal_name));
    entrant.name = Name::unchecked(&row.name);
    entrant.erased = row.erased.then_some(Erased { slot: row.slot, out_in: row.out_in_round });
    entrant.is_bot = row.bot;
    entrant.status = match row.removed_after_round {
        Some(after_round) => EntrantStatus::Removed { after_round },
        None if row.status == "left" => EntrantStatus::Left,
        None => EntrantStatus::In,
    };
    for played in &row.rounds {
        if played.left {
            entrant.closed_while_away.insert(played.round);
        }
        if settings.is_for_two() {
            continue;
        }
        let is_closed = (1..=closed).contains(&played.round);
        let replayed =
            is_closed.then(|| replay_round(&mut entrant, played, settings, seed)).flatten();
        replayed.ok_or_else(|| Fault::Moves { name: row.name.clone(), round: played.round })?;
    }
    Ok(entrant)
}

fn replay_round(
    entrant: &mut Entrant,
    row: &RoundRow,
    settings: &Settings,
    seed: &Seed,
) -> Option<()> {
    let act = |entrant: &mut Entrant, act, millis| {
        let play = entrant.try_act(settings, seed, row.round, act, millis).ok()?;
        entrant.plays.insert(row.round, play);
        Some(())
    };
    if row.dealt.is_some() {
        act(entrant, Act::Begin, 0)?;
    }
    if let Some(cents) = row.wager {
        act(entrant, Act::Wager(Money::from_cents(cents)), 0)?;
    }
    for typed in &row.moves {
        let made = entrant.game(row.round).and_then(Game::turn)?.answers().read(typed).ok()?;
        act(entrant, Act::Move(made), row.time_ms)?;
    }
    if row.outcome == "forfeited" && !entrant.is_done_with(row.round) {
        act(entrant, Act::Forfeit, 0)?;
    }
    Some(())
}

/// An erased row is taken on trust, so it must not speak for anyone who has a name.
fn check_erased(row: &EntrantRow, entrants: usize) -> Result<(), Fault> {
    let is_bare = row.deal_name.is_none() && row.rounds.is_empty();
    if is_bare && Name::unchecked(&row.name).is_erased() && (1..=entrants).contains(&row.place) {
        Ok(())
    } else {
        Err(Fault::NotErased(row.name.clone()))
    }
}
