//! Sign-ups and logins: everything that costs a password hash.

mod argon;
mod guesses;
mod hasher;
mod signups;

use std::net::IpAddr;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use rand::seq::IndexedRandom;

pub(crate) use self::argon::Workspace;
use self::guesses::Guesses;
use self::hasher::Hasher;
use self::signups::Signups;
use crate::hall::calendar_now;
use crate::hall::{Credentials, Hall, Mailbox, Visit, now};
use crate::metrics::Limit;
use crate::model::{LoginToken, Name, Password, PlainText, Refusal};
use crate::store::{Account, StoreError};

/// A script may send `create` and close at once. With no queue, that still makes the account.
const PATIENCE_WITH_THE_GONE: Duration = Duration::from_secs(1);

/// The way in to an account. It hashes and throttles, and leaves the storing to the hall.
pub(crate) struct Accounts {
    hall: Arc<Hall>,
    admin_key: Password,
    hasher: Hasher,
    guesses: Guesses,
    signups: Signups,
    /// It is known only once the ports are open.
    ssh_command: OnceLock<String>,
}

/// What someone gives to get an account.
#[derive(Clone, Debug)]
pub(crate) struct Application {
    pub name: Name,
    pub password: Password,
    pub answer: PlainText,
}

/// The connection that is waiting for a hash.
#[derive(Clone, Copy)]
pub(crate) struct Requester<'session> {
    pub address: IpAddr,
    /// Whether the password has crossed the network in clear.
    pub is_exposed: bool,
    pub mailbox: &'session Mailbox,
}

impl Accounts {
    pub(crate) fn new(hall: Arc<Hall>) -> Result<Self, StoreError> {
        Ok(Self {
            admin_key: hall.folder.ensure_admin_key()?,
            hasher: Hasher::new(hall.config.accounts.hash_memory_kib, hall.stopping.clone()),
            guesses: Guesses::default(),
            signups: Signups::new(hall.config.limits.signups_per_address_per_hour),
            ssh_command: OnceLock::new(),
            hall,
        })
    }

    pub(crate) fn offer_ssh(&self, command: String) {
        self.ssh_command.get_or_init(|| command);
    }

    /// The way in to tell someone who needs an encrypted one.
    pub(crate) fn ssh_command(&self) -> String {
        self.ssh_command.get().cloned().unwrap_or_default()
    }

    pub(crate) fn admin_key(&self) -> &Password {
        &self.admin_key
    }

    /// Whether tries at this name from this address are being checked one a second.
    pub(crate) fn is_slowed(&self, name: &Name, address: IpAddr) -> bool {
        self.guesses.is_slowed(name, address)
    }

    pub(crate) async fn check_password(
        &self,
        name: &Name,
        password: &Password,
        requester: Requester<'_>,
    ) -> Result<Credentials, Refusal> {
        let address = requester.address;
        let credentials =
            self.hall.players.credentials(name).await.ok_or(Refusal::UnknownPlayer)?;
        let hash = &credentials.password_hash;
        let limits = &self.hall.metrics.limits;
        if self.is_slowed(name, address) {
            limits.note(Limit::WrongPasswords, address, Some(name));
        }
        let check = self.hasher.verify(address, password, hash);
        let attempt = self.guesses.attempt(name, address, (password, hash), check);
        match self.unless_gone(requester, name, attempt).await {
            Ok(true) => Ok(credentials),
            Ok(false) => Err(Refusal::WrongPassword),
            Err(refusal) => {
                if refusal == Refusal::TooManyTries {
                    limits.note(Limit::WaitingLogins, address, Some(name));
                }
                Err(refusal)
            }
        }
    }

    pub(crate) async fn sign_up(
        &self,
        application: &Application,
        color: bool,
        requester: Requester<'_>,
    ) -> Result<Credentials, Refusal> {
        let Application { name, password, answer } = application;
        let address = requester.address;
        self.hall.players.check_name_is_free(name)?;
        if let Err(wait) = self.signups.admit(address, now()) {
            self.hall.metrics.limits.note(Limit::Signups, address, Some(name));
            return Err(Refusal::TooManySignups { wait });
        }
        let hash = self.unless_gone(requester, name, self.hasher.hash(address, password));
        let hash = hash.await.inspect_err(|_| self.signups.refund(address))?;
        let account = Account {
            signup_answer: answer.clone(),
            color,
            password_was_exposed: requester.is_exposed,
            is_practice: name.is_a_practice_players(),
            ..Account::new(hash, calendar_now())
        };
        let signed_up = self.hall.players.sign_up(name, account).await;
        signed_up.inspect_err(|_| self.signups.refund(address))
    }

    pub(crate) async fn change_password(
        &self,
        visit: &Visit,
        new: &Password,
        token: Option<&LoginToken>,
        address: IpAddr,
    ) -> Result<(), Refusal> {
        let hash = self.hasher.hash(address, new).await?;
        self.hall.players.change_password(visit, hash, token).await
    }

    /// Returns the temporary password.
    pub(crate) async fn reset_password(
        &self,
        name: &Name,
        address: IpAddr,
    ) -> Result<Password, Refusal> {
        let password = temporary_password();
        self.hall.reset_password(name, self.hasher.hash(address, &password).await?).await?;
        Ok(password)
    }

    /// Returns a temporary password if the account is new, or if its own has crossed the network
    /// in clear.
    pub(crate) async fn add_staff(
        &self,
        name: &Name,
        address: IpAddr,
    ) -> Result<Option<Password>, Refusal> {
        let players = &self.hall.players;
        let Ok(account) = players.find(name) else {
            let name = Name::choose(name.as_str()).map_err(Refusal::BadName)?;
            let password = temporary_password();
            let hash = self.hasher.hash(address, &password).await?;
            let account = Account {
                is_staff: true,
                has_logged_in: false,
                ..Account::new(hash, calendar_now())
            };
            players.sign_up(&name, account).await?;
            return Ok(Some(password));
        };
        players.edit_account_of(name, |account| account.is_staff = true).await?;
        match players.check_staff_rights(account) {
            Ok(()) => Ok(None),
            Err(_exposed) => self.reset_password(name, address).await.map(Some),
        }
    }

    /// Waits for `queued`, which must commit nothing. A connection that has been closed gives up
    /// its place in the queue, or dead ones would keep the living out.
    async fn unless_gone<T>(
        &self,
        requester: Requester<'_>,
        name: &Name,
        queued: impl Future<Output = Result<T, Refusal>>,
    ) -> Result<T, Refusal> {
        let gone = async {
            tokio::time::sleep(PATIENCE_WITH_THE_GONE).await;
            requester.mailbox.closed().await;
        };
        tokio::select! {
            result = queued => result,
            () = self.hall.stopping.cancelled() => Err(Refusal::Closing),
            () = gone => {
                self.hall.metrics.limits.note(Limit::WaitingLogins, requester.address, Some(name));
                Err(Refusal::Closing)
            }
        }
    }
}

/// It will be read aloud or off a screen, so it avoids letters that look like digits.
fn temporary_password() -> Password {
    let letter = || b"abcdefghjkmnpqrstuvwxyz23456789".choose(&mut rand::rng()).copied();
    let text: String = std::iter::from_fn(letter).take(10).map(char::from).collect();
    Password::typed(&text)
}
