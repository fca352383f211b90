//! Finds the addresses at which other devices can reach this computer.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use sysinfo::Networks;

/// The addresses that reach a server which listens at `bound`. If it listens on every network, the
/// one that has carried the most comes first, because the others often belong to virtual machines.
pub fn addresses_of(bound: SocketAddr) -> Vec<SocketAddr> {
    if !bound.ip().is_unspecified() {
        return vec![bound];
    }
    let mut found = Vec::new();
    for network in Networks::new_with_refreshed_list().values() {
        for address in network.ip_networks() {
            if let IpAddr::V4(address) = address.addr
                && !address.is_loopback()
                && !address.is_link_local()
            {
                found.push((network.total_received(), address));
            }
        }
    }
    found.sort();
    let mut addresses = Vec::from_iter(found.into_iter().rev().map(|(_, address)| address));
    if addresses.is_empty() {
        addresses.push(Ipv4Addr::LOCALHOST);
    }
    let with_port = |address: Ipv4Addr| SocketAddr::from((address, bound.port()));
    addresses.into_iter().map(with_port).collect()
}
