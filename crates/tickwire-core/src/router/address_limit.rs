//! How often one address may do something.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr};
use std::time::Duration;

const MINUTE: Duration = Duration::from_secs(60);
const USUAL_PER_MINUTE: u32 = 12;
/// Past this many at once, an address that is new counts as having used all.
const MOST_ADDRESSES: usize = 65_536;

/// One subscriber has a whole IPv6 /64.
pub fn subscriber(address: IpAddr) -> IpAddr {
    match address.to_canonical() {
        IpAddr::V6(address) if !address.is_loopback() => {
            Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into()
        }
        address => address,
    }
}

/// A minute's worth may be used at once, and comes back evenly.
pub struct AddressLimit {
    /// At 0 it is the usual, and what has no address or is on loopback has no limit.
    per_minute: u32,
    /// When each will have all of its share back.
    restored: HashMap<Option<IpAddr>, Duration>,
}

impl AddressLimit {
    pub fn new(per_minute: u64) -> Self {
        Self { per_minute: per_minute as u32, restored: HashMap::new() }
    }

    fn cost(&self, address: Option<IpAddr>) -> Duration {
        match self.per_minute {
            0 if address.is_none_or(|address| address.is_loopback()) => Duration::ZERO,
            0 => MINUTE / USUAL_PER_MINUTE,
            per_minute => MINUTE / per_minute,
        }
    }

    pub fn allows(&self, address: Option<IpAddr>, now: Duration) -> bool {
        let address = address.map(subscriber);
        match self.restored.get(&address) {
            Some(restored) => *restored + self.cost(address) <= now + MINUTE,
            None => self.restored.len() < MOST_ADDRESSES,
        }
    }

    /// Returns whether it was allowed.
    pub fn spend(&mut self, address: Option<IpAddr>, now: Duration) -> bool {
        let is_allowed = self.allows(address, now);
        if is_allowed {
            let address = address.map(subscriber);
            let cost = self.cost(address);
            let restored = self.restored.entry(address).or_default();
            *restored = now.max(*restored) + cost;
        }
        is_allowed
    }

    pub fn forget_old(&mut self, now: Duration) {
        self.restored.retain(|_, restored| *restored > now);
    }
}
