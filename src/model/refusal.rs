//! Every reason for which a line or a connection is turned down.

use std::path::PathBuf;
use std::time::Duration;

use strum::{IntoStaticStr, VariantNames};

use super::{
    DeadlineFault, GameKind, GameName, LocalTime, Money, MoneyFault, Name, NameFault,
    PasswordFault, PlayerId, Section, Title,
};

/// A refused line changes nothing and costs nothing.
///
/// Each variant's name in snake case is its error code in JSON and in the metrics, and never changes.
/// A test holds those codes to the manual.
#[derive(Clone, Debug, PartialEq, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Refusal {
    // Any line
    LineTooLong,
    UnknownCommand {
        nearest: Option<&'static str>,
    },
    Usage {
        usage: &'static str,
    },
    AdminOnly,
    /// It takes the key.
    NotForStaff,
    NotEncrypted {
        ssh_command: String,
    },
    /// A staff password has crossed the network in clear.
    RightsSuspended,
    AccountNeeded,
    PlayersOnly,
    BadPage {
        pages: usize,
    },
    UnknownPlayer,
    NotSaved,
    /// The one refusal after which something may have changed: the disk failed in mid-commit.
    SaveUncertain,
    /// A fault of the server's own, which it has logged.
    Failed,
    /// The connection was closed while its line waited; the close is reported instead.
    Closing,

    // Accounts
    AlreadyLoggedIn,
    BadName(NameFault),
    NameTaken,
    /// The same, for an admin who is renaming someone.
    #[strum(serialize = "name_taken")]
    NewNameTaken,
    BadPassword(PasswordFault),
    PasswordsDiffer,
    WrongPassword,
    WrongCode,
    WrongKey,
    BadAnswer,
    Banned,
    LoginExpired,
    SignupsClosed,
    TooManyTries,
    TooManySignups {
        wait: Duration,
    },

    // Games
    NotOnMenu,
    BadGuess {
        highest: u16,
    },
    BadCall,
    BadPoint,
    /// With the legal ones, in words.
    BadMove(String),
    /// Its script has failed on deal after deal.
    ScriptFailed,
    /// Too many deals are waiting to be solved.
    SolverBusy,
    BadScript(String),
    BadWager(WagerFault),
    NoGame,
    InGame,
    GameNotCounted,
    BankNotEmpty,
    NothingToReview,
    NothingToRepeat,
    UnknownBoard,
    UnknownGame {
        known: Vec<GameName>,
    },
    /// It is compiled or built in, so there is no script to show or remove.
    #[strum(serialize = "unknown_game")]
    NoScript(GameName),

    // Chat
    ChatOff,
    Muted,
    ChatTooLong,
    ChatTooFast {
        wait: Duration,
    },
    PlayerOffline(Name),
    PlayerQuiet(Name),

    // Admin
    Unconfirmed {
        command: &'static str,
        target: String,
        at_stake: AtStake,
    },
    BadExtraTime,
    UnknownSection {
        known: Vec<Section>,
    },
    /// Several accounts have had the name, and may be different people.
    WhichPlayer(Name, Vec<Namesake>),
    UnknownStudent,
    /// The class list or the accounts changed while an import was being prepared.
    ClassListChanged,
    StillEntered(Title),
    BetweenRounds,
    NotRemoved,
    MatchDecided,
    BadTitle,
    TitleTaken,
    UnknownSeason {
        known: String,
    },
    ExportFailed,
    #[strum(serialize = "export_failed")]
    ExportRefused(String),
    BadOption(OptionFault),

    // Homework
    UnknownHomework,
    HomeworkClosed(LocalTime),
    NoAttemptsLeft,
    NoAttempt,
    SourceNeeded,
    SourceTooLarge,
    TooManySources,
    NoSource,
    /// A season cannot end on it.
    HomeworkOpen(Title),

    // Tournaments and duels
    UnknownTournament,
    NoTournament,
    WhichTournament(Vec<Title>),
    NotStarted,
    AlreadyStarted,
    TournamentOver,
    TooFewEntrants {
        needed: usize,
    },
    EntryClosed,
    OtherSection(Section),
    /// There is a class list, and the account is not on it.
    NotOnTheList,
    /// With the item, of which they have had another sitting.
    AlreadySat(Title),
    /// These entrants have sat its item, or have nothing to make up.
    WouldRetake(Vec<Name>),
    /// It is practice.
    NotMarked(Title),
    /// They are staff, or not on the class list.
    GetsNoMark,
    /// Another account entered under this name.
    NameInUse,
    NoSections,
    /// Only admins see more of a marked tournament than their own row.
    MarksArePrivate,
    TooManyJoins,
    Eliminated,
    Removed,
    RestoreFirst,
    NotEntered,
    NotAnEntrant,
    AlreadyEntered(Title),
    InTournament,
    AwaitingResults,
    Paused,
    NoRound,
    NotYourTurn,
    /// They are in no game for two against a person.
    NothingToWatch(Name),
    PlayerBusy(Name),
    PlayerIsGuest(Name),
    SelfChallenge,
    NoChallenge,
}

/// What an admin is told before they confirm a command.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum AtStake {
    /// No more than the command says.
    ItsTarget,
    /// These players are in the middle of one.
    Games(Vec<Name>),
    /// These files, which upgrades and restores have kept, go too.
    Copies(Vec<PathBuf>),
    /// Those of a tournament's closed rounds.
    Results,
    /// A marked tournament would become public.
    Privacy,
    /// This many are under way, and would be ended.
    Attempts(usize),
}

/// One of the accounts that have had a name.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Namesake {
    Current(PlayerId),
    /// With the tournaments that it was in.
    Deleted(PlayerId, Vec<Title>),
}

impl Namesake {
    pub(crate) fn id(&self) -> PlayerId {
        let (Self::Current(id) | Self::Deleted(id, _)) = self;
        *id
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum WagerFault {
    Unreadable(MoneyFault),
    AboveBalance(Money),
    BelowMinimum(Money),
    NotWholeChips { most: u16 },
}

/// The option of `tournament create` or `tournament set` that is wrong.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum OptionFault {
    Unknown,
    Repeated,
    BadValue {
        key: &'static str,
        expected: String,
    },
    /// The format, by its word, is all one game.
    FormatHasOneGame(&'static str, GameKind),
    /// The format, by its word, cannot be ranked by skill.
    FormatHasNoSkill(&'static str),
    GameHasNoSkill(GameKind),
    /// With the keys of the options that can still be changed.
    FixedAtTheStart {
        free: Vec<&'static str>,
    },
    MatchLengthIsFixed,
    CountsAndMakeUp,
    NothingToMark,
    MarkedButNotPoints,
    MarkedButForTwo,
    /// With the options that the command takes.
    NotForHomework(&'static [&'static str]),
    Missing(&'static str),
    BadDeadline(DeadlineFault),
    FixedOnceBegun,
    SettledAtTheDeadline,
    EarlierSeason,
    /// An extension, after which the homework may still be closed for its student.
    ChangesNothing {
        is_closed: bool,
    },
    NoSuchItem(Title),
    /// It is homework and this is a tournament, or the other way round.
    ItemOfOtherKind(Title),
    /// It names work that is practice, or a sitting of another item.
    NotItsOwnItem(Title),
    /// `rounds` is below the round that has been reached.
    RoundsAlreadyPlayed(u32),
    Extension,
}

impl From<OptionFault> for Refusal {
    fn from(fault: OptionFault) -> Self {
        Self::BadOption(fault)
    }
}

/// Why a connection gets no session.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Rejection {
    ServerFull,
    AddressFull,
    Http,
    Tls,
    /// Under `encrypted_only`.
    NotEncrypted,
}
