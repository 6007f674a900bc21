//! Asking a server or a client why a prediction was wrong.

use super::rerun::first_unrepeatable;
use crate::base::Tick;
use crate::client::{Client, RollbackLog};
use crate::instrumentation::{Evidence, Nondeterminism, Rollback, Trace};
use crate::server::Server;

/// Explanations. They cost nothing until they are started.
impl Server {
    /// Starts to keep what each system does to the predicted entities, for [`explain`](Self::explain).
    pub fn start_explaining(&mut self) {
        let kept_ticks = self.cadence.ticks(self.rules.settings.prediction.window_ms + 2_000);
        self.simulation.trace.get_or_insert_with(|| Trace::new(&self.rules, kept_ticks).into());
    }

    /// The rollbacks of a client's last frame, each with its exact cause. Both sides must have started
    /// explaining, and be in one process. It runs predicted systems again, on copies.
    pub fn explain(&self, client: &Client) -> Vec<Rollback> {
        let explain = |evidence: &Evidence| {
            let stages: Vec<_> = self.simulation.trace.iter().flat_map(|trace| &trace.stages).collect();
            evidence.diagnose(&client.rules, &stages).or_else(|| evidence.guess(&client.rules))
        };
        client.evidence().iter().filter_map(explain).collect()
    }
}

/// Explanations. They cost nothing until they are started.
impl Client {
    /// Starts to keep what each system does to the predicted entities, for [`rollbacks`](Self::rollbacks).
    pub fn start_explaining(&mut self) {
        self.rollback_log.get_or_insert_with(|| RollbackLog::new(&self.rules).into());
    }

    /// The rollbacks of the last frame, with as much of each cause as a client can tell alone. It runs
    /// predicted systems again, on copies. [`Server::explain`] tells the rest.
    pub fn rollbacks(&self) -> Vec<Rollback> {
        self.evidence().iter().filter_map(|evidence| evidence.guess(&self.rules)).collect()
    }

    fn evidence(&self) -> &[Evidence] {
        self.rollback_log.as_ref().map_or(&[], |log| &log.evidence)
    }
}

/// Runs an explaining client's predicted ticks a second time.
#[derive(Default)]
pub struct DeterminismCheck {
    /// The last tick that has been run again.
    checked: Tick,
}

impl DeterminismCheck {
    /// Checks the ticks since the last call, and returns how many had something to predict.
    pub fn run(&mut self, client: &mut Client) -> Result<u64, Box<Nondeterminism>> {
        let Some((tick_rate, log)) = client.tick_rate().zip(client.rollback_log.as_mut()) else {
            return Ok(0);
        };
        let stages = &*log.trace.stages.make_contiguous();
        let fresh = &stages[stages.partition_point(|stage| stage.at.0 <= self.checked)..];
        self.checked = stages.last().map_or(self.checked, |last| last.at.0);
        let mut count = 0;
        for tick in fresh.chunk_by(|a, b| a.at.0 == b.at.0) {
            if tick[0].after.cells().next().is_none() {
                continue;
            }
            if let Some(fault) = first_unrepeatable(&client.rules, tick_rate, tick, log.is_whole) {
                return Err(fault.into());
            }
            count += 1;
        }
        Ok(count)
    }
}
