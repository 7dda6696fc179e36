//! Remarks: where a login stands, what can be typed, what became of a game.

use std::time::Duration;

use strum::{IntoStaticStr, VariantNames};

use super::Event;

use crate::model::{GameKind, Money, Name, PlainText, Title};
use crate::tournament::{Phase, Verdict};

/// A remark with nothing in it for a program to act on. Its name is its `code` in JSON.
#[derive(Debug, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Info {
    NameKnown,
    NameNew {
        is_encrypted: bool,
    },
    AccountOffer {
        may_sign_up: bool,
    },
    LoginSlowed,
    InputPaced {
        per_second: u32,
    },
    Interrupted,
    WentBack,
    PasswordChanged,
    /// Only a page is told, since it had a card for the tournament.
    NoLongerOpen(Title, Phase),
    PasswordHasSpaces {
        name: Name,
        words: usize,
    },
    PlainDigits,
    NotAMove(PlainText),
    Quiet(bool),
    ShortMenu(bool),

    DuelDecided(Box<Verdict>),

    TryForfeit,
    StillInGame,
    GameKept(Duration),
    GameParked,
    AttemptRound {
        round: u32,
        rounds: u32,
    },
    AttemptParked(Title),
    GuestGameDropped,
    ClockRuns,
    LostWhileAway(Duration),
    Unranked {
        per_day: u64,
    },
    Solved(GameKind),
    BankEmpty,
    Refilled(Money),

    ChallengeSent {
        to: Name,
        expires: Duration,
    },
    WaitingForOpponent(GameKind),
    NoLongerWaiting,
    OpponentDropped(Name),
    OpponentBack(Name),
    GameVoid,
    Rating(GameKind, i64),
    /// The tournament was ended while this round was open.
    RoundNotCounted(u32),
    RoundsChanged(u32),
    MinimumWager(Money),
    WaitForRound,
    TimeUp,
    FreeToGo,

    AdminGranted,
}

impl From<Info> for Event {
    fn from(info: Info) -> Self {
        Self::Info(info)
    }
}
