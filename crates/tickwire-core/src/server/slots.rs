//! What one client holds of one feed, and which of it that client has acknowledged.

use super::history::NONE;
use crate::game::Held;
use std::{cmp::Reverse, collections::BinaryHeap, collections::VecDeque, ops::Range};

#[derive(Clone, Copy)]
pub struct Slot {
    /// The newest send of it that the client has acknowledged, or one of the three states below.
    /// They share a word so that the packing loop tests a slot with one comparison.
    pub baseline: u64,
    pub record: u32,
    /// The low bits of the send at which it began to enter, or to leave.
    since: u32,
}

impl Slot {
    pub const ENTERING: u64 = u64::MAX - 2;
    pub const LEAVING: u64 = u64::MAX - 1;
    pub const EMPTY: u64 = u64::MAX;

    #[inline]
    pub fn is_held(&self) -> bool {
        self.baseline <= Self::ENTERING
    }

    /// Whether it has been entering since `send` or before.
    pub fn is_awaited(&self, send: u64) -> bool {
        self.baseline == Self::ENTERING && self.began_by(send)
    }

    fn began_by(&self, send: u64) -> bool {
        (send as u32).wrapping_sub(self.since) as i32 >= 0
    }
}

/// Consecutive slots that one datagram spoke of.
#[derive(Clone)]
pub struct Span {
    pub sequence: u64,
    pub send: u64,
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
    pub changed: u64,
    /// Empty slots. The lowest is filled first, which keeps runs short.
    free: BinaryHeap<Reverse<u32>>,
}

impl Slots {
    /// Returns the slot that the record takes.
    pub fn enter(&mut self, record: u32, send: u64) -> u32 {
        let slot = Slot { baseline: Slot::ENTERING, record, since: send as u32 };
        let index = self.free.pop().map_or(self.slots.len(), |free| free.0 as usize);
        self.slots.resize(self.slots.len().max(index + 1), slot);
        self.slots[index] = slot;
        self.urgency.get_mut(index).into_iter().for_each(|urgency| *urgency = 0.0);
        (self.held, self.changed) = (self.held + 1, send);
        index as u32
    }

    /// The slot keeps its record until the client acknowledges this, so that a client never has one
    /// entity in two slots.
    pub fn leave(&mut self, index: usize, send: u64) {
        let slot = &mut self.slots[index];
        (slot.baseline, slot.since) = (Slot::LEAVING, send as u32);
        (self.held, self.leaving, self.changed) = (self.held - 1, self.leaving + 1, send);
    }

    pub fn acknowledge(&mut self, held: Held) {
        let recent = self.log.iter_mut().rev().take_while(|span| span.sequence + 64 >= held.newest);
        for span in recent.filter(|span| !span.acknowledged && held.has(span.sequence) == Some(true)) {
            span.acknowledged = true;
            let end = self.slots.len().min(span.slots.end as usize);
            let covered = self.slots.get_mut(span.slots.start as usize..end).unwrap_or_default();
            for (index, slot) in (span.slots.start..).zip(covered) {
                if slot.baseline < Slot::ENTERING {
                    slot.baseline = slot.baseline.max(span.send);
                } else if slot.is_awaited(span.send) {
                    slot.baseline = span.send;
                } else if slot.baseline == Slot::LEAVING && slot.began_by(span.send) {
                    (slot.baseline, slot.record) = (Slot::EMPTY, NONE);
                    self.leaving -= 1;
                    self.free.push(Reverse(index));
                }
            }
        }
        if self.slots.last().is_some_and(|slot| slot.baseline == Slot::EMPTY) {
            while self.slots.pop_if(|slot| slot.baseline == Slot::EMPTY).is_some() {}
            self.free.retain(|free| (free.0 as usize) < self.slots.len());
        }
    }

    /// Drops the log before `oldest`, and what is acknowledged before `oldest_acknowledged`.
    pub fn forget(&mut self, oldest: u64, oldest_acknowledged: u64) {
        let is_old =
            |span: &mut Span| span.send < if span.acknowledged { oldest_acknowledged } else { oldest };
        while self.log.pop_front_if(is_old).is_some() {}
    }
}
