//! Which of this machine's addresses classmates are most likely to reach.

use std::fmt;
use std::net::{IpAddr, Ipv4Addr};

/// How the names of interfaces start, in lower case. "veth" covers Windows' "vEthernet (WSL)".
const INWARD_NAMES: [&str; 13] = [
    "docker",
    "br-",
    "veth",
    "virbr",
    "vmnet",
    "vmware",
    "vboxnet",
    "virtualbox",
    "lxc",
    "lxd",
    "cni",
    "podman",
    "bridge1",
];
const TUNNEL_NAMES: [&str; 9] =
    ["tun", "tap", "utun", "wg", "ppp", "zt", "zerotier", "tailscale", "cscotun"];
/// VirtualBox's own network, whose adapter Windows calls just "Ethernet 2".
const VIRTUALBOX_NETWORK: [u8; 3] = [192, 168, 56];

/// An IPv4 address of an interface.
#[derive(Clone, Debug)]
pub(super) struct Candidate {
    name: String,
    address: Ipv4Addr,
    is_up: bool,
    is_point_to_point: bool,
}

/// Where an interface leads, the most promising first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Reach {
    Lan,
    /// A VPN.
    Tunnel,
    /// Only this machine's containers and virtual machines.
    Inward,
}

impl Candidate {
    fn reach(&self) -> Reach {
        let name = self.name.to_lowercase();
        let is_among = |starts: &[&str]| starts.iter().any(|start| name.starts_with(start));
        if is_among(&INWARD_NAMES) || self.address.octets().starts_with(&VIRTUALBOX_NETWORK) {
            Reach::Inward
        } else if self.is_point_to_point || is_among(&TUNNEL_NAMES) || name.contains("vpn") {
            Reach::Tunnel
        } else {
            Reach::Lan
        }
    }
}

impl fmt::Display for Candidate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ({})", self.address, self.name)
    }
}

/// The best address, and the others that could be right.
pub(super) fn lan_address() -> (Ipv4Addr, Vec<Candidate>) {
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    let candidates = interfaces.into_iter().filter_map(|interface| {
        let IpAddr::V4(address) = interface.ip() else { return None };
        let is_up = interface.is_oper_up();
        Some(Candidate {
            address,
            is_up,
            is_point_to_point: interface.is_p2p,
            name: interface.name,
        })
    });
    choose(candidates.collect())
}

fn choose(mut candidates: Vec<Candidate>) -> (Ipv4Addr, Vec<Candidate>) {
    candidates
        .retain(|one| one.is_up && !one.address.is_loopback() && !one.address.is_link_local());
    candidates.sort_by_key(Candidate::reach);
    let leads_out = candidates.first().is_some_and(|best| best.reach() != Reach::Inward);
    let best = if leads_out { candidates.remove(0).address } else { Ipv4Addr::LOCALHOST };
    (best, candidates)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn up(name: &str, address: [u8; 4]) -> Candidate {
        Candidate {
            name: name.into(),
            address: address.into(),
            is_up: true,
            is_point_to_point: false,
        }
    }

    #[test]
    fn the_lan_beats_whatever_is_listed_before_it() {
        let wifi = up("Wi-Fi", [192, 168, 1, 20]);
        for rival in [
            up("vEthernet (WSL)", [172, 22, 0, 1]),
            up("Ethernet 2", [192, 168, 56, 1]),
            up("VMware Network Adapter VMnet8", [192, 168, 80, 1]),
            up("vboxnet1", [192, 168, 57, 1]),
            up("docker0", [172, 17, 0, 1]),
            up("tailscale0", [100, 64, 0, 7]),
            up("OpenVPN Wintun", [10, 8, 0, 2]),
            Candidate { is_point_to_point: true, ..up("campus", [10, 9, 0, 2]) },
        ] {
            let (best, others) = choose(vec![rival.clone(), wifi.clone()]);
            assert_eq!(best, wifi.address, "{rival}");
            assert_eq!(others.iter().map(|one| one.address).collect::<Vec<_>>(), [rival.address]);
        }
    }

    #[test]
    fn an_address_that_leads_nowhere_is_never_chosen() {
        let (best, others) = choose(vec![
            up("lo", [127, 0, 0, 1]),
            Candidate { is_up: false, ..up("eth0", [10, 0, 0, 5]) },
            up("eth1", [169, 254, 3, 3]),
            up("docker0", [172, 17, 0, 1]),
        ]);
        assert_eq!(best, Ipv4Addr::LOCALHOST);
        assert_eq!(
            others.iter().map(Candidate::to_string).collect::<Vec<_>>(),
            ["172.17.0.1 (docker0)"]
        );
    }
}
