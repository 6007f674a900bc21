//! A transport with its buffers, and how it is closed.

use super::profile::Tab;
use super::stats::Traffic;
use crate::protocol::datagram::Splitter;
use crate::protocol::frames::Down;
use crate::protocol::stream::{Inbox, Outbox};
use crate::{Reason, Transport};

pub struct Link {
    pub transport: Box<dyn Transport>,
    pub inbox: Inbox,
    pub outbox: Outbox,
    pub traffic: Traffic,
    /// While the server keeps a profile.
    pub tab: Option<Box<Tab>>,
    pub log: crate::deliveries::PassageLog,
    splitter: Splitter,
}

impl Link {
    pub fn new(transport: Box<dyn Transport>, keeps_tab: bool) -> Self {
        let (inbox, outbox, traffic, splitter) = Default::default();
        Self {
            transport,
            inbox,
            outbox,
            traffic,
            tab: keeps_tab.then(Box::default),
            log: Default::default(),
            splitter,
        }
    }

    /// Returns the bytes that it took.
    pub fn send_datagram(&mut self, datagram: &[u8]) -> usize {
        let bytes = self.splitter.send(datagram, &mut *self.transport);
        self.traffic.bytes_sent += bytes as u64;
        self.count(|tab| tab.sent_datagram(bytes));
        bytes
    }

    /// Returns the bytes that the transport took.
    pub fn flush(&mut self, most: usize) -> usize {
        let bytes = self.outbox.flush(&mut *self.transport, most);
        self.traffic.bytes_sent += bytes as u64;
        self.traffic.stream_bytes_sent += bytes as u64;
        let backlog = self.outbox.backlog() + bytes;
        self.count(|tab| tab.flushed(bytes, backlog));
        bytes
    }

    pub fn fill(&mut self, most: usize) {
        let bytes = self.inbox.fill(&mut *self.transport, most);
        self.received(bytes);
    }

    pub fn received(&mut self, bytes: usize) {
        self.traffic.bytes_received += bytes as u64;
        self.count(|tab| tab.received(bytes));
    }

    #[inline]
    pub fn count(&mut self, note: impl FnOnce(&mut Tab)) {
        self.tab.as_deref_mut().map(note);
    }
}

/// Links that have been told why they end, and have a while to carry it.
#[derive(Default)]
pub struct Farewells(Vec<(Link, u64)>);

impl Farewells {
    /// More than this are closed without waiting.
    const MOST: usize = 1_024;
    const LONGEST_REASON: usize = 16 << 10;

    pub fn add(&mut self, mut link: Link, mut reason: Reason, deadline: u64) {
        if let Reason::Kicked(words) | Reason::Rejected(words) = &mut reason {
            words.truncate(words.floor_char_boundary(Self::LONGEST_REASON));
        }
        if matches!(reason, Reason::TooSlow | Reason::TimedOut | Reason::Lost | Reason::Left) {
            link.outbox.abandon();
        }
        link.inbox = Inbox::default();
        link.outbox.push(&Down::Goodbye(reason));
        link.flush(usize::MAX);
        match link.outbox.backlog() > 0 && self.0.len() < Self::MOST {
            true => self.0.push((link, deadline)),
            false => link.transport.close(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn flush(&mut self, tick: u64) {
        self.0.retain_mut(|(link, deadline)| {
            link.flush(usize::MAX);
            let waits = link.outbox.backlog() > 0 && tick < *deadline && !link.transport.is_closed();
            if !waits {
                link.transport.close();
            }
            waits
        });
    }
}
