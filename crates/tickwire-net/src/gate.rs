//! Counts connections and handshakes against a listener's limits.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

const USUAL_PER_ADDRESS: u64 = 256;

tickwire_core::section! {
    /// What a listener takes on.
    Limits {
        /// Connections, handshakes included.
        max_connections: u64 = 4_096, 1..=1_000_000;
        /// Those from one address, or one IPv6 /64. At 0 it is 256, and loopback has no limit.
        max_per_address: u64 = 0, 0..=1_000_000;
        /// Handshakes in flight. One address may have a quarter of them. Past an eighth, a client must
        /// first prove its address.
        max_handshakes: u64 = 256, 1..=100_000;
        /// How long a handshake may take, and then the wait for the client's first words. A client gives up
        /// on a silent server after as long.
        handshake_ms: u64 = 5_000, 100..=60_000;
    }
}

#[derive(Default)]
struct Counts {
    all: u64,
    refused: u64,
    by_address: HashMap<IpAddr, u64>,
}

#[derive(Clone, Default)]
pub struct Gate(Arc<Mutex<Counts>>);

/// One connection's place, which dropping gives back.
pub struct Permit(Gate, IpAddr);

impl Gate {
    fn counts(&self) -> MutexGuard<'_, Counts> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn connections(&self) -> u64 {
        self.counts().all
    }

    pub fn refused(&self) -> u64 {
        self.counts().refused
    }

    pub fn count_refusal(&self) {
        self.counts().refused += 1;
    }

    pub fn enter(&self, address: IpAddr, limits: &Limits) -> Option<Permit> {
        let most = match limits.max_per_address {
            0 if address.to_canonical().is_loopback() => u64::MAX,
            0 => USUAL_PER_ADDRESS,
            most => most,
        };
        // One subscriber has a whole /64.
        let address = match address.to_canonical() {
            IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
            address => address,
        };
        let mut counts = self.counts();
        if counts.all >= limits.max_connections
            || counts.by_address.get(&address).is_some_and(|count| *count >= most)
        {
            return None;
        }
        counts.all += 1;
        *counts.by_address.entry(address).or_default() += 1;
        Some(Permit(self.clone(), address))
    }
}

impl Drop for Permit {
    fn drop(&mut self) {
        let mut counts = self.0.counts();
        counts.all -= 1;
        if *counts.by_address.entry(self.1).and_modify(|count| *count -= 1).or_default() == 0 {
            counts.by_address.remove(&self.1);
        }
    }
}
