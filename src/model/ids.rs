//! Identifiers, each of its own type so that one cannot stand in for another.

/// An account or a guest. Never reused, even after a delete.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct PlayerId(pub i64);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct SeasonId(pub i64);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct TournamentId(pub i64);
