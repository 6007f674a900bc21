//! A transport, with its buffers and its counts.

use super::stats::Traffic;
use crate::base::Transport;
use crate::instrumentation::{ByteCounts, DeliveryLog};
use crate::protocol::{Fragmenter, Inbox, Outbox, TaggedTransport};

pub struct BufferedTransport {
    pub transport: TaggedTransport,
    pub inbox: Inbox,
    pub outbox: Outbox,
    pub traffic: Traffic,
    /// While the server keeps a profile.
    pub byte_counts: Option<Box<ByteCounts>>,
    pub log: DeliveryLog,
    fragmenter: Fragmenter,
}

impl BufferedTransport {
    pub fn new(transport: Box<dyn Transport>, counts_bytes: bool) -> Self {
        Self {
            transport: TaggedTransport::new(transport),
            inbox: Inbox::default(),
            outbox: Outbox::default(),
            traffic: Traffic::default(),
            byte_counts: counts_bytes.then(Box::default),
            log: DeliveryLog::default(),
            fragmenter: Fragmenter::default(),
        }
    }

    /// Returns the bytes that it took.
    pub fn send_datagram(&mut self, datagram: &[u8]) -> usize {
        let bytes = self.fragmenter.send(datagram, &mut self.transport);
        self.traffic.bytes_sent += bytes as u64;
        self.count(|byte_counts| byte_counts.sent_datagram(bytes));
        bytes
    }

    /// Returns the bytes that the transport took.
    pub fn flush(&mut self, most: usize) -> usize {
        let bytes = self.outbox.flush(&mut *self.transport, most);
        self.traffic.bytes_sent += bytes as u64;
        self.traffic.stream_bytes_sent += bytes as u64;
        let backlog = self.outbox.backlog() + bytes;
        self.count(|byte_counts| byte_counts.flushed(bytes, backlog));
        bytes
    }

    pub fn fill(&mut self, most: usize) {
        let bytes = self.inbox.fill(&mut *self.transport, most);
        self.received(bytes);
    }

    pub fn received(&mut self, bytes: usize) {
        self.traffic.bytes_received += bytes as u64;
        self.count(|byte_counts| byte_counts.received(bytes));
    }

    #[inline]
    pub fn count(&mut self, note: impl FnOnce(&mut ByteCounts)) {
        if let Some(counts) = &mut self.byte_counts {
            note(counts);
        }
    }
}
