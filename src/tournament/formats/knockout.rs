//! `knockout`: matches for two, stage by stage, worked out afresh from the draw and the results.

use std::cmp::Ordering;
use std::collections::HashMap;
use std::ops::RangeInclusive;

use super::deciders::{Side, decide};
use super::{FormatFacts, FormatRules, Pairing, Runs};
use crate::model::{Money, PlayerId};
use crate::tournament::{
    Bout, Entrant, EntrantStatus, Exit, Field, Measure, Rank, Run, Score, Settings, Standing,
    Tournament,
};

pub(super) struct Knockout;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Match {
    /// The earlier slot of the bracket.
    pub first: PlayerId,
    /// `None` is a bye.
    pub second: Option<PlayerId>,
    /// `None` until the stage's last round has closed.
    pub winner: Option<PlayerId>,
}

impl FormatRules for Knockout {
    fn facts(&self) -> &'static FormatFacts {
        &FormatFacts {
            fewest_entrants: 2,
            takes_late_entries: false,
            default_rounds: 1,
            // One round of each game of skill.
            default_skill_rounds: Some(2),
            only_game: None,
            plays_matches: true,
            uses_chips: false,
        }
    }

    fn ranking_rule(&self, settings: &Settings) -> String {
        let first = match settings.rank {
            Rank::Wins => "more wins",
            Rank::Skill => "the better accuracy",
        };
        format!("A match goes to {first}{}", Score::tie_breaks(settings, "chance given away"))
    }

    fn total_rounds(&self, settings: &Settings, entrants: usize) -> u32 {
        let stages = entrants.max(2).next_power_of_two().ilog2();
        settings.rounds * stages
    }

    fn wagers_allowed(&self, _: &Entrant, _: u32) -> Option<RangeInclusive<Money>> {
        None
    }

    fn pairing(&self, tournament: &Tournament, player: PlayerId) -> Pairing {
        let standing = tournament.standings().of(player);
        match standing.and_then(|standing| standing.run.bouts.last()) {
            Some(Some(bout)) => Pairing::Against(bout.opponent),
            Some(None) | None => Pairing::Bye,
        }
    }

    fn tables(&self, tournament: &Tournament) -> Vec<(PlayerId, Option<PlayerId>)> {
        let is_the_return_game = tournament.round().is_multiple_of(2);
        let table = |one: &Match| {
            Some(if is_the_return_game {
                (one.second?, Some(one.first))
            } else {
                (one.first, Some(one.second?))
            })
        };
        tournament.standings().bracket.last().into_iter().flatten().filter_map(table).collect()
    }

    fn elimination(&self, tournament: &Tournament, entrant: &Entrant) -> Option<Exit> {
        let standing = tournament.standings().of(entrant.player)?;
        standing.run.out_in.map(|_| Exit::KnockedOut)
    }

    fn has_decided_a_match_since(
        &self,
        tournament: &Tournament,
        player: PlayerId,
        closed: u32,
    ) -> bool {
        let Some(standing) = tournament.standings().of(player) else { return false };
        let stages_decided_by_then = (closed / tournament.settings().rounds) as usize;
        let later_bouts = standing.run.bouts.iter().skip(stages_decided_by_then);
        later_bouts.flatten().any(|bout| bout.won.is_some())
    }

    fn measure(&self, _: &Settings) -> Measure {
        Measure::Stages
    }

    fn runs(&self, field: &Field) -> Runs {
        let mut still_in = draw(field);
        let mut runs = HashMap::new();
        for (slot, entrant) in still_in.iter().enumerate() {
            runs.insert(entrant.player, Run { slot: Some(slot), ..Run::default() });
        }
        let mut bracket = Vec::new();
        while still_in.len() > 1 {
            let stage = Stage::new(field, bracket.len() as u32);
            let (matches, winners) = stage.play(&still_in, &mut runs);
            bracket.push(matches);
            still_in = winners;
        }
        let runs = field.entrants.iter().map(|one| runs.remove(&one.player).unwrap_or_default());
        Runs { runs: runs.collect(), bracket }
    }

    fn compare(&self, _: &Settings, a: &Standing, b: &Standing) -> Ordering {
        a.run.compare_survival(&b.run)
    }
}

/// The entrants in the order of the bracket. An erased one has no name to draw by, and keeps the
/// slot that they had.
fn draw<'a>(field: &Field<'a>) -> Vec<&'a Entrant> {
    let (mut erased, mut order): (Vec<&Entrant>, Vec<&Entrant>) =
        field.entrants.iter().partition(|entrant| entrant.erased.is_some());
    order
        .sort_by_cached_key(|one| (field.seed.bracket_draw(&one.deal_name), one.deal_name.clone()));
    let slot = |entrant: &Entrant| entrant.erased.and_then(|erased| erased.slot).unwrap_or(0);
    erased.sort_by_key(|entrant| slot(entrant));
    for entrant in erased {
        order.insert(slot(entrant).min(order.len()), entrant);
    }
    order
}

/// One stage of the bracket, such as the semi-finals.
struct Stage<'a> {
    field: &'a Field<'a>,
    last_round: u32,
    closed_rounds: RangeInclusive<u32>,
    is_decided: bool,
}

impl<'a> Stage<'a> {
    /// `number` counts from 0.
    fn new(field: &'a Field<'a>, number: u32) -> Self {
        let first_round = number * field.settings.rounds + 1;
        let last_round = (number + 1) * field.settings.rounds;
        let closed_rounds = first_round..=last_round.min(field.closed);
        Self { field, last_round, closed_rounds, is_decided: last_round <= field.closed }
    }

    /// Adds the stage to each entrant's run. Returns its matches and, once it is decided, who won.
    fn play(
        &self,
        entrants: &[&'a Entrant],
        runs: &mut HashMap<PlayerId, Run>,
    ) -> (Vec<Match>, Vec<&'a Entrant>) {
        // Byes fill the field up to a power of two, so only the first stage has any.
        let (byes, paired) = entrants.split_at(entrants.len().next_power_of_two() - entrants.len());
        let mut matches = Vec::new();
        let mut winners = Vec::new();
        for &entrant in byes {
            runs.entry(entrant.player).or_default().bouts.push(None);
            let winner = self.is_decided.then_some(entrant.player);
            matches.push(Match { first: entrant.player, second: None, winner });
            winners.push(entrant);
        }
        for &[first, second] in paired.as_chunks().0 {
            let leader = self.play_match(first, second, runs);
            let winner = self.is_decided.then_some(leader.player);
            matches.push(Match { first: first.player, second: Some(second.player), winner });
            winners.push(leader);
        }
        if !self.is_decided {
            winners.clear();
        }
        (matches, winners)
    }

    /// Returns whoever is ahead on the rounds that have closed.
    fn play_match(
        &self,
        first: &'a Entrant,
        second: &'a Entrant,
        runs: &mut HashMap<PlayerId, Run>,
    ) -> &'a Entrant {
        let first_side = self.side(first, &runs[&first.player]);
        let second_side = self.side(second, &runs[&second.player]);
        let (decider, order) = decide(&first_side, &second_side, self.field.settings);
        // An erased entrant's games are gone, but the round in which they went out is known.
        let first_is_ahead = match (first.erased, second.erased) {
            (Some(erased), _) => erased.out_in != Some(self.last_round),
            (None, Some(erased)) => erased.out_in == Some(self.last_round),
            (None, None) => order.is_lt(),
        };
        let leader = if first_is_ahead { first } else { second };

        let mut add_to_run = |entrant: &Entrant, own: &Side, opponent: &Entrant, theirs: &Side| {
            let won = self.is_decided.then_some(entrant.player == leader.player);
            let run = runs.entry(entrant.player).or_default();
            run.rounds.extend(self.closed_rounds.clone());
            run.bouts.push(Some(Bout {
                opponent: opponent.player,
                wins: own.score.wins,
                their_wins: theirs.score.wins,
                accuracy: own.score.accuracy(),
                their_accuracy: theirs.score.accuracy(),
                won,
                decider,
                tie_break: own.score.tie_break(&theirs.score, self.field.settings),
            }));
            if won == Some(false) {
                run.out_in = Some(self.last_round);
            }
        };
        add_to_run(first, &first_side, second, &second_side);
        add_to_run(second, &second_side, first, &first_side);
        leader
    }

    /// `run` is as it stood before this stage.
    fn side(&self, entrant: &Entrant, run: &Run) -> Side {
        // A removal loses the match in hand, and leaves earlier ones as they were.
        let removed = match entrant.status {
            EntrantStatus::Removed { after_round } => after_round < self.last_round,
            EntrantStatus::In | EntrantStatus::Left => false,
        };
        Side {
            removed,
            began_no_game: self.closed_rounds.clone().all(|round| entrant.game(round).is_none()),
            had_left: entrant.closed_while_away.contains(&self.last_round),
            score: self.field.score(entrant, self.closed_rounds.clone()),
            earlier: self.field.score(entrant, run.rounds.iter().copied()),
        }
    }
}
