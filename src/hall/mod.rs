//! What outlives a connection: players, their open games, boards, chat and tournaments.
//!
//! Every stored change goes the same way: take the player's [`Gate`], work out the new value,
//! commit it, and only then put it in memory. Callers run these methods to their end, never inside
//! a `select!` or a timeout, so a commit reaches memory even if the connection has gone.
//!
//! The gates are taken in this order: the season's, a player's, a contest's. The plain locks are
//! never held across an `.await`, and nest only from left to right:
//!
//! ```text
//! directory > boards > players > mailbox
//! lobby > a contest's state, its watchers, or players
//! recent chat > the room, or players
//! ```

mod boards;
mod casual;
mod chat;
mod contest;
mod dealer;
mod directory;
mod duels;
mod keeper;
mod lobby;
mod mailbox;
mod moderation;
mod players;
mod queries;
mod registry;
mod room;
mod tournaments;
mod visits;

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::AtomicI64;

pub(crate) use boards::{BoardRow, Boards};
pub(crate) use casual::{Casual, Played};
pub(crate) use contest::Contest;
pub(crate) use dealer::Dealer;
pub(crate) use keeper::now;
pub(crate) use mailbox::Mailbox;
use parking_lot::{Mutex, RwLock};
pub(crate) use queries::{Activity, PlayerStats, Presence, Status};
pub(crate) use registry::Credentials;
use tokio::sync::{OwnedMutexGuard, RwLockReadGuard};
use tokio::time::Instant;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;
pub(crate) use tournaments::{Order, Summary};
pub(crate) use visits::Visit;

use self::directory::Directory;
use self::lobby::Lobby;
use self::players::{Player, Players};
use self::room::Room;
use crate::config::Config;
use crate::metrics::Metrics;
use crate::model::{PlayerId, Refusal};
use crate::store::{DataFolder, Database, Season, StoreError, Writer};

pub(crate) struct Hall {
    pub config: Config,
    pub folder: DataFolder,
    pub metrics: Arc<Metrics>,
    /// Cancelled when the server begins to stop.
    pub stopping: CancellationToken,
    /// The tasks that a stop waits for.
    pub tasks: TaskTracker,
    writer: Writer,
    dealer: Dealer,
    started: Instant,
    /// Every change to a player shares this, so a new season waits for those under way.
    season_gate: tokio::sync::RwLock<()>,
    /// Never empty; the last is the current one.
    seasons: RwLock<Vec<Season>>,
    players: Players,
    last_player_id: AtomicI64,
    directory: Mutex<Directory>,
    boards: RwLock<Boards>,
    room: Room,
    /// Players who went offline in the middle of a game, and when.
    away: Mutex<HashMap<PlayerId, Instant>>,
    lobby: Mutex<Lobby>,
    /// Lets one admin at a time change the chat switch or take a tournament name.
    admin_gate: tokio::sync::Mutex<()>,
}

/// The sole right to change one player.
struct Gate<'hall> {
    _player: OwnedMutexGuard<()>,
    _season: RwLockReadGuard<'hall, ()>,
}

impl Hall {
    /// Claims the data folder and loads what is stored there. This blocks.
    pub(crate) fn open(config: Config, dealer: Dealer) -> Result<Arc<Self>, StoreError> {
        let folder = DataFolder::new(&config.server.data);
        let lock = folder.claim()?;
        let database = Database::open(&folder)?;
        let seasons = database.seasons()?;
        let (players, mut directory, mut ranked) =
            (Players::default(), Directory::default(), Vec::new());
        database.each_player(seasons[seasons.len() - 1].id, |stored| {
            let player = Player::new(stored.name, Some(stored.account), stored.record);
            directory.insert(&player.name, stored.id);
            ranked.extend(player.ranked_record().map(|record| (player.name.clone(), *record)));
            players.insert(stored.id, player);
        })?;
        let boards = Boards::new(ranked);
        let metrics = Arc::new(Metrics::new());
        Ok(Arc::new(Self {
            last_player_id: database.last_player_id()?.0.into(),
            room: Room::new(database.chat_is_on()?),
            lobby: Lobby::new(database.tournaments(None, now())?).into(),
            writer: Writer::start(database, lock, metrics.clone())?,
            config,
            folder,
            metrics,
            stopping: CancellationToken::new(),
            tasks: TaskTracker::new(),
            dealer,
            started: Instant::now(),
            season_gate: tokio::sync::RwLock::default(),
            seasons: seasons.into(),
            players,
            directory: directory.into(),
            boards: boards.into(),
            away: Mutex::default(),
            admin_gate: tokio::sync::Mutex::default(),
        }))
    }

    /// Finishes pending writes and releases the data folder.
    pub(crate) async fn close(&self) {
        self.writer.close().await;
    }

    pub(crate) fn can_save(&self) -> bool {
        self.writer.is_healthy()
    }

    pub(crate) fn season(&self) -> Season {
        let seasons = self.seasons.read();
        seasons[seasons.len() - 1].clone()
    }

    /// Waits for the player's pending change, if there is one.
    async fn gate(&self, id: PlayerId) -> Result<Gate<'_>, Refusal> {
        let season = self.season_gate.read().await;
        let gate = self.players.read(id, |player| player.gate.clone())?;
        Ok(Gate { _player: gate.lock_owned().await, _season: season })
    }

    /// As [`Hall::gate`], for a session that may have been taken over or thrown out meanwhile.
    async fn gate_for(&self, visit: &Visit) -> Result<Gate<'_>, Refusal> {
        let gate = self.gate(visit.id).await;
        if visit.mailbox.close_reason().is_some() { Err(Refusal::Closing) } else { gate }
    }
}
