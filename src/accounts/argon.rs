//! Argon2id in memory that is used again.
//!
//! The crate's own `hash_password` allocates its whole memory cost for each hash, and glibc holds
//! on to those blocks: hundreds of megabytes after a class has signed up.

use argon2::password_hash::phc::{self, Output, ParamsString, Salt};
use argon2::password_hash::{Error, Result};
use argon2::{Algorithm, Argon2, Block, Params, Version};

use crate::model::{Password, PasswordHash};

const ALGORITHM: Algorithm = Algorithm::Argon2id;
const VERSION: Version = Version::V0x13;

#[derive(Default)]
pub(crate) struct Workspace(Vec<Block>);

impl Workspace {
    pub(crate) fn hash(&mut self, password: &Password, memory_kib: u32) -> Result<PasswordHash> {
        let params = Params::new(memory_kib, Params::DEFAULT_T_COST, 1, None)?;
        let salt = Salt::new(&rand::random::<[u8; Salt::RECOMMENDED_LENGTH]>())?;
        let hash = phc::PasswordHash {
            algorithm: ALGORITHM.ident(),
            version: Some(VERSION.into()),
            params: ParamsString::try_from(&params)?,
            hash: Some(self.derive(password, &salt, params)?),
            salt: Some(salt),
        };
        Ok(PasswordHash(hash.to_string().into()))
    }

    /// The cost comes from the stored hash, so older hashes outlive a change of setting.
    pub(super) fn verify(&mut self, password: &Password, stored: &PasswordHash) -> Result<bool> {
        let stored = phc::PasswordHash::new(&stored.0)?;
        let salt = stored.salt.ok_or(Error::SaltInvalid)?;
        // `Output` compares in constant time.
        Ok(Some(self.derive(password, &salt, Params::try_from(&stored)?)?) == stored.hash)
    }

    fn derive(&mut self, password: &Password, salt: &Salt, params: Params) -> Result<Output> {
        self.0.resize(params.block_count(), Block::default());
        let mut output = [0; Params::DEFAULT_OUTPUT_LEN];
        let argon2 = Argon2::new(ALGORITHM, VERSION, params);
        let password = password.reveal().as_bytes();
        argon2.hash_password_into_with_memory(password, salt, &mut output, &mut self.0)?;
        Ok(Output::new(&output)?)
    }
}

#[cfg(test)]
mod tests {
    use argon2::password_hash::{PasswordHasher, PasswordVerifier};

    use super::*;

    #[test]
    fn hashes_are_the_standard_ones_even_in_used_memory() {
        let (mut workspace, password) = (Workspace::default(), Password::typed("opensesame"));
        let theirs = Argon2::default().hash_password(b"opensesame").unwrap();
        assert_eq!(workspace.verify(&password, &PasswordHash(theirs.to_string().into())), Ok(true));
        let ours = workspace.hash(&password, 64).unwrap();
        assert!(ours.0.starts_with("$argon2id$v=19$m=64,t=2,p=1$"));
        assert_eq!(Argon2::default().verify_password(b"opensesame", &*ours.0), Ok(()));
        assert_eq!(workspace.verify(&Password::typed("Opensesame"), &ours), Ok(false));
    }
}
