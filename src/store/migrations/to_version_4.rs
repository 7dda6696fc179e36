//! Part of migration 4: shuts the practice players whose password has been published.

use argon2::Argon2;
use argon2::password_hash::{PasswordHasher, PasswordVerifier};
use rusqlite::Transaction;
use rusqlite_migration::{HookError, HookResult};

use crate::model::Password;

/// A student may have called themselves `bot-1` too, so it is the password that decides.
pub(super) fn shut_out_practice_players(db: &Transaction) -> HookResult {
    let mut named_like_one =
        db.prepare("SELECT id, password_hash FROM accounts WHERE name GLOB 'bot-[1-9]*'")?;
    let accounts = named_like_one.query_map([], |row| row.try_into())?;
    let mut accounts = accounts.collect::<Result<Vec<(i64, String)>, _>>()?;
    let argon2 = Argon2::default();
    accounts.retain(|(_, hash)| {
        argon2.verify_password(Password::PUBLISHED.as_bytes(), &**hash).is_ok()
    });
    if accounts.is_empty() {
        return Ok(());
    }
    let unknown_password = argon2
        .hash_password(&rand::random::<[u8; 32]>())
        .map_err(|cause| HookError::Hook(cause.to_string()))?;
    for (id, _) in accounts {
        db.execute(
            "UPDATE accounts SET (is_practice, password_hash) = (1, ?) WHERE id = ?",
            (unknown_password.to_string(), id),
        )?;
    }
    Ok(())
}
