//! What the tick loop last said of itself, for metrics, health checks and Agones to read.

use crate::failure::Failure;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};
use tickwire_arena::{Percentiles, Timings};
use tickwire_core::{Server, ServerStats};
use tickwire_net::{Fingerprint, Listener, http};

/// A tick loop that has been silent for this long is stuck.
const STUCK: Duration = Duration::from_secs(3);
const REFRESH: Duration = Duration::from_millis(100);

#[derive(Clone)]
pub struct Reading {
    pub fingerprint: Fingerprint,
    pub players: usize,
    taken: Instant,
    stats: ServerStats,
    tick_ms: Percentiles,
    entities: u32,
    connections: u64,
    is_admitting: bool,
}

impl Reading {
    pub fn is_healthy(&self) -> bool {
        self.taken.elapsed() < STUCK
    }

    /// In Prometheus's text format. No name or label comes from a game or a player.
    fn metrics(&self) -> String {
        let ServerStats { ticks, ticks_skipped, refused, oversized, traffic, .. } = self.stats;
        let gauges = [
            ("players", self.players as f64),
            ("connections", self.connections as f64),
            ("entities", self.entities.into()),
            ("admitting", u8::from(self.is_admitting).into()),
            ("tick_p50_seconds", self.tick_ms.p50 / 1e3),
            ("tick_p99_seconds", self.tick_ms.p99 / 1e3),
        ];
        let counts = [
            ("ticks", ticks),
            ("ticks_skipped", ticks_skipped),
            ("refused", refused),
            ("oversized", oversized),
        ];
        let counts = counts.into_iter().chain(traffic.named()).map(|(name, count)| (name, count as f64));
        let counts = counts.chain([("cpu_seconds", crate::summary::cpu_seconds())]);
        let gauges = gauges
            .iter()
            .map(|(name, value)| format!("# TYPE tickwire_{name} gauge\ntickwire_{name} {value}\n"));
        gauges
            .chain(counts.map(|(name, value)| {
                format!("# TYPE tickwire_{name}_total counter\ntickwire_{name}_total {value}\n")
            }))
            .collect()
    }
}

pub struct Monitor(Mutex<Reading>);

impl Monitor {
    pub fn new(fingerprint: Fingerprint) -> Self {
        let (players, stats, tick_ms, entities, connections) = Default::default();
        let taken = Instant::now();
        Self(Mutex::new(Reading {
            fingerprint,
            players,
            taken,
            stats,
            tick_ms,
            entities,
            connections,
            is_admitting: true,
        }))
    }

    fn lock(&self) -> MutexGuard<'_, Reading> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn read(&self) -> Reading {
        self.lock().clone()
    }

    pub fn update(&self, server: &Server, listener: &Listener, tick_times: &Timings, is_admitting: bool) {
        if self.lock().taken.elapsed() >= REFRESH {
            *self.lock() = Reading {
                fingerprint: listener.fingerprint(),
                players: server.players().len(),
                taken: Instant::now(),
                stats: crate::summary::stats_of(server, listener),
                tick_ms: tick_times.percentiles(),
                entities: server.world().len(),
                connections: listener.connections(),
                is_admitting,
            };
        }
    }

    pub fn close(&self) {
        let mut reading = self.lock();
        (reading.players, reading.is_admitting) = (0, false);
    }

    pub fn serve(self: &Arc<Self>, address: &str) -> Result<(), Failure> {
        let monitor = Arc::clone(self);
        let address = http::serve(address, move |path| match (path, monitor.read()) {
            ("/metrics", reading) => (200, reading.metrics()),
            ("/health", reading) if reading.is_healthy() => (200, "ok\n".into()),
            ("/health", _) => (503, "the tick loop is stuck\n".into()),
            _ => (404, "there are /metrics and /health\n".into()),
        })?;
        tracing::info!(%address, "serving /metrics and /health");
        Ok(())
    }
}
