//! Runs of a client's slots that hold only static entities, as the client has acknowledged them. Packing and
//! acknowledging pass over each in one step.

use std::ops::Range;

/// In order, and apart.
#[derive(Default)]
pub struct SettledRuns(Vec<Range<usize>>);

impl SettledRuns {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// Joins runs that meet.
    pub fn add(&mut self, runs: Vec<Range<usize>>) {
        self.0.extend(runs);
        self.0.sort_unstable_by_key(|run| run.start);
        self.0.dedup_by(|later, earlier| {
            let meet = earlier.end == later.start;
            if meet {
                earlier.end = later.end;
            }
            meet
        });
    }

    /// Gives up the run that has this slot.
    pub fn remove(&mut self, slot: usize) {
        let place = self.0.partition_point(|run| run.end <= slot);
        if self.0.get(place).is_some_and(|run| run.contains(&slot)) {
            self.0.remove(place);
        }
    }

    /// The parts of `slots` that lie in no run.
    #[inline]
    pub fn gaps(&self, slots: Range<usize>) -> impl Iterator<Item = Range<usize>> {
        let mut runs = self.0[self.0.partition_point(|run| run.end <= slots.start)..].iter();
        let mut start = slots.start;
        let gaps = std::iter::from_fn(move || {
            if start >= slots.end {
                return None;
            }
            let run = runs.next().cloned().unwrap_or(slots.end..slots.end);
            Some(std::mem::replace(&mut start, run.end)..run.start.min(slots.end))
        });
        gaps.filter(|gap| !gap.is_empty())
    }
}
