//! Why an export does not verify.

/// The file may come from anyone, so its text is shown escaped.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Fault {
    #[error("this is not a tournament export, or a homework export, in JSON (--format json)")]
    Unreadable(#[from] serde_json::Error),
    #[error("the export has format version {0}, which this Gamehall does not know")]
    Version(u32),
    #[error("the export is scored by later rules than this Gamehall knows")]
    Rules,
    #[error("the export has no seed, which is revealed only when the tournament has finished")]
    NoSeed,
    #[error("the seed does not match the fairness hash")]
    Seed,
    #[error("the options are not those of a tournament")]
    Options,
    #[error("more rounds are closed than the options allow")]
    Rounds,
    #[error("{0:?} is marked as erased, but is not a row that erasing leaves")]
    NotErased(String),
    #[error(
        "{name:?}, attempt {number}: its deals or scores do not follow from its seed and moves"
    )]
    Attempt { name: String, number: u32 },
    #[error("{name:?}, attempt {number}: it has no seed, but cannot have been under way")]
    NotUnderWay { name: String, number: u32 },
    #[error("{name:?}, attempt {number}: another attempt in the file has the same seed")]
    Copied { name: String, number: u32 },
    #[error("{0:?}: the score or the count is not that of the attempts")]
    BestAttempt(String),
    #[error("{0:?} is listed twice")]
    Twice(String),
    #[error("{name:?}, round {round}: the moves cannot be played on this deal")]
    Moves { name: String, round: u32 },
    #[error(
        "{name:?}, round {round}: the server's journal has a move that cannot be played, and it was left out"
    )]
    Unplayable { name: String, round: u32 },
    #[error("{at} is {claimed} in the file, but the replay gives {replayed}")]
    Differs { at: String, claimed: String, replayed: String },
}
