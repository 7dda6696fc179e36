//! The stored host key, in the forms that SSH uses.

use russh::keys::ssh_key::private::Ed25519Keypair;
use russh::keys::{HashAlg, PrivateKey};

use crate::model::HostKey;

pub(super) fn private_key(key: &HostKey) -> PrivateKey {
    Ed25519Keypair::from_seed(key.reveal()).into()
}

/// As `ssh` and PuTTY show it on a first connection: `SHA256:` and 43 characters.
pub(crate) fn fingerprint(key: &HostKey) -> String {
    private_key(key).fingerprint(HashAlg::Sha256).to_string()
}
