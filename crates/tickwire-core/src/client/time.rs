//! What a client has measured of the server's time.

use super::Client;
use crate::base::{Moment, Tick};
use std::time::Duration;

/// The time from a player's act to the screen of another whose link is as good, in parts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Delay {
    /// Until the input is sampled.
    pub tick_wait: Duration,
    /// Until it leaves.
    pub sending: Duration,
    /// The way to the server, and the way back.
    pub network: Duration,
    /// From its arrival to its tick.
    pub margin: Duration,
    /// From that tick to the next send.
    pub send_wait: Duration,
    /// From the state's arrival until the view shows that tick.
    pub buffer: Duration,
}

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

    /// The moment at which interpolated entities are shown. It runs behind the server's, and goes back only into a
    /// kill-cam.
    pub fn moment(&self) -> Option<Moment> {
        live_moment(self.shown())
    }

    /// The round trip, to within about a tick.
    pub fn round_trip(&self) -> Option<Duration> {
        let session = self.session.as_ref()?;
        // A client reads once a frame, which adds about half a tick.
        let ticks = session.input.clock.least_lag()? + session.presenter.clock.earliest_arrival()? - 0.5;
        Some(session.cadence.to_duration(ticks.max(0.0)))
    }

    /// How long this player's input takes to reach a view such as its own, by its two clocks.
    pub fn delay(&self) -> Option<Delay> {
        let session = self.session.as_ref()?;
        let time = |ticks: f64| session.cadence.to_duration(ticks.max(0.0));
        let send_wait = (session.cadence.tick_rate as f64 / session.cadence.state_rate as f64 - 1.0) / 2.0;
        let half_frame = session.input.clock.usual_frame()? / 2.0;
        Some(Delay {
            tick_wait: time(0.5 + half_frame),
            sending: time(session.input.sending),
            network: time(
                session.input.clock.usual_lag()? + session.presenter.clock.usual_arrival()? - half_frame,
            ),
            margin: time(session.input.clock.margin()? - session.input.sending),
            send_wait: time(send_wait),
            buffer: time(session.presenter.clock.buffer()? - send_wait + 2.0 * half_frame),
        })
    }

    /// The server's time now: its tick, times the length of one.
    pub fn server_time(&self) -> Option<Duration> {
        let session = self.session.as_ref()?;
        let heard = session.cadence.to_ticks(self.now?) - session.presenter.clock.earliest_arrival()?;
        Some(session.cadence.to_duration(heard) + self.round_trip()? / 2)
    }
}

/// [`Client::moment`], of the live view even while the past is shown.
pub fn live_moment(client: &Client) -> Option<Moment> {
    client.session.as_ref()?.presenter.clock.earliest_arrival()?;
    Some(client.connection.as_ref()?.commands.perception.moment)
}
