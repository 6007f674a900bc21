//! Which new QUIC connections a listener takes, and where they go once they are open.

use crate::WebOptions;
use crate::driver::EndpointId;
use crate::gate::{Gate, Limits, Permit};
use quinn_proto::{ConnectionId, ConnectionIdGenerator, Incoming};
use std::sync::Arc;
use std::time::Duration;
use tickwire_core::Transport;
use tokio::sync::mpsc;

/// All of a listener's threads share one.
pub struct Acceptor {
    pub gate: Gate,
    pub web: Option<Arc<WebOptions>>,
    pub arrived: mpsc::UnboundedSender<Box<dyn Transport>>,
    limits: Limits,
    handshakes: Gate,
    handshake_limits: Limits,
}

pub enum Verdict {
    /// With its place among connections, and among handshakes.
    Accept(Permit, Permit),
    /// A retry costs the server no memory, and a forged address never answers it.
    Retry,
    /// The client sends its first packet again, by when there may be room.
    Ignore,
    Refuse,
}

impl Acceptor {
    pub fn new(
        gate: Gate,
        limits: Limits,
        web: Option<Arc<WebOptions>>,
        arrived: mpsc::UnboundedSender<Box<dyn Transport>>,
    ) -> Self {
        let mut handshake_limits = limits.clone();
        handshake_limits.max_connections = limits.max_handshakes;
        handshake_limits.max_per_address = limits.max_handshakes.div_ceil(4);
        Self { gate, web, arrived, limits, handshakes: Gate::default(), handshake_limits }
    }

    pub fn patience(&self) -> Duration {
        Duration::from_millis(self.limits.handshake_ms)
    }

    pub fn judge(&self, incoming: &Incoming) -> Verdict {
        // A forged address must not use up the share of its real owner, either.
        let is_busy = self.handshakes.connections() >= self.handshake_limits.max_per_address / 2;
        if is_busy && !incoming.remote_address_validated() {
            return Verdict::Retry;
        }
        let address = incoming.remote_address().ip();
        let Some(permit) = self.gate.enter(address, &self.limits) else {
            self.gate.count_refusal();
            return Verdict::Refuse;
        };
        let in_flight = self.handshakes.enter(address, &self.handshake_limits);
        in_flight.map_or(Verdict::Ignore, |in_flight| Verdict::Accept(permit, in_flight))
    }
}

/// One of the endpoints that share a listener's port.
///
/// The system gives each the packets of certain addresses. So that a client whose address changes still reaches its
/// own, a connection's ids begin with that one's place.
#[derive(Clone)]
pub struct Shard {
    pub place: u8,
    pub all: Arc<[EndpointId]>,
}

impl Shard {
    /// The endpoint whose packet this is, if that is another.
    pub fn other_owner(&self, packet: &[u8]) -> Option<EndpointId> {
        // Only a handshake has long headers, and no address may change during that.
        let [0..0x80, place, ..] = *packet else { return None };
        self.all.get(usize::from(place)).copied().filter(|_| place != self.place)
    }
}

impl ConnectionIdGenerator for Shard {
    fn generate_cid(&mut self) -> ConnectionId {
        let mut bytes = crate::entropy();
        bytes[0] = self.place;
        ConnectionId::new(&bytes[..self.cid_len()])
    }

    fn cid_len(&self) -> usize {
        8
    }

    fn cid_lifetime(&self) -> Option<Duration> {
        None
    }
}
