//! Everything that a session can say. The words for it are chosen a layer up.

use std::sync::Arc;
use std::time::Duration;

use strum::{IntoStaticStr, VariantNames};

use super::{Command, Mode, Prompt};
use crate::games::{Game, Step};
use crate::hall::{BoardRow, PlayerStats, Presence, Status, Summary};
use crate::model::{
    Board, CloseReason, GameKind, Money, Name, Notice, Outcome, Page, Password, PlainText, Refusal,
    Tallies, Tally, Title,
};
use crate::tournament::{Exit, MatchScore, Pause, PlayResult, Progress, Row};

/// A variant's name in snake case is its `type` in JSON mode, but `Step` and `Notice` go by the
/// names of their own variants. A test holds those names to the manual.
///
/// Every line makes several events, so the large and rare ones are boxed.
#[derive(Debug, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub enum Event {
    Prompt(Asking),
    Closed(CloseReason),
    Error(Refusal),
    Info(Info),
    Notice(Arc<Notice>),

    Welcome {
        server: PlainText,
        online: usize,
    },
    LoggedIn {
        name: Name,
        kind: Login,
        color: bool,
    },
    Mode(Mode),
    Color(bool),
    Help(Vec<&'static Command>),

    Menu {
        joinable: Vec<Title>,
        entered: Option<Title>,
    },
    Statistics {
        tally: Tally,
        bank: Money,
    },
    StatisticsReset,
    Rules,

    GameStarted(GameKind),
    GameResumed {
        game: GameKind,
        steps: Vec<Step>,
    },
    Step(Step),
    GameOver {
        game: GameKind,
        outcome: Outcome,
        secret: Option<u8>,
    },
    Balance(Money),
    WagerPlaced(Money),
    SittingOver(Tally),

    Leaderboard {
        board: Board,
        page: Box<Page<BoardRow>>,
        reader: Option<Name>,
    },
    Stats(Box<PlayerStats>),
    Who(Box<Page<Presence>>),
    Review(Game),
    Odds(Box<Tallies>),
    Told {
        to: Name,
        text: PlainText,
    },

    Tournaments(Vec<Summary>),
    Joined {
        tournament: Box<Summary>,
        fairness_hash: String,
    },
    Standings(Box<Table>),
    TournamentStarting {
        contest: Label,
        progress: Box<Progress>,
        opponent: Option<Name>,
        fairness_hash: Box<str>,
    },
    RoundOpened(Box<Opening>),
    RoundWarning(Duration),
    RoundClosed {
        result: Option<PlayResult>,
        score: Option<MatchScore>,
        table: Box<Table>,
    },
    TournamentPaused(Label, Pause),
    TournamentResumed(Label, Duration),
    TournamentLeft(Label, Exit),
    TournamentFinished(Box<Table>),
    TournamentCancelled(Label),

    Status(Box<Status>),
    TournamentState(Box<Summary>),
    TemporaryPassword {
        name: Name,
        password: Password,
    },
    Export(String),
}

#[derive(Clone, Debug)]
pub struct Asking {
    pub prompt: Prompt,
    pub cause: Cause,
    /// Whether the terminal should be asked not to show the answer.
    pub conceal: bool,
}

/// Why a prompt is being shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    Reply,
    /// The answer to this same prompt was a mistake.
    Retry,
    /// The question has changed with no line from the player.
    Unasked,
    /// A message came between the player and a question that still stands.
    Repeat,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Login {
    Guest,
    New,
    Back,
}

/// Which tournament or duel an event is about.
#[derive(Clone, Debug)]
pub struct Label {
    pub title: Title,
    pub is_duel: bool,
}

#[derive(Debug)]
pub struct Opening {
    pub contest: Label,
    pub progress: Progress,
    pub game: GameKind,
    pub opponent: Option<Name>,
    pub is_bye: bool,
}

/// Some rows of a contest's standings.
#[derive(Debug)]
pub struct Table {
    pub contest: Label,
    pub progress: Progress,
    pub page: Page<Row>,
    pub reader: Option<Name>,
    pub seed: Option<String>,
}

impl Table {
    pub fn own_row(&self) -> Option<&Row> {
        let mut rows = self.page.rows.iter().chain(&self.page.own);
        rows.find(|row| Some(&row.standing.name) == self.reader.as_ref())
    }
}

/// A remark with nothing in it for a program to act on. Its name is its `code` in JSON mode.
#[derive(Debug, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub enum Info {
    NameKnown,
    NameNew,
    AccountOffer,
    LoginSlowed,
    InputPaced { per_second: u32 },
    Interrupted,
    WentBack,
    PasswordChanged,
    Quiet(bool),

    TryForfeit,
    StillInGame,
    GameKept(Duration),
    GameParked,
    GuestGameDropped,
    ClockRuns,
    LostWhileAway(Duration),
    Unranked { per_day: u64 },
    BankEmpty,
    Refilled(Money),

    ChallengeSent { to: Name, expires: Duration },
    MinimumWager(Money),
    WaitForRound,
    FreeToGo,

    AdminGranted,
    Announced { readers: usize },
    ChatSwitched(bool),
    Kicked(Name),
    Muted(Name),
    Unmuted(Name),
    Banned(Name),
    Unbanned(Name),
    Deleted(Name),
    SeasonStarted(Title),
    EntrantRemoved(Name),
}

impl From<Info> for Event {
    fn from(info: Info) -> Self {
        Self::Info(info)
    }
}
