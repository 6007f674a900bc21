//! What one client holds of one feed, and which of it that client has acknowledged.

use super::settled::SettledRuns;
use crate::base::SendNumber;
use crate::model::AckWindow;
use crate::protocol::{Baselines, SecondBaseline};
use crate::server::send::capture::{NONE, SendHistory};
use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};
use std::ops::Range;
use tickwire_wire::SECOND_BASELINE_GAP;

/// Eight bytes, since going through every client's slots is most of a send.
#[derive(Clone, Copy)]
pub struct Slot {
    /// The stamp of the newest send of it that the client has acknowledged, or one of the three states
    /// below. They share a word so that the packing loop tests a slot with one comparison.
    pub state: u32,
    pub record: u32,
}

/// The low bits of a slot's state: whether the client has also acknowledged the send before its baseline, and the
/// one before that.
const HAS_PREVIOUS: u32 = 1;
const HAS_SECOND: u32 = 2;
const EARLIER: u32 = HAS_PREVIOUS | HAS_SECOND;
const _: () = assert!(HAS_SECOND == 1 << (SECOND_BASELINE_GAP - 1));

const SETTLING_SENDS: u64 = 16;
/// A settled slot takes no acknowledgements, and its stamp must not grow too old to compare.
const UNSETTLING_SENDS: u64 = 1 << 16;

/// A send's low bits, above those. No connection goes 2^28 sends without acknowledging a slot.
#[inline]
fn stamp(send: SendNumber) -> u32 {
    (send.0 as u32) << 2 & (u32::MAX >> 1)
}

/// How many sends one stamp is after another.
#[inline]
fn lead(later: u32, earlier: u32) -> i32 {
    ((later & !EARLIER).wrapping_sub(earlier & !EARLIER) << 1) as i32 >> 3
}

/// A slot's state, once the send stamped `sent` is acknowledged too.
fn advanced(known: u32, sent: u32) -> u32 {
    match lead(sent, known) {
        ..=0 => known,
        1 => sent | (known & HAS_PREVIOUS) << 1 | HAS_PREVIOUS,
        2 => sent | HAS_SECOND,
        _ => sent,
    }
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

    /// Those to code it against, unless the history no longer has any.
    #[inline]
    pub fn baselines(&self, history: &SendHistory, wanted: SecondBaseline) -> Option<Baselines> {
        let baseline = self.baseline(history.send).filter(|baseline| *baseline >= history.oldest())?;
        let has_second = self.state & HAS_SECOND != 0 && baseline >= history.oldest() + SECOND_BASELINE_GAP;
        let second = if has_second { wanted } else { SecondBaseline::Unused };
        let baselines = Baselines { age: history.send.since(baseline) as u32, second };
        let has_woken = second == SecondBaseline::ForResting
            && history.changed[self.record as usize] > baseline
            && history.was_resting(self.record, baselines);
        Some(if has_woken { Baselines { second: SecondBaseline::Unused, ..baselines } } else { baselines })
    }

    /// A test, of one comparison, that passes only slots which the client has these baselines of.
    #[inline]
    pub fn test_for(baselines: Baselines, now: SendNumber, wanted: SecondBaseline) -> impl Fn(&Self) -> bool {
        let compared = if wanted == SecondBaseline::Unused { !EARLIER } else { !HAS_PREVIOUS };
        let state = stamp(baselines.first(now))
            | if baselines.second == SecondBaseline::Unused { 0 } else { HAS_SECOND };
        move |slot| slot.state & compared == state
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
    pub settled: SettledRuns,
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
        self.settled.remove(index);
        self.slots[index].state = Slot::LEAVING;
        self.since[index] = stamp(send);
        self.held -= 1;
        self.leaving += 1;
        self.changed = send;
    }

    pub fn is_leaving(&self, index: usize) -> bool {
        self.slots.get(index).is_some_and(|slot| slot.state == Slot::LEAVING)
    }

    pub fn began_leaving(&self, index: usize, send: SendNumber) -> bool {
        self.is_leaving(index) && self.since[index] == stamp(send)
    }

    /// Now and then, finds the runs that need no more looking at.
    pub fn settle(&mut self, history: &SendHistory) {
        let send = history.send;
        if history.static_changed == send || send.0.is_multiple_of(UNSETTLING_SENDS) {
            self.settled.clear();
        } else if send.0.is_multiple_of(SETTLING_SENDS) && !history.is_static.is_empty() {
            let is_settled = |slot: &Slot| {
                history.is_static.get(slot.record as usize) == Some(&true)
                    && slot.baseline(send).is_some_and(|baseline| baseline >= history.oldest())
                    && slot.is_idle(history)
            };
            let mut runs = Vec::new();
            for Range { mut start, end } in self.settled.gaps(0..self.slots.len()) {
                while start < end {
                    let count = self.slots[start..end].iter().take_while(|slot| is_settled(slot)).count();
                    runs.extend((count >= QUIET_SLOTS).then_some(start..start + count));
                    start += count + 1;
                }
            }
            self.settled.add(runs);
        }
    }

    pub fn acknowledge(&mut self, acks: AckWindow) {
        let recent = self.log.iter().rev().take_while(|span| span.sequence + 64 >= acks.newest).count();
        // Oldest first, so that each slot learns of the sends before its baseline.
        for span in self.log.range_mut(self.log.len() - recent..) {
            if span.acknowledged || acks.has(span.sequence) != Some(true) {
                continue;
            }
            span.acknowledged = true;
            let sent = stamp(span.send);
            let covered = span.slots.start as usize..self.slots.len().min(span.slots.end as usize);
            // Nearly every slot has the state of the one before it.
            let mut usual = (Slot::EMPTY, Slot::EMPTY);
            for gap in self.settled.gaps(covered) {
                for (index, slot) in (gap.start..).zip(&mut self.slots[gap]) {
                    match slot.state {
                        state if state == usual.0 => slot.state = usual.1,
                        known @ ..Slot::ENTERING => {
                            usual = (known, advanced(known, sent));
                            slot.state = usual.1;
                        }
                        Slot::EMPTY => {}
                        _ if lead(sent, self.since[index]) < 0 => {}
                        Slot::ENTERING => slot.state = sent,
                        Slot::LEAVING => {
                            *slot = Slot { state: Slot::EMPTY, record: NONE };
                            self.leaving -= 1;
                            self.free.push(Reverse(index as u32));
                        }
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
