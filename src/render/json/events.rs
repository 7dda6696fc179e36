//! Every line that JSON mode can send. A variant's name in snake case is its `type`.

use serde::Serialize;

use super::contests::{ContestShape, MatchShape, ProgressShape, TableShape};
use super::homework::{AssignmentShape, StuckShape};
use super::marks::{MarksShape, RoundsShape};
use super::register::{MessageShape, RegisterShape};
use super::reports::{
    CommandShape, OddsShape, PresenceShape, PuzzleShape, ReviewShape, StatsShape, StatusShape,
};
use super::turns::TurnShape;
use super::{
    GameInPlayShape, LeaderboardShape, PageShape, SectionsShape, SummaryShape, TableOverShape,
    TallyShape, TournamentList, Word,
};
use crate::games::{Call, Hint, Move};
use crate::model::GameName;
use crate::model::{ChallengeEnd, CloseReason, Outcome, Refusal};
use crate::session::Mode;
use crate::tournament::{Exit, Pause, PlayResult};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "snake_case")]
#[cfg_attr(test, derive(strum::VariantNames), strum(serialize_all = "snake_case"))]
pub(crate) enum WireEvent<'a> {
    Prompt {
        #[serde(flatten)]
        prompt: WirePrompt<'a>,
        unasked: bool,
    },
    Closed {
        reason: Word<CloseReason>,
        message: &'a str,
    },
    Error {
        code: Word<Refusal>,
        message: String,
    },
    Info {
        code: &'static str,
        message: String,
    },

    Welcome {
        server: &'a str,
        online: usize,
    },
    LoggedIn {
        name: &'a str,
        guest: bool,
        new: bool,
    },
    Mode {
        mode: Word<Mode>,
    },
    Color {
        on: bool,
    },
    Help {
        commands: Vec<CommandShape>,
    },
    Menu {
        joinable: Vec<&'a str>,
        entered: Option<&'a str>,
        /// This and the news are left out when empty, since a menu follows every game.
        #[serde(skip_serializing_if = "Vec::is_empty")]
        #[cfg_attr(test, ts(as = "Option<Vec<String>>", optional))]
        homework: Vec<&'a str>,
        #[serde(skip_serializing_if = "Vec::is_empty")]
        #[cfg_attr(test, ts(as = "Option<Vec<String>>", optional))]
        news: Vec<String>,
    },
    Statistics {
        wins: u64,
        losses: u64,
        bank: i64,
    },
    StatisticsReset,
    Rules {
        text: String,
    },

    Script {
        game: GameName,
        version: &'a str,
        source: &'a str,
    },

    GameStarted {
        game: GameName,
    },
    GameResumed {
        game: GameName,
        steps: Vec<WireEvent<'a>>,
    },
    Hint {
        guess: u16,
        hint: Word<Hint>,
        low: u16,
        high: u16,
    },
    Next {
        from: u16,
        call: Word<Call>,
        number: u16,
        correct: bool,
    },
    Pair {
        face: u8,
    },
    Roll {
        roll: u8,
        face: u8,
        point: u16,
    },
    Dice {
        wager: u16,
        dice: [u8; 3],
        won: bool,
        chips: u16,
    },
    Moved {
        #[serde(rename = "move")]
        #[cfg_attr(test, ts(type = "number | string"))]
        made: Move,
        yours: bool,
        say: Option<String>,
    },
    GameOver {
        game: GameName,
        outcome: Word<Outcome>,
        secret: Option<u16>,
        accuracy: Option<u64>,
        flawless: bool,
    },
    Puzzles {
        puzzles: Vec<PuzzleShape>,
        for_two: Vec<GameName>,
    },
    RankChanged {
        from: Option<usize>,
        to: Option<usize>,
        next: Option<&'a str>,
        next_wins: Option<u64>,
    },
    Balance {
        balance: i64,
    },
    WagerPlaced {
        wager: i64,
    },
    SittingOver(TallyShape),

    Leaderboard(LeaderboardShape),
    Stats(StatsShape),
    Who(PageShape<PresenceShape>),
    Review(ReviewShape),
    Rounds(RoundsShape),
    Marks(MarksShape),
    Homework {
        homework: Vec<AssignmentShape>,
    },
    HomeworkProgress {
        #[serde(flatten)]
        assignment: AssignmentShape,
        students: usize,
        tried: usize,
        solved: usize,
        stuck: Vec<StuckShape>,
        not_begun: &'a [String],
        extended: Vec<&'a str>,
    },
    AttemptStarted {
        #[serde(flatten)]
        assignment: AssignmentShape,
        attempt: u32,
        round: u32,
        continued: bool,
        most_possible: u64,
        fairness_hash: &'a str,
    },
    AttemptOver {
        #[serde(flatten)]
        assignment: AssignmentShape,
        attempt: u32,
        accuracy: u64,
        wins: u32,
        flawless: u32,
        score: u64,
    },
    Source {
        language: &'static str,
        source: String,
    },
    Odds {
        games: Vec<OddsShape>,
    },

    Chat {
        from: &'a str,
        text: &'a str,
    },
    Tell {
        from: &'a str,
        text: &'a str,
    },
    Told {
        to: &'a str,
        text: &'a str,
    },
    Announcement {
        text: &'a str,
    },
    Skipped {
        count: usize,
    },
    Renamed {
        name: &'a str,
    },
    NewSeason {
        name: &'a str,
        game_voided: bool,
    },
    Challenged {
        by: &'a str,
        game: Option<GameName>,
    },
    ChallengeEnded {
        with: &'a str,
        reason: Word<ChallengeEnd>,
    },
    OpponentLeft {
        name: &'a str,
    },

    Paired {
        game: GameName,
        opponent: &'a str,
        you_start: bool,
        clock_ms: u64,
    },
    MoveWarning {
        remaining_ms: u64,
    },
    TableOver(TableOverShape),
    GamesInPlay {
        games: Vec<GameInPlayShape>,
    },
    Watched(GameInPlayShape),

    TournamentCreated {
        name: &'a str,
    },
    Tournaments(TournamentList<'a>),
    Joined {
        #[serde(flatten)]
        summary: SummaryShape,
        fairness_hash: &'a str,
    },
    Standings(TableShape),
    SectionStandings {
        name: &'a str,
        #[serde(flatten)]
        sections: SectionsShape,
    },
    TournamentStarting {
        #[serde(flatten)]
        contest: ContestShape,
        #[serde(flatten)]
        progress: ProgressShape,
        opponent: Option<&'a str>,
        fairness_hash: &'a str,
    },
    RoundOpened {
        #[serde(flatten)]
        contest: ContestShape,
        #[serde(flatten)]
        progress: ProgressShape,
        game: GameName,
        opponent: Option<&'a str>,
        bye: bool,
    },
    RoundWarning {
        remaining_ms: u64,
    },
    RoundExtended {
        remaining_ms: u64,
    },
    RoundClosed {
        #[serde(flatten)]
        table: TableShape,
        result: Option<Word<PlayResult>>,
        #[serde(rename = "match")]
        match_score: Option<MatchShape>,
    },
    TournamentPaused {
        name: &'a str,
        duel: bool,
        reason: Word<Pause>,
    },
    TournamentResumed {
        name: &'a str,
        duel: bool,
        remaining_ms: u64,
    },
    TournamentLeft {
        name: &'a str,
        duel: bool,
        reason: Word<Exit>,
    },
    TournamentFinished(TableShape),
    TournamentCancelled(ContestShape),

    Status(StatusShape),
    TournamentState(SummaryShape),
    Accounts(RegisterShape),
    Messages {
        name: &'a str,
        messages: Vec<MessageShape<'a>>,
    },
    TemporaryPassword {
        name: &'a str,
        password: &'a str,
    },
    Export {
        csv: &'a str,
        note: &'a str,
    },
    Staff {
        names: Vec<&'a str>,
    },
}

/// The fields of a `prompt` event. A variant's name in snake case is its `prompt`.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "prompt", rename_all = "snake_case")]
pub(crate) enum WirePrompt<'a> {
    Name,
    Password,
    NewPassword,
    RepeatPassword,
    OldPassword,
    SignupCode,
    SignupAnswer {
        question: &'a str,
    },
    AdminKey,
    Menu,

    Wager {
        balance: i64,
        minimum: i64,
    },
    Tournament,
    Opponent {
        opponent: &'a str,
    },
    Watching,
    Begin {
        round: u32,
        game: GameName,
    },
    #[serde(untagged)]
    Turn(TurnShape),
}
