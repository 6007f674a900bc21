//! Finds the values that many entities begin with, such as the shape that every missile has.

use crate::protocol::{MOST_USUAL, UsualValues};
use crate::server::send::capture::SendHistory;
use tickwire_wire::BitWriter;

/// A value that fewer have is no kind's, and a table would tell of it to clients that may not see them.
const LEAST_ENTITIES: u32 = 6;
/// A shorter value gains too little by it.
const LEAST_BITS: usize = 24;
const CANDIDATES: usize = 12;
const MOST_BORN_A_SEND: usize = 256;

pub struct UsualValueFinder {
    /// By component. A value that is found stays, so that few tables are sent for them.
    pub found: Vec<UsualValues>,
    /// By component: the commonest others, with their counts, as Misra and Gries keep them.
    candidates: Vec<Vec<(Vec<i32>, u32)>>,
    /// Whether any has been found since the last table.
    pub has_news: bool,
    bits: BitWriter,
}

impl UsualValueFinder {
    pub fn new(components: usize) -> Self {
        Self {
            found: vec![UsualValues::default(); components],
            candidates: vec![Vec::new(); components],
            has_news: false,
            bits: BitWriter::default(),
        }
    }

    pub fn count_born(&mut self, history: &SendHistory) {
        for &record in history.born.iter().step_by(1 + history.born.len() / MOST_BORN_A_SEND) {
            for component in (history.records[record as usize].archetype & history.format.with_lanes).iter() {
                let lanes = history.row(component, record, history.send);
                self.bits.clear();
                history.format.layouts[component].write_whole(lanes, &mut self.bits);
                if self.bits.bits() >= LEAST_BITS {
                    self.count(component, lanes);
                }
            }
        }
    }

    fn count(&mut self, component: usize, lanes: &[i32]) {
        let found = &mut self.found[component].0;
        let candidates = &mut self.candidates[component];
        if found.len() == MOST_USUAL || found.iter().any(|usual| usual == lanes) {
            return;
        }
        match candidates.iter().position(|candidate| candidate.0 == lanes) {
            Some(place) if candidates[place].1 + 1 == LEAST_ENTITIES => {
                found.push(candidates.swap_remove(place).0);
                self.has_news = true;
            }
            Some(place) => candidates[place].1 += 1,
            None if candidates.len() < CANDIDATES => candidates.push((lanes.to_vec(), 1)),
            None => candidates.retain_mut(|candidate| {
                candidate.1 -= 1;
                candidate.1 > 0
            }),
        }
    }
}
