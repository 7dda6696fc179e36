//! Shares out the process's file descriptors, so that no kind of client can use up another's, or
//! the database's.

use crate::config::Limits;

/// For the runtime, the listeners, the database, exports and `gamehall admin`.
const RESERVED_DESCRIPTORS: usize = 32;
const MOST_REFUSING: usize = 128;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Budget {
    pub players: usize,
    pub web: usize,
    /// Connections that are being told that there is no room.
    pub refusing: usize,
}

impl Budget {
    pub(crate) fn new(limits: &Limits, has_web: bool, descriptors: u64) -> Self {
        let descriptors = usize::try_from(descriptors).unwrap_or(usize::MAX);
        let spare = descriptors.saturating_sub(RESERVED_DESCRIPTORS);
        let web = if has_web { limits.web_connections.get().min(spare / 4).max(1) } else { 0 };
        let refusing = MOST_REFUSING.min(spare / 8);
        let players = limits.connections.get().min(spare.saturating_sub(web + refusing)).max(1);
        Self { players, web, refusing }
    }
}
