//! What one client holds of one feed, and which of it that client has acknowledged.

use crate::base::SendNumber;
use crate::model::AckWindow;
use crate::server::send::capture::{NONE, SendHistory};
use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};
use std::ops::Range;

/// Eight bytes, since going through every client's slots is most of a send.
#[derive(Clone, Copy)]
pub struct Slot {
    /// The stamp of the newest send of it that the client has acknowledged, or one of the three states
    /// below. They share a word so that the packing loop tests a slot with one comparison.
    pub state: u32,
    pub record: u32,
}

/// A send's low bits. No connection goes 2^30 sends without acknowledging a slot.
#[inline]
pub fn stamp(send: SendNumber) -> u32 {
    send.0 as u32 & (u32::MAX >> 1)
}

/// How many sends one stamp is after another.
#[inline]
fn lead(later: u32, earlier: u32) -> i32 {
    (later.wrapping_sub(earlier) << 1) as i32 >> 1
}

impl Slot {
    pub const ENTERING: u32 = u32::MAX - 2;
    pub const LEAVING: u32 = u32::MAX - 1;
    pub const EMPTY: u32 = u32::MAX;

    #[inline]
    pub fn is_held(&self) -> bool {
        self.state <= Self::ENTERING
    }

    /// The newest send of it that the client has acknowledged, as of the send `now`.
    #[inline]
    pub fn baseline(&self, now: SendNumber) -> Option<SendNumber> {
        (self.state < Self::ENTERING).then(|| now.back(lead(stamp(now), self.state) as u64))
    }

    /// Whether there is nothing to tell the client of it.
    #[inline]
    pub fn is_idle(&self, history: &SendHistory) -> bool {
        let is_known = |baseline| history.changed[self.record as usize] <= baseline;
        self.baseline(history.send).map_or(self.state == Self::EMPTY, is_known)
    }
}

/// So many idle slots in a row cost less as a run of their own than at a bit each.
pub const QUIET_SLOTS: usize = 24;

/// Whether these begin with that many.
#[inline]
pub fn is_quiet(history: &SendHistory, slots: &[Slot]) -> bool {
    slots.get(..QUIET_SLOTS).is_some_and(|slots| slots.iter().all(|slot| slot.is_idle(history)))
}

/// Consecutive slots that one datagram spoke of.
#[derive(Clone)]
pub struct Span {
    pub sequence: u64,
    pub send: SendNumber,
    pub slots: Range<u32>,
    pub acknowledged: bool,
}

#[derive(Default)]
pub struct Slots {
    pub slots: Vec<Slot>,
    /// By slot: the priority gathered while it waited. Kept only by a client that has had to wait.
    pub urgency: Vec<f32>,
    pub log: VecDeque<Span>,
    pub held: usize,
    pub leaving: usize,
    /// The last send at which any slot began to enter or to leave.
    pub changed: SendNumber,
    /// By slot: the stamp of the send at which it began to enter, or to leave.
    since: Vec<u32>,
    /// Empty slots. The lowest is filled first, which keeps runs short.
    free: BinaryHeap<Reverse<u32>>,
}

impl Slots {
    /// Returns the slot that the record takes.
    pub fn enter(&mut self, record: u32, send: SendNumber) -> u32 {
        let slot = Slot { state: Slot::ENTERING, record };
        let index = self.free.pop().map_or(self.slots.len(), |free| free.0 as usize);
        self.slots.resize(self.slots.len().max(index + 1), slot);
        self.since.resize(self.slots.len(), 0);
        self.slots[index] = slot;
        self.since[index] = stamp(send);
        if let Some(urgency) = self.urgency.get_mut(index) {
            *urgency = 0.0;
        }
        self.held += 1;
        self.changed = send;
        index as u32
    }

    /// The slot keeps its record until the client acknowledges this, so that a client never has one
    /// entity in two slots.
    pub fn leave(&mut self, index: usize, send: SendNumber) {
        self.slots[index].state = Slot::LEAVING;
        self.since[index] = stamp(send);
        self.held -= 1;
        self.leaving += 1;
        self.changed = send;
    }

    pub fn acknowledge(&mut self, acks: AckWindow) {
        let recent = self.log.iter_mut().rev().take_while(|span| span.sequence + 64 >= acks.newest);
        for span in recent.filter(|span| !span.acknowledged && acks.has(span.sequence) == Some(true)) {
            span.acknowledged = true;
            let end = self.slots.len().min(span.slots.end as usize);
            let covered = self.slots.get_mut(span.slots.start as usize..end).unwrap_or_default();
            let sent = stamp(span.send);
            for (index, slot) in (span.slots.start..).zip(covered) {
                match slot.state {
                    known @ ..Slot::ENTERING => slot.state = if lead(sent, known) > 0 { sent } else { known },
                    Slot::EMPTY => {}
                    _ if lead(sent, self.since[index as usize]) < 0 => {}
                    Slot::ENTERING => slot.state = sent,
                    Slot::LEAVING => {
                        *slot = Slot { state: Slot::EMPTY, record: NONE };
                        self.leaving -= 1;
                        self.free.push(Reverse(index));
                    }
                }
            }
        }
        if self.slots.last().is_some_and(|slot| slot.state == Slot::EMPTY) {
            while self.slots.pop_if(|slot| slot.state == Slot::EMPTY).is_some() {}
            self.free.retain(|free| (free.0 as usize) < self.slots.len());
        }
    }

    pub fn entering(&self) -> usize {
        self.slots.iter().filter(|slot| slot.state == Slot::ENTERING).count()
    }

    /// Whether any slot has been entering since `send` or before.
    pub fn awaits(&self, send: SendNumber) -> bool {
        self.slots
            .iter()
            .zip(&self.since)
            .any(|(slot, since)| slot.state == Slot::ENTERING && lead(stamp(send), *since) >= 0)
    }

    /// Drops the log before `oldest`, and what is acknowledged before `oldest_acknowledged`.
    pub fn forget(&mut self, oldest: SendNumber, oldest_acknowledged: SendNumber) {
        let is_old =
            |span: &mut Span| span.send < if span.acknowledged { oldest_acknowledged } else { oldest };
        while self.log.pop_front_if(is_old).is_some() {}
    }
}
