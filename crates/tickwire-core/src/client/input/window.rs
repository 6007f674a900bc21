//! The inputs that are sent again, until the server acknowledges them or they are too old to matter.

use crate::base::Tick;
use crate::game::Rules;
use crate::protocol::{InputHeader, MOST_TICKS, TickInput, write_input_datagram};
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
    /// Writes a datagram with the `recent` ticks that the server may lack, and each older one that has a press or a
    /// claim. Any other would come too late to be of use. If that is too much, it has as many of the newest as fit.
    pub fn write(&mut self, rules: &Rules, header: &InputHeader, recent: usize, limit: usize) -> &[u8] {
        let unacknowledged = self.entries.iter().rev().take_while(|entry| entry.tick > self.acknowledged);
        let is_wanted = |(age, entry): &(usize, &TickInput)| {
            *age < recent || entry.has_press(rules) || !entry.claims.is_empty()
        };
        let mut entries: Vec<_> =
            unacknowledged.take(MOST_TICKS).enumerate().filter(is_wanted).map(|it| it.1).collect();
        entries.reverse();
        let mut count = entries.len();
        loop {
            write_input_datagram(rules, header, &entries[entries.len() - count..], &mut self.bits);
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
