//! What a server prints as it stops.

use super::figures::Figures;
use super::pool::Totals;
use serde_json::json;
use std::{fmt, time::Duration};
use tickwire_arena::Percentiles;
use tickwire_core::{RouterStats, ServerStats};
use tickwire_net::Listener;

pub struct Summary {
    stats: ServerStats,
    matches: RouterStats,
    tick_ms: Percentiles,
    seconds: f64,
    cpu_seconds: f64,
    peak_rss_mb: Option<f64>,
    world_digest: u64,
    script_errors: u64,
}

/// Only Linux says.
fn peak_rss_mb() -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let kilobytes = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?.split_whitespace().next()?;
    Some(kilobytes.parse::<f64>().ok()? / 1_024.0)
}

pub fn cpu_seconds() -> f64 {
    cpu_time::ProcessTime::now().as_duration().as_secs_f64()
}

impl Summary {
    pub fn of(totals: &Totals, matches: RouterStats, listener: &Listener, ran: Duration) -> Self {
        let Figures { mut stats, script_errors, .. } = Figures::sum(totals.by_game.values());
        stats.peak_players = totals.peak_players;
        stats.refused += matches.refused + listener.refused();
        Self {
            stats,
            matches,
            tick_ms: totals.tick_times.percentiles(),
            seconds: ran.as_secs_f64(),
            cpu_seconds: cpu_seconds(),
            peak_rss_mb: peak_rss_mb(),
            world_digest: totals.world_digest,
            script_errors,
        }
    }
}

impl serde::Serialize for Summary {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let ServerStats { ticks, ticks_skipped, peak_players, refused, traffic, .. } = self.stats;
        let summary = json!({
            "seconds": self.seconds,
            "tick_ms": self.tick_ms,
            "ticks": { "run": ticks, "skipped": ticks_skipped },
            "clients": { "peak": peak_players, "refused": refused },
            "matches": { "peak": self.matches.peak, "started": self.matches.started, "failed": self.matches.failed },
            "cpu_seconds": self.cpu_seconds,
            "peak_rss_mb": self.peak_rss_mb,
            "world_digest": format!("{:016x}", self.world_digest),
            "traffic": traffic,
            "script": { "errors": self.script_errors },
        });
        summary.serialize(serializer)
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (ServerStats { ticks, ticks_skipped, peak_players, refused, traffic, .. }, tick_ms) =
            (self.stats, &self.tick_ms);
        writeln!(f, "ran {ticks} ticks in {:.1} s, and skipped {ticks_skipped}", self.seconds)?;
        writeln!(f, "  tick      {:.3} ms ({:.3} at the 99th percentile)", tick_ms.p50, tick_ms.p99)?;
        writeln!(f, "  players   {peak_players} at most, {refused} refused, {} strikes", traffic.strikes)?;
        if self.matches.started > 1 || self.matches.failed > 0 {
            let RouterStats { peak, started, failed, .. } = self.matches;
            writeln!(f, "  matches   {peak} at most, {started} started, {failed} failed")?;
        }
        writeln!(f, "  input     {} of {} late", traffic.inputs_late, traffic.input_ticks)?;
        writeln!(f, "  bytes     {} sent, {} received", traffic.bytes_sent, traffic.bytes_received)?;
        if self.script_errors > 0 {
            writeln!(f, "  script    {} errors", self.script_errors)?;
        }
        let memory = self.peak_rss_mb.map(|mb| format!(", {mb:.0} MB resident at most")).unwrap_or_default();
        writeln!(f, "  process   {:.1} s of CPU{memory}", self.cpu_seconds)
    }
}
