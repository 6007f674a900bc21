//! Where a tick's time goes.

use crate::systems::SystemName;
use std::time::Duration;

/// Charges each stretch of a tick to what ran in it. Without a clock it does nothing.
#[derive(Default)]
pub struct Stopwatch {
    pub clock: Option<Box<dyn Fn() -> Duration + Send>>,
    last: Duration,
    /// Each name, whether it is a system's, and its time.
    pub laps: Vec<(SystemName, bool, Duration)>,
}

impl Stopwatch {
    pub fn start(&mut self) {
        self.last = self.clock.as_ref().map_or(Duration::ZERO, |clock| clock());
    }

    /// Ends one of Tickwire's stages.
    #[inline]
    pub fn lap(&mut self, stage: &str) {
        if self.clock.is_some() {
            self.charge(stage, false);
        }
    }

    #[inline]
    pub fn lap_system(&mut self, system: &str) {
        if self.clock.is_some() {
            self.charge(system, true);
        }
    }

    fn charge(&mut self, name: &str, is_system: bool) {
        let began = self.last;
        self.start();
        let at = self.laps.iter().position(|lap| *lap.0 == *name).unwrap_or_else(|| {
            self.laps.push((name.into(), is_system, Duration::ZERO));
            self.laps.len() - 1
        });
        self.laps[at].2 += self.last.saturating_sub(began);
    }
}
