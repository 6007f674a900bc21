//! Lets new connections reach the server only as fast as it shows that it can carry them.
//!
//! A player's cost shows only once it plays. So a rush waits in a queue and joins in steps, each sized by the
//! load of those before it.

use std::collections::VecDeque;
use std::time::Duration;
use tickwire_core::{Router, Settings, Transport};
use tickwire_net::Listener;

/// The time over which load is measured for one step.
const STEP: Duration = Duration::from_millis(250);
/// A step for an empty server. No step is larger than both this and the number playing.
const FIRST_STEP: usize = 16;
/// The most that the router is handed at once, so that no tick has hundreds to admit.
const MOST_AT_ONCE: usize = 64;
/// The load that steps aim at, which leaves room for a busy moment in the game.
const TARGET_LOAD: f64 = 0.75;
/// The share of `connection.timeout_ms` that a connection may wait, so that it still hears a refusal.
const LONGEST_WAIT: f64 = 0.8;
/// The time over which overload is judged, and the loads at which it begins and ends.
const OVERLOAD_SPAN: Duration = Duration::from_secs(1);
const OVERLOAD_BEGINS: f64 = 0.9;
const OVERLOAD_ENDS: f64 = 0.7;
/// A network thread this late counts as wholly busy.
const LATEST_NETWORK: Duration = Duration::from_millis(100);

/// Measures what share of the time a thread works.
#[derive(Default)]
struct Meter {
    began: Duration,
    worked_before: Duration,
}

impl Meter {
    /// Takes the thread's whole working time so far, and gives a reading once every `span`.
    fn read(&mut self, now: Duration, worked: Duration, span: Duration) -> Option<f64> {
        let elapsed = now - self.began;
        if elapsed < span {
            return None;
        }
        let share = worked.saturating_sub(self.worked_before).div_duration_f64(elapsed);
        *self = Self { began: now, worked_before: worked };
        Some(share)
    }
}

pub struct Admission {
    /// Each with the time that it came. The listener's limit on connections bounds it.
    waiting: VecDeque<(Duration, Box<dyn Transport>)>,
    longest_wait: Duration,
    /// How many more may join in this step.
    places: usize,
    /// Whether this step refuses those who have waited too long.
    is_refusing: bool,
    is_overloaded: bool,
    is_closed: bool,
    tick_meter: Meter,
    network_meter: Meter,
    overload_meter: Meter,
}

impl Admission {
    pub fn new(settings: &Settings) -> Self {
        Self {
            waiting: VecDeque::new(),
            longest_wait: Duration::from_millis(settings.connection.timeout_ms).mul_f64(LONGEST_WAIT),
            places: FIRST_STEP,
            is_refusing: false,
            is_overloaded: false,
            is_closed: false,
            tick_meter: Meter::default(),
            network_meter: Meter { began: Duration::ZERO, worked_before: tickwire_net::busy_time() },
            overload_meter: Meter::default(),
        }
    }

    pub fn is_admitting(&self) -> bool {
        !self.is_overloaded && !self.is_refusing && !self.is_closed
    }

    /// Hands over those whose turn it is. The router itself refuses, since only it can tell who is resuming.
    pub fn feed(&mut self, now: Duration, listener: &mut Listener, router: &mut Router) {
        while let Some(transport) = listener.accept() {
            self.waiting.push_back((now, transport));
        }
        let overdue = self.waiting.partition_point(|(came, _)| now - *came > self.longest_wait);
        // Late in a step, when those who were given its places have joined.
        self.is_refusing |= overdue > 0 && self.places == 0 && now > self.tick_meter.began + STEP / 2;
        router.set_admitting(self.is_admitting());
        let count = if self.is_overloaded || self.is_closed {
            self.waiting.len()
        } else if self.is_refusing {
            overdue
        } else {
            self.waiting.len().min(self.places)
        };
        let count = count.min(MOST_AT_ONCE);
        self.places = self.places.saturating_sub(count);
        for (_, transport) in self.waiting.drain(..count) {
            router.accept(transport);
        }
    }

    /// From now on it hands over all who wait, to a router that is closing and will say so.
    pub fn close(&mut self) {
        self.is_closed = true;
    }

    /// `ticking` is the time that a thread has spent on matches so far.
    pub fn note_load(&mut self, now: Duration, ticking: Duration, listener: &Listener, playing: usize) {
        let lateness = listener.lateness().div_duration_f64(LATEST_NETWORK);
        if let Some(ticks) = self.overload_meter.read(now, ticking, OVERLOAD_SPAN) {
            self.judge_overload(ticks.max(lateness));
        }
        let ticks = self.tick_meter.read(now, ticking, STEP);
        let network = self.network_meter.read(now, tickwire_net::busy_time(), STEP);
        if let Some((ticks, network)) = ticks.zip(network) {
            self.places = step_size(ticks.max(network).max(lateness), playing);
            self.is_refusing = false;
        }
    }

    fn judge_overload(&mut self, busy: f64) {
        if self.is_overloaded && busy < OVERLOAD_ENDS {
            self.is_overloaded = false;
            tracing::warn!(busy, "admitting again");
        } else if !self.is_overloaded && busy >= OVERLOAD_BEGINS {
            self.is_overloaded = true;
            tracing::warn!(busy, "overloaded; admitting nobody");
        }
    }
}

/// Half of those who would fit if each cost what the present players do, since a player costs more in a crowd.
fn step_size(load: f64, playing: usize) -> usize {
    if load >= OVERLOAD_BEGINS {
        return 0;
    }
    let fitting = playing.max(1) as f64 * (TARGET_LOAD / load.max(0.001) - 1.0);
    ((fitting / 2.0) as usize).clamp(1, playing.max(FIRST_STEP))
}
