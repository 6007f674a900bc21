//! A bad link laid over a socket. It delays, drops and doubles packets both ways.

use std::collections::{BTreeMap, HashMap};
use std::net::SocketAddr;
use std::time::{Duration, Instant};
use tickwire_core::{Conditions, Link};

/// Past this many packets on their way it drops, and past this many peers it forgets.
const MOST_PACKETS: usize = 65_536;
const MOST_FLOWS: usize = 16_384;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Flow {
    pub peer: SocketAddr,
    pub is_outgoing: bool,
}

pub struct SimulatedLink {
    link: Link,
    start: Instant,
    flows: HashMap<Flow, Conditions>,
    /// By when each is due, and then by order.
    packets: BTreeMap<(Duration, u64), (Flow, Vec<u8>)>,
    count: u64,
}

impl SimulatedLink {
    /// `None` for a perfect one.
    pub fn new(link: &Link) -> Option<Self> {
        let mut perfect = Link::default();
        perfect.seed = link.seed;
        (*link != perfect).then(|| Self {
            link: link.clone(),
            start: Instant::now(),
            flows: HashMap::new(),
            packets: BTreeMap::new(),
            count: 0,
        })
    }

    pub fn hold(&mut self, flow: Flow, packet: &[u8]) {
        if self.flows.len() > MOST_FLOWS {
            self.flows.clear();
        }
        let number = self.flows.len() as u64;
        let conditions = self.flows.entry(flow).or_insert_with(|| Conditions::new(self.link.clone(), number));
        let arrivals = conditions.arrivals(self.start.elapsed(), packet.len()).into_iter().flatten();
        for due in arrivals.take(MOST_PACKETS.saturating_sub(self.packets.len())) {
            self.count += 1;
            self.packets.insert((due, self.count), (flow, packet.to_vec()));
        }
    }

    pub fn next_due(&self) -> Option<Instant> {
        self.packets.first_key_value().map(|((due, _), _)| self.start + *due)
    }

    pub fn release(&mut self, now: Instant) -> Option<(Flow, Vec<u8>)> {
        self.next_due().filter(|due| *due <= now)?;
        self.packets.pop_first().map(|(_, packet)| packet)
    }
}
