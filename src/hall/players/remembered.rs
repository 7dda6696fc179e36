//! Remembered logins, and how long each lasts.
//!
//! Lab computers are shared, so each is short-lived, and a player has one at most. Their times are
//! the calendar's, because they must run on while the server is stopped or its laptop is asleep.

use std::collections::HashMap;

use parking_lot::Mutex;

use crate::model::{PlayerId, Timestamp, TokenHash};
use crate::store::BrowserLogin;

const LONGEST_ABSENCE_SECONDS: i64 = 15 * 60;
const LONGEST_LOGIN_SECONDS: i64 = 12 * 60 * 60;
/// A guest whose browser may come back stays in memory, and anyone can make guests.
const MOST_REMEMBERED: usize = 20_000;

pub(super) struct RememberedLogins(Mutex<HashMap<PlayerId, BrowserLogin>>);

impl RememberedLogins {
    pub(super) fn new(stored: Vec<(PlayerId, BrowserLogin)>) -> Self {
        Self(Mutex::new(stored.into_iter().collect()))
    }

    pub(super) fn has_room_for_a_guest(&self) -> bool {
        self.0.lock().len() < MOST_REMEMBERED
    }

    pub(super) fn insert(&self, player: PlayerId, login: BrowserLogin) {
        self.0.lock().insert(player, login);
    }

    /// Returns whether the player had one.
    pub(super) fn remove(&self, player: PlayerId) -> bool {
        self.0.lock().remove(&player).is_some()
    }

    pub(super) fn players(&self) -> Vec<PlayerId> {
        self.0.lock().keys().copied().collect()
    }

    /// Starts again the time for which the browser may be away. `false` if the player has none.
    pub(super) fn mark_seen(&self, player: PlayerId, now: Timestamp) -> bool {
        self.0.lock().get_mut(&player).map(|login| login.last_seen = now).is_some()
    }

    /// `None` if the player has no login, or it has expired.
    pub(super) fn token_hash(&self, player: PlayerId, now: Timestamp) -> Option<TokenHash> {
        let login = *self.0.lock().get(&player)?;
        (!has_expired(&login, now)).then_some(login.token_hash)
    }
}

fn has_expired(login: &BrowserLogin, now: Timestamp) -> bool {
    now.seconds() >= login.last_seen.seconds() + LONGEST_ABSENCE_SECONDS
        || now.seconds() >= login.issued.seconds() + LONGEST_LOGIN_SECONDS
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_login_ends_after_fifteen_minutes_away_or_twelve_hours_in_all() {
        let seen_at = |seconds| BrowserLogin {
            token_hash: TokenHash([0; 32]),
            issued: Timestamp::from_seconds(0),
            last_seen: Timestamp::from_seconds(seconds),
        };
        assert!(!has_expired(&seen_at(100), Timestamp::from_seconds(999)));
        assert!(has_expired(&seen_at(100), Timestamp::from_seconds(1000)));
        assert!(!has_expired(&seen_at(43_199), Timestamp::from_seconds(43_199)));
        assert!(has_expired(&seen_at(43_200), Timestamp::from_seconds(43_200)));
    }
}
