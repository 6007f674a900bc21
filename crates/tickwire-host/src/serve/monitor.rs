//! What the server last said of itself, for metrics, health checks and Agones to read.

use super::figures::Figures;
use super::{lock, pool};
use crate::failure::Failure;
use std::collections::BTreeMap;
use std::fmt::Write;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};
use tickwire_arena::Percentiles;
use tickwire_core::Router;
use tickwire_core::hosting::Hosting;
use tickwire_net::{Fingerprint, Listener, http};

/// A tick loop that has been silent for this long is stuck.
const STUCK: Duration = Duration::from_secs(3);
const REFRESH: Duration = Duration::from_millis(100);

#[derive(Clone)]
pub struct Reading {
    pub fingerprint: Fingerprint,
    pub total: Figures,
    pub is_admitting: bool,
    /// Empty for a server of one match.
    by_game: BTreeMap<String, Figures>,
    taken: Instant,
    is_stuck: bool,
    tick_ms: Percentiles,
    connections: u64,
    waiting: usize,
}

/// Each with its name, which for a counter ends in `_total`.
fn named(figures: &Figures) -> Vec<(String, u64)> {
    let Figures { matches, players, entities, failed, stats, .. } = *figures;
    let gauges = [("matches", matches), ("players", players), ("entities", entities)];
    let counts = [
        ("matches_failed", failed),
        ("ticks", stats.ticks),
        ("ticks_skipped", stats.ticks_skipped),
        ("refused", stats.refused),
        ("oversized", stats.oversized),
    ];
    let counts =
        counts.into_iter().chain(stats.traffic.named()).map(|(name, count)| (format!("{name}_total"), count));
    gauges.map(|(name, value)| (name.into(), value)).into_iter().chain(counts).collect()
}

fn write_family(out: &mut String, name: &str, samples: impl IntoIterator<Item = (String, f64)>) {
    let kind = if name.ends_with("_total") { "counter" } else { "gauge" };
    _ = writeln!(out, "# TYPE tickwire_{name} {kind}");
    for (labels, value) in samples {
        _ = writeln!(out, "tickwire_{name}{labels} {value}");
    }
}

impl Reading {
    pub fn is_healthy(&self) -> bool {
        self.taken.elapsed() < STUCK && !self.is_stuck
    }

    /// In Prometheus's text format. The only label is the name of one of the server's games, so no player can add any.
    fn metrics(&self) -> String {
        let mut out = String::new();
        let of_server = [
            ("connections", self.connections as f64),
            ("waiting", self.waiting as f64),
            ("admitting", u8::from(self.is_admitting).into()),
            ("tick_p50_seconds", self.tick_ms.p50 / 1e3),
            ("tick_p99_seconds", self.tick_ms.p99 / 1e3),
            ("cpu_seconds_total", super::summary::cpu_seconds()),
        ];
        for (name, value) in of_server {
            write_family(&mut out, name, [(String::new(), value)]);
        }
        let label = |game: &str| {
            let text = game.replace('\\', "\\\\").replace('"', "\\\"").replace('\n', "\\n");
            format!("{{game=\"{text}\"}}")
        };
        let by_game: Vec<_> =
            self.by_game.iter().map(|(game, figures)| (label(game), named(figures))).collect();
        for (place, (name, value)) in named(&self.total).into_iter().enumerate() {
            write_family(&mut out, &name, [(String::new(), value as f64)]);
            if !by_game.is_empty() {
                let samples = by_game.iter().map(|(label, values)| (label.clone(), values[place].1 as f64));
                write_family(&mut out, &format!("game_{name}"), samples);
            }
        }
        out
    }
}

pub struct Monitor {
    reading: Mutex<Reading>,
    tells_games_apart: bool,
}

impl Monitor {
    pub fn new(fingerprint: Fingerprint, tells_games_apart: bool) -> Self {
        let reading = Reading {
            fingerprint,
            total: Figures::default(),
            is_admitting: true,
            by_game: BTreeMap::new(),
            taken: Instant::now(),
            is_stuck: false,
            tick_ms: Percentiles::default(),
            connections: 0,
            waiting: 0,
        };
        Self { reading: reading.into(), tells_games_apart }
    }

    pub fn read(&self) -> Reading {
        lock(&self.reading).clone()
    }

    pub fn update(&self, router: &Router, pool: &pool::State, listener: &Listener, is_admitting: bool) {
        let mut reading = lock(&self.reading);
        if reading.taken.elapsed() < REFRESH {
            return;
        }
        let mut total = Figures::sum(pool.totals.by_game.values());
        total.stats.refused += router.stats().refused + listener.refused();
        *reading = Reading {
            fingerprint: listener.fingerprint(),
            total,
            is_admitting: is_admitting && !router.is_draining(),
            by_game: if self.tells_games_apart { pool.totals.by_game.clone() } else { BTreeMap::new() },
            taken: Instant::now(),
            is_stuck: pool.is_stuck(STUCK),
            tick_ms: pool.totals.tick_times.percentiles(),
            connections: listener.connections(),
            waiting: router.visitors(),
        };
    }

    pub fn serve(self: &Arc<Self>, address: &str) -> Result<(), Failure> {
        let monitor = Arc::clone(self);
        let address = http::serve(address, "text/plain; version=0.0.4", move |call| {
            match (call.path, monitor.read()) {
                ("/metrics", reading) => (200, reading.metrics()),
                ("/health", reading) if reading.is_healthy() => (200, "ok\n".into()),
                ("/health", _) => (503, "the tick loop is stuck\n".into()),
                _ => (404, "there are /metrics and /health\n".into()),
            }
        })?;
        tracing::info!(%address, "serving /metrics and /health");
        Ok(())
    }
}
