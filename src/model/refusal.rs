//! Every reason for which a line or a connection is turned down.

use std::time::Duration;

use strum::{IntoStaticStr, VariantNames};

use super::{
    GameKind, Money, MoneyFault, Name, NameFault, PasswordFault, PlayerId, Section, Title,
};

/// A refused line changes nothing and costs nothing.
///
/// The word on each variant is its error code in JSON and in the metrics, and never changes. A test
/// holds those codes to the manual.
#[derive(Clone, Debug, PartialEq, IntoStaticStr, VariantNames)]
pub(crate) enum Refusal {
    // Any line
    #[strum(serialize = "line_too_long")]
    LineTooLong,
    #[strum(serialize = "unknown_command")]
    UnknownCommand { nearest: Option<&'static str> },
    #[strum(serialize = "usage")]
    Usage { usage: &'static str },
    #[strum(serialize = "admin_only")]
    AdminOnly,
    #[strum(serialize = "account_needed")]
    AccountNeeded,
    #[strum(serialize = "players_only")]
    PlayersOnly,
    #[strum(serialize = "bad_page")]
    BadPage { pages: usize },
    #[strum(serialize = "unknown_player")]
    UnknownPlayer,
    #[strum(serialize = "not_saved")]
    NotSaved,
    /// The one refusal after which something may have changed: the disk failed in mid-commit.
    #[strum(serialize = "save_uncertain")]
    SaveUncertain,
    /// A fault of the server's own, which it has logged.
    #[strum(serialize = "failed")]
    Failed,
    /// The connection was closed while its line waited; the close is reported instead.
    #[strum(serialize = "closing")]
    Closing,

    // Accounts
    #[strum(serialize = "already_logged_in")]
    AlreadyLoggedIn,
    #[strum(serialize = "bad_name")]
    BadName(NameFault),
    #[strum(serialize = "name_taken")]
    NameTaken,
    /// The same, for an admin who is renaming someone.
    #[strum(serialize = "name_taken")]
    NewNameTaken,
    #[strum(serialize = "bad_password")]
    BadPassword(PasswordFault),
    #[strum(serialize = "passwords_differ")]
    PasswordsDiffer,
    #[strum(serialize = "wrong_password")]
    WrongPassword,
    #[strum(serialize = "wrong_code")]
    WrongCode,
    #[strum(serialize = "wrong_key")]
    WrongKey,
    #[strum(serialize = "bad_answer")]
    BadAnswer,
    #[strum(serialize = "banned")]
    Banned,
    #[strum(serialize = "login_expired")]
    LoginExpired,
    #[strum(serialize = "signups_closed")]
    SignupsClosed,
    #[strum(serialize = "too_many_tries")]
    TooManyTries,
    #[strum(serialize = "too_many_signups")]
    TooManySignups { wait: Duration },

    // Games
    #[strum(serialize = "not_on_menu")]
    NotOnMenu,
    #[strum(serialize = "bad_guess")]
    BadGuess,
    #[strum(serialize = "bad_call")]
    BadCall,
    #[strum(serialize = "bad_point")]
    BadPoint,
    #[strum(serialize = "bad_wager")]
    BadWager(WagerFault),
    #[strum(serialize = "no_game")]
    NoGame,
    #[strum(serialize = "game_not_counted")]
    GameNotCounted,
    #[strum(serialize = "bank_not_empty")]
    BankNotEmpty,
    #[strum(serialize = "nothing_to_review")]
    NothingToReview,
    #[strum(serialize = "unknown_board")]
    UnknownBoard,
    #[strum(serialize = "unknown_game")]
    UnknownGame,

    // Chat
    #[strum(serialize = "chat_off")]
    ChatOff,
    #[strum(serialize = "muted")]
    Muted,
    #[strum(serialize = "chat_too_long")]
    ChatTooLong,
    #[strum(serialize = "chat_too_fast")]
    ChatTooFast { wait: Duration },
    #[strum(serialize = "player_offline")]
    PlayerOffline(Name),
    #[strum(serialize = "player_quiet")]
    PlayerQuiet(Name),

    // Admin
    #[strum(serialize = "unconfirmed")]
    Unconfirmed { command: &'static str, target: String, mid_game: Vec<Name> },
    #[strum(serialize = "bad_extra_time")]
    BadExtraTime,
    #[strum(serialize = "unknown_section")]
    UnknownSection { known: Vec<Section> },
    /// Several accounts have had the name, and may be different people.
    #[strum(serialize = "which_player")]
    WhichPlayer(Name, Vec<Namesake>),
    #[strum(serialize = "unknown_student")]
    UnknownStudent,
    /// The class list or the accounts changed while an import was being prepared.
    #[strum(serialize = "class_list_changed")]
    ClassListChanged,
    #[strum(serialize = "still_entered")]
    StillEntered(Title),
    #[strum(serialize = "between_rounds")]
    BetweenRounds,
    #[strum(serialize = "not_removed")]
    NotRemoved,
    #[strum(serialize = "match_decided")]
    MatchDecided,
    #[strum(serialize = "bad_title")]
    BadTitle,
    #[strum(serialize = "title_taken")]
    TitleTaken,
    #[strum(serialize = "unknown_season")]
    UnknownSeason { known: String },
    #[strum(serialize = "export_failed")]
    ExportFailed,
    #[strum(serialize = "bad_option")]
    BadOption(OptionFault),

    // Tournaments and duels
    #[strum(serialize = "unknown_tournament")]
    UnknownTournament,
    #[strum(serialize = "no_tournament")]
    NoTournament,
    #[strum(serialize = "which_tournament")]
    WhichTournament(Vec<Title>),
    #[strum(serialize = "not_started")]
    NotStarted,
    #[strum(serialize = "already_started")]
    AlreadyStarted,
    #[strum(serialize = "tournament_over")]
    TournamentOver,
    #[strum(serialize = "too_few_entrants")]
    TooFewEntrants { needed: usize },
    #[strum(serialize = "entry_closed")]
    EntryClosed,
    #[strum(serialize = "other_section")]
    OtherSection(Section),
    /// Another account entered under this name. Programs have always been given this code for it.
    #[strum(serialize = "removed")]
    NameInUse,
    #[strum(serialize = "no_sections")]
    NoSections,
    #[strum(serialize = "too_many_joins")]
    TooManyJoins,
    #[strum(serialize = "eliminated")]
    Eliminated,
    #[strum(serialize = "removed")]
    Removed,
    #[strum(serialize = "not_entered")]
    NotEntered,
    #[strum(serialize = "not_an_entrant")]
    NotAnEntrant,
    #[strum(serialize = "already_entered")]
    AlreadyEntered(Title),
    #[strum(serialize = "in_tournament")]
    InTournament,
    #[strum(serialize = "awaiting_results")]
    AwaitingResults,
    #[strum(serialize = "paused")]
    Paused,
    #[strum(serialize = "no_round")]
    NoRound,
    #[strum(serialize = "player_busy")]
    PlayerBusy(Name),
    #[strum(serialize = "player_is_guest")]
    PlayerIsGuest(Name),
    #[strum(serialize = "self_challenge")]
    SelfChallenge,
    #[strum(serialize = "no_challenge")]
    NoChallenge,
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
}

/// The option of `tournament create` or `tournament set` that is wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum OptionFault {
    Unknown,
    Repeated,
    Format,
    Games,
    /// The format, by its word, is all one game.
    FormatHasOneGame(&'static str, GameKind),
    Rounds,
    Clock,
    Break,
    Rank,
    Speed,
    /// The format, by its word, cannot be ranked by skill.
    FormatHasNoSkill(&'static str),
    GameHasNoSkill(GameKind),
    FixedAtTheStart,
    MatchLengthIsFixed,
    /// `rounds` is below the round that has been reached.
    RoundsAlreadyPlayed(u32),
    Extension,
}

/// Why a connection gets no session.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr)]
pub(crate) enum Rejection {
    #[strum(serialize = "server_full")]
    ServerFull,
    #[strum(serialize = "address_full")]
    AddressFull,
    #[strum(serialize = "http")]
    Http,
    #[strum(serialize = "tls")]
    Tls,
    #[strum(serialize = "ssh")]
    Ssh,
}
