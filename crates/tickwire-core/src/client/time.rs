//! What a client has measured of the server's time.

use super::Client;
use crate::base::{Moment, Tick};
use std::time::Duration;

/// Time. Each is `None` until the client has measured it.
impl Client {
    /// The server's ticks a second.
    pub fn tick_rate(&self) -> Option<u64> {
        self.session.as_ref().map(|session| session.cadence.tick_rate)
    }

    /// The last tick whose input was sampled. It runs ahead of the server's.
    pub fn tick(&self) -> Option<Tick> {
        self.session.as_ref().map(|session| session.input.tick).filter(|tick| tick.0 > 0)
    }

    /// The moment at which interpolated entities are shown. It runs behind the server's, and never back.
    pub fn moment(&self) -> Option<Moment> {
        let session = self.session.as_ref()?;
        session.presenter.clock.earliest_arrival()?;
        Some(self.connection.as_ref()?.commands.perception.moment)
    }

    /// The round trip, to within about a tick.
    pub fn round_trip(&self) -> Option<Duration> {
        let session = self.session.as_ref()?;
        // The server reads once a tick and a client once a frame, which adds about a tick between them.
        let ticks = session.input.clock.least_lag()? + session.presenter.clock.earliest_arrival()? - 1.0;
        Some(session.cadence.to_duration(ticks.max(0.0)))
    }

    /// The server's time now: its tick, times the length of one.
    pub fn server_time(&self) -> Option<Duration> {
        let session = self.session.as_ref()?;
        let heard = session.cadence.to_ticks(self.now?) - session.presenter.clock.earliest_arrival()?;
        Some(session.cadence.to_duration(heard) + self.round_trip()? / 2)
    }
}
