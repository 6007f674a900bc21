//! Connections that have been told why they end, and have a while to carry it.

use super::buffered_transport::BufferedTransport;
use crate::base::{Reason, Tick};
use crate::protocol::{Inbox, ServerFrame};

/// Each with its deadline.
#[derive(Default)]
pub struct ClosingConnections(Vec<(BufferedTransport, Tick)>);

impl ClosingConnections {
    /// More than this are closed without waiting.
    const MOST: usize = 1_024;
    const LONGEST_REASON: usize = 16 << 10;

    pub fn add(&mut self, mut peer: BufferedTransport, mut reason: Reason, deadline: Tick) {
        if let Reason::Kicked(words)
        | Reason::Rejected(words)
        | Reason::MatchEnded(words)
        | Reason::NoMatch(words) = &mut reason
        {
            words.truncate(words.floor_char_boundary(Self::LONGEST_REASON));
        }
        if matches!(reason, Reason::TooSlow | Reason::TimedOut | Reason::Lost | Reason::Left) {
            peer.outbox.abandon();
        }
        peer.inbox = Inbox::default();
        peer.outbox.push(&ServerFrame::Goodbye(reason));
        peer.flush(usize::MAX);
        if peer.outbox.backlog() > 0 && self.0.len() < Self::MOST {
            self.0.push((peer, deadline))
        } else {
            peer.transport.close()
        }
    }

    /// Takes over those of a server that has stopped.
    pub fn adopt(&mut self, others: Self, deadline: Tick) {
        self.0.extend(others.0.into_iter().map(|(peer, _)| (peer, deadline)));
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn flush(&mut self, tick: Tick) {
        self.0.retain_mut(|(peer, deadline)| {
            peer.flush(usize::MAX);
            let waits = peer.outbox.backlog() > 0 && tick < *deadline && !peer.transport.is_closed();
            if !waits {
                peer.transport.close();
            }
            waits
        });
    }
}
