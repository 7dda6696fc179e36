//! Remarks: where a login stands, what can be typed, what became of a game.

use std::time::Duration;

use strum::{IntoStaticStr, VariantNames};

use super::Event;
use crate::model::{Money, Name, PlainText};

/// A remark with nothing in it for a program to act on. The word on each is its `code` in JSON.
#[derive(Debug, IntoStaticStr, VariantNames)]
pub(crate) enum Info {
    #[strum(serialize = "name_known")]
    NameKnown,
    #[strum(serialize = "name_new")]
    NameNew { is_encrypted: bool },
    #[strum(serialize = "account_offer")]
    AccountOffer { may_sign_up: bool },
    #[strum(serialize = "login_slowed")]
    LoginSlowed,
    #[strum(serialize = "input_paced")]
    InputPaced { per_second: u32 },
    #[strum(serialize = "interrupted")]
    Interrupted,
    #[strum(serialize = "went_back")]
    WentBack,
    #[strum(serialize = "password_changed")]
    PasswordChanged,
    #[strum(serialize = "password_has_spaces")]
    PasswordHasSpaces { name: Name, words: usize },
    #[strum(serialize = "plain_digits")]
    PlainDigits,
    #[strum(serialize = "not_a_move")]
    NotAMove(PlainText),
    #[strum(serialize = "quiet")]
    Quiet(bool),

    #[strum(serialize = "try_forfeit")]
    TryForfeit,
    #[strum(serialize = "still_in_game")]
    StillInGame,
    #[strum(serialize = "game_kept")]
    GameKept(Duration),
    #[strum(serialize = "game_parked")]
    GameParked,
    #[strum(serialize = "guest_game_dropped")]
    GuestGameDropped,
    #[strum(serialize = "clock_runs")]
    ClockRuns,
    #[strum(serialize = "lost_while_away")]
    LostWhileAway(Duration),
    #[strum(serialize = "unranked")]
    Unranked { per_day: u64 },
    #[strum(serialize = "bank_empty")]
    BankEmpty,
    #[strum(serialize = "refilled")]
    Refilled(Money),

    #[strum(serialize = "challenge_sent")]
    ChallengeSent { to: Name, expires: Duration },
    #[strum(serialize = "minimum_wager")]
    MinimumWager(Money),
    #[strum(serialize = "wait_for_round")]
    WaitForRound,
    #[strum(serialize = "time_up")]
    TimeUp,
    #[strum(serialize = "free_to_go")]
    FreeToGo,

    #[strum(serialize = "admin_granted")]
    AdminGranted,
}

impl From<Info> for Event {
    fn from(info: Info) -> Self {
        Self::Info(info)
    }
}
