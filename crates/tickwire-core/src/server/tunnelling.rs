//! Carries what a server that shows the past says, inside a player's own connection.

use super::client_connection::ClientConnection;
use crate::base::{ClientId, MemoryTransport, Transport};
use crate::instrumentation::BytePart;
use crate::protocol::{ServerFrame, TUNNEL_HEADER, Tunnel, size_limit};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

/// Past this much on the outer stream, the tunnel's waits, so that live messages are not kept behind it.
const MOST_BACKLOG: usize = 8 << 10;
const PART: BytePart = BytePart::Overhead("kill-cams and delayed spectators");

pub struct TunnelToClient {
    pub tunnel: Tunnel,
    /// The bytes a second that it may take of the outer connection.
    rate: Arc<AtomicUsize>,
    /// Whether the live world needs its share too.
    is_kill_cam: bool,
}

/// The showing server's end, which takes no more than the outer connection can carry.
struct InnerEnd {
    end: MemoryTransport,
    max_datagram: usize,
    rate: Arc<AtomicUsize>,
}

impl Transport for InnerEnd {
    fn send_datagram(&mut self, datagram: &[u8]) {
        self.end.send_datagram(datagram);
    }

    fn receive_datagram(&mut self, datagram: &mut Vec<u8>) -> bool {
        self.end.receive_datagram(datagram)
    }

    fn write_stream(&mut self, bytes: &[u8]) -> usize {
        self.end.write_stream(bytes)
    }

    fn read_stream(&mut self, bytes: &mut Vec<u8>, most: usize) {
        self.end.read_stream(bytes, most);
    }

    fn max_datagram(&self) -> usize {
        self.max_datagram
    }

    fn datagram_room(&self, within: Duration) -> usize {
        (self.rate.load(Relaxed) as f64 * within.as_secs_f64()) as usize
    }

    fn is_closed(&self) -> bool {
        self.end.is_closed()
    }

    fn close(&mut self) {
        self.end.close();
    }
}

impl ClientConnection {
    /// Returns the transport for the server that shows the past.
    pub fn open_tunnel(&mut self, through: Option<ClientId>) -> impl Transport + use<> {
        self.tunnels_opened = self.tunnels_opened.wrapping_add(1);
        let (tunnel, end) = Tunnel::open(self.tunnels_opened);
        self.peer.outbox.push(&ServerFrame::TunnelOpens { number: tunnel.number, through });
        let rate = Arc::new(AtomicUsize::new(0));
        let is_kill_cam = through.is_some();
        self.tunnel = Some(Box::new(TunnelToClient { tunnel, rate: Arc::clone(&rate), is_kill_cam }));
        InnerEnd { end, max_datagram: size_limit(&self.peer.transport) - TUNNEL_HEADER, rate }
    }

    pub fn close_tunnel(&mut self) {
        if self.tunnel.take().is_some() {
            self.peer.outbox.push(&ServerFrame::TunnelCloses);
        }
    }

    /// Passes on what has been said into the tunnel, and says how much it may take from now on. `budget` is in bytes a
    /// second, or 0 for no limit.
    pub fn carry_tunnel(&mut self, budget: u64) {
        let Self { tunnel: Some(inner), peer, send, .. } = self else { return };
        while peer.outbox.backlog() < MOST_BACKLOG
            && let Some(bytes) = inner.tunnel.take_stream()
        {
            peer.outbox.push(&ServerFrame::Tunnelled(&bytes));
            peer.count(|counts| counts.queue(PART, bytes.len() * 8));
        }
        while let Some(datagram) = inner.tunnel.take_datagram() {
            let bytes = peer.send_datagram(&datagram);
            send.budget.state.spend(bytes);
            peer.count(|counts| counts.attribute_sent(PART, bytes * 8));
        }
        let room = peer.transport.datagram_room(Duration::from_secs(1));
        let rate = if budget == 0 { room } else { room.min(budget as usize) };
        inner.rate.store(if inner.is_kill_cam { rate / 3 } else { rate }, Relaxed);
    }
}
