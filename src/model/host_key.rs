//! The secret by which SSH clients know this server from an impostor.

/// The seed of an Ed25519 key. It has no `Debug`, so it cannot end up in a log.
#[derive(Clone)]
pub(crate) struct HostKey([u8; 32]);

impl HostKey {
    pub(crate) fn random() -> Self {
        Self(rand::random())
    }

    pub(crate) fn from_bytes(seed: [u8; 32]) -> Self {
        Self(seed)
    }

    pub(crate) fn reveal(&self) -> &[u8; 32] {
        &self.0
    }
}
