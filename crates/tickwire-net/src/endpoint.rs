//! One socket and its connections, as their thread runs them: read what has come, then send what is due.

use crate::acceptor::{Acceptor, Shard, Verdict};
use crate::connection::{Connected, Opening, SharedConnection};
use crate::driver::{EndpointId, lock};
use crate::simulated_link::{Flow, SimulatedLink};
use crate::socket::{ReadBuffers, UdpSocket};
use bytes::BytesMut;
use quinn_proto::{
    ClientConfig, ConnectError, ConnectionHandle, DatagramEvent, EcnCodepoint, EndpointConfig, Incoming,
    ServerConfig, Transmit,
};
use quinn_udp::RecvMeta;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::{Duration, Instant};
use tickwire_core::Link;

/// The most that one round reads, so that a flood cannot keep it from sending.
const MOST_READS: usize = 256;
/// The most packets that one call to the system sends to one peer, and the most such calls for it in a round.
const MOST_SEGMENTS: usize = 10;
const MOST_TRANSMITS: usize = 32;
/// So many packets are made, and then sent, which keeps each job's code in the cache.
const SENT_TOGETHER: usize = 64;
const FULL_SOCKET_WAIT: Duration = Duration::from_millis(1);
const NEVER: u64 = u64::MAX;

/// One pass of a thread over its endpoints.
pub struct Round {
    pub began: Instant,
    /// Whether the thread has so many connections that it puts off what it can.
    pub is_crowded: bool,
    /// Spent on the cryptography of handshakes.
    pub handshake_time: Duration,
    buffers: ReadBuffers,
}

impl Round {
    pub fn new() -> Self {
        Self {
            began: Instant::now(),
            is_crowded: false,
            handshake_time: Duration::ZERO,
            buffers: ReadBuffers::new(),
        }
    }
}

pub struct Endpoint {
    /// The connections to drive in this round.
    pub ready: Vec<usize>,
    pub is_readable: bool,
    id: EndpointId,
    socket: UdpSocket,
    link: Option<SimulatedLink>,
    quic: quinn_proto::Endpoint,
    acceptor: Option<Arc<Acceptor>>,
    shard: Option<Shard>,
    is_released: bool,
    /// By handle: the connection, and when it next needs driving, in microseconds from `start`. Going through a
    /// plain row of those costs less than keeping a wheel in order would.
    connections: Vec<Option<Arc<SharedConnection>>>,
    due: Vec<u64>,
    /// At most the least of those.
    earliest: u64,
    start: Instant,
    packet: Vec<u8>,
    handshake_time: Duration,
    /// What closed connections held, to let go once their last packets have left.
    released: Vec<Box<dyn Send>>,
}

impl Endpoint {
    pub fn new(id: EndpointId, socket: UdpSocket, link: &Link, shard: Option<Shard>) -> Self {
        let mut config = EndpointConfig::default();
        if let Some(shard) = shard.clone() {
            config.cid_generator(move || Box::new(shard.clone()));
        }
        Self {
            ready: Vec::new(),
            is_readable: true,
            id,
            link: SimulatedLink::new(link),
            quic: quinn_proto::Endpoint::new(config.into(), None, !socket.state.may_fragment(), None),
            socket,
            acceptor: None,
            shard,
            is_released: false,
            connections: Vec::new(),
            due: Vec::new(),
            earliest: NEVER,
            start: Instant::now(),
            packet: Vec::new(),
            handshake_time: Duration::ZERO,
            released: Vec::new(),
        }
    }

    pub fn source(&mut self) -> &mut mio::net::UdpSocket {
        &mut self.socket.source
    }

    pub fn connections(&self) -> usize {
        self.quic.open_connections()
    }

    pub fn listen(&mut self, config: Arc<ServerConfig>, acceptor: Arc<Acceptor>) {
        if !self.is_released {
            self.quic.set_server_config(Some(config));
            self.acceptor = Some(acceptor);
        }
    }

    pub fn release(&mut self) {
        self.quic.set_server_config(None);
        self.acceptor = None;
        self.is_released = true;
    }

    pub fn connect(
        &mut self,
        config: ClientConfig,
        (peer, host): (SocketAddr, &str),
        patience: Duration,
        outcome: Connected,
    ) -> Result<(), ConnectError> {
        let now = Instant::now();
        let (handle, quic) = self.quic.connect(now, config, peer, host)?;
        self.add(handle, quic, Opening::Client(outcome), now + patience);
        Ok(())
    }

    fn add(
        &mut self,
        handle: ConnectionHandle,
        quic: quinn_proto::Connection,
        opening: Opening,
        deadline: Instant,
    ) {
        let count = self.connections.len().max(handle.0 + 1);
        self.connections.resize(count, None);
        self.due.resize(count, NEVER);
        self.connections[handle.0] = Some(SharedConnection::new(self.id, handle.0, quic, opening, deadline));
        self.ready.push(handle.0);
    }

    fn micros(&self, time: Instant) -> u64 {
        let since = time.saturating_duration_since(self.start);
        since.as_secs() * 1_000_000 + u64::from(since.subsec_micros())
    }

    fn set_due(&mut self, handle: usize, due: Option<Instant>) {
        self.due[handle] = due.map_or(NEVER, |due| self.micros(due) + 1);
        self.earliest = self.earliest.min(self.due[handle]);
    }

    pub fn next_due(&self) -> Option<Instant> {
        if self.is_readable || !self.ready.is_empty() {
            return Some(self.start);
        }
        let timer = (self.earliest != NEVER).then(|| self.start + Duration::from_micros(self.earliest));
        let retry = (self.socket.unsent() > 0).then(|| Instant::now() + FULL_SOCKET_WAIT);
        [timer, retry, self.link.as_ref().and_then(SimulatedLink::next_due)].into_iter().flatten().min()
    }

    /// Returns whether it is still needed.
    pub fn run_round(&mut self, round: &mut Round) -> bool {
        if self.is_readable {
            self.read(round);
        }
        while let Some((Flow { peer, is_outgoing }, packet)) =
            self.link.as_mut().and_then(|it| it.release(round.began))
        {
            if is_outgoing {
                let size = packet.len();
                let transmit =
                    Transmit { destination: peer, ecn: None, size, segment_size: None, src_ip: None };
                self.socket.queue(transmit, &packet);
            } else {
                self.receive(RecvMeta { addr: peer, ..RecvMeta::default() }, &packet, Instant::now(), false);
            }
        }
        let now = self.micros(round.began);
        if self.earliest <= now {
            self.earliest = NEVER;
            for (handle, &due) in self.due.iter().enumerate() {
                if due <= now {
                    self.ready.push(handle);
                } else {
                    self.earliest = self.earliest.min(due);
                }
            }
        }
        let mut ready = std::mem::take(&mut self.ready);
        ready.sort_unstable();
        ready.dedup();
        for handles in ready.chunks(SENT_TOGETHER) {
            let now = Instant::now();
            for &handle in handles {
                self.drive(handle, now);
            }
            self.socket.flush();
        }
        self.socket.flush();
        ready.clear();
        ready.append(&mut self.ready);
        self.ready = ready;
        self.released.clear();
        round.handshake_time += std::mem::take(&mut self.handshake_time);
        !self.is_released || self.connections() > 0
    }

    fn read(&mut self, round: &mut Round) {
        for _ in 0..MOST_READS {
            let Some(packets) = self.socket.read(&mut round.buffers) else {
                self.is_readable = false;
                return;
            };
            let now = Instant::now();
            for (meta, packet) in packets {
                match &mut self.link {
                    Some(link) => link.hold(Flow { peer: meta.addr, is_outgoing: false }, packet),
                    None => self.receive(meta, packet, now, round.is_crowded),
                }
            }
            // Handshakes are slow, and those who are playing should not wait for a whole rush of them.
            if self.handshake_time > Duration::from_millis(5) {
                return;
            }
        }
    }

    fn receive(&mut self, meta: RecvMeta, packet: &[u8], now: Instant, is_crowded: bool) {
        if let Some(owner) = self.shard.as_ref().and_then(|shard| shard.other_owner(packet)) {
            return owner.forward(meta, packet);
        }
        let ecn = meta.ecn.and_then(|ecn| EcnCodepoint::from_bits(ecn as u8));
        self.packet.clear();
        match self.quic.handle(now, meta.addr, meta.dst_ip, ecn, BytesMut::from(packet), &mut self.packet) {
            Some(DatagramEvent::ConnectionEvent(ConnectionHandle(handle), event)) => {
                let Some(Some(connection)) = self.connections.get(handle) else { return };
                match connection.receive(event, now).filter(|_| is_crowded) {
                    Some(due) => self.set_due(handle, Some(due)),
                    None => self.ready.push(handle),
                }
            }
            Some(DatagramEvent::NewConnection(incoming)) => self.answer(incoming, now),
            Some(DatagramEvent::Response(transmit)) => self.transmit(transmit),
            None => {}
        }
    }

    /// Takes a packet that the system gave to another of the port's endpoints.
    pub fn receive_forwarded(&mut self, meta: RecvMeta, packet: &[u8]) {
        self.receive(meta, packet, Instant::now(), false);
    }

    fn answer(&mut self, incoming: Incoming, now: Instant) {
        let Some(acceptor) = self.acceptor.clone() else { return self.quic.ignore(incoming) };
        self.packet.clear();
        let response = match acceptor.judge(&incoming) {
            Verdict::Ignore => return self.quic.ignore(incoming),
            Verdict::Refuse => Some(self.quic.refuse(incoming, &mut self.packet)),
            Verdict::Retry => {
                let retry = self.quic.retry(incoming, &mut self.packet);
                retry.map_err(|error| self.quic.ignore(error.into_incoming())).ok()
            }
            Verdict::Accept(permit, in_flight) => {
                let began = Instant::now();
                let accepted = self.quic.accept(incoming, now, &mut self.packet, None);
                self.handshake_time += began.elapsed();
                match accepted {
                    Ok((handle, quic)) => {
                        let deadline = now + acceptor.patience();
                        return self.add(
                            handle,
                            quic,
                            Opening::server(acceptor, permit, in_flight),
                            deadline,
                        );
                    }
                    Err(error) => {
                        acceptor.gate.count_refusal();
                        error.response
                    }
                }
            }
        };
        if let Some(transmit) = response {
            self.transmit(transmit);
        }
    }

    /// Its bytes are in `self.packet`.
    fn transmit(&mut self, transmit: Transmit) {
        match &mut self.link {
            Some(link) => link
                .hold(Flow { peer: transmit.destination, is_outgoing: true }, &self.packet[..transmit.size]),
            None => self.socket.queue(transmit, &self.packet),
        }
    }

    /// Runs a connection's timers, and sends what it has.
    fn drive(&mut self, handle: usize, now: Instant) {
        let Some(connection) = self.connections.get_mut(handle).and_then(Option::take) else { return };
        let segments =
            if self.link.is_some() { 1 } else { self.socket.state.max_gso_segments().min(MOST_SEGMENTS) };
        let mut state = lock(&connection.state);
        let opened = connection.advance(&mut state, now);
        let mut is_drained = false;
        while let Some(event) = state.quic.poll_endpoint_events() {
            is_drained |= event.is_drained();
            if let Some(answer) = self.quic.handle_event(ConnectionHandle(handle), event) {
                state.quic.handle_event(answer);
            }
        }
        for count in 1..=MOST_TRANSMITS {
            self.packet.clear();
            let Some(transmit) = state.quic.poll_transmit(now, segments, &mut self.packet) else { break };
            self.transmit(transmit);
            if count == MOST_TRANSMITS {
                self.ready.push(handle);
            }
        }
        if state.quic.is_closed() {
            self.released.append(&mut state.held);
        }
        self.set_due(handle, state.next_due().filter(|_| !is_drained));
        drop(state);
        if let Some(opening) = opened {
            opening.finish(&connection);
        }
        self.connections[handle] = Some(connection).filter(|_| !is_drained);
    }
}
