//! Every reason for which a line or a connection is turned down.

use std::time::Duration;

use strum::{IntoStaticStr, VariantNames};

use super::{Money, MoneyFault, Name, NameFault, PasswordFault, Title};

/// A refused line changes nothing and costs nothing.
///
/// The variant's name in snake case is its error code in JSON mode. A test holds those codes to the
/// manual, so a rename cannot slip out.
#[derive(Clone, Debug, PartialEq, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub enum Refusal {
    // Any line
    LineTooLong,
    UnknownCommand {
        nearest: Option<&'static str>,
    },
    Usage {
        usage: &'static str,
    },
    AdminOnly,
    AccountNeeded,
    PlayersOnly,
    BadPage {
        pages: usize,
    },
    UnknownPlayer,
    NotSaved,
    /// The connection was closed while its line waited; the close is reported instead.
    Closing,

    // Accounts
    AlreadyLoggedIn,
    BadName(NameFault),
    NameTaken,
    BadPassword(PasswordFault),
    PasswordsDiffer,
    WrongPassword,
    WrongCode,
    WrongKey,
    BadAnswer,
    Banned,
    TooManyTries,
    TooManySignups {
        wait: Duration,
    },

    // Games
    NotOnMenu,
    BadGuess,
    BadCall,
    BadPoint,
    BadWager(WagerFault),
    NoGame,
    GameNotCounted,
    BankNotEmpty,
    NothingToReview,
    UnknownBoard,
    UnknownGame,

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
    },
    BadTitle,
    TitleTaken,
    UnknownSeason {
        known: String,
    },
    ExportFailed,
    BadOption(OptionFault),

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
    TooManyJoins,
    Eliminated,
    Removed,
    NotEntered,
    NotAnEntrant,
    AlreadyEntered(Title),
    InTournament,
    AwaitingResults,
    Paused,
    NoRound,
    PlayerBusy(Name),
    PlayerIsGuest(Name),
    SelfChallenge,
    NoChallenge,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WagerFault {
    Unreadable(MoneyFault),
    AboveBalance(Money),
    BelowMinimum(Money),
}

/// The option of `tournament create` that is wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OptionFault {
    Unknown,
    Repeated,
    Format,
    Games,
    GamesInBankroll,
    Rounds,
    Clock,
    Break,
}

/// Why a connection gets no session.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Turnaway {
    ServerFull,
    AddressFull,
    Http,
    Tls,
    Ssh,
}
