//! All that puts a name beside a result: the rows, the bracket, and who is playing just now.

use std::ops::Deref;
use std::sync::Arc;

use strum::{IntoStaticStr, VariantNames};

use super::standings::Attendance;
use super::{Exit, Field, Match, Phase, PlayResult, Standing, Standings, Tournament};
use crate::model::{Page, PageRequest, PlayerId, Reader, Refusal};

/// Every entrant's results. Outside this module there is no other way to them, and the only way to
/// get one is [`Tournament::scoreboard_for`], which asks who is reading.
#[derive(Clone, Copy)]
pub(crate) struct Scoreboard<'a>(&'a Tournament);

impl Deref for Scoreboard<'_> {
    type Target = Tournament;

    fn deref(&self) -> &Tournament {
        self.0
    }
}

/// All that a spectator learns of a game in the open round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum RoundState {
    Waiting,
    Playing,
    Won,
    Lost,
    Bye,
    Drawn,
}

const STEPS_ON_THE_PODIUM: usize = 3;

/// A standing, with the notes that a table puts beside it.
#[derive(Clone, Debug)]
pub(crate) struct Row {
    pub standing: Arc<Standing>,
    pub is_joint: bool,
    pub is_on_podium: bool,
    pub is_bot: bool,
    /// They have had games to play and begun none, which is why they are placed after the rest.
    pub is_absent: bool,
    pub exit: Option<Exit>,
}

impl Tournament {
    /// `None` if the tournament is marked, and the reader is no admin.
    pub(crate) fn scoreboard_for(&self, reader: Reader) -> Option<Scoreboard<'_>> {
        (reader.is_admin() || !self.settings().counts.is_marked()).then(|| self.scoreboard())
    }

    pub(super) fn scoreboard(&self) -> Scoreboard<'_> {
        Scoreboard(self)
    }

    /// A page of the standings or, where those are private, the reader's own row alone.
    pub(crate) fn page_for(
        &self,
        reader: Reader,
        request: PageRequest,
    ) -> Result<Page<Row>, Refusal> {
        let Some(scoreboard) = self.scoreboard_for(reader) else {
            return Ok(self.own_row_alone(reader.player()));
        };
        let own = reader.player().and_then(|player| self.standings().position(player));
        Page::cut(request, self.entrants().len(), own, |range| scoreboard.rows(range))
    }

    pub(super) fn own_row_alone(&self, player: Option<PlayerId>) -> Page<Row> {
        let position = player.and_then(|player| self.standings().position(player));
        let mut rows = position.map(|own| self.scoreboard().rows(own..own + 1)).unwrap_or_default();
        for row in &mut rows {
            // A tie would tell them someone else's score.
            row.is_joint = false;
            row.is_on_podium = false;
        }
        Page { rows, own: None, number: 1, pages: 1, total: self.entrants().len() }
    }
}

impl<'a> Scoreboard<'a> {
    pub(crate) fn standings(self) -> &'a Standings {
        self.0.standings()
    }

    pub(crate) fn field(self) -> Field<'a> {
        self.0.field()
    }

    /// `None` until it has finished, and if first place is shared or was had without playing.
    pub(crate) fn sole_winner(self) -> Option<PlayerId> {
        if !self.has_podium() {
            return None;
        }
        let (first, others) = self.standings().rows.split_first()?;
        let is_alone = others.first().is_none_or(|second| second.place > first.place);
        (is_alone && first.played > 0 && !first.removed).then_some(first.player)
    }

    /// `None` between rounds, and for an entrant who has no part in this one.
    pub(crate) fn round_state(&self, player: PlayerId) -> Option<RoundState> {
        let entrant = self.entrant(player).filter(|_| self.phase() == Phase::Round)?;
        // Spectators see play only up to the ordinary clock's end, or it would show who has longer.
        if let Some(play) = entrant.plays.get(&self.round())
            && play.seat.is_none()
            && self.schedule().clock().was_out_at(play.latest_millis)
        {
            let had_begun =
                play.game.is_some() && !self.schedule().clock().was_out_at(play.began_millis);
            return Some(if had_begun { RoundState::Playing } else { RoundState::Waiting });
        }
        match entrant.result(self.round()) {
            PlayResult::Won => Some(RoundState::Won),
            PlayResult::Drawn => Some(RoundState::Drawn),
            PlayResult::Lost | PlayResult::Forfeited => Some(RoundState::Lost),
            _ if entrant.is_done_with(self.round()) => Some(RoundState::Lost),
            PlayResult::Unfinished => Some(RoundState::Playing),
            PlayResult::Missed if !self.has_rounds_left(player) => None,
            PlayResult::Missed if self.has_bye(player) => Some(RoundState::Bye),
            PlayResult::Missed => Some(RoundState::Waiting),
        }
    }

    /// Empty until the start: the order of the draw is not final, and follows from the seed.
    pub(crate) fn bracket(self) -> &'a [Vec<Match>] {
        if self.phase() == Phase::Open { &[] } else { &self.standings().bracket }
    }

    pub(crate) fn rows(&self, range: std::ops::Range<usize>) -> Vec<Row> {
        let all = &self.standings().rows;
        let row = |index: usize| {
            let standing = &all[index];
            let entrant = self.entrant(standing.player)?;
            let neighbours = [index.checked_sub(1), Some(index + 1)].into_iter().flatten();
            Some(Row {
                standing: standing.clone(),
                is_joint: neighbours
                    .filter_map(|other| all.get(other))
                    .any(|other| other.place == standing.place),
                is_on_podium: self.has_podium()
                    && standing.place <= STEPS_ON_THE_PODIUM
                    && standing.played > 0
                    && !standing.removed,
                is_bot: entrant.is_bot,
                is_absent: standing.attendance(self.settings().edition) == Attendance::NeverPlayed,
                exit: self.exit(entrant),
            })
        };
        (range.start..range.end.min(all.len())).filter_map(row).collect()
    }

    /// A knockout that is ended early leaves all who are still in sharing first place, unearned.
    fn has_podium(&self) -> bool {
        let mut last_stage = self.bracket().last().into_iter().flatten();
        self.phase() == Phase::Finished && last_stage.all(|one| one.winner.is_some())
    }
}
