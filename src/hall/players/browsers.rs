//! Letting a browser come back after a reload or a drop, with no password.

use super::{Credentials, Gate, Players};
use crate::hall::Visit;
use crate::hall::calendar_now;
use crate::model::{CloseReason, LoginToken, PasswordHash, Refusal};
use crate::store::{Account, BrowserLogin, Change};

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
        let now = calendar_now();
        let token_hash = token.hash(password_hash.as_ref());
        let login = BrowserLogin { token_hash, issued: now, last_seen: now };
        if !visit.is_guest {
            self.writer
                .write(Change::BrowserLogin { id: gate.id, login: Some(login) })
                .await
                .ok()?;
        } else if !self.browser_logins.has_room_for_a_guest() {
            return None;
        }
        self.browser_logins.insert(gate.id, login);
        Some(token)
    }

    /// A change of password ends every token, so the one of the page that made the change is stored
    /// afresh in the same commit. That page then comes back even if it never hears the reply.
    pub(crate) async fn change_password(
        &self,
        visit: &Visit,
        password_hash: PasswordHash,
        token: Option<&LoginToken>,
    ) -> Result<(), Refusal> {
        let gate = self.gate_for(visit).await?;
        let now = calendar_now();
        let login = token.map(|token| BrowserLogin {
            token_hash: token.hash(Some(&password_hash)),
            issued: now,
            last_seen: now,
        });
        let account = Account { password_hash, ..self.account(gate.id)? };
        let changes = vec![
            Change::Account { id: gate.id, account: account.clone() },
            Change::BrowserLogin { id: gate.id, login },
        ];
        self.writer.write(Change::Together(changes)).await?;
        if let Some(login) = login {
            self.browser_logins.insert(gate.id, login);
        }
        self.apply_account(&gate, account)
    }

    /// `None` for a guest.
    pub(crate) fn password_stamp(&self, visit: &Visit) -> Option<String> {
        self.account(visit.id).ok().map(|account| account.password_hash.stamp())
    }

    pub(in crate::hall) fn check_token(
        &self,
        gate: &Gate<'_>,
        token: &LoginToken,
    ) -> Result<Returning, Refusal> {
        let now = calendar_now();
        if let Some(mailbox) = self.map.read(gate.id, |player| player.mailbox.clone())? {
            // A session that has just been kicked may not have ended its login yet.
            if mailbox.close_reason().is_some_and(CloseReason::ends_the_login) {
                return Err(Refusal::LoginExpired);
            }
            self.browser_logins.mark_seen(gate.id, now);
        }
        let password_hash = self.account(gate.id).ok().map(|account| account.password_hash);
        if self.browser_logins.token_hash(gate.id, now) != Some(token.hash(password_hash.as_ref()))
        {
            return Err(Refusal::LoginExpired);
        }
        Ok(match password_hash {
            Some(password_hash) => Returning::Account(Credentials { id: gate.id, password_hash }),
            None => Returning::Guest,
        })
    }

    /// Starts the time for which the player's browser may be away. `false` if they have none.
    pub(in crate::hall) fn await_browser(&self, gate: &Gate<'_>) -> bool {
        self.browser_logins.mark_seen(gate.id, calendar_now())
    }

    pub(in crate::hall) async fn forget_browser(&self, gate: &Gate<'_>) {
        let had_one = self.browser_logins.remove(gate.id);
        if had_one && self.account(gate.id).is_ok() {
            // If this fails, the token is still refused for as long as this server runs.
            let _ = self.writer.write(Change::BrowserLogin { id: gate.id, login: None }).await;
        }
    }

    /// Stores which browsers are connected, so that a crash cannot hide how long they have been
    /// away, and lets go of those that have been away too long.
    pub(in crate::hall) async fn review_browser_logins(&self) {
        let now = calendar_now();

        let mut connected = Vec::new();
        for id in self.browser_logins.players() {
            let Ok(gate) = self.gate(id).await else { continue };
            if self.map.read(id, |player| player.mailbox.is_some()) == Ok(true) {
                connected.push(id);
            } else if self.browser_logins.token_hash(id, now).is_none() {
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
