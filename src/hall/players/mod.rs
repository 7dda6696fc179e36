//! Every player: their account, their record, their casual game, and their place on the boards.

mod accounts;
mod away;
mod boards;
mod browsers;
mod casual;
mod class_list;
mod dealer;
mod directory;
mod enrolment;
mod last_place;
mod map;
mod members;
mod messages;
mod presence;
mod rankings;
mod register;
mod remembered;
mod review;
mod seasons;
mod staff;

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicI64, AtomicU64, Ordering};
use std::time::Instant;

pub(crate) use accounts::Credentials;
pub(crate) use boards::{BoardRow, Boards, Movement};
pub(super) use browsers::Returning;
pub(crate) use casual::{Casual, CasualSummary, Milestone, Played};
pub(crate) use dealer::Dealer;
pub(crate) use directory::Directory;
pub(crate) use enrolment::{EnrolledAccount, Enrolment, Import, NewPassword};
pub(crate) use last_place::{Ended, LastPlace};
pub(crate) use messages::Message;
use parking_lot::{Mutex, RwLock};
pub(crate) use register::{Register, RegisterRow};
pub(crate) use review::{PlayedIn, Review};
use tokio::sync::{OwnedMutexGuard, RwLockReadGuard};

use self::class_list::ClassList;
use self::map::{Player, PlayerMap};
use self::remembered::RememberedLogins;
use super::Visit;
use super::news::News;
use super::scripts::Solver;
use crate::config::Config;
use crate::metrics::Metrics;
use crate::model::{Name, PlayerId, Refusal, Student};
use crate::store::{Database, Season, StoreError, Writer};

/// All accounts, online or not, and the guests who are online or whose browser may come back.
///
/// The directory and the boards are indexes over the map, and are kept in step with it. Locks nest
/// in this order only: `class_list`, `directory`, `boards`, `map`, then a mailbox. None is held over
/// an `.await`.
pub(crate) struct Players {
    map: PlayerMap,
    directory: Mutex<Directory>,
    boards: RwLock<Boards>,
    class_list: RwLock<ClassList>,
    /// Held over a change to one entry of the class list, or to the account of one.
    class_list_gate: tokio::sync::Mutex<()>,
    /// Never empty; the last is the current one.
    seasons: RwLock<Vec<Season>>,
    /// Every change to a player shares this, so a new season or an import waits for those under way.
    season_gate: tokio::sync::RwLock<()>,
    /// Players who went offline in the middle of a game, and when.
    away: Mutex<HashMap<PlayerId, Instant>>,
    browser_logins: RememberedLogins,
    last_id: AtomicI64,
    guests_so_far: AtomicU64,

    dealer: Dealer,
    solver: Arc<Solver>,
    /// The contests report to it too.
    pub(super) news: Arc<News>,
    writer: Arc<Writer>,
    config: Arc<Config>,
    metrics: Arc<Metrics>,
}

/// The sole right to change one player. Unlike a plain lock, it is held while a commit is awaited.
pub(super) struct Gate<'players> {
    pub id: PlayerId,
    _player: OwnedMutexGuard<()>,
    _season: RwLockReadGuard<'players, ()>,
}

impl Players {
    pub(super) fn load(
        database: &Database,
        writer: &Arc<Writer>,
        config: &Arc<Config>,
        metrics: &Arc<Metrics>,
        dealer: Dealer,
        solver: &Arc<Solver>,
    ) -> Result<Self, StoreError> {
        let seasons = database.seasons()?;
        let map = PlayerMap::default();
        let mut directory = Directory::default();
        let mut ranked = Vec::new();
        database.each_player(seasons[seasons.len() - 1].id, |stored| {
            let player = Player::new(stored.name, Some(stored.account), stored.record);
            directory.insert(&player.name, stored.id);
            if let Some(record) = player.ranked_record() {
                ranked.push((player.name.clone(), record.clone()));
            }
            map.insert(stored.id, player);
        })?;
        let mut class_list = ClassList::default();
        for student in database.students()? {
            class_list.put(student);
        }
        Ok(Self {
            map,
            class_list: RwLock::new(class_list),
            class_list_gate: tokio::sync::Mutex::default(),
            directory: Mutex::new(directory),
            boards: RwLock::new(Boards::new(ranked)),
            seasons: RwLock::new(seasons),
            season_gate: tokio::sync::RwLock::default(),
            away: Mutex::default(),
            browser_logins: RememberedLogins::new(database.browser_logins()?),
            last_id: AtomicI64::new(database.last_player_id()?.0),
            guests_so_far: AtomicU64::new(0),
            dealer,
            solver: solver.clone(),
            news: Arc::default(),
            writer: writer.clone(),
            config: config.clone(),
            metrics: metrics.clone(),
        })
    }

    /// It holds a lock, so it must not be kept over an `.await`.
    pub(crate) fn class_list(&self) -> parking_lot::RwLockReadGuard<'_, ClassList> {
        self.class_list.read()
    }

    pub(super) fn student(&self, id: PlayerId) -> Option<Student> {
        self.class_list().of_account(id).map(|stored| stored.student.clone())
    }

    /// Finds an account. Guests are not listed.
    pub(crate) fn find(&self, name: &Name) -> Result<PlayerId, Refusal> {
        self.directory.lock().find(name).ok_or(Refusal::UnknownPlayer)
    }

    /// The name as its owner first typed it.
    pub(crate) fn name_of(&self, id: PlayerId) -> Result<Name, Refusal> {
        self.map.read(id, |player| player.name.clone())
    }

    /// Waits for the player's pending change, if there is one.
    pub(super) async fn gate(&self, id: PlayerId) -> Result<Gate<'_>, Refusal> {
        let season = self.hold_season().await;
        let gate = self.map.read(id, |player| player.gate.clone())?;
        let player = gate.lock_owned().await;
        // Whoever held it may have been deleting the player.
        self.map.read(id, |_| ())?;
        Ok(Gate { id, _player: player, _season: season })
    }

    pub(super) async fn gate_of(&self, name: &Name) -> Result<Gate<'_>, Refusal> {
        self.gate(self.find(name)?).await
    }

    /// As [`Players::gate`], for a session that may have been taken over or thrown out meanwhile.
    pub(super) async fn gate_for(&self, visit: &Visit) -> Result<Gate<'_>, Refusal> {
        let gate = self.gate(visit.id).await;
        if visit.mailbox.close_reason().is_some() { Err(Refusal::Closing) } else { gate }
    }

    fn next_id(&self) -> PlayerId {
        PlayerId(self.last_id.fetch_add(1, Ordering::Relaxed) + 1)
    }
}
