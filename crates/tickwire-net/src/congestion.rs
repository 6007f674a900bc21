//! Congestion control for a game's thin stream of small packets: Cubic, told only of the losses that look like
//! congestion, and with a least rate.

use crate::bottleneck::Throughput;
use quinn_proto::congestion::{Controller, ControllerFactory, Cubic, CubicConfig};
use quinn_proto::{Connection, RttEstimator};
use std::any::Any;
use std::sync::Arc;
use std::time::{Duration, Instant};

/// Bytes a second that loss never takes away. On a long path with a little random loss nearly every round
/// trip loses a packet, and Cubic alone settles at two packets in flight, which is less than the input.
const LEAST_RATE: f64 = 16_000.0;
/// A longer path gets no larger a window for it.
const LONGEST_ROUND_TRIP: Duration = Duration::from_secs(2);
/// How long a peer may hold an acknowledgement back, which a sample includes.
pub const MOST_ACK_DELAY: Duration = Duration::from_millis(50);

/// A round trip longer than the least seen by this much means that a queue is building on the path.
pub const STANDING_QUEUE: Duration = Duration::from_millis(40);
/// With no queue, a loss is taken for a radio's noise, until this share of bytes is being lost.
const MOST_NOISE: f64 = 0.22;
/// That share is of about this many packets.
const LOSS_MEMORY: f64 = 150.0;

/// Makes each connection's [`Congestion`].
#[derive(Default)]
pub struct Factory(Arc<CubicConfig>);

impl ControllerFactory for Factory {
    fn build(self: Arc<Self>, now: Instant, mtu: u16) -> Box<dyn Controller> {
        let cubic = Cubic::new(Arc::clone(&self.0), now, mtu);
        Box::new(Congestion {
            cubic,
            mtu,
            round_trip: None,
            least_round_trip: Duration::ZERO,
            delivered: 0.0,
            lost: 0.0,
            throughput: Throughput::new(now),
        })
    }
}

#[derive(Clone)]
pub struct Congestion {
    cubic: Cubic,
    mtu: u16,
    /// The mean, held to what the newest sample allows. The mean alone is slow to notice a queue, and
    /// after a stall it looks like one for many round trips.
    pub round_trip: Option<Duration>,
    least_round_trip: Duration,
    /// Bytes lately.
    delivered: f64,
    lost: f64,
    pub throughput: Throughput,
}

impl Congestion {
    /// A copy of a connection's.
    pub fn of(connection: &Connection) -> Option<Box<Self>> {
        connection.congestion_state().clone_box().into_any().downcast().ok()
    }
}

impl Controller for Congestion {
    fn on_sent(&mut self, _: Instant, bytes: u64, _: u64) {
        self.throughput.in_flight += bytes;
    }

    fn on_end_acks(&mut self, _: Instant, in_flight: u64, _: bool, _: Option<u64>) {
        self.throughput.in_flight = in_flight;
    }

    fn on_ack(&mut self, now: Instant, sent: Instant, bytes: u64, app_limited: bool, rtt: &RttEstimator) {
        let sample = now.saturating_duration_since(sent);
        // The first acknowledgement is reported before the estimator has replaced its initial guess.
        let mean = if self.round_trip.is_some() { rtt.get() } else { sample };
        self.round_trip = Some(mean.clamp(sample.saturating_sub(MOST_ACK_DELAY), sample));
        self.least_round_trip = rtt.min().min(sample).min(LONGEST_ROUND_TRIP);
        self.delivered = self.delivered * (1.0 - 1.0 / LOSS_MEMORY) + bytes as f64;
        self.lost *= 1.0 - 1.0 / LOSS_MEMORY;
        self.throughput.note_delivered(now, bytes, sample);
        self.cubic.on_ack(now, sent, bytes, app_limited, rtt);
    }

    fn on_congestion_event(&mut self, now: Instant, sent: Instant, is_persistent: bool, lost_bytes: u64) {
        self.lost += lost_bytes as f64;
        self.throughput.in_flight = self.throughput.in_flight.saturating_sub(lost_bytes);
        let has_queue =
            self.round_trip.is_some_and(|round_trip| round_trip > self.least_round_trip + STANDING_QUEUE);
        // A router's mark of congestion is an event with no bytes lost.
        if has_queue
            || is_persistent
            || lost_bytes == 0
            || self.lost > MOST_NOISE * (self.lost + self.delivered)
        {
            self.cubic.on_congestion_event(now, sent, is_persistent, lost_bytes);
        }
    }

    fn on_mtu_update(&mut self, mtu: u16) {
        self.mtu = mtu;
        self.cubic.on_mtu_update(mtu);
    }

    fn window(&self) -> u64 {
        // quinn sends nothing unless the window has room for a packet of the largest size.
        let least = (LEAST_RATE * self.least_round_trip.as_secs_f64()) as u64 + u64::from(self.mtu);
        self.cubic.window().max(least)
    }

    fn initial_window(&self) -> u64 {
        self.cubic.initial_window()
    }

    fn clone_box(&self) -> Box<dyn Controller> {
        Box::new(self.clone())
    }

    fn into_any(self: Box<Self>) -> Box<dyn Any> {
        self
    }
}
