//! A tournament as one entrant sees it. A running tournament's seed is no part of that.

use std::ops::RangeInclusive;
use std::sync::Arc;
use std::time::Instant;

use strum::{IntoStaticStr, VariantNames};

use super::formats::Pairing;
use super::{
    Decider, Entrant, EntrantStatus, Phase, PlayResult, Progress, Row, Settings, TableView,
    Tournament,
};
use crate::games::Game;
use crate::model::{GameKind, Millionths, Money, Name, Page, PlayerId, Reader};

/// The most rows of the standings that an entrant is shown without asking.
const LEADERS: usize = 10;

/// A tournament as one entrant sees it at one moment. It is a copy, so it can be kept and compared
/// with a later one.
#[derive(Clone, Debug)]
pub(crate) struct View {
    pub player: PlayerId,
    pub settings: Arc<Settings>,
    pub progress: Progress,
    pub part: Part,
    /// In a knockout, whom the entrant faces in this stage.
    pub opponent: Option<Name>,
    /// In a game for two: their table in the latest closed round and in the open one, where they had one.
    pub tables: Vec<TableView>,
    /// The other entrant, if there are just two.
    pub only_rival: Option<Name>,
    /// How the latest closed round went, if the entrant had a game in it.
    pub last_result: Option<PlayResult>,
    /// The match that the latest closed round was part of, if there was one.
    pub match_score: Option<MatchScore>,
    /// The first rows of the standings, and the entrant's own if it comes later.
    pub leaders: Page<Row>,
    pub fairness_hash: Arc<str>,
    /// `None` until the tournament has finished.
    pub seed: Option<String>,
}

impl View {
    /// The game of the round that is open or comes next.
    pub(crate) fn game(&self) -> GameKind {
        self.settings.game_of(self.progress.round())
    }

    pub(crate) fn exit(&self) -> Option<Exit> {
        if let Part::Out(exit) = self.part { Some(exit) } else { None }
    }

    /// The tournament has started and has rounds to come for the entrant.
    pub(crate) fn is_playing(&self) -> bool {
        self.progress.phase.is_running() && self.exit().is_none()
    }

    /// The entrant has played their last game, and others have not.
    pub(crate) fn awaits_results(&self) -> bool {
        let Progress { phase, total_rounds, .. } = self.progress;
        phase == Phase::Round && self.progress.round() == total_rounds && self.part == Part::Wait
    }

    /// Nothing more will concern the entrant. One who is knocked out still hears who won.
    pub(crate) fn is_done(&self) -> bool {
        self.progress.phase.is_over() || matches!(self.exit(), Some(Exit::Left | Exit::Removed))
    }
}

/// What is wanted of an entrant just now.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Part {
    Wait,
    Bye,
    Begin,
    Wager(RangeInclusive<Money>),
    Play(Game),
    /// At a table, until the opponent has begun or moved.
    AwaitOpponent,
    Out(Exit),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Exit {
    Left,
    Removed,
    Broke,
    KnockedOut,
}

/// One side's view of a knockout match.
#[derive(Clone, Debug)]
pub(crate) struct MatchScore {
    pub opponent: Name,
    pub wins: u32,
    pub their_wins: u32,
    pub accuracy: Option<Millionths>,
    pub their_accuracy: Option<Millionths>,
    /// `None` while the match has rounds to come.
    pub won: Option<bool>,
    pub decider: Decider,
    pub tie_break: &'static str,
}

/// An entrant's chips in one round of a format that has wagers.
pub(crate) enum Stake {
    ToWager(RangeInclusive<Money>),
    Wagered { chips: Money, wager: Money },
    Settled { chips: Money },
}

impl Tournament {
    pub(crate) fn view(&self, player: PlayerId, now: Instant) -> View {
        let entrant = self.entrant(player);
        // Whoever withdraws before the start is no longer listed at all.
        let unlisted = if self.entrants().is_removed(player) { Exit::Removed } else { Exit::Left };
        let is_public = !self.settings().counts.is_marked();
        View {
            player,
            settings: self.settings().clone(),
            progress: self.progress_for(player, now),
            part: entrant.map_or(Part::Out(unlisted), |entrant| self.part(entrant, now)),
            opponent: self.opponent(player).filter(|_| is_public),
            tables: [self.closed_rounds(), self.round()]
                .into_iter()
                .filter_map(|round| self.table_view(player, round))
                .collect(),
            only_rival: self.only_rival(player).filter(|_| is_public),
            last_result: self.last_result(player),
            match_score: self.match_score(player).filter(|_| is_public),
            leaders: self.leaders(player),
            fairness_hash: self.fairness_hash(),
            seed: self.revealed_seed().map(str::to_owned),
        }
    }

    /// `None` in a format with no wagers.
    pub(crate) fn stake(&self, player: PlayerId, round: u32) -> Option<Stake> {
        let entrant = self.entrant(player)?;
        let rules = self.settings().rules();
        if entrant.is_done_with(round) {
            // What is left after this round is the most that could be wagered in the next.
            let chips = *rules.wagers_allowed(entrant, round + 1)?.end();
            return Some(Stake::Settled { chips });
        }
        let allowed = rules.wagers_allowed(entrant, round)?;
        Some(match entrant.plays.get(&round).and_then(|play| play.wager) {
            Some(wager) => Stake::Wagered { chips: *allowed.end(), wager },
            None => Stake::ToWager(allowed),
        })
    }

    fn opponent(&self, player: PlayerId) -> Option<Name> {
        // Until the start, each new entrant changes the draw.
        if self.phase() == Phase::Open {
            return None;
        }
        match self.pairing(player) {
            Pairing::Against(opponent) => Some(self.entrant(opponent)?.name.clone()),
            Pairing::Alone | Pairing::Bye => None,
        }
    }

    fn only_rival(&self, player: PlayerId) -> Option<Name> {
        if self.entrants().len() != 2 {
            return None;
        }
        let rival = self.entrants().iter().find(|entrant| entrant.player != player)?;
        Some(rival.name.clone())
    }

    fn last_result(&self, player: PlayerId) -> Option<PlayResult> {
        if self.closed_rounds() == 0 {
            return None;
        }
        let had_a_game =
            self.standings().of(player)?.run.rounds.last() == Some(&self.closed_rounds());
        self.entrant(player)
            .filter(|_| had_a_game)
            .map(|entrant| entrant.result(self.closed_rounds()))
    }

    fn match_score(&self, player: PlayerId) -> Option<MatchScore> {
        let stage = self.closed_rounds().checked_sub(1)? / self.settings().rounds;
        let bout = self.standings().of(player)?.run.bouts.get(stage as usize)?.as_ref()?;
        Some(MatchScore {
            opponent: self.entrant(bout.opponent)?.name.clone(),
            wins: bout.wins,
            their_wins: bout.their_wins,
            accuracy: bout.accuracy,
            their_accuracy: bout.their_accuracy,
            won: bout.won,
            decider: bout.decider,
            tie_break: bout.tie_break,
        })
    }

    /// No rows before the first round has closed, unless it is over: each join would cost a sort.
    fn leaders(&self, reader: PlayerId) -> Page<Row> {
        let mut page =
            Page { rows: Vec::new(), own: None, number: 1, pages: 1, total: self.entrants().len() };
        if self.closed_rounds() > 0 || self.phase().is_over() {
            let Some(scoreboard) = self.scoreboard_for(Reader::Player(reader)) else {
                return self.own_row_alone(Some(reader));
            };
            page.rows = scoreboard.rows(0..LEADERS);
            let below_them = self.standings().position(reader).filter(|&own| own >= LEADERS);
            page.own = below_them.and_then(|own| scoreboard.rows(own..own + 1).pop());
        }
        page
    }

    pub(super) fn exit(&self, entrant: &Entrant) -> Option<Exit> {
        match entrant.status {
            EntrantStatus::Removed { .. } => Some(Exit::Removed),
            EntrantStatus::Left => self.elimination(entrant).or(Some(Exit::Left)),
            EntrantStatus::In => self.elimination(entrant),
        }
    }

    fn part(&self, entrant: &Entrant, now: Instant) -> Part {
        if let Some(exit) = self.exit(entrant) {
            return Part::Out(exit);
        }
        if self.phase() == Phase::Round && self.has_bye(entrant.player) {
            return Part::Bye;
        }
        // Someone else's extra time can hold a round open after this entrant's clock has run out.
        if !self.owes_a_game(entrant.player) || self.remaining_for(entrant.player, now).is_zero() {
            return Part::Wait;
        }
        let Some(game) = entrant.game(self.round()) else { return Part::Begin };
        if self.is_at_the_tables() && self.move_clock(entrant.player, now).is_none() {
            return Part::AwaitOpponent;
        }
        match self.stake(entrant.player, self.round()) {
            Some(Stake::ToWager(allowed)) => Part::Wager(allowed),
            _ => Part::Play(game.clone()),
        }
    }
}
