//! What entrants and spectators may see. A running tournament's seed is not among it.

use std::ops::RangeInclusive;
use std::time::{Duration, Instant};

use strum::IntoStaticStr;

use super::bracket::{Showing, rounds_of_stage};
use super::{
    Decider, Entrant, Format, Match, Pause, Phase, PlayResult, Settings, Standing, Status,
    Tournament,
};
use crate::games::Game;
use crate::model::{Money, Name, Page, PageRequest, PlayerId, Refusal};

/// Where the tournament as a whole stands.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Progress {
    pub format: Format,
    pub phase: Phase,
    pub pause: Option<Pause>,
    pub closed: u32,
    pub total_rounds: u32,
    pub entrants: usize,
    pub remaining: Duration,
    pub closing_soon: bool,
}

impl Progress {
    /// The round that is open or comes next.
    pub fn round(&self) -> u32 {
        self.closed + 1
    }
}

/// Where one entrant stands.
#[derive(Clone, Debug)]
pub(crate) struct View {
    pub progress: Progress,
    pub part: Part,
    pub opponent: Option<Name>,
    /// How the latest closed round went, if the entrant had a game in it.
    pub last_result: Option<PlayResult>,
}

impl View {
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
    Out(Exit),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr)]
#[cfg_attr(test, derive(strum::VariantNames))]
#[strum(serialize_all = "snake_case")]
pub enum Exit {
    Left,
    Removed,
    Broke,
    KnockedOut,
}

/// One side's view of a knockout match.
#[derive(Clone, Debug)]
pub struct MatchScore {
    pub opponent: Name,
    pub wins: u32,
    pub their_wins: u32,
    /// `None` while the match has rounds to come.
    pub won: Option<bool>,
    pub decider: Decider,
}

/// All that a spectator learns of a game in the open round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr)]
#[cfg_attr(test, derive(strum::VariantNames))]
#[strum(serialize_all = "lowercase")]
pub enum RoundState {
    Waiting,
    Playing,
    Won,
    Lost,
    Bye,
}

/// A standing, with what has changed about its entrant since the last round closed.
#[derive(Clone, Debug)]
pub struct Row {
    pub standing: Standing,
    pub is_bot: bool,
    pub exit: Option<Exit>,
}

impl Tournament {
    pub(crate) fn settings(&self) -> &Settings {
        &self.settings
    }

    pub(crate) fn phase(&self) -> Phase {
        self.phase
    }

    pub(crate) fn closed_rounds(&self) -> u32 {
        self.closed
    }

    pub(crate) fn entrant(&self, player: PlayerId) -> Option<&Entrant> {
        self.entrants.get(&player)
    }

    pub(crate) fn players(&self) -> impl Iterator<Item = PlayerId> {
        self.entrants.keys().copied()
    }

    pub(crate) fn fairness_hash(&self) -> String {
        self.seed.fairness_hash()
    }

    /// The seed, once nothing more can be dealt from it.
    pub(crate) fn revealed_seed(&self) -> Option<&str> {
        (self.phase == Phase::Finished).then(|| self.seed.reveal())
    }

    pub(crate) fn progress(&self, now: Instant) -> Progress {
        Progress {
            format: self.settings.format,
            phase: self.phase,
            pause: self.pause,
            closed: self.closed,
            total_rounds: self.total_rounds(),
            entrants: self.entrants.len(),
            remaining: self.clock.remaining(now),
            closing_soon: self.is_closing_soon(now),
        }
    }

    pub(crate) fn view(&self, player: PlayerId, now: Instant) -> View {
        let entrant = self.entrants.get(&player);
        // Whoever withdraws before the start is no longer listed at all.
        let unlisted = if self.barred.contains(&player) { Exit::Removed } else { Exit::Left };
        let mut view = View {
            progress: self.progress(now),
            part: entrant.map_or(Part::Out(unlisted), |entrant| self.part(entrant)),
            opponent: None,
            last_result: entrant.filter(|_| self.closed > 0).map(|one| one.result(self.closed)),
        };
        if self.settings.format == Format::Knockout
            && self.phase != Phase::Open
            && let Some(standing) = self.standings().of(player)
        {
            view.opponent = standing.opponent().map(|other| self.entrants[&other].name.clone());
            view.last_result.take_if(|_| standing.rounds.last() != Some(&self.closed));
        }
        view
    }

    /// The match that the latest closed round was part of, if the player had one.
    pub(crate) fn match_score(&self, player: PlayerId) -> Option<MatchScore> {
        let stage = self.closed.checked_sub(1)? / self.settings.rounds;
        let standing = self.standings().of(player)?;
        let opponent = self.entrants.get(&(*standing.opponents.get(stage as usize)?)?)?;
        let rounds = rounds_of_stage(&self.settings, stage);
        let showing = |side| Showing::new(side, &self.settings, *rounds.start()..=self.closed);
        let (own, theirs) = (showing(self.entrants.get(&player)?), showing(opponent));
        Some(MatchScore {
            opponent: opponent.name.clone(),
            wins: own.score.wins,
            their_wins: theirs.score.wins,
            decider: own.decider(theirs),
            won: (self.closed == *rounds.end()).then_some(standing.out_in.is_none()),
        })
    }

    /// `None` between rounds, and for an entrant who has no part in this one.
    pub(crate) fn round_state(&self, player: PlayerId) -> Option<RoundState> {
        let entrant = self.entrants.get(&player).filter(|_| self.phase == Phase::Round)?;
        match entrant.result(self.round()) {
            PlayResult::Won => Some(RoundState::Won),
            PlayResult::Lost | PlayResult::Forfeited => Some(RoundState::Lost),
            PlayResult::Unfinished => Some(RoundState::Playing),
            PlayResult::Missed if !self.holds(player) => None,
            PlayResult::Missed if self.has_bye(player) => Some(RoundState::Bye),
            PlayResult::Missed => Some(RoundState::Waiting),
        }
    }

    /// Empty until the start: the order of the draw is not final, and follows from the seed.
    pub(crate) fn bracket(&self) -> &[Vec<Match>] {
        if self.phase == Phase::Open { &[] } else { &self.standings().bracket }
    }

    pub(crate) fn rows(&self, range: std::ops::Range<usize>) -> Vec<Row> {
        let row = |standing: &Standing| {
            let entrant = &self.entrants[&standing.player];
            Row { standing: standing.clone(), is_bot: entrant.is_bot, exit: self.exit(entrant) }
        };
        self.standings().rows.iter().skip(range.start).take(range.len()).map(row).collect()
    }

    pub(crate) fn page(
        &self,
        request: PageRequest,
        reader: Option<PlayerId>,
    ) -> Result<Page<Row>, Refusal> {
        let own = reader.and_then(|reader| self.standings().position(reader));
        Page::cut(request, self.entrants.len(), own, |range| self.rows(range))
    }

    /// The first `count` rows, and the reader's own if it comes later.
    pub(crate) fn top(&self, count: usize, reader: PlayerId) -> Page<Row> {
        let own = self.standings().position(reader).filter(|&own| own >= count);
        let own = own.and_then(|own| self.rows(own..own + 1).pop());
        Page { rows: self.rows(0..count), own, number: 1, pages: 1, total: self.entrants.len() }
    }

    fn exit(&self, entrant: &Entrant) -> Option<Exit> {
        match (entrant.status, self.is_out(entrant)) {
            (Status::Removed { .. }, _) => Some(Exit::Removed),
            (_, true) if self.settings.format == Format::Bankroll => Some(Exit::Broke),
            (_, true) => Some(Exit::KnockedOut),
            (Status::Left, false) => Some(Exit::Left),
            (Status::In, false) => None,
        }
    }

    fn part(&self, entrant: &Entrant) -> Part {
        if let Some(exit) = self.exit(entrant) {
            return Part::Out(exit);
        }
        let wager = entrant.plays.get(&self.round()).and_then(|play| play.wager);
        match entrant.game(self.round()) {
            _ if self.phase == Phase::Round && self.has_bye(entrant.player) => Part::Bye,
            _ if !self.owes_a_game(entrant.player) => Part::Wait,
            None => Part::Begin,
            Some(_) if self.settings.format == Format::Bankroll && wager.is_none() => {
                Part::Wager(entrant.wagers_allowed(self.round()))
            }
            Some(game) => Part::Play(game.clone()),
        }
    }
}
