//! Sign-ups and logins: everything that costs a password hash.

mod argon;
mod hasher;
mod throttle;

use std::net::IpAddr;
use std::sync::Arc;

use rand::seq::IndexedRandom;

use self::hasher::Hasher;
use self::throttle::{Guesses, Signups};
use crate::hall::{Credentials, Hall, Visit};
use crate::model::{Name, Password, PlainText, Refusal};
use crate::store::{Account, StoreError};

/// The way in to an account. It hashes and throttles, and leaves the storing to the hall.
pub(crate) struct Accounts {
    hall: Arc<Hall>,
    admin_key: Password,
    hasher: Hasher,
    guesses: Guesses,
    signups: Signups,
}

/// What someone gives to get an account.
#[derive(Clone, Debug)]
pub(crate) struct Application {
    pub name: Name,
    pub password: Password,
    pub answer: PlainText,
}

impl Accounts {
    pub(crate) fn new(hall: Arc<Hall>) -> Result<Self, StoreError> {
        Ok(Self {
            admin_key: hall.folder.ensure_admin_key()?,
            hasher: Hasher::new(hall.config.accounts.hash_memory_kib, hall.stopping.clone()),
            guesses: Guesses::default(),
            signups: Signups::new(hall.config.limits.signups_per_address_per_hour),
            hall,
        })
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
        address: IpAddr,
    ) -> Result<Credentials, Refusal> {
        let credentials =
            self.hall.players.credentials(name).await.ok_or(Refusal::UnknownPlayer)?;
        let check = self.hasher.verify(address, password, &credentials.password_hash);
        let attempt = self.guesses.attempt(name, address, check);
        match self.hall.stopping.run_until_cancelled(attempt).await {
            Some(Ok(true)) => Ok(credentials),
            Some(Ok(false)) => Err(Refusal::WrongPassword),
            Some(Err(refusal)) => Err(refusal),
            None => Err(Refusal::Closing),
        }
    }

    pub(crate) async fn sign_up(
        &self,
        application: &Application,
        color: bool,
        address: IpAddr,
    ) -> Result<Credentials, Refusal> {
        let Application { name, password, answer } = application;
        self.hall.players.check_name_is_free(name)?;
        self.signups.admit(address).map_err(|wait| Refusal::TooManySignups { wait })?;
        let hash = self.hasher.hash(address, password).await?;
        let account = Account { signup_answer: answer.clone(), color, ..Account::new(hash) };
        let signed_up = self.hall.players.sign_up(name, account).await;
        signed_up.inspect_err(|_| self.signups.refund(address))
    }

    pub(crate) async fn change_password(
        &self,
        visit: &Visit,
        new: &Password,
        address: IpAddr,
    ) -> Result<(), Refusal> {
        let hash = self.hasher.hash(address, new).await?;
        self.hall.players.edit_own_account(visit, |account| account.password_hash = hash).await
    }

    /// Returns the temporary password.
    pub(crate) async fn reset_password(
        &self,
        name: &Name,
        address: IpAddr,
    ) -> Result<Password, Refusal> {
        // It will be read aloud or off a screen, so it avoids letters that look like digits.
        let letter = || b"abcdefghjkmnpqrstuvwxyz23456789".choose(&mut rand::rng()).copied();
        let text: String = std::iter::from_fn(letter).take(10).map(char::from).collect();
        let password = Password::typed(&text);
        self.hall.reset_password(name, self.hasher.hash(address, &password).await?).await?;
        Ok(password)
    }
}
