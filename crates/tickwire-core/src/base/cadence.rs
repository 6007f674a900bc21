//! How ticks, sends and seconds relate.
#![allow(missing_docs, reason = "none of it is offered to users")]

use super::settings::Settings;
use super::time::{SendNumber, Tick};
use serde::{Deserialize, Serialize};
use std::time::Duration;

/// Sends are numbered like ticks, and fall on the first tick at or after their time.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Cadence {
    pub tick_rate: u64,
    pub state_rate: u64,
}

impl Cadence {
    pub fn of(settings: &Settings) -> Self {
        Self { tick_rate: settings.world.tick_rate, state_rate: settings.replication.state_rate }
    }

    pub fn is_valid(self) -> bool {
        (1..=240).contains(&self.tick_rate) && (1..=self.tick_rate).contains(&self.state_rate)
    }

    #[inline]
    pub fn tick_of(self, send: SendNumber) -> Tick {
        Tick((send.0 * self.tick_rate).div_ceil(self.state_rate))
    }

    /// The last send at or before a tick.
    #[inline]
    pub fn send_by(self, tick: Tick) -> SendNumber {
        SendNumber(tick.0 * self.state_rate / self.tick_rate)
    }

    pub fn is_send(self, tick: Tick) -> bool {
        self.tick_of(self.send_by(tick)) == tick
    }

    /// Whole ticks that cover so many milliseconds.
    pub fn ticks(self, ms: u64) -> u64 {
        (ms * self.tick_rate).div_ceil(1_000)
    }

    pub fn to_ticks(self, time: Duration) -> f64 {
        time.as_secs_f64() * self.tick_rate as f64
    }

    pub fn to_duration(self, ticks: f64) -> Duration {
        Duration::try_from_secs_f64(ticks / self.tick_rate as f64).unwrap_or_default()
    }
}
