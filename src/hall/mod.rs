//! What outlives a connection: players, their open games, boards, chat and tournaments.
//!
//! The hall has five parts, and each keeps its locks to itself: [`Players`], the [`Room`], the
//! [`Contests`], the [`Coursework`] and the [`Scripts`]. A job that needs one part is a method of that
//! part. A job that needs several is a method of [`Hall`], in the files beside this one.
//!
//! Every stored change goes the same way: take the gate of the player or contest, work out the new
//! value, commit it, and only then put it in memory. Callers run these methods to their end, never
//! inside a `select!` or a timeout, so a commit reaches memory even if the connection has gone.
//!
//! Gates are taken in this order: the season's, a player's, the class list's, the coursework's,
//! then contests' from oldest to newest. None is held while a read or a solve is awaited.
//! No part calls another, so the order of the plain locks is each part's own affair.

mod awake;
mod boards;
mod chat;
mod contests;
mod coursework;
mod entries;
mod mailbox;
mod moderation;
mod names;
mod news;
mod organising;
mod players;
mod readers;
mod reports;
mod room;
mod rounds;
mod scripts;
mod supervision;
mod tournaments;
mod visits;

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

pub(crate) use awake::{calendar_now, now};
pub(crate) use contests::{Contest, Contests, Summary};
pub(crate) use coursework::{
    Assignment, AttemptNote, AttemptResult, CaseNotes, ClassProgress, Coursework, Marks,
    OpenAttempt, OwnAttempts, RulingNote, WayOfPlaying,
};
use jiff::tz::TimeZone;
pub(crate) use mailbox::Mailbox;
pub(crate) use news::{Bookmark, Deed, Story};
pub(crate) use organising::Link;
pub(crate) use players::{
    BoardRow, Boards, Casual, CasualSummary, Credentials, Dealer, Directory, Ended,
    EnrolledAccount, Enrolment, Import, LastPlace, Message, Milestone, Movement, NewPassword,
    Played, PlayedIn, Players, Register, RegisterRow, Review,
};
pub(crate) use reports::{Activity, PlayerStats, Presence, Status};
pub(crate) use room::Room;
pub(crate) use rounds::PastRounds;
pub(crate) use scripts::{Scripts, Trouble};
pub(crate) use supervision::survive;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;
pub(crate) use visits::{Arrival, Visit};

use self::readers::Readers;
use self::scripts::Solver;
use crate::config::Config;
use crate::metrics::Metrics;
use crate::model::{HostKey, LocalTime, Timestamp};
use crate::store::{DataFolder, Database, Scope, StoreError, Writer};

/// How often the hall looks for challenges and abandoned games that have run out of time, and for
/// changes in what can be joined.
const TICK: Duration = Duration::from_millis(250);

const BROWSER_REVIEW: Duration = Duration::from_mins(1);

/// All of a server's shared state. There is one, and every session and web request uses it.
///
/// What it holds in memory is never ahead of the disk: a change is shown only after its commit.
pub(crate) struct Hall {
    pub players: Players,
    pub room: Room,
    pub contests: Arc<Contests>,
    pub coursework: Coursework,
    pub scripts: Scripts,

    pub config: Arc<Config>,
    pub folder: DataFolder,
    /// Where the database was kept as it had been, if this start has upgraded it.
    pub copy_before_upgrade: Option<PathBuf>,
    pub ssh_host_key: HostKey,
    /// Where the web pages are, once they are being served.
    pub web_url: OnceLock<String>,
    pub metrics: Arc<Metrics>,
    /// Cancelled when the server begins to stop.
    pub stopping: CancellationToken,
    /// The tasks that a stop waits for.
    pub tasks: TaskTracker,
    writer: Arc<Writer>,
    readers: Arc<Readers>,
    started: Instant,
}

impl Hall {
    /// Claims the data folder and loads what is stored there. This blocks.
    pub(crate) fn open(config: Config, dealer: Dealer) -> Result<Arc<Self>, StoreError> {
        let config = Arc::new(config);
        let metrics = Arc::new(Metrics::new());
        let stopping = CancellationToken::new();
        let tasks = TaskTracker::new();

        let folder = DataFolder::new(&config.server.data);
        let lock = folder.claim()?;
        let database = Database::open(&folder)?;
        let copy_before_upgrade = database.copy_before_upgrade.clone();
        let ssh_host_key = database.ssh_host_key_or_new()?;
        let (writer, queue) = Writer::new();
        let scripts =
            Scripts::new(database.load_scripts()?, Solver::new(stopping.clone()), writer.clone());
        let players =
            Players::load(&database, &writer, &config, &metrics, dealer, &scripts.solver)?;
        let room = Room::load(&database, &writer, &config)?;
        let readers = Readers::new(folder.clone());
        let coursework = Coursework::load(&database, &readers)?;
        let shared = contests::Shared {
            writer: writer.clone(),
            readers: readers.clone(),
            news: players.news.clone(),
            solver: scripts.solver.clone(),
            metrics: metrics.clone(),
            stopping: stopping.clone(),
            tasks: tasks.clone(),
        };
        let contests = Contests::load(&database, &config, shared)?;
        let marked = contests.unfinished_and_marked();
        let course =
            (!marked.is_empty()).then(|| database.course(&Scope::Work(marked))).transpose()?;
        queue.start_writing(database, lock, metrics.clone(), stopping.clone())?;

        let hall = Self {
            players,
            room,
            contests,
            coursework,
            scripts,
            readers,
            config,
            folder,
            copy_before_upgrade,
            ssh_host_key,
            web_url: OnceLock::new(),
            metrics,
            stopping,
            tasks,
            writer,
            started: now(),
        };
        if let Some(course) = course {
            hall.set_guest_lists(&course);
        }
        Ok(Arc::new(hall))
    }

    /// Starts the tasks that keep deadlines. They end when the server begins to stop.
    pub(crate) fn start_deadline_tasks(self: &Arc<Self>) {
        self.contests.start_deadline_tasks();
        self.tasks
            .spawn(self.stopping.clone().run_until_cancelled_owned(awake::look_regularly(TICK)));
        self.repeat(TICK, |hall| async move {
            hall.contests.expire_challenges();
            if hall.contests.have_openings_changed() {
                // A sitting may have finished, and left more students absent.
                hall.review_guest_lists().await;
                hall.room.openings_changed();
            }
            if hall.coursework.has_a_deadline_just_passed() {
                hall.room.openings_changed();
            }
            hall.players.expire_games(&hall.stopping).await;
        });
        self.repeat(BROWSER_REVIEW, |hall| async move {
            hall.players.review_browser_logins().await;
        });
    }

    fn repeat<Job>(self: &Arc<Self>, pause: Duration, job: fn(Arc<Self>) -> Job)
    where
        Job: Future<Output = ()> + Send + 'static,
    {
        let hall = self.clone();
        self.tasks.spawn(async move {
            while hall.stopping.run_until_cancelled(tokio::time::sleep(pause)).await.is_some() {
                survive(&hall.metrics, job(hall.clone())).await;
            }
        });
    }

    /// Finishes pending writes and releases the data folder.
    pub(crate) async fn close(&self) {
        self.writer.close().await;
    }

    /// The class's.
    pub(crate) fn zone(&self) -> TimeZone {
        self.config.server.time_zone.clone().unwrap_or_else(TimeZone::system)
    }

    fn local_time(&self, time: Timestamp) -> LocalTime {
        LocalTime::new(time, &self.zone())
    }

    pub(crate) fn can_save(&self) -> bool {
        self.writer.is_healthy()
    }
}
