//! Everything that a session can say. The words for it are chosen a layer up.

use std::sync::Arc;
use std::time::Duration;

use super::{Command, Info, Mode, Overview, Prompt};
use crate::admin::AdminReply;
use crate::games::Step;
use crate::hall::{
    Assignment, AttemptResult, BoardRow, ClassProgress, Marks, Movement, PastRounds, PlayerStats,
    Presence, Review, Story, Summary,
};
use crate::model::{
    Board, CloseReason, GameKind, GameName, GameRecord, LoginToken, Millionths, Money, Name,
    Notice, Outcome, Page, PlainText, PlayerId, Refusal, Script, Source, Tallies, Tally, Title,
};
use crate::tournament::{
    Exit, MatchScore, Pause, PlayResult, Progress, Row, SectionStandings, Settings, TableResult,
    TableView,
};

/// One thing that a session says.
///
/// Every line makes several events, so the large and rare ones are boxed.
#[derive(Debug)]
pub(crate) enum Event {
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
        /// For a web page to come back with. It is no part of JSON mode.
        token: Option<LoginToken>,
    },
    Mode(Mode),
    Color(bool),
    /// With the games that there are.
    Help(Vec<&'static Command>, Vec<GameName>),

    Menu(Menu),
    Statistics {
        tally: Tally,
        bank: Money,
    },
    StatisticsReset,
    /// With no game, of the worksheets' four.
    Rules(Option<GameKind>),
    Script(&'static Script),
    /// With the games for two.
    Puzzles(Vec<(GameKind, GameRecord)>),

    GameStarted(GameKind),
    GameResumed {
        game: GameKind,
        steps: Vec<Step>,
    },
    Step(Step),
    GameOver {
        game: GameKind,
        outcome: Outcome,
        secret: Option<u16>,
        accuracy: Option<Millionths>,
        is_flawless: bool,
    },
    RankChanged(Movement),
    Balance(Money),
    WagerPlaced(Money),
    WageringOver(Tally),

    Leaderboard {
        board: Board,
        page: Box<Page<BoardRow>>,
        reader: Option<Name>,
    },
    Stats(Box<PlayerStats>),
    Who(Box<Page<Presence>>),
    Review(Review),
    Rounds(Box<PastRounds>),
    Marks(Box<Marks>),
    Homework(Vec<Assignment>),
    ClassProgress(Box<ClassProgress>),
    AttemptStarted(Box<AttemptStart>),
    AttemptOver(Arc<AttemptResult>),
    Source(Box<Source>),
    Odds(Box<Tallies>),
    Told {
        to: Name,
        text: PlainText,
    },

    Tournaments(Vec<Summary>),
    Joined {
        tournament: Box<Summary>,
        fairness_hash: Arc<str>,
    },
    Standings(Box<Table>),
    SectionStandings(Label, Box<SectionStandings>),
    TournamentStarting {
        contest: Label,
        progress: Box<Progress>,
        opponent: Option<Name>,
        fairness_hash: Arc<str>,
    },
    RoundOpened(Box<Opening>),
    RoundWarning(Duration),
    /// The round has been given more time, and this much is left.
    RoundExtended(Duration),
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

    /// With the time for a move.
    Paired(Box<TableView>, Duration),
    MoveWarning(Duration),
    TableOver {
        table: Box<TableView>,
        result: TableResult,
        is_duel: bool,
    },
    GamesInPlay(Vec<TableView>),
    /// With no moves seen, the watching has just begun.
    Watched {
        table: Box<TableView>,
        moves_seen: Option<usize>,
    },

    Admin(Box<AdminReply>),
}

#[derive(Clone, Debug)]
pub(crate) struct Asking {
    pub prompt: Prompt,
    pub cause: Cause,
    /// Whether the terminal should be asked not to show the answer.
    pub conceal: bool,
    /// For a web page, when it has changed. It is no part of JSON mode.
    pub overview: Option<Arc<Overview>>,
    /// For a web page, always.
    pub scene: Option<Arc<super::Scene>>,
}

/// What stands under the menu.
#[derive(Debug, Default)]
pub(crate) struct Menu {
    pub joinable: Vec<Title>,
    pub entered: Option<Title>,
    pub homework: Box<[Assignment]>,
    pub news: Box<[Story]>,
    pub is_short: bool,
}

#[derive(Debug)]
pub(crate) struct AttemptStart {
    pub assignment: Assignment,
    pub round: u32,
    pub is_continued: bool,
    pub most_possible: Millionths,
    pub fairness_hash: Arc<str>,
}

/// Why a prompt is being shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cause {
    Reply,
    /// The answer to this same prompt was a mistake.
    Retry,
    /// The question has changed with no line from the player.
    Unasked,
    /// The same question is shown again, because a message was printed after it.
    Repeat,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Login {
    Guest { may_sign_up: bool },
    New,
    Back,
}

/// Which tournament or duel an event is about.
#[derive(Clone, Debug)]
pub(crate) struct Label {
    pub title: Title,
    pub is_duel: bool,
}

#[derive(Debug)]
pub(crate) struct Opening {
    pub contest: Label,
    pub progress: Progress,
    pub game: GameKind,
    pub opponent: Option<Name>,
    pub is_bye: bool,
}

/// Some rows of a contest's standings.
#[derive(Debug)]
pub(crate) struct Table {
    pub contest: Label,
    pub progress: Progress,
    pub settings: Arc<Settings>,
    pub page: Page<Row>,
    pub reader: Option<PlayerId>,
    pub fairness_hash: Arc<str>,
    pub seed: Option<String>,
}

impl Table {
    pub(crate) fn own_row(&self) -> Option<&Row> {
        let mut rows = self.page.rows.iter().chain(&self.page.own);
        rows.find(|row| Some(row.standing.player) == self.reader)
    }
}
