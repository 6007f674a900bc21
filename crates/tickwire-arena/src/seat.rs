//! One player in a match: its client, its link and its clock.

use crate::Brain;
use crate::delay::{DelayLog, mean_delay};
use crate::hazards::HazardSchedule;
use crate::measure::SteadyRates;
use crate::network::{Clock, SimulatedConnection};
use crate::shots::ShotMatcher;
use std::time::Duration;
use tickwire_core::auditing::{Cadence, DeterminismCheck, ShotLog};
use tickwire_core::{Client, Direction, Server, Traffic};

pub struct Seat {
    pub client: Client,
    pub brain: Option<Brain>,
    pub hazards: Option<HazardSchedule>,
    pub connection: SimulatedConnection,
    pub frame: Duration,
    /// The virtual time of its frame, which is ahead of the match's while bots run on several threads.
    pub present: Clock,
    /// The frames that it then has to run before the next tick.
    #[cfg_attr(target_family = "wasm", allow(dead_code))]
    pub due: Vec<Duration>,
    /// How fast its clock runs.
    pub speed: f64,
    pub stalled_until: Duration,
    pub rates: SteadyRates,
    pub delays: DelayLog,
    pub shot_matcher: ShotMatcher,
    pub determinism: DeterminismCheck,
    /// Its own time, and the virtual time, at its last frame.
    clock: (Duration, Duration),
    /// What the server counted on its earlier connections, and on its last.
    traffic: (Traffic, Traffic),
}

impl Seat {
    pub fn new(client: Client, connection: SimulatedConnection, now: Duration) -> Self {
        Self {
            client,
            brain: None,
            hazards: None,
            connection,
            frame: Duration::from_secs(1) / 60,
            present: Clock::default(),
            due: Vec::new(),
            speed: 1.0,
            stalled_until: Duration::ZERO,
            rates: SteadyRates::default(),
            delays: DelayLog::default(),
            shot_matcher: ShotMatcher::default(),
            determinism: DeterminismCheck::default(),
            clock: (Duration::ZERO, now),
            traffic: Default::default(),
        }
    }

    /// Returns the connection that it had.
    pub fn replace_connection(&mut self, connection: SimulatedConnection) -> SimulatedConnection {
        self.traffic.0 += std::mem::take(&mut self.traffic.1);
        std::mem::replace(&mut self.connection, connection)
    }

    pub fn update(&mut self, now: Duration) {
        self.present.set(now);
        self.clock = (self.clock.0 + (now - self.clock.1).mul_f64(self.speed), now);
        self.client.update(self.clock.0);
    }

    /// Keeps the server's counts, which go when the connection does.
    pub fn note_traffic(&mut self, server: &Server) {
        self.traffic.1 = self.present_traffic(server);
    }

    /// Measures the frame just run, and has the bot play. `next` is the server's next tick, and when that is due.
    pub fn play(&mut self, now: Duration, next: (u64, Duration), cadence: Cadence) {
        let tick_rate = cadence.tick_rate;
        let server_ticks = next.0 as f64 - (next.1 - now).as_secs_f64() * tick_rate as f64;
        let latency_ms = self.connection.pipe(Direction::Down).conditions.link.latency_ms as f64;
        let delay_ms = tickwire_core::auditing::live_moment(&self.client)
            .map(|shown| (server_ticks - shown.ticks()) * 1e3 / tick_rate as f64 - latency_ms);
        self.rates.note(now.as_secs_f64(), &self.client, delay_ms);
        if self.rates.is_steady() {
            let ways = [Direction::Down, Direction::Up]
                .map(|way| mean_delay(&self.connection.pipe(way).conditions.link));
            self.delays.note(now.as_secs_f64(), &self.client, server_ticks, cadence, ways);
        } else {
            self.delays = DelayLog::default();
        }
        self.shot_matcher.by_client.extend(self.client.take_shots());
        self.shot_matcher.judge((server_ticks as u64).saturating_sub(tick_rate), tick_rate);
        self.brain.iter_mut().for_each(|brain| brain.play(&mut self.client, self.clock.0));
    }

    fn present_traffic(&self, server: &Server) -> Traffic {
        self.client.id().and_then(|id| server.traffic(id)).unwrap_or(self.traffic.1)
    }

    /// What the server has counted on all of its connections.
    pub fn traffic(&self, server: &Server) -> Traffic {
        let mut total = self.traffic.0;
        total += self.present_traffic(server);
        total
    }
}
