//! A report for a person to read.

use crate::report::{BotReport, Figures, Report};
use crate::{Determinism, Explanation, by_cause, by_type, kind_of};
use std::fmt::{self, Display, Formatter};

/// Bots listed beyond those that went wrong. The JSON form has them all.
const LISTED: usize = 16;

fn share(part: u64, whole: u64) -> String {
    format!("{part} of {whole} ({:.1}%)", part as f64 * 100.0 / whole.max(1) as f64)
}

impl Display for Figures {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self { inputs, prediction, interpolation, effects, shadows, messages, shots, claims, .. } = self;
        let down = self.bytes_per_client_per_second;
        let up = self.up_bytes_per_client_per_second;
        let starved = share(interpolation.starved, interpolation.samples);
        let late = if inputs.late > inputs.sent {
            format!("{} ticks late, and only {} sent: the clients were stalled", inputs.late, inputs.sent)
        } else {
            format!("{} late", share(inputs.late, inputs.sent))
        };
        let rows = [
            (
                "bandwidth",
                up as u64,
                format!("{down:.0} bytes a second down and {up:.0} up, for each client"),
            ),
            ("input", inputs.sent, late),
            (
                "prediction",
                prediction.checks,
                format!("{} rolled back", share(prediction.rollbacks, prediction.checks)),
            ),
            (
                "handovers",
                prediction.handovers,
                format!("{} replays to take over bodies", prediction.handovers),
            ),
            (
                "interpolation",
                interpolation.samples,
                format!("{starved} starved, with a buffer of {:.0} ms", interpolation.delay_ms),
            ),
            (
                "effects",
                effects.delivered + effects.duplicated + effects.lost,
                format!(
                    "{} cancelled, {} duplicated, {} lost",
                    share(effects.cancelled, effects.delivered),
                    effects.duplicated,
                    effects.lost
                ),
            ),
            (
                "shadows",
                shadows.spawned,
                format!("{} matched, {} expired", share(shadows.matched, shadows.spawned), shadows.expired),
            ),
            (
                "messages",
                messages.sent,
                format!(
                    "{} delivered, {} duplicated",
                    share(messages.delivered, messages.sent),
                    messages.duplicated
                ),
            ),
            (
                "shots",
                shots.total,
                format!(
                    "{} agreed, {} disputed; {} fired from a mispredicted pose, {} seen to hit",
                    share(shots.confirmed, shots.total),
                    shots.total - shots.confirmed,
                    shots.mispredicted,
                    shots.seen_hits
                ),
            ),
            ("claims", claims.made, format!("{} rejected", share(claims.rejected, claims.made))),
        ];
        rows.iter().filter(|row| row.1 > 0).try_for_each(|(name, _, text)| writeln!(f, "  {name:<15}{text}"))
    }
}

/// Writes a line for each bot.
pub fn write_bots(f: &mut impl fmt::Write, bots: &[BotReport]) -> fmt::Result {
    writeln!(f, "\n  bot  entities  bytes/s  late  rollbacks  starved  buffer ms")?;
    let went_wrong = |bot: &BotReport| bot.disagreement.is_some() || bot.status != "connected";
    let listed: Vec<_> =
        bots.iter().filter(|bot| bot.bot < LISTED || went_wrong(bot)).take(LISTED * 2).collect();
    for BotReport { bot, status, entities, disagreement, figures } in &listed {
        let Figures { bytes_per_client_per_second: bytes, inputs, prediction, interpolation, .. } = figures;
        write!(
            f,
            "  {bot:>3}  {entities:>8}  {bytes:>7.0}  {:>4}  {:>9}",
            inputs.late, prediction.rollbacks
        )?;
        write!(f, "  {:>7}  {:>9.0}", interpolation.starved, interpolation.delay_ms)?;
        match Some(status).filter(|status| *status != "connected").or(disagreement.as_ref()) {
            Some(trouble) => writeln!(f, "  {}", trouble.replace(char::is_control, " "))?,
            None => writeln!(f)?,
        }
    }
    if listed.len() < bots.len() { writeln!(f, "  and {} more", bots.len() - listed.len()) } else { Ok(()) }
}

impl Display for Report {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self { game, seconds, entities, tick_ms, per_bot, .. } = self;
        let verdict = match per_bot.iter().filter(|bot| bot.disagreement.is_some()).count() {
            0 => "converged: every bot ended with the server's state".into(),
            count => format!("DID NOT CONVERGE: {count} of them ended with another state than the server's"),
        };
        writeln!(f, "{game}, {} bots for {seconds} s, {verdict}\n", per_bot.len())?;
        writeln!(
            f,
            "  {:<15}{entities} entities, {:.3} ms a tick ({:.3} at the 99th percentile)",
            "server", tick_ms.p50, tick_ms.p99
        )?;
        write!(f, "{}", self.figures)?;
        if self.delay.inputs > 0 {
            writeln!(f, "  {:<15}{}", "delay", self.delay)?;
        }
        writeln!(f, "  {:<15}{} (the world's: {})", "digest", self.digest, self.world_digest)?;
        self.mistakes.iter().try_for_each(|mistake| writeln!(f, "\n  MISTAKE: {mistake}"))?;
        self.explanation.iter().try_for_each(|explanation| write!(f, "{explanation}"))?;
        self.determinism.iter().try_for_each(|determinism| writeln!(f, "\n  {determinism}"))?;
        write_bots(f, per_bot)
    }
}

impl Display for crate::Delays {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self { added_ms, tick_wait_ms, sending_ms, margin_ms, send_wait_ms, buffer_ms, .. } = self;
        write!(
            f,
            "{:.0} ms beyond the link from an input to another's screen ({:.0} at the 99th percentile): ",
            added_ms.p50, added_ms.p99
        )?;
        write!(f, "{tick_wait_ms:.0} for a tick, {sending_ms:.0} to send, {margin_ms:.0} of margin, ")?;
        write!(f, "{send_wait_ms:.0} for a send, {buffer_ms:.0} of buffer")
    }
}

impl Display for Determinism {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match (&self.fault, self.ticks_checked) {
            (Some(fault), _) => write!(f, "{fault}"),
            (None, 0) => write!(f, "no bot predicted anything, so determinism was not checked"),
            (None, ticks) => write!(f, "all {ticks} predicted ticks ran twice to the same end"),
        }
    }
}

impl Display for Explanation {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        for (index, (count, fields)) in by_cause(&self.rollbacks).iter().take(LISTED).enumerate() {
            (index == 0).then(|| writeln!(f, "\n  rollbacks")).transpose()?;
            let example = fields[0].first();
            writeln!(
                f,
                "  {count:>9}  {}\n{:13}as on tick {}: {}",
                example.cause, "", example.tick, example.difference
            )?;
        }
        writeln!(f, "\n  bytes down")?;
        for (bits, fields) in by_type(&self.profile.down).iter().take(LISTED / 2) {
            let (part, largest) = (*bits as f64 * 12.5 / self.bytes_sent as f64, fields[0]);
            let field = largest
                .field
                .as_ref()
                .filter(|field| !field.is_empty())
                .map(|field| format!(", most of all {field}"));
            writeln!(
                f,
                "  {part:>8.1}%  {} ({}){}",
                largest.name,
                kind_of(largest),
                field.unwrap_or_default()
            )?;
        }
        Ok(())
    }
}
