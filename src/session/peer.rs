//! Where a connection comes from, and who else can read it.

use std::net::{IpAddr, Ipv4Addr};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Peer {
    pub address: IpAddr,
    pub is_encrypted: bool,
    pub is_on_this_machine: bool,
}

impl Peer {
    pub(crate) const LOCAL: Self = Self {
        address: IpAddr::V4(Ipv4Addr::LOCALHOST),
        is_encrypted: false,
        is_on_this_machine: true,
    };

    /// The same client, once a handshake has made its connection secret.
    pub(crate) fn encrypted(self) -> Self {
        Self { is_encrypted: true, ..self }
    }

    /// Whether what is typed can be read on the network.
    pub(crate) fn is_exposed(self) -> bool {
        !self.is_encrypted && !self.is_on_this_machine
    }
}
