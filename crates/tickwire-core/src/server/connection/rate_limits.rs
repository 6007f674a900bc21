//! How many more commands of each type one player may send.

use crate::base::Tick;
use crate::game::Rules;

pub struct RateLimits {
    /// By channel: the commands still allowed, as of a tick.
    allowances: Vec<(f64, Tick)>,
}

impl RateLimits {
    pub fn new(rules: &Rules, tick: Tick) -> Self {
        Self { allowances: vec![(f64::INFINITY, tick); rules.channels.len()] }
    }

    /// Counts one command, unless it is past its limit.
    pub fn allow(&mut self, rules: &Rules, channel: usize, tick: Tick) -> bool {
        let Some(rate) = rules.channels[channel].rate else { return true };
        let (allowance, as_of) = &mut self.allowances[channel];
        let earned = rate * tick.since(*as_of) as f64 / rules.settings.world.tick_rate as f64;
        *as_of = tick;
        *allowance = (*allowance + earned).min(rate.max(1.0));
        // The margin covers rounding, for a client that sends at exactly the limit.
        if *allowance < 1.0 - 1e-9 {
            return false;
        }
        *allowance -= 1.0;
        true
    }
}
