//! Who is in a tournament, who was, and the indexes that are kept in step with them.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::entrant::Play;
use super::{Applicant, Entrant, EntrantStatus, Erased};
use crate::model::{ExtraTime, Name, PlayerId};

#[derive(Clone, Debug, Default)]
pub(super) struct Entrants {
    listed: BTreeMap<PlayerId, Entrant>,
    /// Of those who are listed.
    deal_names: HashSet<Name>,
    /// So that a deadline costs no look at all the others.
    with_extra_time: HashSet<PlayerId>,
    /// They have no place, and are kept only so that they can be restored.
    removed_before_start: HashMap<PlayerId, Entrant>,
    joins: HashMap<PlayerId, u32>,
}

impl Entrants {
    pub(super) fn get(&self, player: PlayerId) -> Option<&Entrant> {
        self.listed.get(&player)
    }

    /// In the order of their ids.
    pub(super) fn iter(&self) -> impl DoubleEndedIterator<Item = &Entrant> {
        self.listed.values()
    }

    pub(super) fn len(&self) -> usize {
        self.listed.len()
    }

    pub(super) fn status(&self, player: PlayerId) -> Option<EntrantStatus> {
        self.get(player).map(|entrant| entrant.status)
    }

    pub(super) fn has_deal_name(&self, name: &Name) -> bool {
        self.deal_names.contains(name)
    }

    pub(super) fn with_extra_time(&self) -> impl Iterator<Item = PlayerId> {
        self.with_extra_time.iter().copied()
    }

    pub(super) fn removed_before_start(&self, player: PlayerId) -> Option<&Entrant> {
        self.removed_before_start.get(&player)
    }

    pub(super) fn is_removed(&self, player: PlayerId) -> bool {
        matches!(self.status(player), Some(EntrantStatus::Removed { .. }))
            || self.removed_before_start.contains_key(&player)
    }

    pub(super) fn times_joined(&self, player: PlayerId) -> u32 {
        self.joins.get(&player).copied().unwrap_or(0)
    }

    pub(super) fn join(&mut self, applicant: &Applicant, erased: Option<Erased>) {
        let player = applicant.player;
        *self.joins.entry(player).or_default() += 1;
        match self.listed.get_mut(&player) {
            Some(entrant) => entrant.status = EntrantStatus::In,
            None => self.list(Entrant { erased, ..Entrant::new(applicant.clone()) }),
        }
        self.set_extra_time(player, applicant.extra_time);
    }

    /// For someone who leaves or is removed before the start, and so gets no place.
    pub(super) fn unlist(&mut self, player: PlayerId, why: EntrantStatus) {
        let Some(entrant) = self.listed.remove(&player) else { return };
        self.deal_names.remove(&entrant.deal_name);
        if matches!(why, EntrantStatus::Removed { .. }) {
            self.removed_before_start.insert(player, entrant);
        }
    }

    /// For someone who leaves or is removed after the start. `forfeited` is the round that it cost.
    pub(super) fn withdraw(
        &mut self,
        player: PlayerId,
        why: EntrantStatus,
        forfeited: Option<u32>,
    ) {
        let Some(entrant) = self.listed.get_mut(&player) else { return };
        if matches!(why, EntrantStatus::Removed { .. }) {
            entrant.status_before_removal = entrant.status;
            if let Some(play) = forfeited.and_then(|round| entrant.plays.get_mut(&round)) {
                // At a table the opponent has won by now, and that cannot be taken back.
                play.cut_off_by_removal = play.seat.is_none();
            }
        }
        entrant.status = why;
    }

    /// Undoes a removal. Returns whether that gave back a game of the open round.
    pub(super) fn restore(&mut self, player: PlayerId, round: u32) -> bool {
        if let Some(entrant) = self.removed_before_start.remove(&player) {
            self.list(entrant);
        }
        let Some(entrant) = self.listed.get_mut(&player) else { return false };
        entrant.status = entrant.status_before_removal;
        let Some(play) = entrant.plays.get_mut(&round).filter(|play| play.cut_off_by_removal)
        else {
            return false;
        };
        play.cut_off_by_removal = false;
        play.forfeited = false;
        if play.game.is_none() {
            entrant.plays.remove(&round);
        }
        true
    }

    pub(super) fn rename(&mut self, player: PlayerId, name: &Name) {
        if let Some(entrant) = self.listed_or_removed(player) {
            entrant.name = name.clone();
        }
    }

    pub(super) fn set_extra_time(&mut self, player: PlayerId, extra_time: ExtraTime) {
        let Some(entrant) = self.listed_or_removed(player) else { return };
        entrant.extra_time = extra_time;
        if extra_time == ExtraTime::NONE {
            self.with_extra_time.remove(&player);
        } else {
            self.with_extra_time.insert(player);
        }
    }

    pub(super) fn keep_play(&mut self, player: PlayerId, round: u32, play: Play, by_bot: bool) {
        if let Some(entrant) = self.listed.get_mut(&player) {
            entrant.is_bot |= by_bot;
            entrant.plays.insert(round, play);
        }
    }

    pub(super) fn give_a_bye(&mut self, player: PlayerId, round: u32) {
        if let Some(entrant) = self.listed.get_mut(&player) {
            entrant.byes.insert(round);
        }
    }

    pub(super) fn note_who_is_away(&mut self, closing_round: u32) {
        for entrant in
            self.listed.values_mut().filter(|entrant| entrant.status == EntrantStatus::Left)
        {
            entrant.closed_while_away.insert(closing_round);
        }
    }

    fn list(&mut self, entrant: Entrant) {
        self.deal_names.insert(entrant.deal_name.clone());
        self.listed.insert(entrant.player, entrant);
    }

    fn listed_or_removed(&mut self, player: PlayerId) -> Option<&mut Entrant> {
        self.listed.get_mut(&player).or(self.removed_before_start.get_mut(&player))
    }
}
