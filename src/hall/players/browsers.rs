//! Remembered logins, which let a browser come back after a reload or a drop with no password.
//!
//! Lab computers are shared, so each is short-lived, and a player has one at most. Their times are
//! the calendar's, because they must run on while the server is stopped or its laptop is asleep.

use super::{Credentials, Gate, Players};
use crate::hall::Visit;
use crate::model::{CloseReason, LoginToken, PlayerId, Refusal, Timestamp};
use crate::store::{BrowserLogin, Change};

const LONGEST_ABSENCE_SECONDS: u64 = 15 * 60;
const LONGEST_LOGIN_SECONDS: u64 = 12 * 60 * 60;
/// A guest whose browser may come back stays in memory, and anyone can make guests.
const MOST_REMEMBERED: usize = 20_000;

/// Whom a token has turned out to belong to.
pub(in crate::hall) enum Returning {
    Guest,
    Account(Credentials),
}

impl Players {
    /// Gives the visitor's browser a token to come back with. `None` if it cannot be kept, which
    /// only means that a reload will ask for the password.
    pub(crate) async fn remember_browser(&self, visit: &Visit) -> Option<LoginToken> {
        let gate = self.gate_for(visit).await.ok()?;
        let token = LoginToken::generate(gate.id);
        let password_hash = self.account(gate.id).ok().map(|account| account.password_hash);
        let now = Timestamp::now();
        let token_hash = token.hash(password_hash.as_ref());
        let login = BrowserLogin { token_hash, issued: now, last_seen: now };
        if !visit.is_guest {
            self.writer
                .write(Change::BrowserLogin { id: gate.id, login: Some(login) })
                .await
                .ok()?;
        } else if self.browser_logins.lock().len() >= MOST_REMEMBERED {
            return None;
        }
        self.browser_logins.lock().insert(gate.id, login);
        Some(token)
    }

    pub(in crate::hall) fn check_token(
        &self,
        gate: &Gate<'_>,
        token: &LoginToken,
    ) -> Result<Returning, Refusal> {
        let login = self.browser_logins.lock().get(&gate.id).copied();
        let mut login = login.ok_or(Refusal::LoginExpired)?;
        let now = Timestamp::now();
        if let Some(mailbox) = self.map.read(gate.id, |player| player.mailbox.clone())? {
            // A session that has just been kicked may not have ended its login yet.
            if mailbox.close_reason().is_some_and(CloseReason::ends_the_login) {
                return Err(Refusal::LoginExpired);
            }
            login.last_seen = now;
        }
        let password_hash = self.account(gate.id).ok().map(|account| account.password_hash);
        if login.token_hash != token.hash(password_hash.as_ref()) || has_expired(&login, now) {
            return Err(Refusal::LoginExpired);
        }
        Ok(match password_hash {
            Some(password_hash) => Returning::Account(Credentials { id: gate.id, password_hash }),
            None => Returning::Guest,
        })
    }

    /// Starts the time for which the player's browser may be away. `false` if they have none.
    pub(in crate::hall) fn await_browser(&self, gate: &Gate<'_>) -> bool {
        let mut logins = self.browser_logins.lock();
        let Some(login) = logins.get_mut(&gate.id) else { return false };
        login.last_seen = Timestamp::now();
        true
    }

    pub(in crate::hall) async fn forget_browser(&self, gate: &Gate<'_>) {
        let had_one = self.browser_logins.lock().remove(&gate.id).is_some();
        if had_one && self.account(gate.id).is_ok() {
            // If this fails, the token is still refused for as long as this server runs.
            let _ = self.writer.write(Change::BrowserLogin { id: gate.id, login: None }).await;
        }
    }

    /// Stores which browsers are connected, so that a crash cannot hide how long they have been
    /// away, and lets go of those that have been away too long.
    pub(in crate::hall) async fn review_browser_logins(&self) {
        let now = Timestamp::now();
        let players: Vec<PlayerId> = self.browser_logins.lock().keys().copied().collect();
        let mut connected = Vec::new();
        for id in players {
            let Ok(gate) = self.gate(id).await else { continue };
            if self.map.read(id, |player| player.mailbox.is_some()) == Ok(true) {
                connected.push(id);
            } else if self.browser_logins.lock().get(&id).is_some_and(|one| has_expired(one, now)) {
                self.forget_browser(&gate).await;
                if self.account(id).is_err() {
                    self.remove_guest(&gate);
                }
            }
        }
        if !connected.is_empty() {
            let _ = self.writer.write(Change::BrowsersSeen { ids: connected, at: now }).await;
        }
    }
}

fn has_expired(login: &BrowserLogin, now: Timestamp) -> bool {
    now.0 >= login.last_seen.0 + LONGEST_ABSENCE_SECONDS
        || now.0 >= login.issued.0 + LONGEST_LOGIN_SECONDS
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::TokenHash;

    #[test]
    fn a_login_ends_after_fifteen_minutes_away_or_twelve_hours_in_all() {
        let seen_at = |seconds| BrowserLogin {
            token_hash: TokenHash([0; 32]),
            issued: Timestamp(0),
            last_seen: Timestamp(seconds),
        };
        assert!(!has_expired(&seen_at(100), Timestamp(999)));
        assert!(has_expired(&seen_at(100), Timestamp(1000)));
        assert!(!has_expired(&seen_at(43_199), Timestamp(43_199)));
        assert!(has_expired(&seen_at(43_200), Timestamp(43_200)));
    }
}
