//! Rich values that are too long to make other frames wait for. They go one after another, in pieces.

use super::window::StreamWindow;
use crate::base::Tick;
use crate::instrumentation::BytePart;
use crate::protocol::{RichUpdate, ServerFrame};
use crate::server::connection::BufferedTransport;
use std::collections::VecDeque;
use tickwire_wire::NetId;

/// What each piece adds.
const HEADER_BYTES: usize = 8;
/// Each has a marker, so short ones keep the stream even.
const MOST_PIECE_BYTES: usize = 1_500;
/// While this much waits, newer values supersede those not yet queued.
const MOST_QUEUED: usize = 64 << 10;

struct Transfer {
    key: (NetId, usize),
    part: BytePart,
    bytes: Vec<u8>,
    written: usize,
    /// Whether the client has no earlier value.
    is_first: bool,
}

#[derive(Default)]
pub struct Transfers(VecDeque<Transfer>);

impl Transfers {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn is_full(&self) -> bool {
        self.0.iter().map(|transfer| transfer.bytes.len() - transfer.written).sum::<usize>() > MOST_QUEUED
    }

    /// The share that has been written of a value that is on its way, and whether that is the first.
    pub fn progress(&self, key: (NetId, usize)) -> Option<(f64, bool)> {
        let transfer = self.0.iter().find(|transfer| transfer.key == key)?;
        Some((transfer.written as f64 / transfer.bytes.len() as f64, transfer.is_first))
    }

    pub fn push(&mut self, update: &RichUpdate<'_>, part: BytePart, is_first: bool) {
        let bytes = postcard::to_stdvec(update).expect("frames hold nothing that postcard refuses");
        self.0.push_back(Transfer {
            key: (update.id, update.component.into()),
            part,
            bytes,
            written: 0,
            is_first,
        });
    }

    /// Writes no more of a value that the client is not to have after all.
    pub fn cancel(&mut self, key: (NetId, usize), peer: &mut BufferedTransport) {
        if self.0.front().is_some_and(|first| first.key == key && first.written > 0) {
            peer.outbox.push(&ServerFrame::Piece { is_last: true, bytes: &[] });
        }
        self.0.retain(|transfer| transfer.key != key);
    }

    /// Writes pieces, in at most `budget` bytes.
    pub fn write(
        &mut self,
        tick: Tick,
        window: &mut StreamWindow,
        peer: &mut BufferedTransport,
        budget: usize,
    ) {
        let mut room = window.room().min(budget);
        while let Some(transfer) = self.0.front_mut().filter(|_| room > 2 * HEADER_BYTES) {
            let rest = &transfer.bytes[transfer.written..];
            let bytes = &rest[..rest.len().min(room - HEADER_BYTES).min(MOST_PIECE_BYTES)];
            let is_last = bytes.len() == rest.len();
            peer.outbox.push(&ServerFrame::Piece { is_last, bytes });
            peer.count(|byte_counts| byte_counts.queue(transfer.part, bytes.len() * 8));
            window.note_written(bytes.len());
            window.mark(tick, peer);
            room -= bytes.len() + HEADER_BYTES;
            transfer.written += bytes.len();
            if is_last {
                self.0.pop_front();
            }
        }
    }
}
