//! The inputs that are sent again and again, until the server acknowledges them.

use crate::base::Tick;
use crate::game::Rules;
use crate::model::AckWindow;
use crate::protocol::{MOST_TICKS, TickInput, write_input_datagram};
use std::collections::VecDeque;
use tickwire_wire::BitWriter;

/// The inputs that the server or a replay may still need, in order. A stall leaves a gap.
#[derive(Default)]
pub struct InputWindow {
    pub entries: VecDeque<TickInput>,
    /// The newest tick that the server has, as each send's summary tells.
    pub acknowledged: Tick,
    bits: BitWriter,
}

impl InputWindow {
    /// Writes a datagram with every unacknowledged tick, or as many of the newest as fit.
    pub fn write(&mut self, rules: &Rules, stamp: u16, acks: AckWindow, limit: usize) -> &[u8] {
        let entries = self.entries.make_contiguous();
        let mut count =
            entries.iter().rev().take_while(|entry| entry.tick > self.acknowledged).take(MOST_TICKS).count();
        loop {
            self.bits.clear();
            write_input_datagram(rules, stamp, acks, &entries[entries.len() - count..], &mut self.bits);
            if self.bits.as_bytes().len() <= limit || count <= 1 {
                return self.bits.as_bytes();
            }
            count = count * 3 / 4;
        }
    }

    pub fn forget(&mut self, confirmed: Tick) {
        let needed = confirmed.min(self.acknowledged);
        while self.entries.len() > 2_048 || self.entries.front().is_some_and(|entry| entry.tick <= needed) {
            self.entries.pop_front();
        }
    }
}
