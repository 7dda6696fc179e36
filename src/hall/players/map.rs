//! The shared map of players. Its guards never leave this file, so none is held across an `.await`.

use std::sync::Arc;

use dashmap::DashMap;

use super::messages::KeptMessage;
use super::{Casual, PlayedIn, Review};
use crate::games::{Game, Opponent};
use crate::hall::Mailbox;
use crate::model::{GameKind, GameName, Name, PlayerId, RateWindow, Record, Refusal};
use crate::store::Account;

pub(super) struct Player {
    pub name: Name,
    /// `None` for a guest.
    pub account: Option<Account>,
    pub record: Record,
    pub gate: Arc<tokio::sync::Mutex<()>>,
    /// The live session's, if there is one.
    pub mailbox: Option<Arc<Mailbox>>,
    pub casual: Option<Casual>,
    pub last_game: Option<Box<Review>>,
    /// An unfinished game of a tournament or duel. Finishing any game clears it.
    pub round_game: Option<Box<Game>>,
    /// A game was counted as a loss while the player was away, and they have not been told.
    pub lost_while_away: bool,
    pub last_place: Option<Box<super::LastPlace>>,
    /// What `again` plays.
    pub last_casual: Option<(GameName, Opponent)>,
    /// Whom `rematch` challenges, to what, and whether this player moved first.
    pub last_duel: Option<Box<(PlayerId, Option<GameKind>, bool)>>,
    /// In the worksheets' games, since the server started.
    pub wins_in_a_row: u32,
    pub recent_chat: RateWindow,
    pub messages: Vec<KeptMessage>,
}

impl Player {
    pub(super) fn new(name: Name, account: Option<Account>, record: Record) -> Self {
        Self {
            name,
            account,
            record,
            gate: Arc::default(),
            mailbox: None,
            casual: None,
            last_game: None,
            round_game: None,
            lost_while_away: false,
            last_place: None,
            last_casual: None,
            last_duel: None,
            wins_in_a_row: 0,
            recent_chat: RateWindow::default(),
            messages: Vec::new(),
        }
    }

    pub(super) fn keep_for_review(&mut self, game: Game, played_in: PlayedIn) {
        self.last_game = Some(Box::new(Review { game, played_in }));
        self.round_game = None;
    }

    /// The record that the boards show, if they show this player at all.
    pub(super) fn ranked_record(&self) -> Option<&Record> {
        match &self.account {
            Some(account) if account.is_on_the_boards() => Some(&self.record),
            _ => None,
        }
    }
}

/// The closures run under a shard's lock: they must not use the map again, or they can deadlock.
///
/// The standard hasher is slow because it must withstand keys that are chosen to collide. These
/// keys are the server's own numbers, and every line looks its player up several times.
///
/// Players are boxed, since up to half of the map's places are empty, and it is copied as it grows.
#[derive(Default)]
pub(super) struct PlayerMap(DashMap<PlayerId, Box<Player>, foldhash::fast::RandomState>);

impl PlayerMap {
    pub(super) fn insert(&self, id: PlayerId, player: Player) {
        self.0.insert(id, Box::new(player));
    }

    pub(super) fn remove(&self, id: PlayerId) -> Option<Player> {
        self.0.remove(&id).map(|(_, player)| *player)
    }

    pub(super) fn read<T>(
        &self,
        id: PlayerId,
        read: impl FnOnce(&Player) -> T,
    ) -> Result<T, Refusal> {
        self.0.get(&id).map(|player| read(&player)).ok_or(Refusal::UnknownPlayer)
    }

    pub(super) fn update<T>(
        &self,
        id: PlayerId,
        edit: impl FnOnce(&mut Player) -> T,
    ) -> Result<T, Refusal> {
        self.0.get_mut(&id).map(|mut player| edit(&mut player)).ok_or(Refusal::UnknownPlayer)
    }

    pub(super) fn read_all(&self, mut read: impl FnMut(PlayerId, &Player)) {
        for player in &self.0 {
            read(*player.key(), &player);
        }
    }

    pub(super) fn update_all(&self, mut edit: impl FnMut(&mut Player)) {
        for mut player in self.0.iter_mut() {
            edit(&mut player);
        }
    }
}
