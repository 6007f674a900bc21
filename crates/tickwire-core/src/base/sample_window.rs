//! The last few seconds of a measurement, for its quantiles.

use super::cadence::Cadence;
use std::collections::VecDeque;

pub struct SampleWindow {
    samples: VecDeque<f64>,
    sorted: Vec<f64>,
    capacity: usize,
    /// Three samples in a row further than this from the median mean that the old ones no longer apply.
    pub shift: f64,
    strays: usize,
}

impl SampleWindow {
    pub fn new(cadence: Cadence, seconds: f64) -> Self {
        let capacity = ((cadence.state_rate as f64 * seconds) as usize).max(8);
        Self {
            samples: VecDeque::new(),
            sorted: Vec::new(),
            capacity,
            shift: cadence.ticks(250) as f64,
            strays: 0,
        }
    }

    pub fn push(&mut self, sample: f64) {
        let is_stray = self.quantile(0.5).is_some_and(|median| (sample - median).abs() > self.shift);
        self.strays = if is_stray { self.strays + 1 } else { 0 };
        let kept = if self.strays == 3 { std::mem::take(&mut self.strays) - 2 } else { self.capacity - 1 };
        let place =
            |sorted: &[f64], sample: f64| sorted.partition_point(|other| other.total_cmp(&sample).is_lt());
        for old in self.samples.drain(..self.samples.len().saturating_sub(kept)) {
            self.sorted.remove(place(&self.sorted, old));
        }
        self.samples.push_back(sample);
        self.sorted.insert(place(&self.sorted, sample), sample);
    }

    pub fn count(&self) -> usize {
        self.sorted.len()
    }

    /// The least level that the samples pass by no more than `excess` in all.
    pub fn level_passed_by(&self, excess: f64) -> Option<f64> {
        let mut sum = 0.0;
        let mut level = None;
        for (count, sample) in (1..).zip(self.sorted.iter().rev()) {
            if level.is_some_and(|level| *sample <= level) {
                break;
            }
            sum += sample;
            level = Some((sum - excess) / f64::from(count));
        }
        level
    }

    /// Once there are a few samples the very largest is left out, so that one stall costs nothing later.
    pub fn quantile(&self, fraction: f64) -> Option<f64> {
        let last = self.sorted.len().checked_sub(1)?;
        Some(self.sorted[((last as f64 * fraction).ceil() as usize).min(last - usize::from(last >= 8))])
    }
}
