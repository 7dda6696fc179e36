//! Checking passwords, the sign-up code and the admin key. Three wrong ones close a connection.

use super::dialogue::Dialog;
use super::{Handled, Info, Session};
use crate::accounts::Requester;
use crate::hall::Credentials;
use crate::model::{CloseReason, Name, Password, PasswordFault, PlayerId, Refusal};

impl Session {
    pub(super) async fn check_password(
        &mut self,
        name: &Name,
        typed: &str,
    ) -> Result<Credentials, Refusal> {
        if typed.contains(char::REPLACEMENT_CHARACTER) {
            return Err(Refusal::BadPassword(PasswordFault::NotUtf8));
        }
        if self.accounts.is_slowed(name, self.peer.address) {
            self.emit(Info::LoginSlowed);
        }
        let credentials = match self
            .accounts
            .check_password(name, &Password::typed(typed), self.requester())
            .await
        {
            Err(Refusal::WrongPassword) => return Err(self.count_wrong(Refusal::WrongPassword)),
            checked => checked?,
        };
        if self.peer.is_exposed() {
            self.hall.players.note_exposed_password(credentials.id).await;
            if self.hall.players.is_staff(credentials.id) {
                tracing::warn!(
                    ?name,
                    "a staff password came in clear, so its rights are suspended"
                );
                return Err(Refusal::RightsSuspended);
            }
        }
        Ok(credentials)
    }

    /// For anything that gives or uses admin rights.
    pub(super) fn require_privacy(&self) -> Handled {
        if self.peer.is_exposed() {
            return Err(Refusal::NotEncrypted { ssh_command: self.accounts.ssh_command() });
        }
        Ok(())
    }

    /// Comes before a password is asked for.
    pub(super) fn require_privacy_for_staff(&self, account: PlayerId) -> Handled {
        if self.hall.players.is_staff(account) { self.require_privacy() } else { Ok(()) }
    }

    pub(super) async fn check_old_password(&mut self, typed: &str) -> Handled {
        self.check_password(&self.visit()?.name, typed).await?;
        self.ask(Dialog::NewPassword(None))
    }

    pub(super) async fn change_password(&mut self, new: &Password) -> Handled {
        self.go_back();
        self.accounts
            .change_password(&self.visit()?, new, self.token.as_deref(), self.peer.address)
            .await?;
        self.reply(Info::PasswordChanged)
    }

    pub(super) fn check_signup_code(&mut self, typed: &str) -> Handled {
        // It is read off a whiteboard, so its case is not part of it.
        let fold = |text: &str| Password::typed(&text.to_lowercase());
        let code = self.hall.config.accounts.signup_code.as_ref();
        if code.is_none_or(|code| fold(code.reveal()) == fold(typed)) {
            Ok(())
        } else {
            Err(self.count_wrong(Refusal::WrongCode))
        }
    }

    pub(super) fn check_admin_key(&mut self, typed: &str) -> Handled {
        if Password::typed(typed) != *self.accounts.admin_key() {
            return Err(self.count_wrong(Refusal::WrongKey));
        }
        tracing::info!(name = ?self.visit()?.name, "became an admin");
        self.has_key = true;
        self.go_back();
        self.reply(Info::AdminGranted)
    }

    pub(super) fn requester(&self) -> Requester<'_> {
        Requester {
            address: self.peer.address,
            is_exposed: self.peer.is_exposed(),
            mailbox: &self.mailbox,
        }
    }

    fn count_wrong(&mut self, refusal: Refusal) -> Refusal {
        tracing::info!(kind = <&str>::from(&refusal), "wrong secret");
        if self.login.count_wrong_secret() {
            self.mailbox.close(CloseReason::WrongSecrets);
        }
        refusal
    }
}
