//! What anyone may see of the entrants: their rows, the bracket, and who is playing just now.

use strum::{IntoStaticStr, VariantNames};

use super::standings::Attendance;
use super::{Exit, Match, Phase, PlayResult, Score, Standing, Tournament};
use crate::model::{Money, Name, Page, PageRequest, PlayerId, Refusal};

/// All that a spectator learns of a game in the open round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum RoundState {
    Waiting,
    Playing,
    Won,
    Lost,
    Bye,
}

/// One line of a table of standings.
#[derive(Clone, Debug)]
pub(crate) struct Row {
    pub place: usize,
    pub player: PlayerId,
    pub name: Name,
    pub score: Score,
    pub chips: Option<Money>,
    pub is_bot: bool,
    /// They have had games to play and begun none, which is why they are placed after the rest.
    pub is_absent: bool,
    pub exit: Option<Exit>,
}

impl Tournament {
    /// `None` between rounds, and for an entrant who has no part in this one.
    pub(crate) fn round_state(&self, player: PlayerId) -> Option<RoundState> {
        let entrant = self.entrants.get(&player).filter(|_| self.phase == Phase::Round)?;
        // Spectators see play only up to the ordinary clock's end, or it would show who has longer.
        if let Some(play) = entrant.plays.get(&self.round())
            && self.clock.was_out_at(play.latest_millis)
        {
            let had_begun = play.game.is_some() && !self.clock.was_out_at(play.began_millis);
            return Some(if had_begun { RoundState::Playing } else { RoundState::Waiting });
        }
        match entrant.result(self.round()) {
            PlayResult::Won => Some(RoundState::Won),
            PlayResult::Lost | PlayResult::Forfeited => Some(RoundState::Lost),
            PlayResult::Unfinished => Some(RoundState::Playing),
            PlayResult::Missed if !self.has_rounds_left(player) => None,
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
            Row {
                place: standing.place,
                player: standing.player,
                name: standing.name.clone(),
                score: standing.score,
                chips: standing.run.chips_held(),
                is_bot: entrant.is_bot,
                is_absent: standing.attendance(self.settings.edition) == Attendance::NeverPlayed,
                exit: self.exit(entrant),
            }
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
}
